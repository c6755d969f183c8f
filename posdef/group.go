package posdef

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
)

// A domain is a group other than S_n, with what numbers a function's entries.
type domain struct {
	group    *group.Group
	classes  *group.Classes
	elements *group.Elements // nil for a function on classes
}

// Group returns the group that f is on, or nil for S_n.
func (f *Function) Group() *group.Group { return f.group }

// Classes returns those of [Function.Group].
func (f *Function) Classes() *group.Classes { return f.classes }

// Order returns the number of elements of the group.
func (f *Function) Order() *big.Int {
	if f.group != nil {
		return f.group.Order()
	}
	return exact.Factorial(f.n)
}

// ErrComplex is the error for asking more than its verdict of a function with roots of unity.
var ErrComplex = errors.New("this takes a function without roots of unity")

// Cyclotomic returns the entries, if they are all rational or sums of roots of unity.
func (f *Function) Cyclotomic() (values []cyclotomic.Number, ok bool) {
	if !f.isRational() {
		return f.roots, f.roots != nil
	}
	for i := range f.Len() {
		values = append(values, cyclotomic.Rat(f.rationals.At(i)))
	}
	return values, true
}

// Text returns the value at σ as a formula.
func (f *Function) Text(sigma perm.Perm) string {
	if f.roots != nil {
		return f.roots[f.rankOf(sigma)].String()
	}
	return f.At(sigma).String()
}

func newDomain(ctx context.Context, g *group.Group, onClasses bool) (d domain, err error) {
	if d.group = g; !onClasses {
		if err = g.CheckOrder("a function that is not given on classes", group.MaxTabulated); err == nil {
			d.elements, err = g.Elements(ctx)
		}
	}
	if err == nil {
		d.classes, err = g.Classes(ctx)
	}
	return d, err
}

// adopt moves f, whose entries are in the domain's order, onto it, and onto its classes if it can.
func (d domain) adopt(ctx context.Context, f *Function) (*Function, error) {
	if f.domain, f.n, f.onClasses = d, d.group.Degree(), d.elements == nil; f.onClasses {
		return f, nil
	}
	classes, err := d.classes.OfEach(ctx)
	members := make([]uint32, len(d.classes.List))
	for i, class := range classes {
		members[class] = uint32(i)
	}
	for i, class := range classes {
		if !f.Alike(i, int(members[class])) {
			return f, nil
		}
	}
	f = f.pick(true, members)
	f.elements = nil
	return f, err
}

// FormulaOnGroup tabulates a formula in the statistics of a group's permutations.
func FormulaOnGroup(ctx context.Context, f *formula.Formula, g *group.Group) (*Function, error) {
	d, err := newDomain(ctx, g, f.IsClassFunction())
	if err != nil {
		return nil, err
	}
	count, element := len(d.classes.List), func(i int) perm.Perm { return d.classes.List[i].Representative }
	if d.elements != nil {
		count, element = d.elements.Len(), d.elements.At
	}
	table, err := f.OnEach(ctx, g.Degree(), count, func(i int, sigma perm.Perm) { copy(sigma, element(i)) })
	if err != nil {
		return nil, err
	}
	result, err := FromTable(0, false, table)
	if err != nil {
		return nil, err
	}
	if f.IsWritten() {
		result.formula = f
	}
	return d.adopt(ctx, result)
}

// ValuesOnGroup takes a value for each of a group's classes, or for each of its numbered elements.
func ValuesOnGroup(ctx context.Context, g *group.Group, onClasses bool, values []symbolic.Expr) (*Function, error) {
	d, err := newDomain(ctx, g, onClasses)
	if err != nil {
		return nil, err
	}
	if err := d.checkCount(len(values)); err != nil {
		return nil, err
	}
	f, err := FromTable(0, false, formula.TableOf(values))
	if err != nil {
		return nil, err
	}
	return d.adopt(ctx, f)
}

func (d domain) checkCount(count int) error {
	want := len(d.classes.List)
	if d.elements != nil {
		want = d.elements.Len()
	}
	if count != want {
		return fmt.Errorf("the function should have %d values, but has %d", want, count)
	}
	return nil
}

// FloatsOnGroup is [FromFloats] for the numbered elements of a group.
func FloatsOnGroup(ctx context.Context, g *group.Group, values []float64, mantissaBits int) (*Function, error) {
	d, err := newDomain(ctx, g, false)
	if err != nil {
		return nil, err
	}
	f, err := fromFloats(values, mantissaBits)
	if err = cmp.Or(d.checkCount(len(values)), err); err != nil {
		return nil, err
	}
	return d.adopt(ctx, f)
}

// CyclotomicOnGroup returns the class function with the given values, which may be complex.
func CyclotomicOnGroup(ctx context.Context, g *group.Group, values []cyclotomic.Number) (*Function, error) {
	if cyclotomic.CommonOrder(values...) == 1 {
		rationals := make([]symbolic.Expr, len(values))
		for i, x := range values {
			r, _ := x.Rational()
			rationals[i] = symbolic.Rat(r)
		}
		return ValuesOnGroup(ctx, g, true, rationals)
	}
	d, err := newDomain(ctx, g, true)
	if err != nil {
		return nil, err
	}
	if cyclotomic.CommonOrder(values...) > formula.MaxRootOrder {
		return nil, fmt.Errorf("the roots of unity together have an order over the limit of %d", formula.MaxRootOrder)
	}
	return &Function{n: g.Degree(), onClasses: true, domain: d, roots: values}, d.checkCount(len(values))
}

// OnElements returns the value at each of the group's numbered elements, to a float's accuracy.
func (f *Function) OnElements(ctx context.Context) (values []complex128, err error) {
	for _, x := range f.roots {
		values = append(values, x.Complex())
	}
	if f.roots == nil {
		reals, err := f.Floats()
		if err != nil {
			return nil, err
		}
		for _, x := range reals {
			values = append(values, complex(x, 0))
		}
	}
	if !f.onClasses {
		return values, nil
	}
	classes, err := f.classes.OfEach(ctx)
	spread := make([]complex128, len(classes))
	for i, class := range classes {
		spread[i] = values[class]
	}
	return spread, err
}
