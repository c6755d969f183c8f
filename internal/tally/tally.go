// Package tally adds up weighted records by the labels that they give to each set of k
// items. That is the inner loop of every marginal of rankings.
package tally

import (
	"context"
	"fmt"
	"math"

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
	if err := job.CheckMemory(what, 16*cells*float64(job.Threads(ctx))); err != nil || k > n {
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
			w.sums, w.prefixes = make([]W, int(cells)), make([]uint32, len(t.Weights))
		}
		clear(w.prefixes)
		next := 0
		for _, item := range items {
			for i, label := range t.ByItem[item] {
				w.prefixes[i] = (w.prefixes[i] + uint32(label)) * uint32(t.Labels)
			}
			next = item + 1
		}
		for items = append(items, next); items[k-1] < n && ctx.Err() == nil; items[k-1]++ {
			clear(w.sums)
			add(w.sums, w.prefixes, t.ByItem[items[k-1]], t.Weights)
			if err := visit(worker, items, w.sums); err != nil {
				return err
			}
		}
		return nil
	})
}

func add[W int | float64](sums []W, prefixes []uint32, labels []uint16, weights []W) {
	labels, weights = labels[:len(prefixes)], weights[:len(prefixes)]
	for i, prefix := range prefixes {
		sums[prefix+uint32(labels[i])] += weights[i]
	}
}
