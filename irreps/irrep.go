// Package irreps builds the irreducible representations of S_n in Young's
// orthogonal and seminormal forms, and splits the defining and regular
// representations and tensor products into them.
//
// The basis is the standard tableaux in last-letter order, and
// ρ(στ) = ρ(σ)ρ(τ). The transposition s_i = (i i+1) mixes a tableau T only with
// the tableau T′ in which i and i+1 are exchanged. If a is the content of the box
// of i+1 in T less that of i, then row T of ρ(s_i) has 1/a on the diagonal. In
// column T′ it has √(1 − 1/a²) in the orthogonal form and 1 − 1/a in the
// seminormal form.
package irreps

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// An Irrep is the irreducible representation of one shape. It is immutable. Its
// methods panic if a permutation moves a point beyond n.
type Irrep struct {
	shape        young.Partition
	n, dimension int
	generators   [][]row // for s_1 … s_{n−1}
}

// A row of a generator's matrix is the a and T′ above. If a is ±1, T′ is T.
type row struct{ axial, partner int32 }

// MaxDegree is the largest size of a shape.
const MaxDegree = 10_000

// New returns the irrep of the given shape. It takes O(n·d) memory.
func New(shape young.Partition) (*Irrep, error) {
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	n := shape.Size()
	if n > MaxDegree {
		return nil, fmt.Errorf("%w: irreps stop at S_%d", job.ErrTooLarge, MaxDegree)
	}
	d, _ := new(big.Float).SetInt(shape.Dimension()).Float64()
	what := fmt.Sprintf("the irrep %s, of dimension %.6g,", shape.Compact(), d)
	if err := job.CheckMemory(what, 8*d*float64(n+2)); err != nil {
		return nil, err
	}
	if d > math.MaxInt32 {
		return nil, fmt.Errorf("%w: %s is over the limit of 2³¹", job.ErrTooLarge, what)
	}
	r := &Irrep{slices.Clone(shape), n, int(d), make([][]row, max(n-1, 0))}
	for i := range r.generators {
		r.generators[i] = make([]row, r.dimension)
	}
	r.fill(newNode(shape, map[string]*node{}), n, 0)
	return r, nil
}

// CheckMatrix refuses a matrix ρ_λ(σ), in floats or exactly, that would take too
// much memory or time.
func CheckMatrix(shape young.Partition, sigma perm.Perm, exactly bool) error {
	d, _ := new(big.Float).SetInt(shape.Dimension()).Float64()
	what, bytes, steps := fmt.Sprintf("a matrix of the irrep %s, of dimension %.6g,", shape.Compact(), d), 8.0, 1.0
	if exactly {
		bytes, steps = 400, 100
	}
	if err := job.CheckMemory(what, bytes*d*d); err != nil {
		return err
	}
	return job.CheckSteps(what, steps*d*d*float64(sigma.Kendall()))
}

// A node is a shape with those below it in Young's lattice.
type node struct {
	dimension int
	below     []branch
}

// A branch is the tableaux whose last entry is in one box.
type branch struct {
	*node
	content, offset int
}

func newNode(shape young.Partition, known map[string]*node) *node {
	key := shape.Compact()
	if known[key] == nil {
		v := new(node)
		for smaller, box := range shape.Below() {
			b := branch{newNode(smaller, known), box.Content(), v.dimension}
			v.below, v.dimension = append(v.below, b), v.dimension+b.dimension
		}
		v.dimension = max(v.dimension, 1)
		known[key] = v
	}
	return known[key]
}

// fill sets s_1 … s_{size−1} on the tableaux, from first on, that agree beyond
// size and whose smaller entries fill the shape v.
func (r *Irrep) fill(v *node, size, first int) {
	for _, last := range v.below {
		for _, previous := range last.below {
			at := first + last.offset + previous.offset
			partner := at
			for _, other := range v.below {
				for _, swapped := range other.below {
					if other.node != last.node && swapped.node == previous.node {
						partner = first + other.offset + swapped.offset
					}
				}
			}
			for i := range previous.dimension {
				r.generators[size-2][at+i] = row{int32(last.content - previous.content), int32(partner + i)}
			}
		}
		r.fill(last.node, size-1, first+last.offset)
	}
}

