package fourier

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// This file is the group algebra, block by block. Each operation returns a new
// spectrum, and works on band-limited ones too. Blocks are stored transposed, so
// products are written in the other order.

// mapBlocks fills each block of a new spectrum, the largest first, one to a thread.
func (s *Spectrum) mapBlocks(ctx context.Context, stage string, fill func(ctx context.Context, b block, dst *mat.Dense) error) (*Spectrum, error) {
	if err := job.CheckMemory("another spectrum", 16*float64(len(s.data))); err != nil {
		return nil, err
	}
	result, order := newSpectrum(s.n, s.list), slices.Clone(s.list)
	slices.SortStableFunc(order, func(a, b block) int { return b.rows - a.rows })
	alone := job.WithThreads(ctx, 1)
	err := job.Each(ctx, stage, len(order), func(_, i int) error { return fill(alone, order[i], result.columns(order[i])) })
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (s *Spectrum) sameGroup(t *Spectrum) error {
	if s.n != t.n {
		return fmt.Errorf("the sizes disagree: one spectrum is on S_%d and the other on S_%d", s.n, t.n)
	}
	return nil
}

// Add returns the transform of f + scale·g, where s is that of f and t that of g.
func (s *Spectrum) Add(scale float64, t *Spectrum) (*Spectrum, error) {
	if err := s.sameGroup(t); err != nil {
		return nil, err
	}
	sum, err := s.Keep(slices.Concat(s.Shapes(), t.Shapes()))
	for i := 0; err == nil && i < len(t.list); i++ {
		floats.AddScaled(sum.Columns(t.list[i].shape).RawMatrix().Data, scale, t.values(t.list[i]))
	}
	return sum, err
}

// Convolve returns f̂ĝ, the transform of x ↦ Σ f(x y⁻¹) g(y).
func (s *Spectrum) Convolve(ctx context.Context, t *Spectrum) (*Spectrum, error) {
	return s.multiply(ctx, t, func(m *mat.Dense) mat.Matrix { return m })
}

// Correlate returns f̂ĝᵀ, the transform of x ↦ Σ f(x y) g(y).
func (s *Spectrum) Correlate(ctx context.Context, t *Spectrum) (*Spectrum, error) {
	return s.multiply(ctx, t, (*mat.Dense).T)
}

func (s *Spectrum) multiply(ctx context.Context, t *Spectrum, view func(*mat.Dense) mat.Matrix) (*Spectrum, error) {
	if err := s.sameGroup(t); err != nil {
		return nil, err
	}
	return s.mapBlocks(ctx, "multiplying blocks", func(ctx context.Context, b block, dst *mat.Dense) error {
		if !t.Has(b.shape) {
			return nil
		}
		return gemm.Add(ctx, dst, 1, view(t.Columns(b.shape)), s.columns(b))
	})
}

// Translate returns ρ(left) f̂ ρ(right), the transform of the function that has the
// value f(x) at left·x·right. A nil permutation is the identity.
func (s *Spectrum) Translate(ctx context.Context, left, right perm.Perm) (*Spectrum, error) {
	if largest := max(len(left), len(right)); largest > s.n {
		return nil, fmt.Errorf("the point %d is named, but n is %d", largest, s.n)
	}
	return s.mapBlocks(ctx, "translating", func(ctx context.Context, b block, dst *mat.Dense) error {
		rho, err := irreps.New(b.shape)
		if err == nil {
			moved := mat.DenseCopyOf(s.Block(b.shape))
			rho.ApplyToMatrix(left, moved)
			dst.Copy(moved.T())
			rho.ApplyToMatrix(right.Inverse(), dst)
		}
		return err
	})
}

// ErrSingular is wrapped by the error for a function without an inverse.
var ErrSingular = errors.New("the function has no inverse under convolution, or is so near to having none that floats cannot find it")

// Power returns the transform of the k-th convolution power. For k = −1 that is the
// inverse in the group algebra. A band-limited function is inverted within its band.
func (s *Spectrum) Power(ctx context.Context, k int) (*Spectrum, error) {
	size := floats.Norm(s.data, 2) // rounding in the transform is in proportion to this
	return s.mapBlocks(ctx, "multiplying blocks", func(ctx context.Context, b block, dst *mat.Dense) (err error) {
		base, exponent := s.columns(b), uint(k)
		if k < 0 {
			const worstCondition = 1e12
			inverse := new(mat.Dense)
			if inverse.Inverse(base) != nil || !(mat.Norm(inverse, 2)*size < worstCondition) {
				return fmt.Errorf("%w: see the block %s", ErrSingular, b.shape.Compact())
			}
			base, exponent = inverse, -exponent
		}
		var power mat.Matrix = mat.NewDiagDense(b.rows, slices.Repeat([]float64{1}, b.rows))
		for bit := bits.Len(exponent) - 1; bit >= 0 && err == nil; bit-- {
			if bit == bits.Len(exponent)-1 {
				power = base
			} else if power, err = gemm.Mul(ctx, power, power); err == nil && exponent>>bit&1 == 1 {
				power, err = gemm.Mul(ctx, power, base)
			}
		}
		dst.Copy(power)
		return err
	})
}

// Energies returns the power spectrum: for each block in order, d_λ‖f̂(λ)‖²/n!, the
// squared length of f's projection onto that isotypic space. They add up to Σ f(σ)².
func (s *Spectrum) Energies() (energies []float64, err error) {
	for _, b := range s.list {
		length := floats.Norm(s.values(b), 2) * math.Sqrt(float64(b.rows)/falling(s.n, 0))
		energies = append(energies, length*length)
	}
	return energies, s.checkEvaluated()
}

// Convolve returns h(x) = Σ f(x y⁻¹) g(y).
func (p *Plan) Convolve(ctx context.Context, f, g []float64) ([]float64, error) {
	if err := CheckDegree(p.n, 6); err != nil {
		return nil, err
	}
	s, err := p.Forward(ctx, nil, f)
	if err != nil {
		return nil, err
	}
	t, err := p.Forward(ctx, nil, g)
	if err == nil {
		s, err = s.Convolve(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	return p.InverseInPlace(ctx, s)
}
