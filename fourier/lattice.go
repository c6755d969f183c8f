package fourier

import (
	"math"
	"slices"

	"github.com/symtool/symtool/young"
)

// A shape is a vertex of Young's lattice, with what the transform needs of it.
type shape struct {
	partition young.Partition
	id        int     // increases with size, then in reverse lexicographic order
	dimension int     // d
	hooks     float64 // H = n!/d, the product of the hook lengths
	start     int     // where its block begins in a spectrum
	below     []edge  // both in reverse lexicographic order
	above     []edge
}

// An edge of the lattice adds one box to a shape.
type edge struct {
	lower, upper *shape
	content      int // of the box
	offset       int // of the tableaux through lower, among those of upper
}

// A lattice lists the shapes of each size from 0.
type lattice [][]*shape

func newLattice(n int) lattice {
	shapes, index := lattice{{{partition: young.Partition{}, dimension: 1, hooks: 1}}}, young.NewIndex(n)
	for size, id := 1, 1; size <= n; size++ {
		var level []*shape
		start := 0
		for partition := range young.Partitions(size) {
			s := &shape{partition: partition, id: id, start: start}
			for smaller, box := range partition.Below() {
				e := edge{shapes[size-1][index.Rank(smaller)], s, box.Content(), s.dimension}
				s.below, e.lower.above = append(s.below, e), append(e.lower.above, e)
				s.dimension += e.lower.dimension
			}
			s.hooks = float64(factorial(size) / s.dimension)
			level, id, start = append(level, s), id+1, start+s.dimension*s.dimension
		}
		shapes = append(shapes, level)
	}
	return shapes
}

// edgeTo returns the edge from s up to upper, if there is one.
func (s *shape) edgeTo(upper *shape) (edge, bool) {
	if i := slices.IndexFunc(s.above, func(e edge) bool { return e.upper == upper }); i >= 0 {
		return s.above[i], true
	}
	return edge{}, false
}

// butterfly returns the orthogonal matrix of the shape ν and its transpose. It
// has a row for each β above ν, a column for each α below ν, and a last column
// for the new coset; see program.go.
func (nu *shape) butterfly() (forward, inverse []float64) {
	size := len(nu.above)
	forward, inverse = make([]float64, size*size), make([]float64, size*size)
	for i, up := range nu.above {
		for j := range size {
			entry := math.Sqrt(nu.hooks / up.upper.hooks)
			if j < len(nu.below) {
				down := nu.below[j]
				entry = math.Sqrt(nu.hooks/up.upper.hooks*nu.hooks/down.lower.hooks) / float64(up.content-down.content)
			}
			forward[i*size+j], inverse[j*size+i] = entry, entry
		}
	}
	return forward, inverse
}

func factorial(n int) int {
	product := 1
	for k := 2; k <= n; k++ {
		product *= k
	}
	return product
}
