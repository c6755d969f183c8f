package fourier

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/tally"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// The k-th marginals of f are the matrix M[I, J] = Σ f(σ) over the σ that take the list
// of k points I to the list J. Lists are in lexicographic order; see [ListIndex].
//
// M is the transposed transform of f in the permutation representation on lists. The
// top-k transform O splits that into irreps, so O M Oᵀ holds copies of every f̂(λ)ᵀ of
// order up to k. That links low-order spectra to counts, in about n^2k steps.

// ListIndex returns the position of a list of distinct points from 0 to n−1, among
// those of its length in lexicographic order.
func ListIndex(n int, list []int) (index int) {
	for i, point := range list {
		index = index*(n-i) + point
		for _, earlier := range list[:i] {
			if earlier < point {
				index--
			}
		}
	}
	return index
}

// Lists yields the lists of k points in order, in one reused slice.
func Lists(n, k int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for points := perm.Identity(n); yield(points[:k]); {
			// Mostly the last point only gives way to the next larger one of the rest.
			if k > 0 {
				if i, _ := slices.BinarySearch(points[k:], points[k-1]); k+i < n {
					points[k-1], points[k+i] = points[k+i], points[k-1]
					continue
				}
			}
			if slices.Reverse(points[k:]); !perm.Advance(points) {
				return
			}
		}
	}
}

func checkMarginals(n, k int) error {
	if k < 0 || k > n {
		return fmt.Errorf("marginals on S_%d have an order from 0 to %d, not %d", n, n, k)
	}
	lists := falling(n, n-k)
	return job.CheckMemory(fmt.Sprintf("the marginals of order %d on S_%d", k, n), 40*lists*lists)
}

// Marginals returns the k-th marginals of f.
func (f Sparse) Marginals(ctx context.Context, k int) (*mat.Dense, error) {
	if err := cmp.Or(f.validate(), checkMarginals(f.N, k)); err != nil {
		return nil, err
	}
	n, lists := f.N, int(falling(f.N, f.N-k))
	table, images, total := tally.New[float64](n, n, len(f.Terms)), make([]uint16, n), 0.0
	for i, term := range f.Terms {
		for point := range images {
			images[point] = uint16(term.Perm.At(point))
		}
		table.Set(i, term.Value, images)
		total += term.Value
	}
	m := mat.NewDense(lists, lists, memory.Make[float64](lists*lists))
	if k == 0 {
		m.Set(0, 0, total)
		return m, nil
	}
	// Only increasing lists are tallied. Another order of I reorders J in the same way.
	orders := slices.Collect(perm.All(k))
	cells := make([][]int, len(orders))
	for i, order := range orders {
		for list := range Lists(n, k) {
			cell := 0
			for _, at := range order {
				cell = cell*n + list[at]
			}
			cells[i] = append(cells[i], cell)
		}
	}
	return m, table.Each(ctx, k, func(_ int, points []int, sums []float64) error {
		for i, order := range orders {
			row := m.RawRowView(ListIndex(n, perm.Apply(order, points)))
			for j, cell := range cells[i] {
				row[j] = sums[cell]
			}
		}
		return nil
	})
}

// fillFromMarginals sets each block of s, all of order up to k.
func (s *Spectrum) fillFromMarginals(ctx context.Context, m *mat.Dense, k int) error {
	q, err := NewTopK(s.n, k)
	if err == nil {
		m, err = q.runEach(ctx, m, false)
	}
	if err != nil {
		return err
	}
	for _, b := range s.list {
		i, _ := q.top().list.search(b.shape)
		firstCopy := func(m *mat.Dense) mat.Matrix {
			return m.Slice(0, m.RawMatrix().Rows, q.top().list[i].start, q.top().list[i].start+b.rows)
		}
		rows, err := q.runEach(ctx, mat.DenseCopyOf(firstCopy(m).T()), false)
		if err != nil {
			return err
		}
		s.SetBlock(b.shape, firstCopy(rows))
	}
	return nil
}

// Marginals returns the k-th marginals of the function whose transform is s.
func (s *Spectrum) Marginals(ctx context.Context, k int) (*mat.Dense, error) {
	return s.weightedMarginals(ctx, k, func(block) float64 { return 1 })
}

// weightedMarginals first scales each block by the weight of its place in the top-k
// transform, where it has a column for each copy.
func (s *Spectrum) weightedMarginals(ctx context.Context, k int, weight func(copies block) float64) (*mat.Dense, error) {
	if err := checkMarginals(s.n, k); err != nil {
		return nil, err
	}
	q, err := NewTopK(max(s.n, 1), k)
	if err != nil {
		return nil, err
	}
	m := mat.NewDense(q.Len(), q.Len(), memory.Make[float64](q.Len()*q.Len()))
	for _, copies := range q.top().list {
		shape := copies.shape[:min(s.n, len(copies.shape))]
		for at := copies.start; at < copies.end() && s.Has(shape); at += copies.rows {
			m.Slice(at, at+copies.rows, at, at+copies.rows).(*mat.Dense).Scale(weight(copies), s.Block(shape))
		}
	}
	if m, err = q.runEach(ctx, m, true); err != nil {
		return nil, err
	}
	return q.runEach(ctx, mat.DenseCopyOf(m.T()), true)
}

// evaluateByMarginals uses Σ_I M[I, σ(I)] = Σ copies·tr[f̂(λ) ρ_λ(σ)ᵀ], in which each
// order of I gives the same term.
func (s *Spectrum) evaluateByMarginals(ctx context.Context, at []perm.Perm, k int) ([]float64, error) {
	m, err := s.weightedMarginals(ctx, k, func(copies block) float64 { return float64(copies.rows) / float64(copies.columns) / falling(s.n, k) })
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(at))
	return values, job.Ranges(ctx, "evaluating", len(at), 256, func(_, from, to int) error {
		images := make([]int, k)
		for points := range subsets(s.n, k) {
			row := m.RawRowView(ListIndex(s.n, points))
			for i := from; i < to; i++ {
				for j, point := range points {
					images[j] = at[i].At(point)
				}
				values[i] += row[ListIndex(s.n, images)]
			}
		}
		return nil
	})
}
