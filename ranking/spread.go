package ranking

import (
	"maps"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/perm"
)

// A spreader turns the labels of k items into the distribution of their ranks.
type spreader struct {
	n, k   int
	labels []label
	den    *big.Int                 // of every probability
	width  int                      // of a marginal's numerator
	made   []atomic.Pointer[spread] // for each cell of the tally
}

// A spread has the numerators of the probabilities that are not 0, in runs.
type spread struct {
	runs    [][2]int
	weights exact.Ints
}

func falling(n, k int) *big.Int { return new(big.Int).MulRange(int64(n-min(k, n)+1), int64(n)) }

func binomial(n, k int) *big.Int {
	if k < 0 || k > n {
		return new(big.Int)
	}
	return new(big.Int).Binomial(int64(n), int64(k))
}

func (p *profile) newSpreader(labels []label, k int) *spreader {
	s := &spreader{n: p.n, k: k, labels: labels, den: big.NewInt(1), made: make([]atomic.Pointer[spread], int(math.Pow(float64(len(labels)), float64(k))))}
	for _, pattern := range p.patterns {
		// Breaking the ties takes k factors, and at most k from each group.
		known, product, factor := len(pattern.sizes), big.NewInt(1), big.NewInt(1)
		for _, size := range pattern.sizes {
			for i := 0; i < min(k, size-1); i++ {
				product.Mul(product, big.NewInt(int64(size-i)))
				factor = exact.LCM(factor, big.NewInt(int64(size-i)))
			}
		}
		product.GCD(nil, nil, product, factor.Exp(factor, big.NewInt(int64(k)), nil))
		s.den = exact.LCM(s.den, product.Mul(product.Mul(product, binomial(p.n, known)), falling(p.n-known, k)))
	}
	s.width = exact.WidthFor(s.den.BitLen() + bits.Len(uint(p.votes)))
	return s
}

func (s *spreader) index(ranks []int) (index int) {
	for _, rank := range ranks {
		index = index*s.n + rank
	}
	return index
}

func (s *spreader) spread(cell int) *spread {
	if made := s.made[cell].Load(); made != nil {
		return made
	}
	labels := make([]label, s.k)
	for i, rest := s.k-1, cell; i >= 0; i, rest = i-1, rest/len(s.labels) {
		labels[i] = s.labels[rest%len(s.labels)]
	}
	// First each known item takes a place among the known, and then each item a rank.
	known, unknown, ways := labels[0].known, 0, map[int]*big.Int{}
	var tieBreaks [][]int
	eachChoice(s.k, func(i int) (from, to int) {
		if labels[i].size == 0 {
			return -i - 1, -i
		}
		return labels[i].above, labels[i].above + labels[i].size
	}, func(places []int) { tieBreaks = append(tieBreaks, slices.Clone(places)) })
	for _, places := range tieBreaks {
		eachChoice(s.k, func(i int) (from, to int) {
			if places[i] < 0 {
				return 0, s.n
			}
			return places[i], places[i] + s.n - known + 1
		}, func(ranks []int) {
			count := s.interleavings(known, places, ranks)
			if earlier := ways[s.index(ranks)]; earlier != nil {
				count.Add(count, earlier)
			}
			ways[s.index(ranks)] = count
		})
	}
	for _, l := range labels {
		unknown += 1 - min(l.size, 1)
	}
	scale := binomial(s.n, known)
	scale.Quo(s.den, scale.Mul(scale.Mul(scale, falling(s.n-known, unknown)), big.NewInt(int64(len(tieBreaks)))))
	made := &spread{weights: exact.NewInts(len(ways), s.width)}
	for i, index := range slices.Sorted(maps.Keys(ways)) {
		if last := len(made.runs) - 1; last >= 0 && made.runs[last][1] == index {
			made.runs[last][1]++
		} else {
			made.runs = append(made.runs, [2]int{index, index + 1})
		}
		made.weights.Set(i, ways[index].Mul(ways[index], scale))
	}
	s.made[cell].Store(made)
	return made
}

func (s *spreader) mean(cell int, weight func(ranks []int) float64) (mean float64) {
	spread, ranks := s.spread(cell), make([]int, s.k)
	probabilities := exact.Rats{Num: spread.weights, Den: s.den}.Floats()
	for _, run := range spread.runs {
		for index := run[0]; index < run[1]; index++ {
			for i, rest := s.k-1, index; i >= 0; i, rest = i-1, rest/s.n {
				ranks[i] = rest % s.n
			}
			mean, probabilities = mean+probabilities[0]*weight(ranks), probabilities[1:]
		}
	}
	s.made[cell].Store(nil)
	return mean
}

// eachChoice visits the lists of k distinct numbers, each within its span.
func eachChoice(k int, span func(i int) (from, to int), visit func([]int)) {
	var extend func(list []int)
	extend = func(list []int) {
		if len(list) == k {
			visit(list)
			return
		}
		for x, to := span(len(list)); x < to; x++ {
			if !slices.Contains(list, x) {
				extend(append(list, x))
			}
		}
	}
	extend(make([]int, 0, k))
}

// interleavings counts the sets of ranks for all known items that give these items these
// ranks. A negative place is that of an unknown item.
func (s *spreader) interleavings(known int, places, ranks []int) *big.Int {
	ways, order := big.NewInt(1), perm.Identity(s.k)
	if known == s.n {
		return ways
	}
	slices.SortFunc(order, func(i, j int) int { return ranks[i] - ranks[j] })
	rank, place := 0, 0 // the first of each that is free, were the unknown items moved up
	for _, i := range order {
		if places[i] < 0 {
			rank++
			continue
		}
		ways.Mul(ways, binomial(ranks[i]-rank, places[i]-place))
		rank, place = ranks[i]+1, places[i]+1
	}
	return ways.Mul(ways, binomial(s.n-rank, known-place))
}
