// Package tally adds up weighted records by the labels that they give to each set of k
// items. That is the inner loop of every marginal of rankings.
package tally

import (
	"context"
	"fmt"
	"math"
	"unsafe"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// MaxLabels is the most labels that a Table can tell apart.
const MaxLabels = 1 << 16

// together is how many items' labels share a word, and so one sweep and its loads.
const together = 4

// A Table has a label for each item in each record. It is kept by item, so that a set
// of items is tallied in one sweep into one small array.
type Table[W int | float64] struct {
	items, labels int
	words         [][]uint64 // for each four items, their labels in each record
	weights       []W
}

// New returns a table to fill, for labels below the given number.
func New[W int | float64](items, labels, records int) *Table[W] {
	t := &Table[W]{items, labels, make([][]uint64, (items+together-1)/together), memory.Make[W](records)}
	words := memory.Make[uint64](len(t.words) * records)
	for i := range t.words {
		t.words[i] = words[i*records:][:records]
	}
	return t
}

// Set fills in a record, in which item i has the label labels[i].
func (t *Table[W]) Set(record int, weight W, labels []uint16) {
	t.weights[record] = weight
	for _, column := range t.words {
		var l [together]uint16
		if len(labels) >= together {
			l, labels = [together]uint16(labels), labels[together:]
		} else {
			copy(l[:], labels)
		}
		column[record] = uint64(l[0]) | uint64(l[1])<<16 | uint64(l[2])<<32 | uint64(l[3])<<48
	}
}

// Each visits every increasing list of k ≥ 1 items, in parallel, with the sums of the weights
// by those items' labels. The labels are the digits of the index, the first the highest.
// Both slices are reused.
func (t *Table[W]) Each(ctx context.Context, k int, visit func(worker int, items []int, sums []W) error) error {
	cells, n := math.Pow(float64(t.labels), float64(k)), t.items
	what := fmt.Sprintf("counting %d items at a time", k)
	if err := job.CheckMemory(what, 8*(together+1)*cells*float64(job.Threads(ctx))); err != nil || k > n {
		return err
	}
	type scratch struct {
		sums     []W
		prefixes []uint32
	}
	if cells > math.MaxUint32 {
		return fmt.Errorf("%w: %s is beyond the limit of 2³² cells", job.ErrTooLarge, what)
	}
	workers, lists := make([]scratch, job.Threads(ctx)), combin.Combinations(n-1, k-1)
	return job.Each(ctx, what, len(lists), func(worker, task int) error {
		w, items := &workers[worker], lists[task]
		if w.sums == nil {
			w.sums, w.prefixes = make([]W, together*int(cells)), make([]uint32, len(t.weights))
		}
		next, prefixes, base := 0, w.prefixes, uint32(t.labels)
		clear(prefixes)
		for _, item := range items {
			shift := item % together * 16 & 63
			for i, word := range t.words[item/together][:len(prefixes)] {
				prefixes[i] = (prefixes[i] + uint32(uint16(word>>shift))) * base
			}
			next = item + 1
		}
		items = append(items, next)
		for last := next; last < n && ctx.Err() == nil; last++ {
			if last == next || last%together == 0 {
				clear(w.sums)
				add(w.sums, prefixes, t.words[last/together], t.weights)
			}
			items[k-1] = last
			if err := visit(worker, items, w.sums[last%together*int(cells):][:int(cells)]); err != nil {
				return err
			}
		}
		return nil
	})
}

// add tallies each of the four labels in the words into its own quarter of sums. Every
// label is below the table's bound, and so every index is inside its quarter.
func add[W int | float64](sums []W, prefixes []uint32, words []uint64, weights []W) {
	cells, count := len(sums)/together, len(prefixes)
	a, b, c, d := unsafe.Pointer(&sums[0]), unsafe.Pointer(&sums[cells]), unsafe.Pointer(&sums[2*cells]), unsafe.Pointer(&sums[3*cells])
	words = words[:count]
	for i, weight := range weights[:count] {
		prefix, word := uint64(prefixes[i]), words[i]
		*(*W)(unsafe.Add(a, 8*(prefix+uint64(uint16(word))))) += weight
		*(*W)(unsafe.Add(b, 8*(prefix+uint64(uint32(word)>>16)))) += weight
		*(*W)(unsafe.Add(c, 8*(prefix+uint64(uint16(word>>32))))) += weight
		*(*W)(unsafe.Add(d, 8*(prefix+word>>48))) += weight
	}
}