// Shape returns the partition that names r.
func (r *Irrep) Shape() young.Partition { return slices.Clone(r.shape) }

// Dimension returns the size of r's matrices.
func (r *Irrep) Dimension() int { return r.dimension }

// Tableaux returns the basis.
func (r *Irrep) Tableaux() []young.Tableau { return slices.Collect(r.shape.StandardTableaux()) }

// word returns the generators whose product is σ, in the order in which they
// act on a vector.
func (r *Irrep) word(sigma perm.Perm) (word [][]row) {
	for i := range sigma.Inverse().ReducedWord() {
		if i >= r.n {
			panic(fmt.Sprintf("irreps: %v is not in S_%d", sigma, r.n))
		}
		word = append(word, r.generators[i-1])
	}
	return word
}

// Apply stores ρ(σ)v in dst, or in a new slice if dst is nil, and returns it.
// dst may be v. It uses the orthogonal form, and O(d) time for each inversion of σ.
func (r *Irrep) Apply(dst []float64, sigma perm.Perm, v []float64) []float64 {
	if dst == nil {
		dst = make([]float64, r.dimension)
	}
	if len(v) != r.dimension || len(dst) != r.dimension {
		panic(mat.ErrShape)
	}
	copy(dst, v)
	r.applyToColumns(r.word(sigma), dst, 1)
	return dst
}

// ApplyToMatrix overwrites m, which has d rows and is not a view, with ρ(σ)m.
func (r *Irrep) ApplyToMatrix(sigma perm.Perm, m *mat.Dense) {
	raw := m.RawMatrix()
	if raw.Rows != r.dimension || raw.Stride != raw.Cols {
		panic(mat.ErrShape)
	}
	r.applyToColumns(r.word(sigma), raw.Data, raw.Cols)
}

// Matrix returns ρ(σ) in the orthogonal form.
func (r *Irrep) Matrix(sigma perm.Perm) *mat.Dense {
	const strip = 16 // columns go through the whole word together, in cache
	d, word := r.dimension, r.word(sigma)
	m, columns := mat.NewDense(d, d, nil), make([]float64, d*min(d, strip))
	for first := 0; first < d; first += strip {
		width := min(strip, d-first)
		clear(columns)
		for j := range width {
			columns[(first+j)*width+j] = 1
		}
		r.applyToColumns(word, columns, width)
		for i := range d {
			for j, entry := range columns[i*width : (i+1)*width] {
				m.Set(i, first+j, entry+0) // adding 0 turns −0 into 0
			}
		}
	}
	return m
}

// applyToColumns multiplies a row-major d × width matrix by each generator in turn.
func (r *Irrep) applyToColumns(word [][]row, columns []float64, width int) {
	// Of the two tableaux in a pair, the earlier has a < 0.
	span := r.shape.Part(0) + len(r.shape)
	diagonal, across := make([]float64, span), make([]float64, span)
	for a := 2; a < span; a++ {
		diagonal[a], across[a] = -1/float64(a), math.Sqrt(float64(a*a-1))/float64(a)
	}
	for _, generator := range word {
		for t, row := range generator {
			if row.axial > 0 {
				continue
			}
			x := columns[t*width:][:width]
			if row.axial == -1 {
				for j := range x {
					x[j] = -x[j]
				}
				continue
			}
			y, c, s := columns[int(row.partner)*width:][:width], diagonal[-row.axial], across[-row.axial]
			for j := range x {
				x[j], y[j] = c*x[j]+s*y[j], s*x[j]-c*y[j]
			}
		}
	}
}
