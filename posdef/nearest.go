package posdef

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Nearest returns the PSD function g that is nearest to f, with their distance
// √Σ(f(σ) − g(σ))². It replaces the negative eigenvalues of f's blocks by 0.
//
// For a rational class function g is exact. For another class function it is the
// exact answer for an approximation of f to 128 bits. Otherwise its values are
// floats, and g(e) is raised by a bound on their rounding, so that g is still PSD.
func Nearest(ctx context.Context, f *Function) (g *Function, distance *big.Float, err error) {
	if err := f.requireNoParameter(); err != nil {
		return nil, nil, err
	}
	if f.group != nil {
		return nil, nil, errors.New("the nearest function is found on S_n only")
	}
	f = f.OnClasses()
	a, err := f.Approximate(128)
	if err != nil {
		return nil, nil, err
	}
	nearest := nearestByBlocks
	if f.onClasses {
		nearest = nearestOnClasses
	}
	values, squares, err := nearest(ctx, f.n, a.Values)
	if err != nil {
		return nil, nil, err
	}
	g = &Function{n: f.n, onClasses: f.onClasses, rationals: values.Scale(a.Unit)}
	distance = new(big.Float).SetPrec(53).SetRat(squares.Mul(squares.Mul(squares, a.Unit), a.Unit))
	return g, distance.Sqrt(distance), nil
}

func nearestOnClasses(ctx context.Context, n int, values exact.Ints) (g exact.Rats, squares *big.Rat, err error) {
	t, err := characters.NewTransform(ctx, n)
	if err != nil {
		return g, nil, err
	}
	d, err := decompose(ctx, t, n, exact.Rats{Num: values, Den: big.NewInt(1)})
	if err != nil {
		return g, nil, err
	}
	// The characters are orthogonal, each of squared length n!.
	c, kept := d.Values(), make([]*big.Rat, d.Len())
	var dropped exact.Sum
	for rank := range kept {
		if kept[rank] = new(big.Rat); c.Num.Sign(rank) > 0 {
			kept[rank] = c.At(rank)
		} else {
			dropped.AddProduct(c.Num, rank, c.Num, rank)
		}
	}
	if d, err = characters.NewDecomposition(ctx, n, kept); err != nil {
		return g, nil, err
	}
	f, err := t.Compose(ctx, d)
	if err != nil {
		return g, nil, err
	}
	return f.Values(), new(big.Rat).SetFrac(dropped.Take(new(big.Int)), c.Den), nil
}

func nearestByBlocks(ctx context.Context, n int, values exact.Ints) (g exact.Rats, squares *big.Rat, err error) {
	plan, err := fourier.NewPlan(n)
	if err != nil {
		return g, nil, err
	}
	f := plan.NewFunction()
	scale := floatsOf(f, values)
	spectrum, err := plan.Forward(ctx, nil, f)
	if err != nil {
		return g, nil, err
	}
	shapes := slices.Collect(young.Partitions(n))
	lifts := make([]float64, len(shapes))
	err = job.Each(ctx, "clipping eigenvalues", len(shapes), func(_, i int) error {
		block := spectrum.Columns(shapes[i])
		eigenvalues, vectors := eigensystem(symmetricPart(block))
		for j, e := range eigenvalues {
			eigenvalues[j] = max(e, 0)
		}
		clipped, err := recombine(ctx, eigenvalues, vectors)
		block.Copy(clipped)
		lifts[i] = float64(len(eigenvalues)+2) * unitRoundoff * floats.Sum(eigenvalues)
		return err
	})
	if err != nil {
		return g, nil, err
	}
	nearest, err := plan.InverseInPlace(ctx, spectrum)
	if err != nil {
		return g, nil, err
	}
	for i, j := range (&Function{n: n}).inverses() {
		nearest[i] = (nearest[i] + nearest[j]) / 2
		nearest[j] = nearest[i]
	}
	nearest[0] += 2 * (slices.Max(lifts) + plan.RoundingBound()*math.Sqrt(float64(len(f)))*floats.Norm(nearest, 2))
	if g, err = exact.FromFloats(nearest); err != nil {
		return g, nil, err
	}
	unit := exact.Pow2(scale)
	squares = new(big.Rat).SetFloat64(floats.Distance(f, nearest, 2))
	squares.Mul(squares, unit)
	return g.Scale(unit), squares.Mul(squares, squares), nil
}
