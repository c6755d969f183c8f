package ranking

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A Component is the projection of the counts onto the isotypic space of one shape.
type Component struct {
	Shape     young.Partition
	Dimension *big.Int // of the irrep; the space has its square
	Energy    *big.Rat // the squared length of the projection
	Test      *Test    // nil for the trivial shape, and where the ballots say nothing
}

// A Spectrum is the analysis of the function that counts the votes for each ranking.
type Spectrum struct {
	N, Votes int
	// Order is the largest n − λ₁ among the components, which are about up to that many
	// items at a time. All have an order below n.
	Order      int
	Components []Component
	// FirstOrder has the votes that give each item each rank, item after item.
	FirstOrder exact.Rats
	// SecondOrder is nil unless Order ≥ 2 and n ≤ MaxSecondOrderItems.
	SecondOrder *SecondOrder
}

// MaxAnalyzedItems is the most items that [Analyze] takes.
const MaxAnalyzedItems = 5000

// Automatic tells [Analyze] to take every order on up to 12 items, and otherwise the
// first two, or fewer if that would take more than some seconds.
const Automatic = -1

// Analyze returns the exact spectrum, up to an order, of ballots on the same items.
func Analyze(ctx context.Context, ballots []Ballot, order int) (*Spectrum, error) {
	p, err := newProfile(ballots)
	if err != nil {
		return nil, err
	}
	if order == Automatic {
		order = p.affordableOrder()
	}
	if order < 0 {
		return nil, errors.New("the order must not be negative")
	}
	s := &Spectrum{N: p.n, Votes: p.votes, Order: min(order, p.n-1)}
	norms, err := p.norms(ctx, s.Order, s)
	if err != nil {
		return nil, err
	}
	factorial := new(big.Rat).SetInt(exact.Factorial(p.n))
	for i, shape := range young.UpToOrder(p.n, s.Order) {
		c := Component{Shape: shape, Dimension: shape.Dimension(), Energy: new(big.Rat).Quo(norms[i], factorial)}
		c.Energy.Mul(c.Energy, new(big.Rat).SetInt(c.Dimension))
		s.Components = append(s.Components, c)
	}
	return s, p.test(ctx, s, norms)
}

// A profile is valid ballots, sorted into patterns.
type profile struct {
	n, votes int
	ballots  []Ballot
	patterns []pattern
	kinds    []int32 // the pattern of each ballot
}

// A pattern is the ballots whose groups have the same sizes, in the same order.
type pattern struct {
	sizes       []int // see Ranking.Sizes
	example     Ranking
	rows, votes int
}

func newProfile(ballots []Ballot) (*profile, error) {
	if len(ballots) == 0 || len(ballots[0].Ranking) == 0 {
		return nil, errors.New("there are no ballots")
	}
	p, known := &profile{n: len(ballots[0].Ranking), ballots: ballots, kinds: make([]int32, len(ballots))}, map[string]int32{}
	if p.n > MaxAnalyzedItems {
		return nil, fmt.Errorf("%w: the analysis stops at %d items", job.ErrTooLarge, MaxAnalyzedItems)
	}
	var sizes []int
	kind, complete := int32(0), false
	for i, b := range ballots {
		again := i > 0 && complete && b.Ranking.IsComplete() // which spares sorting it into groups
		if !again {
			sizes = b.Ranking.Sizes(sizes)
			complete = len(sizes) == p.n && !slices.Contains(sizes, 0)
		}
		if len(b.Ranking) != p.n || !again && b.Ranking.validate(sizes) != nil || b.Votes < 0 || b.Votes > MaxVotes-p.votes {
			return nil, fmt.Errorf("ballot %d must be a ranking of %d items, and the votes must add up to between 0 and %d", i+1, p.n, MaxVotes)
		}
		if i == 0 || !again && !slices.Equal(sizes, p.patterns[kind].sizes) {
			key, seen := string(memory.Bytes(sizes)), false
			if kind, seen = known[key]; !seen {
				kind, known[key] = int32(len(p.patterns)), int32(len(p.patterns))
				p.patterns = append(p.patterns, pattern{sizes: slices.Clone(sizes), example: b.Ranking})
			}
		}
		p.kinds[i], p.votes = kind, p.votes+b.Votes
		p.patterns[kind].rows++
		p.patterns[kind].votes += b.Votes
	}
	return p, nil
}

func (p *profile) affordableOrder() int {
	const patience, mostItems = 2e10, 12
	orders := []int{2}
	if p.n <= mostItems {
		orders = []int{p.n - 1, 2}
	}
	for _, order := range orders {
		if _, steps := p.method(order); steps < patience && p.n <= MaxSecondOrderItems {
			return order
		}
	}
	return 1
}

// method returns the cheapest way to the norms, or nil for that by marginals.
func (p *profile) method(order int) (whole func(context.Context) ([]*big.Rat, error), steps float64) {
	steps = p.marginalSteps(order)
	if byPairs := p.pairSteps(); byPairs < steps {
		whole, steps = p.normsByPairs, byPairs
	}
	if byTransform := p.transformSteps(); byTransform < steps {
		whole, steps = p.normsByTransform, byTransform
	}
	return whole, steps
}

// norms returns ‖f̂(λ)‖² = Σ f(x) f(y) χ_λ(x y⁻¹) for the shapes up to an order. An
// energy is d_λ/n! times that. It also fills in the tables of s, unless that is nil.
func (p *profile) norms(ctx context.Context, order int, s *Spectrum) (norms []*big.Rat, err error) {
	whole, steps := p.method(order)
	if err := job.CheckSteps(fmt.Sprintf("the exact spectrum of these ballots up to order %d", order), steps); err != nil {
		return nil, err
	}
	visitors, counted := map[int]visitor{}, order
	if whole != nil {
		counted = 0
	}
	if s != nil {
		visitors[1], counted = s.firstOrderRecorder(), max(counted, 1)
		if order >= 2 && p.n <= MaxSecondOrderItems && p.marginalSteps(2) < job.MaxSteps {
			s.SecondOrder = newSecondOrder(p.n)
			visitors[2], counted = s.SecondOrder.record, max(counted, 2)
		}
	}
	if norms, err = p.normsByMarginals(ctx, counted, visitors); whole != nil && err == nil {
		norms, err = whole(ctx)
	}
	if err != nil {
		return nil, err
	}
	return norms[:len(young.UpToOrder(p.n, order))], nil
}
