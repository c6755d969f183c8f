package ranking

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/symtool/symtool/exact"
)

// MaxSecondOrderItems is the most items for which the second-order effects are held.
const MaxSecondOrderItems = 80

// An Effect is how many more votes give some items some ranks than lower orders explain.
type Effect struct {
	Items, Ranks []int // from 0
	Votes        float64
}

func (s *Spectrum) firstOrderRecorder() visitor {
	var start sync.Once
	return func(items []int, marginals exact.Rats) {
		start.Do(func() {
			s.FirstOrder = exact.Rats{Num: exact.NewInts(s.N*s.N, marginals.Num.Width()), Den: marginals.Den}
		})
		copy(s.FirstOrder.Num.Slice(items[0]*s.N, (items[0]+1)*s.N).Words(), marginals.Num.Words())
	}
}

// FirstOrderEffects returns [Spectrum.FirstOrder] less the votes that uniform voting
// would give, item by rank.
func (s *Spectrum) FirstOrderEffects() *mat.Dense {
	effects := s.FirstOrder.Floats()
	floats.AddConst(-float64(s.Votes)/float64(s.N), effects)
	return mat.NewDense(s.N, s.N, effects)
}

// LargestFirstOrder returns up to count effects, the largest in size first.
func (s *Spectrum) LargestFirstOrder(count int) (effects []Effect) {
	for _, e := range largest(s.FirstOrderEffects(), count, s.Votes) {
		effects = append(effects, Effect{[]int{e.row}, []int{e.column}, e.value})
	}
	return effects
}

// SecondOrder has the pure effects of pairs. Rows are pairs of items, and columns pairs of ranks.
type SecondOrder struct {
	Pairs [][]int // a < b, in lexicographic order
	// Unordered is the part in (n−2, 2) of the votes that give two items two ranks either way round.
	Unordered *mat.Dense
	// Ordered is the part in (n−2, 1, 1) of the votes that give the first item the first
	// rank and the second the second. The other way round, it changes sign.
	Ordered *mat.Dense

	n int
}

func newSecondOrder(n int) *SecondOrder {
	pairs := combin.Combinations(n, 2)
	return &SecondOrder{pairs, mat.NewDense(len(pairs), len(pairs), nil), mat.NewDense(len(pairs), len(pairs), nil), n}
}

// record projects one row. The marginals commute with the group, so projecting over the
// ranks projects over the items too.
func (o *SecondOrder) record(items []int, marginals exact.Rats) {
	h, n := marginals.Floats(), float64(o.n)
	row, _ := slices.BinarySearchFunc(o.Pairs, items, slices.Compare)
	unordered, ordered, sums, leads := o.Unordered.RawRowView(row), o.Ordered.RawRowView(row), make([]float64, o.n), make([]float64, o.n)
	for k, pair := range o.Pairs {
		i, j := pair[0], pair[1]
		unordered[k], ordered[k] = h[i*o.n+j]+h[j*o.n+i], (h[i*o.n+j]-h[j*o.n+i])/2
		sums[i], sums[j], leads[i], leads[j] = sums[i]+unordered[k], sums[j]+unordered[k], leads[i]+ordered[k], leads[j]-ordered[k]
	}
	total := floats.Sum(sums)
	for k, pair := range o.Pairs {
		unordered[k] += total/(n-1)/(n-2) - (sums[pair[0]]+sums[pair[1]])/(n-2)
		ordered[k] -= (leads[pair[0]] - leads[pair[1]]) / n
	}
}

// LargestSecondOrder returns up to count effects of each kind, the largest in size first.
// An ordered one is turned round so that it is positive.
func (s *Spectrum) LargestSecondOrder(count int) (unordered, ordered []Effect) {
	o := s.SecondOrder
	for _, e := range largest(o.Unordered, count, s.Votes) {
		unordered = append(unordered, Effect{o.Pairs[e.row], o.Pairs[e.column], e.value})
	}
	for _, e := range largest(o.Ordered, count, s.Votes) {
		items := slices.Clone(o.Pairs[e.row])
		if e.value < 0 {
			slices.Reverse(items)
		}
		ordered = append(ordered, Effect{items, o.Pairs[e.column], math.Abs(e.value)})
	}
	return unordered, ordered
}

type entry struct {
	row, column int
	value       float64
}

// largest leaves out what is only rounding, and keeps entries that it alone parts in order.
func largest(m *mat.Dense, count, votes int) (best []entry) {
	noise, raw := 1e-12*float64(votes), m.RawMatrix()
	for i, x := range raw.Data {
		if size := math.Abs(x) - noise; size > 0 && count > 0 && (len(best) < count || size > math.Abs(best[count-1].value)) {
			at := len(best)
			for at > 0 && size > math.Abs(best[at-1].value) {
				at--
			}
			best = slices.Insert(best, at, entry{i / raw.Cols, i % raw.Cols, x})
			best = best[:min(len(best), count)]
		}
	}
	return best
}
