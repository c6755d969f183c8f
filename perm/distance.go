package perm

import "slices"

// The distances treat a permutation as a ranking, p(item) = rank. Each is a
// statistic of qp⁻¹, so renaming the items does not change it.

// Kendall returns the number of pairs of items that p and q rank in opposite
// orders, in O(n log n) time.
func Kendall(p, q Perm) int { return q.Div(p).Kendall() }

// Cayley returns the least number of transpositions that turn p into q.
func Cayley(p, q Perm) int { return q.Div(p).Cayley() }

// Ulam returns the least number of items to take out and put back elsewhere to
// turn the ranking p into q, in O(n log n) time.
func Ulam(p, q Perm) int { return q.Div(p).Ulam() }

// Hamming returns the number of items that p and q rank differently.
func Hamming(p, q Perm) int { return sumOfGaps(p, q, func(gap int) int { return min(gap, 1) }) }

// Footrule returns Σ |p(i) − q(i)|.
func Footrule(p, q Perm) int { return sumOfGaps(p, q, func(gap int) int { return gap }) }

// Spearman returns Σ (p(i) − q(i))². It panics if the sum overflows, which
// takes a degree above [MaxDegree].
func Spearman(p, q Perm) int { return sumOfGaps(p, q, func(gap int) int { return gap * gap }) }

func sumOfGaps(p, q Perm, cost func(gap int) int) (sum int) {
	for i := range max(len(p), len(q)) {
		gap := p.At(i) - q.At(i)
		if sum += cost(max(gap, -gap)); sum < 0 {
			panic("perm: the distance overflows an int")
		}
	}
	return sum
}

// Kendall returns the number of inversions: the distance from the identity.
func (p Perm) Kendall() int {
	inversions := 0
	seen := counter{make([]uint64, 1), make([]int32, 2)} // on the stack
	if len(p) > 64 {
		seen = newCounter(len(p))
	}
	for i, image := range p {
		inversions += i - seen.insert(image)
	}
	return inversions
}

// Cayley returns the degree less the number of cycles: the distance from the
// identity.
func (p Perm) Cayley() int {
	distance := len(p)
	for range p.cycleLengths() {
		distance--
	}
	return distance
}

// Ulam returns the degree less the length of a longest increasing subsequence:
// the distance from the identity.
func (p Perm) Ulam() int {
	ends := make([]int, 0, 32) // the least end of an increasing subsequence of each length
	for _, image := range p {
		if i, _ := slices.BinarySearch(ends, image); i < len(ends) {
			ends[i] = image
		} else {
			ends = append(ends, image)
		}
	}
	return len(p) - len(ends)
}

// Descents returns the number of positions i with p(i) > p(i+1).
func (p Perm) Descents() int {
	descents := 0
	for i := 1; i < len(p); i++ {
		if p[i-1] > p[i] {
			descents++
		}
	}
	return descents
}
