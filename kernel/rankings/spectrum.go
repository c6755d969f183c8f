package rankings

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/ranking"
	"github.com/symtool/symtool/young"
)

// At returns K(e, σ) for some permutations of n items, and whether that depends only on
// the class of σ.
func At(ctx context.Context, n int, k Kernel, perms []perm.Perm) (values []float64, central bool, err error) {
	rankings := make([]ranking.Ranking, len(perms))
	for i, sigma := range perms {
		rankings[i] = ranking.Ranking(sigma.Extend(n))
	}
	return kernel.FirstRow(ctx, k, ranking.Ranking(perm.Identity(n)), rankings)
}

// OnClasses returns the value on each class in order, or nil if k is not constant on them.
func OnClasses(ctx context.Context, n int, k Kernel) ([]float64, error) {
	if err := characters.CheckFunction(n); err != nil {
		return nil, err
	}
	if class, ok := k.(*Class); ok {
		return class.Values(ctx)
	}
	if _, central, err := At(ctx, n, k, nil); err != nil || !central {
		return nil, err
	}
	return inBatches(ctx, n, k, int(young.Count(n).Int64()), func(index *young.Index, rank int) perm.Perm { return perm.OfCycleType(index.Unrank(n, rank)) })
}

// OnGroup returns K(e, σ) for each σ, in order.
func OnGroup(ctx context.Context, n int, k Kernel) ([]float64, error) {
	if err := fourier.CheckDegree(n, 4); err != nil {
		return nil, err
	}
	if d, ok := k.(*Diffusion); ok {
		values, err := d.Values(ctx)
		return slices.Clone(values), err
	}
	return inBatches(ctx, n, k, factorial(n), func(_ *young.Index, i int) perm.Perm { return perm.AtIndex(n, i) })
}

func inBatches(ctx context.Context, n int, k Kernel, count int, element func(*young.Index, int) perm.Perm) (values []float64, err error) {
	for index := young.NewIndex(n); len(values) < count && err == nil; {
		perms := make([]perm.Perm, min(1<<18, count-len(values)))
		for i := range perms {
			perms[i] = element(index, len(values)+i)
		}
		var batch []float64
		batch, _, err = At(ctx, n, k, perms)
		values = append(values, batch...)
	}
	return values, err
}

// A Spectrum is the eigenvalues of the n! × n! matrix of a kernel.
type Spectrum struct {
	Rank   *big.Int // nil unless it is proved
	Blocks []Block  // one that is known to be 0 may be left out
}

// A Block has the eigenvalues of one shape, from the largest.
type Block struct {
	Shape        young.Partition
	Eigenvalues  []float64
	Multiplicity *big.Int // of each of them
}

// An exactKernel can give its exact values.
type exactKernel interface {
	function(ctx context.Context, n int) (*posdef.Function, error)
}

func (l *linear) function(ctx context.Context, n int) (*posdef.Function, error) {
	if l.formula == "" {
		return nil, nil
	}
	return posdef.FromFormula(ctx, formula.MustParse(l.formula), n)
}

func (m mallows) function(ctx context.Context, n int) (*posdef.Function, error) {
	return posdef.FromFormula(ctx, formula.MustParse("exp(-"+new(big.Rat).SetFloat64(m.t).String()+"*"+string(m.d)+")"), n)
}

// SpectrumOf returns that of a kernel on n items. The eigenvalues of a single class kernel
// are relatively accurate, and others are within rounding of the largest.
func SpectrumOf(ctx context.Context, n int, k Kernel) (s *Spectrum, err error) {
	var verdict *posdef.Result
	inner := kernel.Unscaled(k)
	if e, ok := inner.(exactKernel); ok {
		f, err := e.function(ctx, n)
		if f != nil && err == nil {
			verdict, err = posdef.Decide(ctx, f)
		}
		if err != nil {
			return nil, err
		}
		if verdict != nil && verdict.Block == nil {
			_, err = kernel.Conclude("", verdict, nil)
			return nil, cmp.Or(err, errors.New(verdict.Reason))
		}
	}
	switch class, isClass := inner.(*Class); {
	case isClass:
		s, err = class.spectrum(ctx)
	case verdict != nil && verdict.IsClassFunction:
		s = classSpectrum(verdict)
	default:
		return blockSpectrum(ctx, n, k, verdict)
	}
	outer, _, outerErr := At(ctx, n, k, []perm.Perm{nil})
	unscaled, _, innerErr := At(ctx, n, inner, []perm.Perm{nil})
	if err = cmp.Or(err, outerErr, innerErr); err != nil {
		return nil, err
	}
	for i := 0; i < len(s.Blocks) && unscaled[0] != 0; i++ {
		floats.Scale(outer[0]/unscaled[0], s.Blocks[i].Eigenvalues)
	}
	return s, nil
}

