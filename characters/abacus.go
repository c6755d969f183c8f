package characters

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/young"
)

// An abacus is a shape as a set of bits: row i of r rows is a bead at position
// λ_i + r − 1 − i. Removing a rim hook of size k moves a bead down k places to a
// gap, and the hook's sign is the parity of the beads that it passes.
type abacus []uint64

// frame returns the rows and words of an abacus that holds each of the shapes.
func frame(shapes ...young.Partition) (rows, words int) {
	columns := 0
	for _, shape := range shapes {
		rows, columns = max(rows, len(shape)), max(columns, shape.Part(0))
	}
	return rows, (rows+columns)/64 + 1
}

func newAbacus(shape young.Partition, rows, words int) abacus {
	a := make(abacus, words)
	for i := range rows {
		a.flip(shape.Part(i) + rows - 1 - i)
	}
	return a
}

func (a abacus) flip(position int) { a[position>>6] ^= 1 << (position & 63) }

// exchange turns beads into gaps and gaps into beads, in place.
func (a abacus) exchange() abacus {
	for i := range a {
		a[i] = ^a[i]
	}
	return a
}

// compare orders abaci as integers, which orders their shapes lexicographically.
func (a abacus) compare(b abacus) int {
	i := len(a) - 1
	for i > 0 && a[i] == b[i] {
		i--
	}
	return cmp.Compare(a[i], b[i])
}

// below returns the number of beads below a position.
func (a abacus) below(position int) int {
	count := bits.OnesCount64(a[position>>6] & (1<<(position&63) - 1))
	for _, word := range a[:position>>6] {
		count += bits.OnesCount64(word)
	}
	return count
}

// movable returns the beads in word i that have a gap k places below.
func (a abacus) movable(i, k int) uint64 {
	var gaps uint64
	if j := i - k>>6; j >= 0 {
		if gaps = ^a[j] << (k & 63); j > 0 {
			gaps |= ^a[j-1] >> (64 - k&63)
		}
	}
	return a[i] & gaps
}

// lower moves a bead down k places and returns the number that it passes.
func (a abacus) lower(bead, k int) int {
	passed := a.below(bead) - a.below(bead-k)
	a.flip(bead)
	a.flip(bead - k)
	return passed
}

// appendShape appends the rows of the shape to dst, which must be empty.
func (a abacus) appendShape(dst young.Partition) young.Partition {
	beads := 0
	for i, word := range a {
		for ; word != 0; word &= word - 1 {
			if part := 64*i + bits.TrailingZeros64(word) - beads; part > 0 {
				dst = append(dst, part)
			}
			beads++
		}
	}
	slices.Reverse(dst)
	return dst
}

// strip removes rim hooks of size k while it can. It returns how many it removed
// and the product of their signs, neither of which depends on the order.
func (a abacus) strip(k int) (hooks, sign int) {
	parity := 0
	for i := 0; i < len(a); {
		if beads := a.movable(i, k); beads == 0 {
			i++
		} else {
			bead := 64*i + bits.TrailingZeros64(beads)
			hooks, parity, i = hooks+1, parity+a.lower(bead, k), (bead-k)>>6
		}
	}
	return hooks, 1 - 2*(parity&1)
}

// removeHooks sets v to the signed sum of what is left of the shapes in from,
// whose keys are abaci, when a rim hook of size k is removed.
func (v *sparseVector) removeHooks(ctx context.Context, from *sparseVector, k int) error {
	return v.advance(ctx, from, func(state int) {
		a := abacus(from.key(state))
		for i := range a {
			for beads := a.movable(i, k); beads != 0; beads &= beads - 1 {
				bead := 64*i + bits.TrailingZeros64(beads)
				v.move(state, a, a.lower(bead, k))
				a.flip(bead)
				a.flip(bead - k)
			}
		}
	})
}
