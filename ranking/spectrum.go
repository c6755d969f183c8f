package ranking

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A Component is the projection of the counts onto the isotypic space of one shape.
type Component struct {
	Shape     young.Partition
	Dimension *big.Int // of the irrep; the space has its square
	Energy    *big.Rat // the squared length of the projection
}

// Order returns n − λ₁: the component is about that many items at a time.
func (c Component) Order() int { return c.Shape.Size() - c.Shape.Part(0) }

// A Spectrum is the analysis of the function that counts the votes for each ranking.
type Spectrum struct {
	Votes      int
	Energy     *big.Rat // the sum of the squared counts, and so of the components' energies
	Components []Component
	FirstOrder [][]int // the votes that give each item each rank
}

// Analyze returns the exact spectrum of ballots that rank the same items.
func Analyze(ctx context.Context, ballots []Ballot) (*Spectrum, error) {
	if len(ballots) == 0 {
		return nil, errors.New("there are no ballots")
	}
	n := len(ballots[0].Ranking)
	if err := characters.CheckTransform(n, 0); err != nil {
		return nil, err
	}
	s := &Spectrum{FirstOrder: make([][]int, n)}
	for i := range s.FirstOrder {
		s.FirstOrder[i] = make([]int, n)
	}
	for i, b := range ballots {
		if len(b.Ranking) != n || b.Ranking.Validate() != nil || b.Votes < 0 || b.Votes > MaxVotes-s.Votes {
			return nil, fmt.Errorf("ballot %d must rank %d items, and the votes must add up to between 0 and %d", i+1, n, MaxVotes)
		}
		s.Votes += b.Votes
		for item, rank := range b.Ranking {
			s.FirstOrder[item][rank] += b.Votes
		}
	}
	ballots = merge(ballots)
	method, pairSteps := normsByPairs, 2*float64(n)*float64(len(ballots))*float64(len(ballots))
	if 150*math.Exp2(exact.Log2Factorial(n)) < pairSteps && fourier.CheckDegree(n, 5) == nil {
		method = normsByTransform
	} else if err := job.CheckSteps(fmt.Sprintf("comparing every pair of %d distinct rankings", len(ballots)), pairSteps); err != nil {
		return nil, err
	}
	norms, err := method(ctx, n, ballots)
	if err != nil {
		return nil, err
	}
	order, squares := exact.Factorial(n), 0
	for _, b := range ballots {
		squares += b.Votes * b.Votes
	}
	s.Energy = big.NewRat(int64(squares), 1)
	for shape := range young.Partitions(n) {
		d, norm := shape.Dimension(), norms.At(len(s.Components))
		s.Components = append(s.Components, Component{shape, d, new(big.Rat).SetFrac(norm.Mul(norm, d), order)})
	}
	return s, nil
}

// merge returns one ballot for each distinct ranking.
func merge(ballots []Ballot) (merged []Ballot) {
	ballots = slices.Clone(ballots)
	slices.SortFunc(ballots, func(a, b Ballot) int { return slices.Compare(a.Ranking, b.Ranking) })
	for _, b := range ballots {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].Ranking, b.Ranking) {
			merged[last].Votes += b.Votes
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

// An energy is d_λ/n! times the integer ‖f̂(λ)‖² = Σ f(x) f(y) χ_λ(x y⁻¹). Two methods
// find those norms, one for few rankings and one for few items.

// normsByPairs adds f(x) f(y) up by the class of x y⁻¹.
func normsByPairs(ctx context.Context, n int, ballots []Ballot) (exact.Ints, error) {
	index := young.NewIndex(n)
	sums := make([][]int, job.Threads(ctx))
	err := job.Each(ctx, "comparing rankings", len(ballots), func(worker, i int) error {
		if sums[worker] == nil {
			sums[worker] = make([]int, index.Count(n))
		}
		x, quotient, class := ballots[i], make(perm.Perm, n), make(young.Partition, 0, n)
		sums[worker][index.Count(n)-1] += x.Votes * x.Votes
		for _, y := range ballots[i+1:] {
			for item, rank := range y.Ranking {
				quotient[rank] = x.Ranking[item]
			}
			sums[worker][index.Rank(quotient.AppendCycleType(class))] += 2 * x.Votes * y.Votes
		}
		return nil
	})
	if err != nil {
		return exact.Ints{}, err
	}
	// The transform weights each class by its size, so divide by that first.
	means, order := exact.NewInts(index.Count(n), exact.WidthFor(int(exact.Log2Factorial(n))+65)), exact.Factorial(n)
	for rank, class := range index.All(n) {
		total := 0
		for _, sum := range sums {
			if sum != nil {
				total += sum[rank]
			}
		}
		z := class.CentralizerOrder()
		means.Set(rank, z.Mul(z, big.NewInt(int64(total))))
	}
	f, err := characters.FunctionFromRats(n, exact.Rats{Num: means, Den: order})
	if err != nil {
		return exact.Ints{}, err
	}
	d, err := f.Decompose(ctx)
	if err != nil {
		return exact.Ints{}, err
	}
	var norms exact.Ints
	for _, c := range d.All() {
		norms = norms.Append(c.Mul(c, new(big.Rat).SetInt(order)).Num())
	}
	return norms, nil
}

// normsByTransform finds tr(f̂(λ) ĝ(λ)) modulo primes, where g(σ) = f(σ⁻¹).
func normsByTransform(ctx context.Context, n int, ballots []Ballot) (exact.Ints, error) {
	plan, err := fourier.NewPlan(n)
	if err != nil {
		return exact.Ints{}, err
	}
	order := exact.Factorial(n)
	f, g := exact.NewInts(int(order.Int64()), 1), exact.NewInts(int(order.Int64()), 1)
	votes := new(big.Int)
	for _, b := range ballots {
		f.SetInt64(b.Ranking.Index(), int64(b.Votes))
		g.SetInt64(b.Ranking.Inverse().Index(), int64(b.Votes))
		votes.Add(votes, big.NewInt(int64(b.Votes)))
	}
	shapes := slices.Collect(young.Partitions(n))
	var lift residue.Lift
	var left, right *fourier.Residues
	for field := range residue.Fields() {
		if lift.Covers(2*votes.BitLen() + order.BitLen()/2 + 1) { // the norm is at most d·votes²
			break
		}
		if left, err = plan.ForwardModulo(ctx, left, f, int(field.P)); err == nil {
			right, err = plan.ForwardModulo(ctx, right, g, int(field.P))
		}
		traces := make([]uint64, len(shapes))
		if err == nil {
			err = job.Each(ctx, "", len(shapes), func(_, i int) error {
				var columns, column []uint64
				d := int(shapes[i].Dimension().Int64())
				for j := range d {
					columns = left.Column(columns, shapes[i], j)
				}
				for j := range d {
					column = right.Column(column[:0], shapes[i], j)
					for k, x := range column {
						traces[i] = field.Reduce(traces[i] + x*columns[k*d+j])
					}
				}
				return nil
			})
		}
		if err != nil {
			return exact.Ints{}, err
		}
		lift.Add(field, traces)
	}
	return lift.Ints(), nil
}
