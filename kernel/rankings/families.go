package rankings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/ranking"
	"github.com/symtool/symtool/young"
)

// Shapes lists the partitions of n with λ₁ ≥ n − order, if they are few enough to hold.
func Shapes(n, order int) ([]young.Partition, error) {
	if n < 1 || n > characters.MaxDegree || order < 0 {
		return nil, fmt.Errorf("a character kernel needs from 1 to %d items, and an order from 0", characters.MaxDegree)
	}
	if order > 30 {
		if err := characters.CheckTransform(n, 0); err != nil || n > maxListed {
			return nil, cmp.Or(err, fmt.Errorf("%w: a kernel with every character stops at %d items", job.ErrTooLarge, maxListed))
		}
	}
	return young.UpToOrder(n, order), nil
}

// Characters returns Σ c_λ χ_λ over some distinct partitions of n. No coefficient may be negative.
func Characters(ctx context.Context, n int, shapes []young.Partition, coefficient func(young.Partition) (symbolic.Expr, error)) (*Class, error) {
	shapes, order := slices.SortedFunc(slices.Values(shapes), young.Partition.Compare), exact.Factorial(n)
	return newClass(ctx, n, shapes, func(i int) (symbolic.Expr, error) {
		if shapes[i].Validate() != nil || shapes[i].Size() != n || i > 0 && slices.Equal(shapes[i], shapes[i-1]) {
			return symbolic.Expr{}, fmt.Errorf("it is not a partition of %d, or occurs twice", n)
		}
		c, err := coefficient(shapes[i])
		return c.Scale(new(big.Rat).SetInt(new(big.Int).Quo(order, shapes[i].Dimension()))), err
	})
}

// Band returns the projection onto the shapes with λ₁ ≥ n − order, scaled to be 1 on the diagonal.
func Band(ctx context.Context, n, order int) (*Class, error) {
	return unitDiagonal(ctx, n, order, func() int64 { return 1 })
}

// Random is [Band] with eigenvalues that are independent and uniform, from a seed.
func Random(ctx context.Context, n, order int, seed uint64) (*Class, error) {
	source := rand.New(rand.NewPCG(seed, 0))
	return unitDiagonal(ctx, n, order, func() int64 { return 1 + source.Int64N(1<<32) })
}

func unitDiagonal(ctx context.Context, n, order int, weight func() int64) (*Class, error) {
	shapes, err := Shapes(n, order)
	if err != nil {
		return nil, err
	}
	weights, total, factorial := make([]*big.Int, len(shapes)), new(big.Int), exact.Factorial(n)
	for i, shape := range shapes {
		d := shape.Dimension()
		weights[i] = big.NewInt(weight())
		total.Add(total, d.Mul(d.Mul(d, d), weights[i]))
	}
	unit := new(big.Rat).SetFrac(factorial, total)
	return newClass(ctx, n, shapes, func(i int) (symbolic.Expr, error) {
		return symbolic.Rat(new(big.Rat).Mul(unit, new(big.Rat).SetInt(weights[i]))), nil
	})
}

// A Generator is a weighted permutation. In a list of classes, it stands for its class.
type Generator = kernel.Generator

// Transpositions returns the class of the generators of the usual heat kernel.
func Transpositions() []Generator {
	return []Generator{{Perm: perm.Perm{1, 0}, Weight: symbolic.Int(1)}}
}

