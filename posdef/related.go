package posdef

import (
	"context"
	"math/big"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/young"
)

// mean returns the mean of f over its group.
func (f *Function) mean(ctx context.Context) (symbolic.Expr, error) {
	var sum symbolic.Expr
	if f.roots != nil {
		return sum, ErrComplex
	}
	if f.onClasses && f.group == nil {
		var err error
		if sum, err = f.Eigenvalue(ctx, young.Partition{f.n}[:min(f.n, 1)]); err != nil {
			return sum, err
		}
	} else {
		table := f.distinct()
		counts, terms := make([]int64, len(table.Values)), make([]symbolic.Expr, len(table.Values))
		for rank, i := range table.Index {
			counts[i] += f.weight(rank)
		}
		for i, x := range table.Values {
			terms[i] = x.Scale(big.NewRat(counts[i], 1))
		}
		sum = symbolic.Sum(terms...)
	}
	return sum.Scale(new(big.Rat).SetFrac(big.NewInt(1), f.Order())), nil
}

// NegativeTypeTest returns mean(d) − d, which is PSD exactly when the distance d is
// of negative type. By Schoenberg's theorem that is when exp(−t·d) is PSD for every
// t > 0. Subtracting the mean clears the trivial block and changes no other.
func NegativeTypeTest(ctx context.Context, d *Function) (*Function, error) {
	if err := d.requireNoParameter(); err != nil {
		return nil, err
	}
	mean, err := d.mean(ctx)
	if err != nil {
		return nil, err
	}
	test, err := d.Map(func(x symbolic.Expr) (symbolic.Expr, error) { return mean.Sub(x), nil })
	if err == nil {
		test.margin = d.margin
	}
	return test, err
}

// An Obstacle is why a function cannot be infinitely divisible.
type Obstacle string

// The obstacles, in the order in which [InfiniteDivisibilityTest] looks for them.
const (
	NegativeValue Obstacle = "it has a negative value"
	Support       Obstacle = "the permutations where it is not 0 do not form a subgroup"
	Logarithm     Obstacle = "its logarithm is not conditionally positive semidefinite"
)

// InfiniteDivisibilityTest returns a function that is PSD exactly when f^t is PSD
// for every t > 0, and what it would mean for that function not to be.
//
// As t falls to 0, f^t tends to the indicator of f's support, which is PSD only if
// the support is a subgroup H or is empty. On H, the condition is that log f less
// its mean be PSD. Extending that by 0 to S_n keeps its eigenvalues.
func InfiniteDivisibilityTest(ctx context.Context, f *Function) (*Function, Obstacle, error) {
	if err := f.requireNoParameter(); err != nil {
		return nil, "", err
	}
	negative := false
	indicator, err := f.Map(func(x symbolic.Expr) (symbolic.Expr, error) {
		sign, err := x.Sign()
		negative = negative || sign < 0
		return symbolic.Int(sign), err
	})
	if err != nil {
		return nil, "", err
	}
	if negative {
		test, err := f.Map(func(symbolic.Expr) (symbolic.Expr, error) { return symbolic.Int(-1), nil })
		return test, NegativeValue, err
	}
	share, err := indicator.mean(ctx)
	if err != nil {
		return nil, "", err
	}
	if r, err := Decide(ctx, indicator); err != nil || !r.Verdict.IsPSD() || share.IsZero() {
		return indicator, Support, err
	}
	logLess := func(mean symbolic.Expr) (*Function, error) {
		return f.Map(func(x symbolic.Expr) (symbolic.Expr, error) {
			if x.IsZero() {
				return x, nil
			}
			log, err := x.Log()
			return log.Sub(mean), err
		})
	}
	log, err := logLess(symbolic.Expr{})
	if err != nil {
		return nil, "", err
	}
	mean, err := log.mean(ctx)
	if err != nil {
		return nil, "", err
	}
	fraction, _ := share.Rational()
	test, err := logLess(mean.Scale(new(big.Rat).Inv(fraction)))
	if err == nil && f.margin != nil {
		test.margin = f.logMargin()
	}
	return test, Logarithm, err
}

// logMargin bounds the rounding of log f by that of f over its least positive
// value, doubled to allow for the curvature of the logarithm.
func (f *Function) logMargin() *big.Rat {
	var least *big.Rat
	for _, x := range f.distinct().Values {
		if r, _ := x.Rational(); r.Sign() > 0 && (least == nil || r.Cmp(least) < 0) {
			least = r
		}
	}
	margin := new(big.Rat).Quo(f.margin, least)
	return margin.Add(margin, margin)
}
