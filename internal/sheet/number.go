package sheet

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/symtool/symtool/exact"
)

var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)

// Number reads a cell exactly. A comma is a decimal mark, unless it could as well
// group thousands.
func Number(cell string) (*big.Rat, error) {
	if strings.Contains(cell, ",") {
		if grouped.MatchString(cell) || strings.Count(cell, ",")+strings.Count(cell, ".") > 1 {
			return nil, fmt.Errorf("the comma in %.40q could mark decimals or thousands; write the number with a decimal point and no grouping", cell)
		}
		cell = strings.Replace(cell, ",", ".", 1)
	}
	return exact.ParseRat(cell)
}

// Count reads a cell that must hold a whole number from 0 to limit.
func Count(cell string, limit int) (int, error) {
	if count, err := strconv.Atoi(cell); err == nil && count >= 0 && count <= limit {
		return count, nil
	}
	if grouped.MatchString(cell) {
		return 0, fmt.Errorf("the count %q could have decimals or thousands; write it in digits alone", cell)
	}
	x, err := Number(cell)
	if err != nil || !x.IsInt() || x.Sign() < 0 {
		return 0, fmt.Errorf("the count %.40q is not a whole number", cell)
	}
	if x.Cmp(big.NewRat(int64(limit), 1)) > 0 {
		return 0, fmt.Errorf("the count %.40s is over the limit of %d", cell, limit)
	}
	return int(x.Num().Int64()), nil
}

// Float is [Number] to the nearest float, which must be finite.
func Float(cell string) (float64, error) {
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		var x *big.Rat
		if x, err = Number(cell); err != nil {
			return 0, err
		}
		value, _ = x.Float64()
	}
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%.40q is not a finite number", cell)
	}
	return value, nil
}
