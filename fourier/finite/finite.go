// Package finite computes unitary irreps and the Fourier transform on any permutation group,
//
//	f̂(ρ) = Σ f(σ) ρ(σ),   f(σ) = (1/|G|) Σ d_ρ tr[f̂(ρ) ρ(σ⁻¹)].
//
// A function has a value for each of [group.Elements]. A spectrum has the blocks one after
// another, each row after row, in the order of the character table. On an abelian group the
// transform is the ordinary FFT, and works up to [group.MaxNumbered] elements. Other groups stop
// at [group.MaxTabulated].
package finite

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/cblas128"
	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// A Plan transforms functions on one group. It is safe for concurrent use.
type Plan struct {
	Elements *group.Elements
	abelian  *group.Abelian

	// Each element is cosets[i]·subgroup[j] in one way, so that only those need matrices.
	products         [][]uint16
	cosets, subgroup []uint16
	irreps           []irrep
}

// An irrep has its matrices on the cosets' representatives and on the subgroup, as rows.
type irrep struct {
	degree, start    int
	cosets, subgroup []complex128
}

// NewPlan finds the irreps of a group.
func NewPlan(ctx context.Context, g *group.Group) (p *Plan, err error) {
	p = new(Plan)
	if g.IsAbelian() {
		if p.abelian, err = g.Abelian(ctx); err == nil {
			p.Elements, err = g.Elements(ctx)
		}
	} else if err = g.CheckOrder("the irreps of a group that is not abelian", group.MaxTabulated); err == nil {
		err = p.findIrreps(ctx, g)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Irreps returns their number.
func (p *Plan) Irreps() int {
	if p.abelian != nil {
		return p.Elements.Len()
	}
	return len(p.irreps)
}

// Block returns a view of one block of a spectrum.
func (p *Plan) Block(spectrum []complex128, irrep int) *mat.CDense {
	if p.abelian != nil {
		return mat.NewCDense(1, 1, spectrum[irrep:irrep+1])
	}
	r := p.irreps[irrep]
	return mat.NewCDense(r.degree, r.degree, spectrum[r.start:][:r.degree*r.degree])
}

// Matrices returns the spectrum that has ρ(σ) in each block.
func (p *Plan) Matrices(ctx context.Context, sigma perm.Perm) ([]complex128, error) {
	i, err := p.Elements.Index(sigma)
	if err != nil {
		return nil, err
	}
	f := make([]complex128, p.Elements.Len())
	f[i] = 1
	return p.Forward(ctx, f)
}

func (p *Plan) check(values []complex128) error {
	if len(values) != p.Elements.Len() {
		return fmt.Errorf("the group has %d elements, but there are %d values", p.Elements.Len(), len(values))
	}
	return nil
}

// multiply adds op(a)·op(b) to c, all of them row after row.
func multiply(c, a, b []complex128, rows, depth, columns int, opA, opB blas.Transpose) {
	general := func(data []complex128, rows, columns int, op blas.Transpose) cblas128.General {
		if op != blas.NoTrans {
			rows, columns = columns, rows
		}
		return cblas128.General{Rows: rows, Cols: columns, Stride: columns, Data: data}
	}
	cblas128.Gemm(opA, opB, 1, general(a, rows, depth, opA), general(b, depth, columns, opB), 1, general(c, rows, columns, blas.NoTrans))
}

// byCosets yields each position in a table of cosets by members, with its element.
func (p *Plan) byCosets() iter.Seq2[int, uint16] {
	return func(yield func(int, uint16) bool) {
		for i := 0; i < p.Elements.Len() && yield(i, p.products[p.cosets[i/len(p.subgroup)]][p.subgroup[i%len(p.subgroup)]]); i++ {
		}
	}
}

// Forward returns the spectrum of f.
func (p *Plan) Forward(ctx context.Context, f []complex128) ([]complex128, error) {
	if err := p.check(f); err != nil {
		return nil, err
	}
	spectrum := make([]complex128, len(f))
	if p.abelian != nil {
		for i, position := range p.abelian.Positions {
			spectrum[position] = f[i]
		}
		return spectrum, transformAxes(ctx, spectrum, p.abelian.Orders)
	}
	table := make([]complex128, len(f))
	for i, element := range p.byCosets() {
		table[i] = f[element]
	}
	return spectrum, job.Each(ctx, "", len(p.irreps), func(_, i int) error {
		r := p.irreps[i]
		d, inner := r.degree, make([]complex128, len(r.cosets))
		multiply(inner, table, r.subgroup, len(p.cosets), len(p.subgroup), d*d, blas.NoTrans, blas.NoTrans)
		for at := 0; at < len(inner); at += d * d {
			multiply(spectrum[r.start:], r.cosets[at:], inner[at:], d, d, d, blas.NoTrans, blas.NoTrans)
		}
		return nil
	})
}

// Inverse returns the function with a spectrum.
func (p *Plan) Inverse(ctx context.Context, spectrum []complex128) ([]complex128, error) {
	if err := p.check(spectrum); err != nil {
		return nil, err
	}
	f, order := make([]complex128, len(spectrum)), float64(len(spectrum))
	if p.abelian != nil {
		values := slices.Clone(spectrum)
		conjugate(values)
		err := transformAxes(ctx, values, p.abelian.Orders)
		for i, position := range p.abelian.Positions {
			f[i] = complex(real(values[position])/order, -imag(values[position])/order)
		}
		return f, err
	}
	table := make([]complex128, len(f))
	err := job.InOrder(ctx, "", len(p.irreps), func(_, i int) func() error {
		r := p.irreps[i]
		d, inner, part := r.degree, make([]complex128, len(r.cosets)), make([]complex128, len(f))
		for at := 0; at < len(inner); at += d * d {
			multiply(inner[at:], r.cosets[at:], spectrum[r.start:], d, d, d, blas.ConjTrans, blas.NoTrans)
		}
		multiply(part, inner, r.subgroup, len(p.cosets), d*d, len(p.subgroup), blas.NoTrans, blas.ConjTrans)
		return func() error { cmplxs.AddScaled(table, complex(float64(d)/order, 0), part); return nil }
	})
	for i, element := range p.byCosets() {
		f[element] = table[i]
	}
	return f, err
}

func conjugate(values []complex128) {
	for i, z := range values {
		values[i] = complex(real(z), -imag(z))
	}
}

// Convolve returns h(x) = Σ f(x y⁻¹) g(y).
func (p *Plan) Convolve(ctx context.Context, f, g []complex128) ([]complex128, error) {
	s, firstErr := p.Forward(ctx, f)
	t, err := p.Forward(ctx, g)
	if err = cmp.Or(firstErr, err); err != nil {
		return nil, err
	}
	product := make([]complex128, len(s))
	if p.abelian != nil {
		cmplxs.MulTo(product, s, t)
	}
	for _, r := range p.irreps {
		multiply(product[r.start:], s[r.start:], t[r.start:], r.degree, r.degree, r.degree, blas.NoTrans, blas.NoTrans)
	}
	return p.Inverse(ctx, product)
}
