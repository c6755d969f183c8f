package fourier

import (
	"cmp"
	"context"
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/young"
)

// A Complex is the transform of a complex function. The irreps are real, so it is the
// transforms of the function's two parts.
type Complex struct{ Real, Imag *Spectrum }

// NewComplex takes a real part, and an imaginary one unless that is 0.
func NewComplex(parts ...*Spectrum) Complex {
	if len(parts) > 1 {
		return Complex{parts[0], parts[1]}
	}
	return Complex{parts[0], newSpectrum(parts[0].n, parts[0].list)}
}

// Block returns a copy of f̂(λ). It panics if there is no such block.
func (c Complex) Block(lambda young.Partition) *mat.CDense {
	re, im := c.Real.Block(lambda), c.Imag.Block(lambda)
	d, _ := re.Dims()
	m := mat.NewCDense(d, d, nil)
	for i := range d {
		for j := range d {
			m.Set(i, j, complex(re.At(i, j), im.At(i, j)))
		}
	}
	return m
}

// ForwardComplex returns the transform of f.
func (p *Plan) ForwardComplex(ctx context.Context, f []complex128) (Complex, error) {
	if err := errors.Join(p.checkLength(len(f)), CheckDegree(p.n, 5)); err != nil {
		return Complex{}, err
	}
	re, im := p.NewFunction(), p.NewFunction()
	for i, z := range f {
		re[i], im[i] = real(z), imag(z)
	}
	s, realErr := p.ForwardInPlace(ctx, re)
	t, err := p.ForwardInPlace(ctx, im)
	return Complex{s, t}, cmp.Or(realErr, err)
}

// InverseComplex returns the function whose transform is c.
func (p *Plan) InverseComplex(ctx context.Context, c Complex) ([]complex128, error) {
	re, realErr := p.Inverse(ctx, nil, c.Real)
	im, err := p.Inverse(ctx, nil, c.Imag)
	if err = cmp.Or(realErr, err); err != nil {
		return nil, err
	}
	f := make([]complex128, len(re))
	for i := range f {
		f[i] = complex(re[i], im[i])
	}
	return f, nil
}

// Convolve returns f̂ĝ, the transform of x ↦ Σ f(x y⁻¹) g(y).
func (c Complex) Convolve(ctx context.Context, d Complex) (Complex, error) {
	return c.multiply(ctx, d, (*Spectrum).Convolve, 1)
}

// Correlate returns f̂ĝ*, the transform of x ↦ Σ f(x y)·conj(g(y)).
func (c Complex) Correlate(ctx context.Context, d Complex) (Complex, error) {
	return c.multiply(ctx, d, (*Spectrum).Correlate, -1)
}

// multiply takes the imaginary part of d with the given sign.
func (c Complex) multiply(ctx context.Context, d Complex, times func(*Spectrum, context.Context, *Spectrum) (*Spectrum, error), sign float64) (Complex, error) {
	part := func(a, b *Spectrum, scale float64) (*Spectrum, error) {
		first, firstErr := times(a, ctx, d.Real)
		second, err := times(b, ctx, d.Imag)
		if err = cmp.Or(firstErr, err); err != nil {
			return nil, err
		}
		return first.Add(scale, second)
	}
	re, realErr := part(c.Real, c.Imag, -sign)
	im, err := part(c.Imag, c.Real, sign)
	return Complex{re, im}, cmp.Or(realErr, err)
}
