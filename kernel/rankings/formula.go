package rankings

import (
	"context"
	"fmt"
	"slices"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/ranking"
)

// The largest degrees at which a formula is decided unasked, in some seconds.
const (
	mostDecided        = 9
	mostDecidedOnTypes = 50
)

// A formulaKernel is valid only if that can be proved.
type formulaKernel struct {
	n       int
	formula *formula.Formula
}

// Formula returns the kernel f(y x⁻¹).
func Formula(n int, f *formula.Formula) Kernel { return formulaKernel{n, f} }

func (k formulaKernel) function(ctx context.Context, n int) (*posdef.Function, error) {
	return posdef.FromFormula(ctx, k.formula, n)
}

// byDistance returns the formula's value at each distance, if it has only one of them,
// and that has few values.
func (k formulaKernel) byDistance() (Distance, []symbolic.Expr) {
	const most = 5000
	names := slices.DeleteFunc(k.formula.Uses(), func(name string) bool { return name == "n" })
	if len(names) != 1 || !slices.Contains(distances, Distance(names[0])) || k.n > most || Distance(names[0]).largest(k.n) > most {
		return "", nil
	}
	f, err := k.formula.InStatistics(names[0], "n")
	values := make([]symbolic.Expr, Distance(names[0]).largest(k.n)+1)
	for d := 0; d < len(values) && err == nil; d++ {
		values[d], err = f(symbolic.Int(d), symbolic.Int(k.n))
	}
	if err != nil { // perhaps at a distance that no permutation has
		return "", nil
	}
	return Distance(names[0]), values
}

// isGeometric reports whether the values are c·q^d, with c ≥ 0 and 0 ≤ q ≤ 1.
func isGeometric(values []symbolic.Expr) bool {
	atLeast := func(x, y symbolic.Expr) bool { sign, err := x.Sub(y).Sign(); return err == nil && sign >= 0 }
	if len(values) < 2 || values[0].IsZero() || !atLeast(values[0], values[1]) || !atLeast(values[1], symbolic.Expr{}) {
		return false
	}
	for d := 2; d < len(values); d++ {
		if !values[d].Mul(values[0]).Sub(values[d-1].Mul(values[1])).IsZero() {
			return false
		}
	}
	return true
}

// Validity tries a theorem, then small subgroups, which can only refute, and then the whole group.
func (k formulaKernel) Validity(ctx context.Context) (kernel.Validity, error) {
	if d, values := k.byDistance(); isGeometric(values) {
		return negativeType(d), nil
	}
	limit := mostDecided
	if k.formula.IsClassFunction() {
		limit = mostDecidedOnTypes
	}
	if k.n <= limit {
		f, err := k.function(ctx, k.n)
		return kernel.Decide(ctx, fmt.Sprintf("S_%d", k.n), f, err)
	}
	const mostTried = 7
	for m := 2; m <= mostTried && k.n*factorial(m) < 1<<26; m++ {
		table, err := k.formula.OnEach(ctx, k.n, factorial(m), func(i int, sigma perm.Perm) { copy(sigma, perm.AtIndex(m, i).Extend(k.n)) })
		var f *posdef.Function
		if err == nil {
			f, err = posdef.FromTable(m, false, table)
		}
		if v, err := kernel.Decide(ctx, fmt.Sprintf("the subgroup S_%d", m), f, err); err != nil || v.Status == kernel.Refuted {
			return v, err
		}
	}
	return kernel.Validity{Status: kernel.Unproved, Reason: fmt.Sprintf("S_%d is too large to decide it on here, and no small subgroup refutes it", k.n)}, nil
}

func (k formulaKernel) Prepare(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
	return averaged(ctx, k.n, rankings, func(ctx context.Context, perms []perm.Perm) (t *kernel.Table, err error) {
		defer func() {
			if err == nil {
				t.Central = k.formula.IsClassFunction()
			}
		}()
		if d, exactly := k.byDistance(); exactly != nil {
			values, err := formula.TableOf(exactly).Floats()
			if err == nil {
				return d.table(ctx, perms, func(distance int) float64 { return values[distance] })
			}
		}
		if onClasses := k.formula.IsClassFunction(); k.n <= 8 || onClasses && k.n <= 40 {
			f, err := k.function(ctx, k.n)
			if err != nil {
				return nil, err
			}
			values, err := f.Floats()
			if err != nil || !onClasses {
				return byIndex(perms, values), err
			}
			return byType(perms, values), nil
		}
		value, err := k.formula.Evaluator(ctx, k.n)
		return kernel.ByQuotient(perms, value), err
	})
}
