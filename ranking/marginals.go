package ranking

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/tally"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// Low orders need only the marginals h_I(J): the votes that give the k items I the
// ranks J. For τ in S_k, Q(τ) = Σ h_I(J) h_I(Jτ) sums f(x) f(y) over the sets I that x⁻¹y
// permutes by τ. So for ν ⊢ k, Σ χ_ν(τ) Q(τ) pairs f with the character induced from
// ν × (n−k). By Pieri's rule that is the norm of (n−k, ν) plus norms of lower orders.

// A visitor is shown each set of items with its marginals, indexed by the ranks as digits.
// Several goroutines call it at once.
type visitor func(items []int, marginals exact.Rats)

func (p *profile) marginalSteps(order int) (steps float64) {
	labels, _ := p.labels()
	n, rows := float64(p.n), float64(len(p.ballots))
	for k, sets, orders := 1.0, 1.0, 1.0; k <= float64(order) && steps < math.MaxFloat64; k++ {
		sets, orders = sets*(n-k+1)/k, orders*k
		cells, spread := math.Pow(float64(len(labels)), k), 0.0
		if len(labels) > tally.MaxLabels || max(cells, orders*math.Pow(n, k)) > 1<<27 {
			return math.Inf(1)
		}
		for _, pattern := range p.patterns { // the entries that its cells spread over
			known := float64(len(pattern.sizes))
			if reach := math.Pow(n, k); known < n {
				spread += reach * math.Pow(known+1, k)
			} else {
				spread += reach
			}
		}
		if spread > 1<<28 && len(p.patterns) > 1 {
			spread = min(spread, rows*math.Pow(n, k))
		}
		steps += sets*(rows+cells+10*spread+10*orders*math.Pow(n, k)) + 100*spread
	}
	return steps
}

// A label is all that matters of how a ballot places one item.
type label struct {
	known       int // items on the ballot
	above, size int // of its group; size is 0 for an unknown item
}

// labels returns those in use and, for each pattern, the label of each number plus 1.
func (p *profile) labels() (labels []label, byPattern [][]uint16) {
	numbers := map[label]int{}
	for _, pattern := range p.patterns {
		known := len(pattern.sizes)
		table := make([]uint16, known+1)
		for i, size := range append([]int{0}, pattern.sizes...) {
			if l := (label{known, i - 1, size}); size > 0 || i == 0 && known < p.n {
				if _, seen := numbers[l]; !seen {
					numbers[l], labels = len(labels), append(labels, l)
				}
				table[i] = uint16(numbers[l])
			}
		}
		byPattern = append(byPattern, table)
	}
	return labels, byPattern
}

func (p *profile) normsByMarginals(ctx context.Context, order int, visitors map[int]visitor) ([]*big.Rat, error) {
	labels, byPattern := p.labels()
	if len(labels) > tally.MaxLabels {
		return nil, fmt.Errorf("%w: the ballots place items in over %d different ways", job.ErrTooLarge, tally.MaxLabels)
	}
	table := tally.New[int](p.n, len(labels), len(p.ballots))
	err := job.Ranges(ctx, "", len(p.ballots), 1024, func(_, from, to int) error {
		row := make([]uint16, p.n)
		for i := from; i < to; i++ {
			labelOf := byPattern[p.kinds[i]]
			for item, above := range p.ballots[i].Ranking[:len(row)] {
				row[item] = labelOf[above+1]
			}
			table.Set(i, p.ballots[i].Votes, row)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	list, norms := young.UpToOrder(p.n, order), []*big.Rat{big.NewRat(int64(p.votes*p.votes), 1)}
	for k := 1; k <= order; k++ {
		products, err := p.newSpreader(labels, k).products(ctx, table, visitors[k])
		if err != nil {
			return nil, err
		}
		for _, shape := range list[len(norms):] {
			if shape[0] < p.n-k {
				break
			}
			nu, norm := shape[1:], new(big.Rat)
			for class, q := range products.All() {
				chi, err := characters.Value(ctx, nu, class)
				if err != nil {
					return nil, err
				}
				norm.Add(norm, q.Mul(q, new(big.Rat).SetInt(chi.Mul(chi, class.ClassSize()))))
			}
			for i, lower := range list[:len(norms)] {
				if lower.Contains(nu) && nu.Contains(lower[1:]) { // they differ by a horizontal strip
					norm.Sub(norm, norms[i])
				}
			}
			norms = append(norms, norm)
		}
	}
	return norms, nil
}

// products returns the mean of Q on each class of S_k.
func (s *spreader) products(ctx context.Context, table *tally.Table[int], visit visitor) (*characters.Function, error) {
	index, size := young.NewIndex(s.k), int(math.Pow(float64(s.n), float64(s.k)))
	type pairing struct {
		class    int
		partners []int32
	}
	var pairings []pairing
	for tau := range perm.All(s.k) {
		partners := make([]int32, size)
		for ranks := range fourier.Lists(s.n, s.k) {
			partners[s.index(ranks)] = int32(s.index(perm.Apply(tau, ranks)))
		}
		pairings = append(pairings, pairing{index.Rank(tau.CycleType()), partners})
	}
	type scratch struct {
		h, votes exact.Ints
		sums     []exact.Sum
	}
	// If every ballot is complete, the labels are the ranks.
	plain := len(s.labels) == s.n && s.den.BitLen() == 1 && !slices.ContainsFunc(s.labels, func(l label) bool { return l.size != 1 })
	workers := make([]scratch, job.Threads(ctx))
	err := table.Each(ctx, s.k, func(worker int, items []int, votes []int) error {
		w := &workers[worker]
		if w.h.Reset(size, s.width); w.sums == nil {
			w.votes, w.sums = exact.NewInts(1, s.width), make([]exact.Sum, index.Count(s.k))
		}
		for cell, count := range votes {
			if count == 0 {
				continue
			}
			if plain {
				w.h.SetInt64(cell, int64(count))
				continue
			}
			w.votes.SetInt64(0, int64(count))
			spread, at := s.spread(cell), 0
			for _, run := range spread.runs {
				w.h.Slice(run[0], run[1]).AddMultiple(w.votes, spread.weights.Slice(at, at+run[1]-run[0]))
				at += run[1] - run[0]
			}
		}
		for _, pairing := range pairings {
			for i, partner := range pairing.partners {
				w.sums[pairing.class].AddProduct(w.h, i, w.h, int(partner))
			}
		}
		if visit != nil {
			visit(items, exact.Rats{Num: w.h, Den: s.den})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return characters.FunctionOf(ctx, s.k, func(class young.Partition) *big.Rat {
		total, den := new(big.Int), new(big.Int).Mul(s.den, s.den)
		for _, w := range workers {
			if w.sums != nil {
				total.Add(total, w.sums[index.Rank(class)].Take(new(big.Int)))
			}
		}
		return new(big.Rat).SetFrac(total, den.Mul(den, class.ClassSize()))
	})
}
