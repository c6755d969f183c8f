package characters

import (
	"context"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Character returns χ_λ on every class: one row of the table.
//
// It walks the tree of classes as [Transform.Compose] does, but with sparse
// vectors, since only shapes inside λ occur.
func Character(ctx context.Context, shape young.Partition) (*Function, error) {
	n, err := commonSize(shape)
	if err != nil {
		return nil, err
	}
	dimension := shape.Dimension()
	chi, err := zeroFunction(n, dimension.BitLen(), big.NewInt(1))
	if err != nil {
		return nil, err
	}
	if err := job.CheckSteps("the character "+shape.Compact(), walkSteps(shape, n)/5); err != nil {
		return nil, err
	}
	root := rootNode(chi.index, n)
	chi.values.Num.Set(root.class, dimension)
	rows, words := frame(shape)
	workers := make([]rowWorker, job.Threads(ctx))
	err = job.Each(ctx, "computing the row", n-1, func(worker, task int) error {
		w := &workers[worker]
		if w.chi == nil {
			w.chi, w.vectors = chi, make([]sparseVector, n+1)
			w.vectors[n].start(newAbacus(shape, rows, words))
			w.known.reset(words, 0)
		}
		return w.descend(ctx, root, task+2)
	})
	if err != nil {
		return nil, err
	}
	return chi, nil
}

type rowWorker struct {
	chi        *Function
	vectors    []sparseVector // by the points left
	known      keySet
	dimensions exact.Ints // of the known shapes
	sum        exact.Sum
	x          big.Int
}

func (w *rowWorker) descend(ctx context.Context, parent classNode, k int) error {
	c := parent.child(w.chi.index, k)
	v := &w.vectors[c.left]
	if err := v.removeHooks(ctx, &w.vectors[parent.left], k); err != nil || v.values.IsZero() {
		return err
	}
	for state := range v.count {
		known := w.known.count
		i := w.known.insert(v.key(state))
		if i == known {
			w.dimensions = w.dimensions.Append(abacus(v.key(state)).appendShape(nil).Dimension())
		}
		w.sum.AddProduct(v.values, state, w.dimensions, i)
	}
	w.chi.values.Num.Set(c.class, w.sum.Take(&w.x))
	for next := 2; next <= c.largest(); next++ {
		if err := w.descend(ctx, c, next); err != nil {
			return err
		}
	}
	return nil
}

// walkSteps estimates the work of removing from shape the hooks of every
// partition of up to depth boxes: for each size j, p(j) vectors over the shapes
// that are j boxes smaller.
func walkSteps(shape young.Partition, depth int) (steps float64) {
	const stepsEach = 20
	if depth > young.MaxIndexed {
		return young.EstimateCount(depth)
	}
	// ways[c][j] counts the ways to cut j boxes from the rows so far, of which c
	// or fewer from the last, so that the rows still decrease.
	newWays := func() [][]float64 {
		ways := make([][]float64, depth+1)
		for c := range ways {
			ways[c] = make([]float64, depth+1)
		}
		return ways
	}
	ways, next := newWays(), newWays()
	for c := range ways {
		ways[c][0] = 1
	}
	for row, part := range shape {
		for c := range next {
			if clear(next[c]); c > 0 {
				copy(next[c], next[c-1])
			}
			above := min(depth, c+shape[max(row-1, 0)]-part)
			for j := c; c <= part && j <= depth; j++ {
				next[c][j] += ways[above][j-c]
			}
		}
		ways, next = next, ways
	}
	for j, shapes := range ways[depth] {
		steps += stepsEach * young.EstimateCount(j) * shapes
	}
	return steps
}
