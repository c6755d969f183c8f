package fourier

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A Quotient transforms functions of tied rankings or top-k lists, in time that follows
// their number and not n!. It is safe for concurrent use.
//
// A tied ranking deals n items into groups of fixed sizes. Give the groups consecutive
// points: the smallest group the highest points and, among equals, the earlier group the
// higher. The ranking is then the coset of the σ that take each group's points to its
// items, and its value is spread evenly over that coset. For a top-k list, σ(n) is the
// first item, σ(n−1) the second, and so on.
type Quotient struct {
	n      int
	sizes  []int
	order  []int // the groups, from the highest points down
	chain  *chain
	tree   tree
	volume float64 // over a block's d, the square of the factor that the chain leaves out
}

// A QuotientSpectrum holds f̂(λ)V for each shape where that is not 0. V is an orthonormal
// basis of the vectors that the groups' own permutations fix, so f̂(λ) is the block times
// Vᵀ. It has a column for each of [Quotient.Tableaux]: the standard tableau that fills
// each strip from the left, projected onto those vectors and normalised.
type QuotientSpectrum struct{ matrices }

// NewTopK plans the transform on S_n/S_{n−k}, whose values come in lexicographic order
// of the lists of k items.
func NewTopK(n, k int) (*Quotient, error) {
	sizes, err := TopSizes(n, k)
	if err != nil {
		return nil, err
	}
	return NewQuotient(sizes)
}

// TopSizes returns the sizes of the groups in a top-k list of n items.
func TopSizes(n, k int) ([]int, error) {
	if k < 0 || k > n || n > MaxSparseDegree {
		return nil, fmt.Errorf("a top-%d list of %d items needs 0 ≤ k ≤ n ≤ %d", k, n, MaxSparseDegree)
	}
	return append(slices.Repeat([]int{1}, k), slices.Repeat([]int{n - k}, min(1, n-k))...), nil
}

// NewQuotient plans the transform for groups of the given sizes, best first.
func NewQuotient(sizes []int) (*Quotient, error) {
	q := &Quotient{sizes: slices.Clone(sizes)}
	for group, size := range sizes {
		if size < 1 || size > MaxSparseDegree-q.n {
			return nil, fmt.Errorf("each group needs at least one item, and all together at most %d", MaxSparseDegree)
		}
		q.n, q.order = q.n+size, append(q.order, group)
	}
	if q.n == 0 {
		return nil, errors.New("there are no items")
	}
	slices.SortStableFunc(q.order, func(a, b int) int { return sizes[a] - sizes[b] })
	groups := young.Partition(sizes).Union(nil)
	if err := q.check(groups); err != nil {
		return nil, err
	}
	// Before the last point is added, the shapes are those that dominate the rest.
	rest := slices.Clone(groups)
	rest[len(rest)-1]--
	l := newLattice(q.n, func(p young.Partition) bool {
		padded := slices.Clone(p)
		padded[0] += q.n - 1 - p.Size()
		return padded.Dominates(rest)
	})
	var err error
	if q.chain, err = newChain(l, groups, func(*shape) bool { return true }); err != nil {
		return nil, err
	}
	q.plant(groups)
	return q, nil
}

// check refuses a quotient that is too large. Halfway through a group, each value is
// held once for each way to choose that half.
func (q *Quotient) check(shape young.Partition) error {
	count, copies := 1.0, 1.0
	q.volume = 1
	for i, points := 1, shape[0]; i < len(shape); i++ {
		points += shape[i]
		ways := choose(points, shape[i])
		count, copies, q.volume = count*ways, max(copies, choose(shape[i], shape[i]/2)), q.volume*ways/falling(shape[i], 0)
	}
	what := fmt.Sprintf("transforming %.6g rankings with groups of %s", count, shape.Compact())
	if err := job.CheckMemory(what, count*(24*copies+300)); err != nil || count*copies < math.MaxInt32 {
		return err
	}
	return fmt.Errorf("%w: %s is beyond the limit of 2³¹ values", job.ErrTooLarge, what)
}

// choose is exact while k times the result is below 2⁵³.
func choose(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// subsetRank numbers increasing lists in colexicographic order.
func subsetRank(subset []int) (rank int) {
	for i, member := range subset {
		rank += int(choose(member, i+1))
	}
	return rank
}

// subsets yields the k-subsets of 0 … n−1 in colexicographic order, in one reused slice.
func subsets(n, k int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for subset := append(perm.Identity(k), n); yield(subset[:k]); {
			i := 0
			for ; i < k && subset[i]+1 == subset[i+1]; i++ {
				subset[i] = i
			}
			if i == k {
				return
			}
			subset[i]++
		}
	}
}

// plant builds the tree. Within a group, a coset is known by the set of the items that
// have been chosen so far, among those that earlier groups left.
func (q *Quotient) plant(shape young.Partition) {
	cosets, left := 1, q.n
	for _, size := range slices.Backward(shape[1:]) {
		for chosen := range size {
			b := branching{cosets: cosets, period: int(choose(left, chosen)), span: int(choose(left, chosen+1))}
			larger := make([]int, 0, chosen+1)
			for subset := range subsets(left, chosen) {
				for item := range left {
					if at, taken := slices.BinarySearch(subset, item); !taken {
						b.children = append(b.children, int32(subsetRank(slices.Insert(append(larger, subset...), at, item))))
						b.shared = append(b.shared, at < chosen)
					}
				}
			}
			q.tree.levels, cosets = append(q.tree.levels, b), cosets/b.period*b.span
		}
		left -= size
	}
	slices.Reverse(q.tree.levels)
	q.tree.leaves = cosets
}

