package posdef

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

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

// roundingUnits is how many units in its last place a float is taken to be off by,
// for the few operations that computed it.
const roundingUnits = 4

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
		f.margin = new(big.Rat).SetFrac(sum.Mul(&sum, big.NewInt(roundingUnits)), x.Lsh(f.rationals.Den, uint(mantissaBits-1)))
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
