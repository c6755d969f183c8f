package posdef

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// N returns the degree of the group.
func (f *Function) N() int { return f.n }

// IsOnClasses reports whether f has an entry for each class.
func (f *Function) IsOnClasses() bool { return f.onClasses }

// Formula returns the formula that f was made from, if any.
func (f *Function) Formula() *formula.Formula { return f.formula }

// Rationals returns the entries, which must not be changed, if all are rational.
func (f *Function) Rationals() (values exact.Rats, ok bool) { return f.rationals, f.isRational() }

func (f *Function) isRational() bool { return f.rationals.Den != nil }

// ClassFunction returns f as a rational class function, if it is one.
func (f *Function) ClassFunction() (*characters.Function, error) {
	if err := f.requireNoParameter(); err != nil {
		return nil, err
	}
	if f = f.OnClasses(); !f.onClasses || !f.isRational() || f.group != nil {
		return nil, errors.New("the function must be constant on conjugacy classes, and have rational values")
	}
	return characters.FunctionFromRats(f.n, f.rationals)
}

// Floats returns each entry to a float's accuracy.
func (f *Function) Floats() ([]float64, error) {
	if f.isRational() {
		return f.rationals.Floats(), nil
	}
	if err := f.requireNoParameter(); err != nil {
		return nil, err
	}
	if f.roots != nil {
		return nil, ErrComplex
	}
	return f.table.Floats()
}

// Len returns the number of entries.
func (f *Function) Len() int { return max(f.rationals.Num.Len(), len(f.table.Index), len(f.roots)) }

// Entry returns the entry at a rank. f must have no roots of unity; see [Function.Cyclotomic].
func (f *Function) Entry(rank int) symbolic.Expr {
	if f.isRational() {
		return symbolic.Rat(f.rationals.At(rank))
	}
	return f.table.Values[f.table.Index[rank]]
}

// At returns f(σ), for σ in the group.
func (f *Function) At(sigma perm.Perm) symbolic.Expr { return f.Entry(f.rankOf(sigma)) }

func (f *Function) rankOf(sigma perm.Perm) (rank int) {
	var err error
	switch {
	case f.elements != nil:
		rank, err = f.elements.Index(sigma)
	case f.group != nil:
		rank, err = f.classes.Of(sigma)
	case f.onClasses:
		rank = young.NewIndex(f.n).Rank(sigma.Extend(f.n).CycleType())
	default:
		rank = sigma.Extend(f.n).Index()
	}
	if err != nil {
		panic(err)
	}
	return rank
}

// elementAt inverts rankOf, except on the classes of S_n.
func (f *Function) elementAt(rank int) perm.Perm {
	switch {
	case f.elements != nil:
		return f.elements.At(rank)
	case f.group != nil:
		return f.classes.List[rank].Representative
	}
	return perm.AtIndex(f.n, rank)
}

// weight returns how many elements share an entry, except on the classes of S_n.
func (f *Function) weight(rank int) int64 {
	if f.onClasses {
		return int64(f.classes.List[rank].Size)
	}
	return 1
}

// Alike reports whether the entries at two ranks are written alike, and so are equal.
func (f *Function) Alike(i, j int) bool {
	if f.isRational() {
		return f.rationals.Num.Equal(i, j)
	}
	return f.table.Index[i] == f.table.Index[j]
}

// distinct returns f as a table. A rational value may occur in it more than once.
func (f *Function) distinct() formula.Table {
	if !f.isRational() {
		return f.table
	}
	table, known := formula.Table{Index: make([]uint32, f.Len())}, map[string]uint32{}
	var key []byte
	for i := range table.Index {
		key = f.rationals.Num.AppendText(key[:0], i)
		number, seen := known[string(key)]
		if !seen {
			number, known[string(key)] = uint32(len(table.Values)), uint32(len(table.Values))
			table.Values = append(table.Values, f.Entry(i))
		}
		table.Index[i] = number
	}
	return table
}

// Map returns the function σ ↦ g(f(σ)).
func (f *Function) Map(g func(symbolic.Expr) (symbolic.Expr, error)) (*Function, error) {
	if f.roots != nil {
		return nil, ErrComplex
	}
	table := f.distinct()
	table.Values = slices.Clone(table.Values)
	for i, x := range table.Values {
		var err error
		if table.Values[i], err = g(x); err != nil {
			return nil, err
		}
	}
	return f.with(table)
}

// Combine returns the function σ ↦ op(f(σ), g(σ)), for f and g on one group.
func (f *Function) Combine(g *Function, op func(x, y symbolic.Expr) (symbolic.Expr, error)) (h *Function, err error) {
	if f.n != g.n || fmt.Sprint(f.group) != fmt.Sprint(g.group) || f.roots != nil || g.roots != nil {
		return nil, errors.New("the functions must be on one group, and have no roots of unity")
	}
	finer, values := f, []symbolic.Expr(nil)
	if f.onClasses {
		finer = g
	}
	for rank := 0; rank < finer.Len() && err == nil; rank++ {
		at := func(f *Function) symbolic.Expr {
			if f.onClasses == finer.onClasses {
				return f.Entry(rank)
			}
			return f.At(finer.elementAt(rank))
		}
		values = append(values, symbolic.Expr{})
		values[rank], err = op(at(f), at(g))
	}
	if err != nil {
		return nil, err
	}
	return finer.with(formula.TableOf(values))
}

// with returns the function on the same group with other entries.
func (f *Function) with(table formula.Table) (*Function, error) {
	g, err := FromTable(f.n, f.onClasses, table)
	if err == nil {
		g.domain = f.domain
	}
	return g, err
}

// Equal reports whether f and g have the same degree and values written alike.
func (f *Function) Equal(g *Function) bool {
	f, g = f.OnClasses(), g.OnClasses()
	if f.n != g.n || f.onClasses != g.onClasses || fmt.Sprint(f.group) != fmt.Sprint(g.group) {
		return false
	}
	if f.roots != nil || g.roots != nil {
		return slices.EqualFunc(f.roots, g.roots, cyclotomic.Number.Equal)
	}
	for i := range f.Len() {
		if !f.Entry(i).Sub(g.Entry(i)).IsZero() {
			return false
		}
	}
	return true
}

func (f *Function) requireNoParameter() error {
	if !slices.ContainsFunc(f.table.Values, symbolic.Expr.IsFree) {
		return nil
	}
	if f.formula == nil {
		return ErrParameter
	}
	return fmt.Errorf("%w, since the statistics (%s) do not include %s", ErrParameter, strings.Join(formula.Statistics(), ", "), strings.Join(f.formula.Parameters(), " or "))
}
