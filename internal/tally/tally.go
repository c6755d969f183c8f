// Package tally adds up weighted records by the labels that they give to each set of k
// items. That is the inner loop of every marginal of rankings.
package tally

import (
	"context"
	"fmt"
	"math"
	"unsafe"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/symtool/symtool/job"
)

// MaxLabels is the most labels that a Table can tell apart.
const MaxLabels = 1 << 16

// A Table has a label for each item in each record. It is kept by item, so that a set
// of items is tallied in one sweep into one small array.
type Table[W int | float64] struct {
	Labels  int
	ByItem  [][]uint16
	Weights []W
}

// New returns a table to fill.
func New[W int | float64](items, records int) *Table[W] {
	t, labels := &Table[W]{ByItem: make([][]uint16, items), Weights: make([]W, records)}, make([]uint16, items*records)
	for i := range t.ByItem {
		t.ByItem[i] = labels[i*records:][:records]
	}
	return t
}

// Each visits every increasing list of k ≥ 1 items, in parallel, with the sums of the weights
// by those items' labels. The labels are the digits of the index, the first the highest.
// Both slices are reused.
func (t *Table[W]) Each(ctx context.Context, k int, visit func(worker int, items []int, sums []W) error) error {
	cells, n := math.Pow(float64(t.Labels), float64(k)), len(t.ByItem)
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
			w.sums, w.prefixes = make([]W, together*int(cells)), make([]uint32, len(t.Weights))
		}
		next, prefixes, base := 0, w.prefixes, uint32(t.Labels)
		clear(prefixes)
		for _, item := range items {
			for i, label := range t.ByItem[item][:len(prefixes)] {
				prefixes[i] = (prefixes[i] + uint32(label)) * base
			}
			next = item + 1
		}
		for items = append(items, next); next < n && ctx.Err() == nil; next += together {
			clear(w.sums)
			add(w.sums, w.prefixes, t.ByItem[next:min(next+together, n)], t.Weights)
			for i := 0; i < together && next+i < n; i++ {
				items[k-1] = next + i
				if err := visit(worker, items, w.sums[i*int(cells):][:int(cells)]); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// together is how many last items share one sweep, and so its loads.
const together = 3

func add[W int | float64](sums []W, prefixes []uint32, labels [][]uint16, weights []W) {
	cells, count := len(sums)/together, len(prefixes)
	if len(labels) < together {
		for k, labels := range labels {
			sums, labels := sums[k*cells:], labels[:count]
			for i, weight := range weights[:count] {
				sums[prefixes[i]+uint32(labels[i])] += weight
			}
		}
		return
	}
	// Every label is below Table.Labels, and so every index below cells.
	a, b, c, base, step := labels[0][:count], labels[1][:count], labels[2][:count], unsafe.Pointer(&sums[0]), 8*cells
	for i, weight := range weights[:count] {
		row := unsafe.Add(base, 8*int(prefixes[i]))
		x, y, z := int(a[i]), int(b[i]), int(c[i])
		*(*W)(unsafe.Add(row, 8*x)) += weight
		*(*W)(unsafe.Add(row, step+8*y)) += weight
		*(*W)(unsafe.Add(row, 2*step+8*z)) += weight
	}
}
