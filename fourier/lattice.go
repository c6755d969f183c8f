package fourier

import (
	"math"
	"slices"

	"github.com/symtool/symtool/young"
)

// A shape is a vertex of Young's lattice, with what the transform needs of it.
type shape struct {
	partition young.Partition
	id        int    // increases with size, then in reverse lexicographic order
	dimension int    // d
	start     int    // where its block begins in a whole spectrum
	inner     bool   // every shape above it is in the lattice
	below     []edge // both in reverse lexicographic order
	above     []edge
}

// An edge of the lattice adds one box to a shape.
type edge struct {
	lower, upper *shape
	box          young.Box
	offset       int // of the tableaux through lower, among those of upper
}

// hookRatio returns H_upper/H_lower, where H = n!/d is the product of the hook lengths.
func (e edge) hookRatio() (num, den float64) {
	return float64(e.upper.partition.Size() * e.lower.dimension), float64(e.upper.dimension)
}

// A lattice lists shapes of each size from 0.
type lattice [][]*shape

// newLattice returns the inner shapes below size n, and the shapes just above them.
// Every shape inside an inner one must be inner too.
func newLattice(n int, inner func(young.Partition) bool) lattice {
	shapes := lattice{{{partition: young.Partition{}, dimension: 1, inner: n > 0}}}
	for size, id := 1, 1; size <= n; size++ {
		var partitions []young.Partition
		for _, lower := range shapes[size-1] {
			for upper := range lower.partition.Above() {
				if lower.inner {
					partitions = append(partitions, upper)
				}
			}
		}
		slices.SortFunc(partitions, young.Partition.Compare)
		var level []*shape
		start := 0
		for _, partition := range slices.CompactFunc(partitions, slices.Equal) {
			s := &shape{partition: partition, id: id, start: start, inner: size < n && inner(partition)}
			for smaller, box := range partition.Below() {
				e := edge{find(shapes[size-1], smaller), s, box, s.dimension}
				s.below, e.lower.above = append(s.below, e), append(e.lower.above, e)
				s.dimension += e.lower.dimension
			}
			level, id, start = append(level, s), id+1, start+s.dimension*s.dimension
		}
		shapes = append(shapes, level)
	}
	return shapes
}

func everyShape(young.Partition) bool { return true }

// find returns the shape λ among those of one size, or nil.
func find(shapes []*shape, lambda young.Partition) *shape {
	if i, found := slices.BinarySearchFunc(shapes, lambda, func(s *shape, p young.Partition) int { return s.partition.Compare(p) }); found {
		return shapes[i]
	}
	return nil
}

// edgeTo returns the edge from s up to upper, if there is one.
func (s *shape) edgeTo(upper *shape) (edge, bool) {
	if i := slices.IndexFunc(s.above, func(e edge) bool { return e.upper == upper }); i >= 0 {
		return s.above[i], true
	}
	return edge{}, false
}

func factorial(n int) int {
	product := 1
	for k := 2; k <= n; k++ {
		product *= k
	}
	return product
}

// falling returns n!/m! as a float, which cannot wrap around.
func falling(n, m int) float64 {
	product := 1.0
	for k := m + 1; k <= n && product < math.MaxFloat64; k++ {
		product *= float64(k)
	}
	return product
}

// rootHooks returns √H = √(n!/d), by which the transform holds a block divided.
func rootHooks(n, d int) float64 { return math.Sqrt(falling(n, 0) / float64(d)) }
