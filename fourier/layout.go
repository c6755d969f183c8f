package fourier

import (
	"math/bits"
	"slices"

	"github.com/symtool/symtool/perm"
)

// A layout arranges the work array after the first pass, when it holds a
// transform on S_low for each coset. It is ordered by σ(n), then the column of
// that transform, then the coset within σ(n), then the row. So one lane of the
// middle pass is one stretch of memory, which that pass overwrites in place.
type layout struct {
	n, low int
	shapes []*shape // of size low
	block  int      // (n−1)!, the length for one value of σ(n)
	inner  []int    // the position of each coset within its σ(n)
}

// A place locates one coset's transform in a layout.
type place struct{ outer, inner int }

// newLayout puts side by side the cosets whose prefixes hold the same values,
// since the first pass writes those together.
func newLayout(shapes lattice, n, low int) layout {
	middle := max(n-1, 0)
	l := layout{n, low, shapes[low], factorial(middle), make([]int, factorial(middle)/factorial(low))}
	position := 0
	for _, prefix := range valueSets(middle, low) {
		values := prefix.complement(middle).appendTo(nil)
		for order := range perm.All(middle - low) {
			l.inner[coset(middle, values, order)] = position
			position++
		}
	}
	return l
}

func (l *layout) placeOf(coset int) place {
	return place{coset / len(l.inner), l.inner[coset%len(l.inner)]}
}

// height returns the length of a lane of the middle pass.
func (l *layout) height(mu *shape) int { return len(l.inner) * mu.dimension }

// start returns where a column of the block μ begins for the coset at a place.
func (l *layout) start(at place, mu *shape, column int) int {
	return at.outer*l.block + mu.start*len(l.inner) + column*l.height(mu) + at.inner*mu.dimension
}

// coset numbers the set of permutations of degree n that end in
// values[order[0]], values[order[1]], …, in the order that the recursion takes
// them: by σ(n), then by the rank of σ(n−1) among the remaining values, and so on.
func coset(n int, values []int, order perm.Perm) int {
	number, later := 0, uint(0)
	for _, i := range slices.Backward(order) {
		number = number*n + values[i] - bits.OnesCount(later&(1<<values[i]-1))
		later |= 1 << values[i]
		n--
	}
	return number
}

// A valueSet has bit v set if it holds the value v.
type valueSet uint

// valueSets returns the k-subsets of n values in lexicographic order, which is
// the decreasing order of their reversed bits.
func valueSets(n, k int) (sets []valueSet) {
	for reversed := 1<<n - 1; reversed >= 0; reversed-- {
		if bits.OnesCount(uint(reversed)) == k {
			sets = append(sets, valueSet(bits.Reverse(uint(reversed))>>(bits.UintSize-n)))
		}
	}
	return sets
}

func (s valueSet) complement(n int) valueSet { return 1<<n - 1 - s }

func (s valueSet) appendTo(values []int) []int {
	for ; s != 0; s &= s - 1 {
		values = append(values, bits.TrailingZeros(uint(s)))
	}
	return values
}
