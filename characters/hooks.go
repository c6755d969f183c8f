package characters

import (
	"context"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// The Murnaghan–Nakayama rule says that χ_λ(μ ∪ k) = Σ ±χ_ν(μ), over the shapes ν
// left by removing a rim hook of size k from λ, with the sign − if the hook has an
// even number of rows. So a vector indexed by the shapes of size m − k becomes one
// for size m through a sparse matrix of signs. This file builds those matrices.

// blockRows is the height of the blocks in which hook matrices are built and
// applied, so that the sums being formed stay in cache.
const blockRows = 2048

// A hookMatrix is a list of blocks, of which each has its own rows.
type hookMatrix []exact.SignMatrix

func (h hookMatrix) addTo(dst, src exact.Ints) {
	for _, block := range h {
		dst.AddProduct(block, src)
	}
}

// A hookFinder is one thread's scratch space for building blocks.
type hookFinder struct {
	index       *young.Index
	least, most int                // the sizes of hook wanted
	found       []exact.SignMatrix // by size
	rest, after []int
}

func newHookFinder(index *young.Index, n int) *hookFinder {
	return &hookFinder{index: index, found: make([]exact.SignMatrix, n+1), rest: make([]int, n+2), after: make([]int, n+2)}
}

func (f *hookFinder) reset(least, most int) {
	f.least, f.most = least, most
	for k := least; k <= most; k++ {
		f.found[k].Reset()
	}
}

// add enters the hooks of shape in the given row of the blocks.
//
// The number of shapes after ν is Σ_t count(rest_t, ν_t − 1), where rest_t is the
// size of rows t onwards. The hook of the box (top, column) ends in the lowest
// row, bottom, of that column. Rows below it keep their terms; row bottom is cut
// to the column; each row from top to bottom−1 becomes the next one less a box,
// with a term that is the same for every top; and rows above only lose k from rest.
func (f *hookFinder) add(row int, shape young.Partition) {
	count, rest, after := f.index.CountBounded, f.rest, f.after
	rest[len(shape)], after[len(shape)] = 0, 0
	for t, part := range slices.Backward(shape) {
		rest[t] = rest[t+1] + part
		after[t] = after[t+1] + count(rest[t], part-1)
	}
	bottom := len(shape) - 1
	for column := range shape.Part(0) {
		for shape[bottom] <= column {
			bottom--
		}
		if shape[0]-column+bottom < f.least {
			return
		}
		lower := after[bottom+1]
		if column > 1 {
			lower += count(column+rest[bottom+1], column-1)
		}
		for top := bottom; top >= 0; top-- {
			k := shape[top] - column + bottom - top
			if k > f.most {
				break
			}
			if top < bottom && shape[top+1] > 2 {
				lower += count(rest[top+1]-(bottom-top)+column, shape[top+1]-2)
			}
			if k < f.least {
				continue
			}
			later := lower
			for t := 0; t < top && shape[t] > 1; t++ {
				later += count(rest[t]-k, shape[t]-1)
			}
			f.found[k].Insert(row, f.index.Count(rest[0]-k)-1-later, bottom-top)
		}
	}
}

// A hookBuilder builds hook matrices in parallel.
type hookBuilder struct {
	index   *young.Index
	finders []*hookFinder
}

func newHookBuilder(ctx context.Context, n int) hookBuilder {
	b := hookBuilder{young.NewIndex(n), make([]*hookFinder, job.Threads(ctx))}
	for i := range b.finders {
		b.finders[i] = newHookFinder(b.index, n)
	}
	return b
}

// scan finds the hooks, of sizes least … most, of all shapes of size m, and
// passes each block's finder to use. If rows is not nil, it gives each shape's row
// by its rank, and is negative for a shape to leave out.
func (b hookBuilder) scan(ctx context.Context, m, least, most int, rows []int32, use func(block int, f *hookFinder)) error {
	return job.Ranges(ctx, "", b.index.Count(m), blockRows, func(worker, from, to int) error {
		if rows != nil && slices.Max(rows[from:to]) < 0 {
			return nil
		}
		f := b.finders[worker]
		f.reset(least, most)
		for rank, shape := range b.index.Range(m, from, to) {
			if rows == nil {
				f.add(rank, shape)
			} else if rows[rank] >= 0 {
				f.add(int(rows[rank]), shape)
			}
		}
		use(from/blockRows, f)
		return nil
	})
}

// matrices returns, for k = 1 … most, the matrix from size m − k to size m.
// rows is as for scan.
func (b hookBuilder) matrices(ctx context.Context, m, most int, rows []int32) ([]hookMatrix, error) {
	matrices := make([]hookMatrix, most+1)
	for k := range matrices {
		matrices[k] = make(hookMatrix, (b.index.Count(m)+blockRows-1)/blockRows)
	}
	return matrices, b.scan(ctx, m, 1, most, rows, func(block int, f *hookFinder) {
		for k := 1; k <= most; k++ {
			matrices[k][block] = exact.SignMatrix{Plus: slices.Clone(f.found[k].Plus), Minus: slices.Clone(f.found[k].Minus)}
		}
	})
}

// tower returns, by m and k, the matrices below size n that the classes of S_n
// need when their parts are added in increasing order. The part that reaches size
// m < n is followed by one at least as large, so k ≤ n − m. Entry n is left nil.
func (b hookBuilder) tower(ctx context.Context, n int) ([][]hookMatrix, error) {
	tower, done, total := make([][]hookMatrix, n+1), 0, 0
	for m := range n {
		total += b.index.Count(m)
	}
	for m := range n {
		var err error
		if tower[m], err = b.matrices(ctx, m, min(m, n-m), nil); err != nil {
			return nil, err
		}
		done += b.index.Count(m)
		job.Report(ctx, "finding rim hooks", done, total)
	}
	return tower, nil
}

// towerBytes estimates the memory of the tower and of the matrices for size n.
// The shapes of size m have k·(p(m−k) + p(m−2k) + …) hooks of size k in all.
func towerBytes(n int) float64 {
	entries := float64(n) * young.EstimateCount(n)
	for m := range n {
		for k := 1; k <= min(m, n-m); k++ {
			for left := m - k; left >= 0; left -= k {
				entries += float64(k) * young.EstimateCount(left)
			}
		}
	}
	return 9 * entries
}
