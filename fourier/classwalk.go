package fourier

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
)

// ClassWalk is [Plan.Walk] for weights that are constant on classes, which works on S_52
// and beyond. It returns the distances after each of the given numbers of steps.
//
// With r_λ the step's eigenvalues, n!·P − 1 = Σ d_λ r_λ^t χ_λ over all but the trivial
// shape. That sum cancels heavily, so it is taken in integers that are long enough.
func ClassWalk(ctx context.Context, weights *characters.Function, steps []int) (distances []Distance, err error) {
	n, values := weights.N(), weights.Values().Num
	for rank := range values.Len() {
		if values.Sign(rank) < 0 || rank == 0 && values.IsZero() {
			return nil, errWeights
		}
	}
	accuracy := 64 + int(exact.Log2Factorial(n)/2+math.Log2(float64(values.Len())))
	if err := cmp.Or(characters.CheckTransform(n, 2*accuracy), job.CheckSteps("this walk", float64(len(steps))*2e4*float64(values.Len()))); err != nil {
		return nil, err
	}
	transform, err := characters.NewTransform(ctx, n)
	if err != nil {
		return nil, err
	}
	step, err := transform.Decompose(ctx, weights)
	if err != nil {
		return nil, err
	}
	shares, order := make([]float64, values.Len()), new(big.Float).SetInt(exact.Factorial(n))
	for rank := range shares {
		shares[rank], _ = new(big.Float).Quo(new(big.Float).SetInt(step.Partition(rank).ClassSize()), order).Float64()
	}
	quiet := job.WithProgress(ctx, nil)
	for _, t := range steps {
		if t < 0 {
			return nil, errors.New("the number of steps must not be negative")
		}
		excess, err := excessAfter(quiet, transform, step, t, accuracy)
		if err != nil {
			return nil, err
		}
		var d Distance
		for rank, x := range excess {
			d.TotalVariation, d.Separation, d.ChiSquare = d.TotalVariation+shares[rank]*math.Abs(x)/2, min(1, max(d.Separation, -x)), d.ChiSquare+shares[rank]*x*x
		}
		distances = append(distances, d)
		job.Report(ctx, "walking", len(distances), len(steps))
	}
	return distances, nil
}

// excessAfter returns n!·P − 1 on each class.
func excessAfter(ctx context.Context, transform *characters.Transform, step *characters.Decomposition, t, accuracy int) ([]float64, error) {
	sums, precision := step.Values().Num, uint(2*accuracy+64)
	terms, powers, largest := make([]big.Float, sums.Len()), map[string]*big.Float{}, math.MinInt
	for rank := 1; rank < len(terms); rank++ {
		d := step.Dimensions().At(rank)
		eigenvalue := new(big.Int).Quo(sums.At(rank), d) // whole, for whole weights
		key := eigenvalue.Text(32)
		if powers[key] == nil {
			base, power := new(big.Float).SetPrec(precision).SetRat(new(big.Rat).SetFrac(eigenvalue, sums.At(0))), big.NewFloat(1).SetPrec(precision)
			for bit := bits.Len(uint(t)) - 1; bit >= 0; bit-- {
				if power.Mul(power, power); t>>bit&1 == 1 {
					power.Mul(power, base)
				}
			}
			powers[key] = power
		}
		if terms[rank].Mul(powers[key], new(big.Float).SetInt(d)).Sign() != 0 {
			largest = max(largest, terms[rank].MantExp(nil))
		}
	}
	// The unit is 2^−accuracy of the largest term, or of 1 if that is less.
	shift := accuracy - max(-2000, min(largest, 0))
	coefficients := exact.Rats{Num: exact.NewInts(len(terms), exact.WidthFor(accuracy+max(largest, 0)+1)), Den: new(big.Int).Lsh(big.NewInt(1), uint(shift))}
	for rank := range terms {
		whole, _ := terms[rank].SetMantExp(&terms[rank], shift).Int(nil)
		coefficients.Num.Set(rank, whole)
	}
	f, err := transform.Compose(ctx, step.With(coefficients))
	if err != nil {
		return nil, err
	}
	return f.Values().Floats(), nil
}
