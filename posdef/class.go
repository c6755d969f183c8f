package posdef

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A classSpectrum has the eigenvalue e_λ = S_λ/d_λ of each block of a class
// function, where S_λ = Σ f(σ) χ_λ(σ). Both are in the units of an Approximation.
type classSpectrum struct {
	Approximation
	*characters.Decomposition
	sums exact.Ints
	zero []bool // proved by algebra
}

func newClassSpectrum(ctx context.Context, t *characters.Transform, f *Function, bits int) (s classSpectrum, err error) {
	if s.Approximation, err = f.Approximate(bits); err != nil {
		return s, err
	}
	values := exact.Rats{Num: s.Approximation.Values, Den: big.NewInt(1)}
	if f.isRational() {
		values = f.rationals
	}
	if s.Decomposition, err = decompose(ctx, t, f.n, values); err == nil {
		s.sums, s.zero = s.Decomposition.Values().Num, make([]bool, s.Len())
	}
	return s, err
}

// decompose returns coefficients whose numerators are the sums S_λ of values.Num.
func decompose(ctx context.Context, t *characters.Transform, n int, values exact.Rats) (*characters.Decomposition, error) {
	f, err := characters.FunctionFromRats(n, values)
	if err != nil {
		return nil, err
	}
	return t.Decompose(ctx, f)
}

