package fourier

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// MaxSparseDegree is the largest n for a band-limited spectrum or a quotient.
const MaxSparseDegree = 10_000

// A block says where the matrix of one shape is kept, column by column.
type block struct {
	shape                young.Partition
	rows, columns, start int
}

func (b block) end() int { return b.start + b.rows*b.columns }

// A blockList is in reverse lexicographic order, without gaps in memory.
type blockList []block

func (l blockList) length() int {
	if len(l) == 0 {
		return 0
	}
	return l[len(l)-1].end()
}

func (l blockList) with(shape young.Partition, rows, columns int) blockList {
	return append(l, block{shape, rows, columns, l.length()})
}

func (l blockList) search(lambda young.Partition) (i int, found bool) {
	return slices.BinarySearchFunc(l, lambda, func(b block, p young.Partition) int { return b.shape.Compare(p) })
}

// matrices holds a matrix for each of some partitions of n.
type matrices struct {
	n    int
	list blockList
	data []float64
}

// N returns the degree of the group.
func (s *matrices) N() int { return s.n }

// Shapes returns the partitions that have a block, in reverse lexicographic order.
func (s *matrices) Shapes() (shapes []young.Partition) {
	for _, b := range s.list {
		shapes = append(shapes, slices.Clone(b.shape))
	}
	return shapes
}

// Has reports whether there is a block for λ. Where there is none, the transform is 0.
func (s *matrices) Has(lambda young.Partition) bool {
	_, found := s.list.search(lambda)
	return found
}

func (s *matrices) indexOf(lambda young.Partition) int {
	i, found := s.list.search(lambda)
	if !found {
		panic(fmt.Sprintf("fourier: this spectrum on S_%d has no block %v", s.n, lambda))
	}
	return i
}

// Block returns a view of f̂(λ). It panics if there is no such block.
func (s *matrices) Block(lambda young.Partition) mat.Matrix { return s.Columns(lambda).T() }

// SetBlock copies m into f̂(λ). It panics if there is no such block of m's size.
func (s *matrices) SetBlock(lambda young.Partition, m mat.Matrix) {
	b := s.list[s.indexOf(lambda)]
	if rows, columns := m.Dims(); rows != b.rows || columns != b.columns {
		panic(mat.ErrShape)
	}
	s.columns(b).Copy(m.T())
}

// Columns returns the transpose of f̂(λ), which is how it is stored, as a view
// that can be changed. It panics if there is no such block.
func (s *matrices) Columns(lambda young.Partition) *mat.Dense {
	return s.columns(s.list[s.indexOf(lambda)])
}

func (s *matrices) values(b block) []float64 { return s.data[b.start:b.end():b.end()] }

func (s *matrices) columns(b block) *mat.Dense { return mat.NewDense(b.columns, b.rows, s.values(b)) }

// Blocks yields each partition, in reverse lexicographic order, with its block.
func (s *matrices) Blocks() iter.Seq2[young.Partition, mat.Matrix] {
	return func(yield func(young.Partition, mat.Matrix) bool) {
		for _, b := range s.list {
			if !yield(slices.Clone(b.shape), s.columns(b).T()) {
				return
			}
		}
	}
}

// A Spectrum holds the matrix f̂(λ) for each partition λ of n or, if it is
// band-limited, for some. Rows and columns are indexed by standard tableaux in
// last-letter order.
type Spectrum struct{ matrices }

// NewSpectrum returns a spectrum of zeros that has the given blocks only.
func NewSpectrum(n int, shapes []young.Partition) (*Spectrum, error) {
	list, err := squareBlocks(n, shapes)
	if err != nil {
		return nil, err
	}
	return newSpectrum(n, list), nil
}

func newSpectrum(n int, list blockList) *Spectrum {
	return &Spectrum{matrices{n, list, memory.Make[float64](list.length())}}
}

func squareBlocks(n int, shapes []young.Partition) (list blockList, err error) {
	if n < 0 || n > MaxSparseDegree {
		return nil, fmt.Errorf("the degree %d is outside 0 … %d", n, MaxSparseDegree)
	}
	for _, shape := range slices.CompactFunc(slices.SortedFunc(slices.Values(shapes), young.Partition.Compare), slices.Equal) {
		if shape.Validate() != nil || shape.Size() != n {
			return nil, fmt.Errorf("%s is not a partition of %d", shape.Compact(), n)
		}
		d, _ := new(big.Float).SetInt(shape.Dimension()).Float64()
		if err := job.CheckMemory("a spectrum with the block "+shape.Compact(), 8*(float64(list.length())+d*d)); err != nil {
			return nil, err
		}
		list = list.with(slices.Clone(shape), int(d), int(d))
	}
	return list, nil
}

// Band returns the partitions of n of order at most k, that is, with λ₁ ≥ n − k. It
// refuses a band whose spectrum would not fit in memory.
func Band(n, k int) (shapes []young.Partition, err error) {
	if k < 0 {
		return nil, fmt.Errorf("the order %d is negative", k)
	}
	// A band has at least C(n,k)²/4 values for k ≤ n/2, so none above order 20 fits.
	const mostListed = 20
	shapes = young.UpToOrder(n, min(k, mostListed))
	_, err = squareBlocks(n, shapes)
	return shapes, err
}

// Order returns the largest n − λ₁ among the blocks.
func (s *Spectrum) Order() (order int) {
	for _, b := range s.list {
		order = max(order, s.n-b.shape.Part(0))
	}
	return order
}

// Keep returns the given blocks of s: the transform of the projection of its function
// onto those isotypic spaces.
func (s *Spectrum) Keep(shapes []young.Partition) (*Spectrum, error) {
	kept, err := NewSpectrum(s.n, shapes)
	if err == nil {
		s.copyTo(kept)
	}
	return kept, err
}

// copyTo copies the blocks that both have.
func (s *Spectrum) copyTo(t *Spectrum) {
	for _, b := range t.list {
		if i, found := s.list.search(b.shape); found {
			copy(t.values(b), s.values(s.list[i]))
		}
	}
}