func classSpectrum(verdict *posdef.Result) *Spectrum {
	s := &Spectrum{Rank: verdict.Rank}
	for rank := range verdict.Blocks {
		if b := verdict.Block(rank); b.Inertia.Zero.Sign() == 0 {
			e, _ := b.Least.Mid().Float64()
			s.Blocks = append(s.Blocks, Block{b.Shape, []float64{e}, new(big.Int).Mul(b.Dimension, b.Dimension)})
		}
	}
	return s
}

func transform(ctx context.Context, n int, k Kernel) (*fourier.Plan, *fourier.Spectrum, error) {
	values, err := OnGroup(ctx, n, k)
	if err != nil {
		return nil, nil, err
	}
	plan, err := fourier.NewPlan(n)
	if err != nil {
		return nil, nil, err
	}
	s, err := plan.ForwardInPlace(ctx, values)
	return plan, s, err
}

// eigenvalues overwrites a symmetric matrix. gonum's solver panics on a part that is tiny or huge,
// so the values are first moved to between 1 and 3.
func eigenvalues(m *mat.Dense) ([]float64, error) {
	size := m.RawMatrix().Rows
	_, exponent := math.Frexp(mat.Norm(m, 1))
	m.Apply(func(i, j int, x float64) float64 {
		if x = math.Ldexp(x, -exponent); i == j {
			x += 2
		}
		return x
	}, m)
	var solver mat.EigenSym
	if !solver.Factorize(mat.NewSymDense(size, m.RawMatrix().Data), false) {
		return nil, errors.New("the eigenvalues of a block did not converge")
	}
	values := solver.Values(nil)
	for i, x := range values {
		values[i] = math.Ldexp(x-2, exponent)
	}
	return values, nil
}

func blockSpectrum(ctx context.Context, n int, k Kernel, verdict *posdef.Result) (*Spectrum, error) {
	_, blocks, err := transform(ctx, n, k)
	if err != nil {
		return nil, err
	}
	shapes := blocks.Shapes()
	s := &Spectrum{Blocks: make([]Block, len(shapes))}
	if _, diffuses := kernel.Unscaled(k).(*Diffusion); diffuses {
		s.Rank = exact.Factorial(n)
	} else if verdict != nil {
		s.Rank = verdict.Rank
	}
	return s, job.Each(ctx, "finding eigenvalues", len(shapes), func(_, i int) error {
		values, err := eigenvalues(blocks.Columns(shapes[i]))
		if err != nil {
			return err
		}
		if verdict != nil {
			inertia := verdict.Block(i).Inertia
			if inertia.Unknown.Sign() == 0 {
				clear(values[inertia.Negative.Int64():][:inertia.Zero.Int64()])
			}
		}
		slices.Reverse(values)
		s.Blocks[i] = Block{shapes[i], values, shapes[i].Dimension()}
		return nil
	})
}

// Sample returns independent draws from the Gaussian process on S_n whose covariance is k,
// which must be valid, one after another. A draw is white noise convolved with √k.
func Sample(ctx context.Context, n int, k Kernel, count int, source *rand.Rand) ([]float64, error) {
	if err := fourier.CheckDegree(n, count+6); err != nil {
		return nil, err
	}
	plan, root, err := transform(ctx, n, k)
	if err != nil {
		return nil, err
	}
	shapes := root.Shapes()
	err = job.Each(ctx, "factorising", len(shapes), func(_, i int) error {
		block := root.Columns(shapes[i])
		factor, err := gemm.Root(job.WithThreads(ctx, 1), block)
		if err == nil {
			block.Copy(factor.T())
		}
		return err
	})
	var draws []float64
	for noise := plan.NewSpectrum(); len(draws) < count*factorial(n) && err == nil; {
		for _, shape := range shapes { // the transform of white noise is white too
			block := noise.Columns(shape).RawMatrix()
			scale := math.Sqrt(float64(factorial(n)) / float64(block.Rows))
			for i := range block.Data {
				block.Data[i] = scale * source.NormFloat64()
			}
		}
		var draw []float64
		product, err := root.Convolve(ctx, noise)
		if err == nil {
			draw, err = plan.InverseInPlace(ctx, product)
		}
		if draws = append(draws, draw...); err != nil {
			return nil, err
		}
	}
	return draws, err
}
