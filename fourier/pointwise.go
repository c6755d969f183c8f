package fourier

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Pointwise returns the given blocks of the transform of x ↦ f(x) g(x), where s is that
// of f and t that of g. If they have the orders j and k, the product has the order j + k.
func (s *Spectrum) Pointwise(ctx context.Context, t *Spectrum, shapes []young.Partition) (*Spectrum, error) {
	product, err := NewSpectrum(s.n, shapes)
	if err = cmp.Or(err, s.sameGroup(t), s.checkEvaluated()); err != nil {
		return nil, err
	}
	const denseDegree = 11 // up to which three whole transforms are the cheaper way
	if s.n <= denseDegree {
		return product, multiplyByValues(ctx, product, s, t)
	}
	return product, multiplyByCoupling(ctx, product, s, t)
}

func multiplyByValues(ctx context.Context, product, s, t *Spectrum) error {
	plan, err := NewPlan(s.n)
	if err != nil {
		return err
	}
	f, firstErr := plan.Inverse(ctx, nil, s)
	g, err := plan.Inverse(ctx, nil, t)
	if err = cmp.Or(firstErr, err); err != nil {
		return err
	}
	whole, err := plan.ForwardInPlace(ctx, floats.MulTo(f, f, g))
	if err == nil {
		whole.copyTo(product)
	}
	return err
}

// multiplyByCoupling adds up d_λ d_μ/(n! d_ν)·Cᵀ(f̂(λ) ⊗ ĝ(μ))C over each copy C of ν in
// each λ ⊗ μ.
func multiplyByCoupling(ctx context.Context, product, s, t *Spectrum) error {
	alone := job.WithThreads(job.WithProgress(ctx, nil), 1)
	return job.Each(ctx, "coupling blocks", len(product.list), func(_, i int) error {
		nu := product.list[len(product.list)-1-i]
		for _, lambda := range s.list {
			for _, mu := range t.list {
				copies, err := irreps.ClebschGordan(alone, lambda.shape, mu.shape, nu.shape)
				scale := float64(lambda.rows*mu.rows) / float64(nu.rows) / falling(s.n, 0)
				for j := 0; j < len(copies) && err == nil; j++ {
					err = couple(alone, product.columns(nu), scale, copies[j], s.columns(lambda), t.columns(mu))
				}
				if err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// couple adds the transpose of scale·Cᵀ(F ⊗ G)C to dst, given Fᵀ and Gᵀ. With a column of
// C as a matrix X, F ⊗ G takes it to F X Gᵀ.
func couple(ctx context.Context, dst *mat.Dense, scale float64, c mat.Matrix, f, g *mat.Dense) error {
	length, d := c.Dims()
	rows, columns := f.RawMatrix().Rows, g.RawMatrix().Rows
	right, err := gemm.Mul(ctx, mat.NewDense(d*rows, columns, mat.DenseCopyOf(c.T()).RawMatrix().Data), g)
	images := mat.NewDense(d, length, nil)
	for j := 0; j < d && err == nil; j++ {
		err = gemm.Add(ctx, mat.NewDense(rows, columns, images.RawRowView(j)), 1, f.T(), right.Slice(j*rows, (j+1)*rows, 0, columns))
	}
	return cmp.Or(err, gemm.Add(ctx, dst, scale, images, c))
}
