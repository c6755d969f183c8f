package posdef

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/perm"
)

var (
	representativeHeadings = []string{"representative", "class"}
	elementHeadings        = []string{"element", "permutation"}
)

// ReadOnGroup reads a table with the columns representative and value, which must have every
// class and may use E(n), or with the columns element and value, where what is left out is 0.
func ReadOnGroup(ctx context.Context, r io.Reader, g *group.Group) (*Function, error) {
	s, err := sheet.Read(r, slices.Concat(representativeHeadings, elementHeadings, valueHeadings))
	if err != nil {
		return nil, err
	}
	t := valueTable{sheet: s, key: s.Column(representativeHeadings), value: s.Column(valueHeadings)}
	onClasses := t.key >= 0
	if !onClasses {
		t.key = s.Column(elementHeadings)
	}
	if t.key < 0 || t.value < 0 || len(s.Rows) == 0 {
		return nil, errors.New("the file needs the header representative,value for a class function, or element,value, and some rows")
	}
	classes, err := g.Classes(ctx)
	if err != nil {
		return nil, err
	}
	var f *Function
	if onClasses {
		f, err = t.onClasses(ctx, g, classes)
	} else {
		f, err = t.onElements(ctx, g, classes)
	}
	if err != nil {
		return nil, err
	}
	f.margin = t.margin
	return f, nil
}

func (t *valueTable) onClasses(ctx context.Context, g *group.Group, classes *group.Classes) (*Function, error) {
	values, given := make([]cyclotomic.Number, len(classes.List)), make([]perm.Perm, len(classes.List))
	for _, row := range t.sheet.Rows {
		key, text, err := t.cells(row)
		if err != nil {
			return nil, err
		}
		sigma, err := perm.Parse(key)
		class := 0
		if err == nil {
			class, err = classes.Of(sigma)
		}
		if err != nil {
			return nil, row.Errorf("%w", err)
		}
		var x cyclotomic.Number
		if r, fault := t.number(row, text, func() *big.Int { return big.NewInt(int64(classes.List[class].Size)) }); fault == nil {
			x = cyclotomic.Rat(r)
		} else if x, err = formula.Cyclotomic(text); err != nil {
			return nil, row.Errorf("%w", err)
		}
		if given[class] != nil && !values[class].Equal(x) {
			return nil, row.Errorf("this is not a class function: %.100v and %.100v are conjugate, but have the values %.40v and %.40v", given[class], sigma, values[class], x)
		}
		values[class], given[class] = x, sigma.Extend(1)
	}
	if class := slices.IndexFunc(given, func(sigma perm.Perm) bool { return sigma == nil }); class >= 0 {
		return nil, fmt.Errorf("the class of %.100v is missing; symtool group --classes lists them all", classes.List[class].Representative)
	}
	return CyclotomicOnGroup(ctx, g, values)
}

func (t *valueTable) onElements(ctx context.Context, g *group.Group, classes *group.Classes) (*Function, error) {
	support, err := t.eachTerm(slices.Values(t.sheet.Rows), len(t.sheet.Rows), AnyDegree, perm.MaxDegree, t.keep)
	terms, met := support.perms, map[int]bool{}
	for i := 0; i < len(terms) && err == nil; i++ {
		class, outside := classes.Of(terms[i])
		if met[class] = true; outside != nil {
			err = t.sheet.Rows[i].Errorf("%w", outside)
		}
	}
	if err == nil && t.sheet.Header[t.key] == "permutation" && len(met) == len(classes.List) && g.Order().Cmp(big.NewInt(int64(2*len(terms)))) >= 0 {
		err = errors.New("the rows meet every class, so they could be a class function or could be 0 elsewhere; head the column representative or element")
	}
	if err != nil {
		return nil, err
	}
	d, err := newDomain(ctx, g, false)
	if err != nil {
		return nil, err
	}
	values := make([]symbolic.Expr, d.elements.Len())
	for k, sigma := range terms {
		i, _ := d.elements.Index(sigma)
		values[i] = t.values[k]
	}
	return ValuesOnGroup(ctx, g, false, values)
}
