package posdef

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// MaxDegree is the largest n for a function that is not given by classes.
const MaxDegree = 11

// A Function is one on S_n or another permutation group, with exact values. It is immutable. It
// has an entry for each class or else for each permutation, in order.
type Function struct {
	n         int
	onClasses bool
	rationals exact.Rats          // the entries, if all are rational
	table     formula.Table       // otherwise; no two of its values are written alike
	roots     []cyclotomic.Number // instead of either, on the classes of another group
	domain
	formula *formula.Formula
	margin  *big.Rat // bounds Σ|f(σ) − g(σ)|, if f was rounded from g
}

// CheckDense refuses an n that is too large for a function with an entry for each
// permutation.
func CheckDense(n int) error {
	const arrays = 12 // of floats, that a verdict on short values takes
	if err := fourier.CheckDegree(n, arrays); err != nil {
		return err
	}
	if n > MaxDegree {
		return fmt.Errorf("%w: verdicts stop at S_%d, unless the function is given on classes", job.ErrTooLarge, MaxDegree)
	}
	return nil
}

// FromFormula tabulates a formula on S_n. The error wraps [symbolic.ErrUndecided]
// if the formula compares numbers that cannot be told apart.
func FromFormula(ctx context.Context, f *formula.Formula, n int) (*Function, error) {
	tabulate, err := f.OnGroup, CheckDense(n)
	if f.IsClassFunction() {
		tabulate, err = f.OnClasses, characters.CheckTransform(n, 0)
	}
	if err != nil {
		return nil, err
	}
	table, err := tabulate(ctx, n)
	if err != nil {
		return nil, err
	}
	result, err := FromTable(n, f.IsClassFunction(), table)
	if err == nil && f.IsWritten() {
		result.formula = f
	}
	return result, err
}

// FromClassFunction returns f as a Function.
func FromClassFunction(f *characters.Function) *Function {
	return &Function{n: f.N(), onClasses: true, rationals: f.Values()}
}

// FromRats returns the function with these n! values, which must not be changed afterwards.
func FromRats(values exact.Rats) (*Function, error) {
	n, err := fourier.Degree(values.Num.Len())
	return &Function{n: n, rationals: values}, cmp.Or(err, CheckDense(n))
}

// FromFunc tabulates a Go function on S_n. The permutation is valid only during
// the call. Use [symbolic.Int] or [symbolic.Rat] for plain values.
func FromFunc(n int, value func(sigma perm.Perm) symbolic.Expr) (*Function, error) {
	if err := CheckDense(n); err != nil {
		return nil, err
	}
	var values []symbolic.Expr
	for _, sigma := range permutations(n) {
		values = append(values, value(sigma))
	}
	return FromValues(n, false, values)
}

// FromValues returns the function with the given entries: one for each class of
// S_n in order, or one for each permutation in lexicographic order.
func FromValues(n int, onClasses bool, values []symbolic.Expr) (*Function, error) {
	err, count := CheckDense(n), exact.Factorial
	if onClasses {
		err, count = characters.CheckFunction(n), young.Count
	}
	if err != nil {
		return nil, err
	}
	if want := count(n); want.Cmp(big.NewInt(int64(len(values)))) != 0 {
		return nil, fmt.Errorf("the function on S_%d should have %v values, but has %d", n, want, len(values))
	}
	return FromTable(n, onClasses, formula.TableOf(values))
}

// RoundingUnits is how many units in its last place a float is taken to be off by,
// for the few operations that computed it.
const RoundingUnits = 4

// FromFloats returns the function whose n! values are exactly the given floats.
// If they were rounded, to mantissas of the given bits (53 for float64, 24 for
// float32), the verdict says whether that matters. 0 means that they were not.
func FromFloats(values []float64, mantissaBits int) (*Function, error) {
	n, err := fourier.Degree(len(values))
	if err == nil {
		err = CheckDense(n)
	}
	if err != nil {
		return nil, err
	}
	f, err := fromFloats(values, mantissaBits)
	if err == nil {
		f.n = n
	}
	return f, err
}

func fromFloats(values []float64, mantissaBits int) (f *Function, err error) {
	f = new(Function)
	if f.rationals, err = exact.FromFloats(values); err != nil {
		return nil, err
	}
	if mantissaBits > 0 {
		var sum, x big.Int
		for i := range values {
			sum.Add(&sum, x.Abs(f.rationals.Num.Get(&x, i)))
		}
		f.margin = new(big.Rat).SetFrac(sum.Mul(&sum, big.NewInt(RoundingUnits)), x.Lsh(f.rationals.Den, uint(mantissaBits-1)))
	}
	return f, nil
}

// FromTable is [FromValues] for entries that share values. It must have as many as that.
func FromTable(n int, onClasses bool, table formula.Table) (*Function, error) {
	f := &Function{n: n, onClasses: onClasses}
	rationals, rational := make([]*big.Rat, len(table.Values)), true
	for i := 0; rational && i < len(rationals); i++ {
		rationals[i], rational = table.Values[i].Rational()
	}
	if rational {
		values, err := exact.NewRats(rationals)
		if err == nil {
			f.rationals.Den = values.Den
			f.rationals.Num, err = gather(values.Num, table.Index)
		}
		return f, err
	}
	known, renamed := map[string]uint32{}, make([]uint32, len(table.Values))
	for i, x := range table.Values {
		text, seen := x.String(), false
		if renamed[i], seen = known[text]; !seen {
			renamed[i], known[text] = uint32(len(known)), uint32(len(known))
			f.table.Values = append(f.table.Values, x)
		}
	}
	f.table.Index = make([]uint32, len(table.Index))
	for i, value := range table.Index {
		f.table.Index[i] = renamed[value]
	}
	return f, nil
}

func gather(values exact.Ints, index []uint32) (exact.Ints, error) {
	what := fmt.Sprintf("holding %d values of %d bits", len(index), 64*values.Width())
	if err := job.CheckMemory(what, 16*float64(values.Width())*float64(len(index))); err != nil {
		return exact.Ints{}, err
	}
	return values.Gather(index), nil
}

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