// N returns the number of items.
func (q *Quotient) N() int { return q.n }

// Sizes returns those of the groups.
func (q *Quotient) Sizes() []int { return slices.Clone(q.sizes) }

// Len returns the number of values in a function.
func (q *Quotient) Len() int { return q.tree.leaves }

// Rankings yields the rankings in the order of a function's values, each as the group of
// every item, from 0, in one reused slice. The smallest group varies slowest, and each
// runs through its sets of items in colexicographic order.
func (q *Quotient) Rankings() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		groups := make([]int, q.n)
		var deal func(order, left []int) bool
		deal = func(order, left []int) bool {
			if len(order) == 0 {
				return yield(groups)
			}
			rest := make([]int, 0, len(left))
			for subset := range subsets(len(left), q.sizes[order[0]]) {
				rest = rest[:0]
				for i, item := range left {
					if groups[item] = order[0]; len(subset) > 0 && subset[0] == i {
						subset = subset[1:]
					} else {
						rest = append(rest, item)
					}
				}
				if !deal(order[1:], rest) {
					return false
				}
			}
			return true
		}
		deal(q.order, perm.Identity(q.n))
	}
}

// Index returns the position in [Quotient.Rankings] of the ranking that puts each item
// in the given group.
func (q *Quotient) Index(groups []int) (index int, err error) {
	left := slices.Clone(groups)
	for _, group := range q.order {
		var subset []int
		for i, g := range left {
			if g == group {
				subset = append(subset, i)
			}
		}
		if len(groups) != q.n || len(subset) != q.sizes[group] {
			return 0, fmt.Errorf("the ranking does not have groups of the sizes %v", q.sizes)
		}
		index = index*int(choose(len(left), len(subset))) + subsetRank(subset)
		left = slices.DeleteFunc(left, func(g int) bool { return g == group })
	}
	return index, nil
}

func (q *Quotient) top() *stage { return &q.chain.stages[len(q.chain.stages)-1] }

// Tableaux returns the semistandard tableaux that name the columns of the block λ. The
// entry 1 stands for the group with the lowest points.
func (q *Quotient) Tableaux(lambda young.Partition) (tableaux []young.Tableau) {
	i, found := q.top().list.search(lambda)
	for j := 0; found && j < len(q.top().traces[i]); j++ {
		var tableau young.Tableau
		for _, part := range lambda {
			tableau = append(tableau, slices.Repeat([]int{1}, part))
		}
		for t, k := q.top().traces[i][j], 0; k < len(q.order)-1; k++ {
			for range q.sizes[q.order[k]] {
				tableau[t.box.Row][t.box.Column], t = len(q.order)-k, t.previous
			}
		}
		tableaux = append(tableaux, tableau)
	}
	return tableaux
}

// NewSpectrum returns the spectrum of the zero function.
func (q *Quotient) NewSpectrum() *QuotientSpectrum {
	return &QuotientSpectrum{matrices{q.n, q.top().list, memory.Make[float64](q.Len())}}
}

// Forward returns the transform of f.
func (q *Quotient) Forward(ctx context.Context, f []float64) (*QuotientSpectrum, error) {
	if len(f) != q.Len() {
		return nil, fmt.Errorf("there are %d rankings with groups of the sizes %v, but the function has %d values", q.Len(), q.sizes, len(f))
	}
	data, err := q.chain.run(ctx, q.tree, f, false)
	if err != nil {
		return nil, err
	}
	s := &QuotientSpectrum{matrices{q.n, q.top().list, data}}
	for _, b := range s.list {
		floats.Scale(math.Sqrt(q.volume/float64(b.rows)), s.values(b))
	}
	return s, nil
}

// Inverse returns the function whose transform is s.
func (q *Quotient) Inverse(ctx context.Context, s *QuotientSpectrum) ([]float64, error) {
	if !slices.EqualFunc(s.list, q.top().list, func(a, b block) bool { return a.end() == b.end() && slices.Equal(a.shape, b.shape) }) {
		return nil, fmt.Errorf("the spectrum is not for groups of the sizes %v", q.sizes)
	}
	scaled := q.NewSpectrum()
	for _, b := range s.list {
		floats.ScaleTo(scaled.values(b), math.Sqrt(float64(b.rows)/q.volume), s.values(b))
	}
	return q.chain.run(ctx, q.tree, scaled.data, true)
}

// runEach is the chain, which for top-k lists is orthogonal, on each row of m.
func (q *Quotient) runEach(ctx context.Context, m *mat.Dense, inverse bool) (*mat.Dense, error) {
	rows, _ := m.Dims()
	forest := tree{rows * q.tree.leaves, slices.Clone(q.tree.levels)}
	for i := range forest.levels {
		forest.levels[i].cosets *= rows
	}
	data, err := q.chain.run(ctx, forest, m.RawMatrix().Data, inverse)
	if err != nil {
		return nil, err
	}
	return mat.NewDense(rows, q.Len(), data), nil
}