// doubtful returns the shapes whose eigenvalue is not known to be 0 and is within
// 2^spare errors of it.
func (s classSpectrum) doubtful(spare uint) (ranks []int) {
	var sum, bound big.Int
	for rank := 0; rank < s.Len() && s.Error.Sign() > 0; rank++ {
		bound.Lsh(bound.Mul(s.Dimensions().Get(&bound, rank), s.Error), spare)
		if !s.zero[rank] && s.sums.Get(&sum, rank).CmpAbs(&bound) <= 0 {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

func decideOnClasses(ctx context.Context, f *Function) (*Result, error) {
	t, err := characters.NewTransform(ctx, f.n)
	if err != nil {
		return nil, err
	}
	// Refine until each eigenvalue is 0 or is known to a float's accuracy.
	const firstBits, accuracy = 128, 56
	s, err := newClassSpectrum(ctx, t, f, firstBits)
	if err != nil {
		return nil, err
	}
	zeros, err := provedZeros(ctx, t, f, s.doubtful(0))
	if err != nil {
		return nil, err
	}
	for bits := firstBits; ; {
		for _, rank := range zeros {
			s.zero[rank] = true
		}
		if bits >= symbolic.MaxPrecision || s.doubtful(accuracy) == nil {
			return s.result(f, bits), nil
		}
		finer, err := newClassSpectrum(ctx, t, f, 4*bits)
		if errors.Is(err, job.ErrTooLarge) {
			return s.result(f, bits), nil
		}
		if err != nil {
			return nil, err
		}
		s, bits = finer, 4*bits
	}
}

// provedZeros returns those of the shapes at which every component of f vanishes.
func provedZeros(ctx context.Context, t *characters.Transform, f *Function, ranks []int) ([]int, error) {
	components := f.Components()
	for i := 0; i < len(components) && len(ranks) > 0; i++ {
		values, err := components[i].Values()
		if err != nil {
			return nil, err
		}
		d, err := decompose(job.WithProgress(ctx, nil), t, f.n, values)
		if err != nil {
			return nil, err
		}
		ranks = slices.DeleteFunc(ranks, func(rank int) bool { return d.Values().Num.Sign(rank) != 0 })
		job.Report(ctx, "proving zeros", i+1, len(components))
	}
	return ranks, nil
}

func (s classSpectrum) result(f *Function, bits int) *Result {
	unknown := make([]bool, s.Len())
	r := &Result{N: f.n, IsClassFunction: true, Blocks: s.Len()}
	for i, rank := range s.doubtful(0) {
		if unknown[rank] = true; i == 0 {
			r.Reason = unsettled(s.Partition(rank), bits)
		}
	}
	const positive, zero, negative, unsure = 0, 1, 2, 3
	kind := func(rank int) int {
		switch {
		case s.zero[rank]:
			return zero
		case unknown[rank]:
			return unsure
		}
		return zero - s.sums.Sign(rank)
	}
	// An eigenvalue of an integer class function is an integer.
	eigenvalue := func(z, d *big.Int, rank int) *big.Int {
		if kind(rank) == zero {
			return z.SetInt64(0)
		}
		return z.Quo(s.sums.Get(z, rank), s.Dimensions().Get(d, rank))
	}
	r.Block = func(rank int) Block {
		d, e, radius := s.Dimensions().At(rank), eigenvalue(new(big.Int), new(big.Int), rank), s.Error
		counts := [4]*big.Int{new(big.Int), new(big.Int), new(big.Int), new(big.Int)}
		if counts[kind(rank)] = d; kind(rank) == zero {
			radius = new(big.Int)
		}
		return Block{Shape: s.Partition(rank), Dimension: d, Inertia: Inertia{counts[positive], counts[zero], counts[negative], counts[unsure]}, Least: around(e, radius, s.Unit)}
	}
	var squares [4]exact.Sum
	var least, e, d big.Int
	leastRank := 0
	for rank := range s.Len() {
		squares[kind(rank)].AddProduct(s.Dimensions(), rank, s.Dimensions(), rank)
		if eigenvalue(&e, &d, rank); rank == 0 || e.Cmp(&least) < 0 {
			leastRank = rank
			least.Set(&e)
		}
	}
	take := func(kind int) *big.Int { return squares[kind].Take(new(big.Int)) }
	r.Inertia, r.Least = Inertia{take(positive), take(zero), take(negative), take(unsure)}, r.Block(leastRank)
	if f.isRational() {
		r.Decomposition = s.Decomposition
	}
	r.conclude()
	return r
}

// around returns (mid ± radius)·unit.
func around(mid, radius *big.Int, unit *big.Rat) Interval {
	end := func(x *big.Int) *big.Rat { return new(big.Rat).SetFrac(x.Mul(x, unit.Num()), unit.Denom()) }
	lower := end(new(big.Int).Sub(mid, radius))
	if radius.Sign() == 0 {
		return Interval{lower, lower}
	}
	return Interval{lower, end(new(big.Int).Add(mid, radius))}
}

func unsettled(shape young.Partition, bits int) string {
	return fmt.Sprintf("at %d bits an eigenvalue of the block %s cannot be told from 0, and algebra does not show that it is 0", bits, shape.Compact())
}

// Eigenvalue returns e_λ = Σ f(σ) χ_λ(σ)/d_λ exactly, straight from that
// definition. f must have an entry for each class.
func (f *Function) Eigenvalue(ctx context.Context, shape young.Partition) (symbolic.Expr, error) {
	if !f.onClasses || shape.Size() != f.n {
		return symbolic.Expr{}, fmt.Errorf("an eigenvalue needs a class function and a partition of %d", f.n)
	}
	chi, err := characters.Character(ctx, shape)
	if err != nil {
		return symbolic.Expr{}, err
	}
	table := f.distinct()
	weights := make([]big.Int, len(table.Values))
	var x big.Int
	for rank, class := range young.NewIndex(f.n).All(f.n) {
		if w := &weights[table.Index[rank]]; chi.Values().Num.Get(&x, rank).Sign() != 0 {
			w.Add(w, x.Mul(&x, class.ClassSize()))
		}
	}
	terms, d := make([]symbolic.Expr, len(weights)), shape.Dimension()
	for i := range terms {
		terms[i] = table.Values[i].Scale(new(big.Rat).SetFrac(&weights[i], d))
	}
	return symbolic.Sum(terms...), nil
}
