package fourier

import (
	"context"
	"iter"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A Spectrum holds a matrix f̂(λ) for each partition λ of n. Rows and columns
// are indexed by standard tableaux in last-letter order.
type Spectrum struct {
	n      int
	shapes []*shape
	data   []float64 // block after block, each column by column
}

// N returns the degree of the group.
func (s *Spectrum) N() int { return s.n }

// Block returns a view of f̂(λ). It panics if λ is not a partition of n.
func (s *Spectrum) Block(lambda young.Partition) mat.Matrix { return s.Columns(lambda).T() }

// SetBlock copies m into f̂(λ). It panics if λ is not a partition of n, or if m
// is not d_λ × d_λ.
func (s *Spectrum) SetBlock(lambda young.Partition, m mat.Matrix) {
	columns := s.Columns(lambda)
	if r, c := m.Dims(); r != c || r != columns.RawMatrix().Rows {
		panic(mat.ErrShape)
	}
	columns.Copy(m.T())
}

// Columns returns the transpose of f̂(λ), which is how it is stored, as a view
// that can be changed. It panics if λ is not a partition of n.
func (s *Spectrum) Columns(lambda young.Partition) *mat.Dense {
	return s.columns(find(s.shapes, lambda))
}

func (s *Spectrum) columns(lambda *shape) *mat.Dense {
	d := lambda.dimension
	return mat.NewDense(d, d, s.data[lambda.start:lambda.start+d*d:lambda.start+d*d])
}

// Blocks yields each partition, in reverse lexicographic order, with its block.
func (s *Spectrum) Blocks() iter.Seq2[young.Partition, mat.Matrix] {
	return func(yield func(young.Partition, mat.Matrix) bool) {
		for _, lambda := range s.shapes {
			if !yield(slices.Clone(lambda.partition), s.columns(lambda).T()) {
				return
			}
		}
	}
}

// multiplyBy replaces each block S of s by ST, where T is that of t.
func (s *Spectrum) multiplyBy(ctx context.Context, t *Spectrum) error {
	return job.Each(ctx, "multiplying blocks", len(s.shapes), func(_, i int) error {
		left := s.columns(s.shapes[i])
		left.Mul(t.columns(s.shapes[i]), left)
		return nil
	})
}
