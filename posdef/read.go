package posdef

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/young"
)

var (
	classHeadings       = []string{"class", "cycle type", "cycle_type"}
	permutationHeadings = []string{"permutation"}
	valueHeadings       = []string{"value"}
	shapeHeadings       = []string{"partition"}
	coefficientHeadings = []string{"coefficient"}
)

// AnyDegree tells [Read] to take n from the file.
const AnyDegree = -1

// Read reads a function on S_n from a table with the columns class and value, which
// must list every class once, or with the columns permutation and value, where a
// permutation that is left out has the value 0. The columns partition and coefficient
// give the function Σ c_λ χ_λ, and there too what is left out is 0.
//
// A value is exactly the decimal or fraction that is written. A decimal of six or
// more significant digits may have been rounded, and the verdict says if that matters.
func Read(ctx context.Context, r io.Reader, n int) (*Function, error) {
	s, err := sheet.Read(r, slices.Concat(classHeadings, permutationHeadings, valueHeadings, shapeHeadings, coefficientHeadings))
	if err != nil {
		return nil, err
	}
	t := valueTable{sheet: s, key: s.Column(classHeadings), value: s.Column(valueHeadings)}
	read := t.classFunction
	if t.key < 0 {
		t.key, read = s.Column(permutationHeadings), t.sparseFunction
	}
	if t.key < 0 {
		t.key, t.value = s.Column(shapeHeadings), s.Column(coefficientHeadings)
		read = func(n int) (*Function, error) { return t.combination(ctx, n) }
	}
	if t.key < 0 || t.value < 0 {
		return nil, errors.New("the file needs a header with the columns class,value or permutation,value or partition,coefficient")
	}
	if len(s.Rows) == 0 {
		return nil, errors.New("the file has no rows below its header")
	}
	f, err := read(n)
	if err != nil {
		return nil, err
	}
	f.margin = t.margin
	return f, nil
}

type valueTable struct {
	sheet      *sheet.Sheet
	key, value int // columns
	margin     *big.Rat
	values     []symbolic.Expr // that keep has read
}

// cells returns a row's key and value. A key typed without quotes, like [3,1,1],
// spills over into further cells, which are joined again.
func (t *valueTable) cells(row sheet.Row) (key, value string, err error) {
	spill := max(0, len(row.Cells)-len(t.sheet.Header))
	if spill > 0 && (len(t.sheet.Header) > 2 || t.sheet.Separator != ',' && t.sheet.Separator != ' ') {
		return "", "", row.Errorf("it has %d cells, but the header has %d", len(row.Cells), len(t.sheet.Header))
	}
	if key, value = row.Cell(t.key), row.Cell(t.value); spill > 0 {
		key = strings.Join(row.Cells[t.key:t.key+spill+1], string(t.sheet.Separator))
		if t.value > t.key {
			value = row.Cell(t.value + spill)
		}
	}
	if value == "" {
		return "", "", row.Errorf("the value is missing")
	}
	return key, value, nil
}

// number reads a value, and adds its possible rounding, for each of the
// permutations that have it, to the margin.
func (t *valueTable) number(row sheet.Row, text string, permutations func() *big.Int) (*big.Rat, error) {
	x, err := sheet.Number(text)
	if err != nil {
		return nil, row.Errorf("%w", err)
	}
	if off := possibleRounding(text, x); off != nil {
		off.Mul(off, new(big.Rat).SetInt(permutations()))
		t.margin = off.Add(off, cmp.Or(t.margin, new(big.Rat)))
	}
	return x, nil
}