// Spectral returns the kernel with the eigenvalue g(L) where the Laplacian of some classes
// has the eigenvalue L = Σ weight·|class|·(1 − χ_λ(class)/d_λ).
func Spectral(ctx context.Context, n int, classes []Generator, g kernel.SpectralFunc) (*Class, error) {
	shapes, err := Shapes(n, n)
	if err != nil {
		return nil, err
	}
	dimensions, err := characters.Column(ctx, slices.Repeat(young.Partition{1}, n))
	if err != nil {
		return nil, err
	}
	sums, keys := make([]exact.Ints, len(classes)), make([][]byte, len(shapes))
	for k, c := range classes {
		if sign, err := c.Weight.Sign(); err != nil || sign < 0 || len(c.Perm) > n && n > 1 {
			return nil, cmp.Or(err, fmt.Errorf("a generator must be in S_%d, and its weight must not be negative", n))
		}
		class := young.Partition{1}
		if n > 1 {
			class = c.Perm.Extend(n).CycleType()
		}
		column, err := characters.Column(ctx, class)
		if err != nil {
			return nil, err
		}
		size := class.ClassSize()
		for i := range shapes {
			x := column.At(i)
			sums[k] = sums[k].Append(x.Sub(size, x.Quo(x.Mul(x, size), dimensions.At(i))))
			keys[i] = append(sums[k].AppendText(keys[i], i), ' ')
		}
	}
	known := map[string]symbolic.Expr{}
	return newClass(ctx, n, shapes, func(i int) (e symbolic.Expr, err error) {
		e, seen := known[string(keys[i])]
		if !seen {
			for k, c := range classes {
				e = e.Add(c.Weight.Scale(new(big.Rat).SetInt(sums[k].At(i))))
			}
			e, err = g(e)
			known[string(keys[i])] = e
		}
		return e, err
	})
}

// Heat returns exp(−βL), the diffusion along some classes.
func Heat(ctx context.Context, n int, classes []Generator, beta symbolic.Expr) (*Class, error) {
	g, err := kernel.HeatSpectrum(beta)
	if err != nil {
		return nil, err
	}
	return Spectral(ctx, n, classes, g)
}

// Matern returns (2ν/κ² + L)^−ν.
func Matern(ctx context.Context, n int, classes []Generator, nu, kappa symbolic.Expr) (*Class, error) {
	g, err := kernel.MaternSpectrum(nu, kappa)
	if err != nil {
		return nil, err
	}
	return Spectral(ctx, n, classes, g)
}

// PowerSum returns the product, over the cycles, of Σ z^length. Its coefficients are the
// Schur polynomials of z, which must not be negative.
func PowerSum(n int, z ...symbolic.Expr) (Kernel, error) {
	k := powerSum{n: n, z: z}
	sums := make([]float64, n+1)
	for _, x := range z {
		sign, signErr := x.Sign()
		value, err := x.Float64()
		if err = cmp.Or(signErr, err); err != nil || sign < 0 {
			return nil, cmp.Or(err, errors.New("a power-sum kernel's numbers must not be negative"))
		}
		for length := range sums {
			sums[length] += math.Pow(value, float64(length))
		}
	}
	k.Kernel = kernel.New(kernel.Theorem("its coefficients are Schur polynomials of numbers that are not negative"), func(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
		return averaged(ctx, n, rankings, func(_ context.Context, perms []perm.Perm) (*kernel.Table, error) {
			value := func(class young.Partition) float64 {
				product := 1.0
				for _, length := range class {
					product *= sums[length]
				}
				return product
			}
			if n > 40 {
				t := kernel.ByQuotient(perms, func(sigma perm.Perm) (float64, error) { return value(sigma.CycleType()), nil })
				t.Central = true
				return t, nil
			}
			var values []float64
			for class := range young.Partitions(n) {
				values = append(values, value(class))
			}
			return byType(perms, values), nil
		})
	})
	return k, nil
}

type powerSum struct {
	n int
	z []symbolic.Expr
	Kernel
}

func (k powerSum) function(context.Context, int) (f *posdef.Function, err error) {
	if err := characters.CheckTransform(k.n, 0); err != nil {
		return nil, err
	}
	sums := make([]symbolic.Expr, k.n+1)
	for length := range sums {
		for _, z := range k.z {
			power, err := z.Pow(symbolic.Int(length))
			if err != nil {
				return nil, err
			}
			sums[length] = sums[length].Add(power)
		}
	}
	var values []symbolic.Expr
	for class := range young.Partitions(k.n) {
		product := symbolic.Int(1)
		for _, length := range class {
			if product, err = product.CheckedMul(sums[length]); err != nil {
				return nil, err
			}
		}
		values = append(values, product)
	}
	return posdef.FromValues(k.n, true, values)
}
