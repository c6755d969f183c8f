// Package ranking reads and analyses rankings of n items, which may have ties and may
// leave items out.
//
// A complete ranking is the permutation σ(item) = rank. An ordering lists the items
// best first, and is σ⁻¹. The two are never guessed between. Any other ranking stands
// for the uniform distribution on its completions: the permutations that agree with it.
package ranking

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/perm"
)

// MaxVotes is the most votes in all, so that the number of their pairs fits an int.
const MaxVotes = 3_000_000_000

// Unknown marks an item that could be anywhere.
const Unknown = -1

// A Ranking gives for each item the number of items known to be above it, or [Unknown].
// So tied items have the same number, and a [perm.Perm] converts to a Ranking as it is.
// A top-k list ties the other items at k.
type Ranking []int

// Sizes returns how many items have each number, for as many numbers as there are
// known items. It reuses dst.
func (r Ranking) Sizes(dst []int) []int {
	dst = slices.Grow(dst[:0], len(r))[:len(r)]
	clear(dst)
	known := 0
	for _, above := range r {
		if above >= 0 && above < len(r) {
			dst[above]++
			known++
		}
	}
	return dst[:known]
}

// Groups returns the sizes of the groups of tied items, best first.
func (r Ranking) Groups() []int {
	return slices.DeleteFunc(r.Sizes(nil), func(size int) bool { return size == 0 })
}

// Validate reports why r is not a ranking, if it is not.
func (r Ranking) Validate() error { return r.validate(r.Sizes(nil)) }

func (r Ranking) validate(sizes []int) error {
	placed := 0
	for above, size := range sizes {
		if size > 0 && above == placed {
			placed += size
		}
	}
	if placed != len(sizes) || slices.ContainsFunc(r, func(above int) bool { return above < Unknown || above >= len(r) }) {
		return errors.New("in a ranking, each item must have the number of items above it")
	}
	return nil
}

// IsComplete reports whether r places every item, without ties.
func (r Ranking) IsComplete() bool {
	if len(r) > 64 {
		return perm.Perm(r).Validate() == nil
	}
	var seen uint64
	for _, above := range r {
		seen |= 1 << uint(above)
	}
	return seen == 1<<len(r)-1
}

// Completions returns the number of permutations that agree with r, as a float.
func (r Ranking) Completions() float64 {
	sizes := r.Sizes(nil)
	log := exact.Log2Factorial(len(r)) - exact.Log2Factorial(len(sizes))
	for _, size := range sizes {
		log += exact.Log2Factorial(size)
	}
	return math.Round(math.Exp2(log))
}

// Complete yields each completion of r, in one reused permutation.
func (r Ranking) Complete() iter.Seq[perm.Perm] {
	return func(yield func(perm.Perm) bool) {
		// Down the ranks, the next item is an unknown one or one of the best that are left.
		sigma, sizes := perm.Perm(slices.Repeat([]int{Unknown}, len(r))), r.Sizes(nil)
		var place func(rank, known int) bool
		place = func(rank, known int) bool {
			for item, above := range r {
				if sigma[item] == Unknown && (above == Unknown || above <= known && known < above+sizes[above]) {
					sigma[item] = rank
					if !place(rank+1, known+min(1, above+1)) {
						return false
					}
					sigma[item] = Unknown
				}
			}
			return rank < len(r) || yield(sigma)
		}
		place(0, 0)
	}
}

// A Ballot is a ranking with the number of votes for it.
type Ballot struct {
	Ranking Ranking
	Votes   int
}

// Merge returns one ballot for each distinct ranking that has votes.
func Merge(ballots []Ballot) (merged []Ballot) {
	ballots = slices.Clone(ballots)
	slices.SortFunc(ballots, func(a, b Ballot) int { return slices.Compare(a.Ranking, b.Ranking) })
	for _, b := range ballots {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].Ranking, b.Ranking) {
			merged[last].Votes += b.Votes
		} else if b.Votes > 0 {
			merged = append(merged, b)
		}
	}
	return merged
}

// Data is the ballots of a file, in its order.
type Data struct {
	Items   []string // their names, or else their numbers from 1
	Ballots []Ballot
	Labels  []string // for each ballot, if the file has a column of them
	ReadAs  Reading
}

// Rankings returns that of each ballot, without its votes.
func (d *Data) Rankings() (rankings []Ranking) {
	for _, b := range d.Ballots {
		rankings = append(rankings, b.Ranking)
	}
	return rankings
}

// Reorder puts the items in the order of the given names, which must be theirs in
// any letter case.
func (d *Data) Reorder(items []string) error {
	if len(items) != len(d.Items) {
		return fmt.Errorf("the numbers of items are mixed: it ranks %d, and the other file %d", len(d.Items), len(items))
	}
	positions, order := map[string]int{}, make(perm.Perm, len(items))
	for i, name := range items {
		positions[strings.ToLower(name)] = i
	}
	for i, name := range d.Items {
		var found bool
		if order[i], found = positions[strings.ToLower(name)]; !found {
			return fmt.Errorf("the item %.40q is not in the other file, or is there once and here twice", name)
		}
		delete(positions, strings.ToLower(name))
	}
	for i, b := range d.Ballots {
		d.Ballots[i].Ranking = perm.Apply(order, b.Ranking)
	}
	d.Items = items
	return nil
}