// possibleRounding bounds how far the number that x was written for can be from it. That is nil
// unless its text is a decimal of six or more digits.
func possibleRounding(text string, x *big.Rat) *big.Rat {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(strings.Replace(text, ",", ".", 1)), "e")
	whole, fraction, decimal := strings.Cut(mantissa, ".")
	const roundedDigits = 6
	if !decimal || strings.Contains(text, "/") || len(strings.TrimLeft(whole+fraction, "+-−0")) < roundedDigits {
		return nil
	}
	power, _ := strconv.Atoi(exponent)
	halfPlace, _ := new(big.Rat).SetString(fmt.Sprintf("5e%d", power-len(fraction)-1))
	off := new(big.Rat).Mul(x, big.NewRat(roundingUnits, 1<<52))
	if off.Abs(off); halfPlace != nil {
		off.Add(off, halfPlace)
	}
	return exact.Pow2(exact.Log2(off)) // a power of two keeps the denominator of a sum short
}

// byPartition returns the value for each partition of n, or nil where there is none.
// weight says how much a value's rounding can move an eigenvalue.
func (t *valueTable) byPartition(degree int, weight func(young.Partition) *big.Int) (n int, values []*big.Rat, err error) {
	var index *young.Index
	var lines []int
	n = degree
	for _, row := range t.sheet.Rows {
		key, value, err := t.cells(row)
		if err != nil {
			return n, nil, err
		}
		p, err := young.Parse(key)
		if err != nil {
			return n, nil, row.Errorf("%w", err)
		}
		if n == AnyDegree {
			n = p.Size()
		}
		if p.Size() != n {
			return n, nil, row.Errorf("%s is a partition of %d, not of %d (list parts of 1 too)", p.Compact(), p.Size(), n)
		}
		if index == nil {
			if err := characters.CheckFunction(n); err != nil {
				return n, nil, row.Errorf("%w", err)
			}
			index = young.NewIndex(n)
			values, lines = make([]*big.Rat, index.Count(n)), make([]int, index.Count(n))
		}
		rank := index.Rank(p)
		if lines[rank] != 0 {
			return n, nil, row.Errorf("%s is on line %d too", p.Compact(), lines[rank])
		}
		if values[rank], err = t.number(row, value, func() *big.Int { return weight(p) }); err != nil {
			return n, nil, err
		}
		lines[rank] = row.Line
	}
	return n, values, nil
}

func (t *valueTable) classFunction(n int) (*Function, error) {
	n, values, err := t.byPartition(n, young.Partition.ClassSize)
	if err != nil {
		return nil, err
	}
	if rank := slices.Index(values, nil); rank >= 0 {
		return nil, fmt.Errorf("the class %s is missing: the file has %d of the %d classes of S_%d", young.NewIndex(n).Unrank(n, rank).Compact(), len(t.sheet.Rows), len(values), n)
	}
	f, err := characters.NewFunction(n, values)
	if err != nil {
		return nil, err
	}
	return FromClassFunction(f), nil
}

// combination has no margin, since rounding a coefficient never changes its sign.
func (t *valueTable) combination(ctx context.Context, n int) (*Function, error) {
	n, coefficients, err := t.byPartition(n, func(young.Partition) *big.Int { return new(big.Int) })
	if t.margin = nil; err != nil {
		return nil, err
	}
	for i, c := range coefficients {
		coefficients[i] = cmp.Or(c, new(big.Rat))
	}
	d, err := characters.NewDecomposition(ctx, n, coefficients)
	if err != nil {
		return nil, err
	}
	f, err := d.Compose(ctx)
	if err != nil {
		return nil, err
	}
	return FromClassFunction(f), nil
}

func (t *valueTable) sparseFunction(n int) (*Function, error) {
	support, err := t.eachTerm(slices.Values(t.sheet.Rows), len(t.sheet.Rows), n, MaxDegree, t.keep)
	if err = cmp.Or(err, CheckDense(support.degree)); err != nil {
		return nil, err
	}
	n = support.degree
	table := formula.Table{Values: append([]symbolic.Expr{{}}, t.values...), Index: make([]uint32, exact.Factorial(n).Int64())}
	for i, sigma := range support.perms {
		table.Index[sigma.Extend(n).Index()] = uint32(i + 1)
	}
	return FromTable(n, false, table)
}
