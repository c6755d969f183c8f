package posdef

import (
	"context"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/job"
)

const unitRoundoff = 0x1p-53

// floatsOf returns values·2^−scale, the largest near 1, each within 2u of its size
// or within 2⁻¹⁰⁰⁰.
func floatsOf(dst []float64, values exact.Ints) (scale int) {
	scale = values.BitLen()
	var x big.Int
	for i := range dst {
		short, fits := values.Int64(i)
		dropped := 0
		if !fits {
			dropped = values.Get(&x, i).BitLen() - 62
			short = x.Rsh(&x, uint(dropped)).Int64()
		}
		dst[i] = math.Ldexp(float64(short), dropped-scale)
	}
	return scale
}

// useFloats encloses every eigenvalue of every block.
func (p *prover) useFloats(ctx context.Context, plan *fourier.Plan) error {
	a, err := p.f.Approximate(64)
	if err != nil {
		return err
	}
	f := plan.NewFunction()
	scale := floatsOf(f, a.Values)
	// The computed spectrum is the true one of a function this far from ours, in ℓ₂.
	distance := (plan.RoundingBound() + 2*unitRoundoff) * floats.Norm(f, 2)
	inexact, _ := new(big.Float).SetMantExp(new(big.Float).SetInt(a.Error), -scale).Float64()
	spectrum, err := plan.ForwardInPlace(ctx, f)
	if err != nil {
		return err
	}
	alone := job.WithThreads(ctx, 1)
	return job.Each(ctx, "enclosing eigenvalues", len(p.blocks), func(_, i int) error {
		// By Plancherel's theorem, a block of a function g has norm at most √(n!/d)·‖g‖₂.
		b := p.blocks[i]
		_, err := b.useFloats(alone, spectrum.Columns(b.shape), math.Sqrt(float64(len(f)/b.dimension))*distance+inexact, scale, a.Unit)
		return err
	})
}

// useFloats takes a matrix that is within off, in norm, of the block in units of unit·2^scale. It
// returns about the eigenvector of the least eigenvalue.
func (b *blockProof) useFloats(ctx context.Context, m *mat.Dense, off float64, scale int, unit *big.Rat) (direction []float64, err error) {
	a := symmetricPart(m)
	eigenvalues, vectors := eigensystem(a)
	radius, err := enclose(ctx, a, eigenvalues, vectors)
	if err != nil {
		return nil, err
	}
	radius = (radius+off)*1.01 + 0x1p-500 // which covers the rounding and underflow in these bounds themselves
	for _, e := range eigenvalues {
		if e > radius {
			b.positive++
		} else if e < -radius {
			b.negative++
		}
		b.sizes = append(b.sizes, math.Log2(math.Abs(e)+radius)+float64(scale))
	}
	slices.Sort(b.sizes)
	slices.Reverse(b.sizes)
	least, r := new(big.Rat).SetFloat64(slices.Min(eigenvalues)), new(big.Rat).SetFloat64(radius)
	b.least = Interval{new(big.Rat).Sub(least, r), least.Add(least, r)}.Scale(new(big.Rat).Mul(unit, exact.Pow2(scale)))
	return mat.Col(nil, floats.MinIdx(eigenvalues), vectors), nil
}

// symmetricPart returns (M + Mᵀ)/2.
func symmetricPart(m *mat.Dense) *mat.SymDense {
	d, _ := m.Dims()
	s := mat.NewSymDense(d, nil)
	for i := range d {
		for j := i; j < d; j++ {
			s.SetSym(i, j, (m.At(i, j)+m.At(j, i))/2)
		}
	}
	return s
}

// eigensystem returns approximate eigenvalues, and eigenvectors as columns. Should
// the solver not converge, they are zeros and the identity, which enclose turns
// into a useless bound and not a wrong one.
func eigensystem(a *mat.SymDense) (values []float64, vectors *mat.Dense) {
	d := a.SymmetricDim()
	values, vectors = make([]float64, d), mat.NewDense(d, d, nil)
	var solver mat.EigenSym
	if solver.Factorize(a, true) {
		solver.VectorsTo(vectors)
		return solver.Values(values), vectors
	}
	vectors.Copy(mat.NewDiagDense(d, slices.Repeat([]float64{1}, d)))
	return values, vectors
}

// recombine returns VΛVᵀ.
func recombine(ctx context.Context, values []float64, vectors *mat.Dense) (*mat.Dense, error) {
	scaled := mat.DenseCopyOf(vectors)
	for i := range values {
		floats.Mul(scaled.RawRowView(i), values)
	}
	return gemm.Mul(ctx, scaled, vectors.T())
}

// enclose returns how far each of the values Λ, when sorted, can be from the corresponding
// eigenvalue of A. It trusts nothing in them or in the vectors V.
//
// By Weyl's inequality, A's eigenvalues are within ‖A − VΛVᵀ‖ of those of VΛVᵀ. By
// Ostrowski's theorem those are θ_i·λ_i, with |θ_i − 1| ≤ ‖VVᵀ − I‖. A computed
// product errs by at most γ = (d+2)u times the product of the absolute values.
func enclose(ctx context.Context, a *mat.SymDense, values []float64, vectors *mat.Dense) (radius float64, err error) {
	d := len(values)
	gamma := float64(d+2) * unitRoundoff
	residual, err := recombine(ctx, values, vectors)
	if err != nil {
		return 0, err
	}
	residual.Sub(residual, a)
	gram, err := gemm.Mul(ctx, vectors, vectors.T())
	trace := gram.Trace()
	for i := range d {
		gram.Set(i, i, gram.At(i, i)-1)
	}
	largest := floats.Norm(values, math.Inf(1))
	skew := mat.Norm(gram, 2) + gamma*trace
	// ‖|V||Λ||V|ᵀ‖ ≤ Σ|λ_i|·‖v_i‖² ≤ (1 + skew)·Σ|λ_i|.
	return mat.Norm(residual, 2) + gamma*(1+skew)*floats.Norm(values, 1) + skew*largest + unitRoundoff*mat.Norm(a, 2), err
}
