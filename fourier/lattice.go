package fourier

import (
	"fmt"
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
	box          young.Box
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
				e := edge{shapes[size-1][index.Rank(smaller)], s, box, s.dimension}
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

// find returns the shape λ among those of one size, or panics.
func find(shapes []*shape, lambda young.Partition) *shape {
	i, found := slices.BinarySearchFunc(shapes, lambda, func(s *shape, p young.Partition) int { return s.partition.Compare(p) })
	if !found {
		panic(fmt.Sprintf("fourier: %v is not a partition of %d", lambda, shapes[0].partition.Size()))
	}
	return shapes[i]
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
