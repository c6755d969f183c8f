// Package perm provides permutations: their arithmetic, notations, numbering
// and distances.
//
// Points count from 0 in Go and from 1 in text. Products are right to left:
// p.Mul(q) maps i to p(q(i)). A permutation fixes every point beyond its
// degree, so permutations of different degrees can be combined.
package perm

import (
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/symtool/symtool/young"
)

// MaxDegree is the largest degree that the parsers accept. Up to it, every
// distance fits in an int.
const MaxDegree = 3_000_000

// A Perm maps each point i of 0 … n−1 to p[i]. Methods never modify it.
type Perm []int

// Identity returns the identity of degree n.
func Identity(n int) Perm { return Perm{}.Extend(n) }

// Random returns a uniformly distributed permutation of degree n.
func Random(n int, source *rand.Rand) Perm { return source.Perm(n) }

// OfCycleType returns the permutation whose cycles, of the given lengths, are
// runs of consecutive points.
func OfCycleType(lengths young.Partition) Perm {
	p := make(Perm, 0, lengths.Size())
	for _, length := range lengths {
		start := len(p)
		for i := 1; i <= length; i++ {
			p = append(p, start+i%length)
		}
	}
	return p
}

// Validate reports why p is not a permutation, if it is not, counting points
// from 1. The other methods assume that it is one.
func (p Perm) Validate() error {
	seen := make([]bool, len(p))
	for i, image := range p {
		if image < 0 || image >= len(p) {
			return fmt.Errorf("%d, at position %d, is outside 1 … %d", image+1, i+1, len(p))
		}
		if seen[image] {
			return fmt.Errorf("%d is repeated, at positions %d and %d", image+1, slices.Index(p, image)+1, i+1)
		}
		seen[image] = true
	}
	return nil
}

// At returns the image of the point i.
func (p Perm) At(i int) int {
	if i < len(p) {
		return p[i]
	}
	return i
}

// Extend returns a copy of p with its degree raised to n, if it is lower.
func (p Perm) Extend(n int) Perm {
	q := make(Perm, max(n, len(p)))
	for i := range q {
		q[i] = p.At(i)
	}
	return q
}

// Equal reports whether p and q move every point alike.
func (p Perm) Equal(q Perm) bool { return Hamming(p, q) == 0 }

// Mul returns the product pq, which applies q first.
func (p Perm) Mul(q Perm) Perm {
	product := make(Perm, max(len(p), len(q)))
	for i := range product {
		product[i] = p.At(q.At(i))
	}
	return product
}

// Div returns the product pq⁻¹.
func (p Perm) Div(q Perm) Perm {
	quotient := make(Perm, max(len(p), len(q)))
	for i := range quotient {
		quotient[q.At(i)] = p.At(i)
	}
	return quotient
}

// Inverse returns p⁻¹.
func (p Perm) Inverse() Perm { return Perm{}.Div(p) }

// Conjugate returns gpg⁻¹: p with each point i renamed g(i).
func (p Perm) Conjugate(g Perm) Perm { return g.Mul(p).Div(g) }

// Pow returns the kth power of p, in linear time. k may be negative.
func (p Perm) Pow(k int) Perm {
	power := make(Perm, len(p))
	for cycle := range p.cycles() {
		shift := (k%len(cycle) + len(cycle)) % len(cycle)
		for _, point := range cycle {
			power[point] = cycle[shift]
			if shift++; shift == len(cycle) {
				shift = 0
			}
		}
	}
	return power
}

// Apply returns the sequence in which the item at position i of items has moved
// to position p(i). It panics if p moves a position that items lacks.
func Apply[S ~[]E, E any](p Perm, items S) S {
	for i := len(items); i < len(p); i++ {
		if p[i] != i {
			panic(fmt.Sprintf("perm: cannot move position %d of %d items", i+1, len(items)))
		}
	}
	moved := make(S, len(items))
	for i, item := range items {
		moved[p.At(i)] = item
	}
	return moved
}

// cycles yields every cycle, fixed points included, from its least point. The
// slice is reused.
func (p Perm) cycles() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		seen := make([]bool, len(p))
		cycle := make([]int, 0, len(p))
		for start := range p {
			cycle = cycle[:0]
			for i := start; !seen[i]; i = p[i] {
				seen[i] = true
				cycle = append(cycle, i)
			}
			if len(cycle) > 0 && !yield(cycle) {
				return
			}
		}
	}
}

// Cycles returns the cycles of length 2 or more, each starting at its least
// point, in the order of those points.
func (p Perm) Cycles() [][]int {
	var cycles [][]int
	for cycle := range p.cycles() {
		if len(cycle) > 1 {
			cycles = append(cycles, slices.Clone(cycle))
		}
	}
	return cycles
}

// CycleType returns the lengths of the cycles, fixed points included.
func (p Perm) CycleType() young.Partition { return p.AppendCycleType(young.Partition{}) }

// AppendCycleType appends the parts of p's cycle type to dst.
func (p Perm) AppendCycleType(dst young.Partition) young.Partition {
	start := len(dst)
	for length := range p.cycleLengths() {
		dst = append(dst, length)
	}
	slices.Sort(dst[start:])
	slices.Reverse(dst[start:])
	return dst
}

// cycleLengths does not allocate at the degrees of rankings.
func (p Perm) cycleLengths() iter.Seq[int] {
	return func(yield func(int) bool) {
		var small [64]bool
		seen := small[:]
		if len(p) > len(small) {
			seen = make([]bool, len(p))
		}
		for start := range p {
			length := 0
			for i := start; !seen[i]; i = p[i] {
				seen[i] = true
				length++
			}
			if length > 0 && !yield(length) {
				return
			}
		}
	}
}

// Sign returns 1 if p is even and −1 if it is odd.
func (p Perm) Sign() int { return 1 - 2*(p.Cayley()%2) }

// Order returns the least k > 0 for which p^k is the identity.
func (p Perm) Order() *big.Int { return p.CycleType().Order() }

// ReducedWord yields a shortest list i₁, i₂, … for which p = s_{i₁} s_{i₂} …,
// where s_i swaps the points i−1 and i (in text, i and i+1). Its length is
// p.Kendall().
func (p Perm) ReducedWord() iter.Seq[int] {
	return func(yield func(int) bool) {
		// Each swap of an insertion sort multiplies by some s_i on the right and
		// removes one inversion, until p⁻¹ s_{i₁} s_{i₂} … is the identity.
		q := p.Inverse()
		for next := range q {
			for i := next; i > 0 && q[i-1] > q[i]; i-- {
				q[i-1], q[i] = q[i], q[i-1]
				if !yield(i) {
					return
				}
			}
		}
	}
}
