package irreps

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A Reducible is a representation of S_n by permutation matrices, with the
// change of basis that splits it into irreps.
type Reducible struct {
	// Basis is the orthogonal matrix Q for which Qᵀ·Matrix(σ)·Q is block
	// diagonal, with the orthogonal forms of Summands, in order, as its blocks.
	Basis    *mat.Dense
	Summands []young.Partition

	act func(sigma perm.Perm, vector int) int
}

// Matrix returns the permutation matrix of σ.
func (r *Reducible) Matrix(sigma perm.Perm) *mat.Dense {
	d, _ := r.Basis.Dims()
	m := mat.NewDense(d, d, nil)
	for j := range d {
		m.Set(r.act(sigma, j), j, 1)
	}
	return m
}

// Defining returns the representation of dimension n ≥ 1 in which σ sends e_i to
// e_σ(i). It splits as (n) ⊕ (n−1, 1).
func Defining(n int) (*Reducible, error) {
	if n < 1 {
		return nil, fmt.Errorf("the defining representation needs n ≥ 1, not %d", n)
	}
	if err := job.CheckMemory(fmt.Sprintf("the defining representation of S_%d", n), 8*float64(n)*float64(n)); err != nil {
		return nil, err
	}
	r := &Reducible{Basis: mat.NewDense(n, n, nil), Summands: []young.Partition{{n}}, act: perm.Perm.At}
	if n > 1 {
		r.Summands = append(r.Summands, young.Partition{n - 1, 1})
	}
	for i := range n {
		r.Basis.Set(i, 0, 1/math.Sqrt(float64(n)))
	}
	// The tableau with k+1 in its second row is the contrast of e_1 … e_k with
	// e_{k+1}, and last-letter order puts the largest k first.
	for k := 1; k < n; k++ {
		unit := 1 / math.Sqrt(float64(k*(k+1)))
		for i := range k {
			r.Basis.Set(i, n-k, unit)
		}
		r.Basis.Set(k, n-k, -float64(k)*unit)
	}
	return r, nil
}

// Regular returns the representation of dimension n! in which σ sends e_τ to
// e_στ, with the τ in lexicographic order. It holds each irrep d times: copy j
// of λ is spanned by the functions τ ↦ √(d/n!)·ρ_λ(τ)[i][j].
func Regular(n int) (*Reducible, error) {
	if n < 0 {
		return nil, fmt.Errorf("the degree %d is negative", n)
	}
	if err := job.CheckMemory(fmt.Sprintf("the regular representation of S_%d", n), 8*math.Exp2(2*exact.Log2Factorial(n))); err != nil {
		return nil, err
	}
	elements := slices.Collect(perm.All(n))
	order := len(elements)
	r := &Reducible{
		Basis: mat.NewDense(order, order, nil),
		act:   func(sigma perm.Perm, tau int) int { return sigma.Mul(elements[tau])[:n].Index() },
	}
	first := 0
	for shape := range young.Partitions(n) {
		rho, err := New(shape)
		if err != nil {
			return nil, err
		}
		d := rho.dimension
		for row, tau := range elements {
			copies := mat.NewDense(d, d, r.Basis.RawRowView(row)[first:first+d*d])
			copies.Scale(math.Sqrt(float64(d)/float64(order)), rho.Matrix(tau).T())
		}
		for range d {
			r.Summands = append(r.Summands, shape)
		}
		first += d * d
	}
	return r, nil
}
