package certificate

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// checkCoefficients adds up Σ c_λ χ_λ, which the prover never does.
func checkCoefficients(ctx context.Context, f *posdef.Function, list []Coefficient) (rank *big.Int, err error) {
	shapes, _ := lists.Map(list, func(c Coefficient) (young.Partition, error) { return c.Partition, nil })
	coefficients, err := lists.Map(list, func(c Coefficient) (*big.Rat, error) { return rational(c.Value) })
	if err = errors.Join(err, checkShapes(f.N(), shapes)); err != nil {
		return nil, err
	}
	d, err := characters.NewDecomposition(ctx, f.N(), coefficients)
	if err != nil {
		return nil, err
	}
	g, err := d.Compose(ctx)
	if err != nil {
		return nil, err
	}
	rank = new(big.Int)
	var least *big.Rat // of the positive eigenvalues of g
	var zeros []int
	for i, c := range coefficients {
		if c.Sign() < 0 {
			return nil, fmt.Errorf("the coefficient of %v is negative", shapes[i])
		}
		if c.Sign() == 0 {
			zeros = append(zeros, i)
			continue
		}
		dimension := d.Dimensions().At(i)
		rank.Add(rank, dimension.Mul(dimension, dimension))
		if e := d.Eigenvalue(shapes[i]); least == nil || e.Cmp(least) < 0 {
			least = e
		}
	}
	if _, isRational := f.Rationals(); isRational {
		if !f.Equal(posdef.FromClassFunction(g)) {
			return nil, errors.New("the coefficients do not add up to the function")
		}
		return rank, nil
	}
	return rank, errors.Join(checkCloseness(f, g, least), checkZeros(ctx, f, zeros))
}

// checkCloseness proves Σ|f(σ) − g(σ)| < least, so that where g has a positive
// eigenvalue, f has too.
func checkCloseness(f *posdef.Function, g *characters.Function, least *big.Rat) error {
	if least == nil {
		return nil
	}
	for bits := 256; bits <= 4*symbolic.MaxPrecision; bits *= 4 {
		a, err := f.Approximate(bits)
		if err != nil {
			return err
		}
		// In units of a.Unit/den.
		target := g.Values().Scale(new(big.Rat).Inv(a.Unit))
		distance := new(big.Int).Mul(a.Error, target.Den)
		var x, y big.Int
		for rank, class := range young.NewIndex(f.N()).All(f.N()) {
			x.Sub(x.Mul(a.Values.Get(&x, rank), target.Den), target.Num.Get(&y, rank))
			distance.Add(distance, x.Mul(x.Abs(&x), class.ClassSize()))
		}
		if total := new(big.Rat).SetFrac(distance, target.Den); total.Mul(total, a.Unit).Cmp(least) < 0 {
			return nil
		}
	}
	return errors.New("the coefficients do not add up closely enough to the function")
}

// checkZeros proves that f has the eigenvalue 0 at the given shapes.
func checkZeros(ctx context.Context, f *posdef.Function, ranks []int) error {
	for _, component := range f.Components() {
		if ranks == nil {
			break
		}
		values, err := component.Values()
		if err != nil {
			return err
		}
		g, err := characters.FunctionFromRats(f.N(), values)
		if err != nil {
			return err
		}
		d, err := g.Decompose(ctx)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(ranks, func(rank int) bool { return d.Values().Num.Sign(rank) != 0 }); i >= 0 {
			return fmt.Errorf("the coefficient of %v is not shown to be 0", d.Partition(ranks[i]))
		}
	}
	return nil
}
