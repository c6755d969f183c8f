package ranking

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// These two methods give the norms of every order: one for few complete rankings, and
// one for few items.

func (p *profile) pairSteps() float64 {
	if len(p.patterns) > 1 || !p.patterns[0].example.IsComplete() || characters.CheckTransform(p.n, 0) != nil {
		return math.Inf(1)
	}
	rows := min(float64(len(p.ballots)), math.Exp2(exact.Log2Factorial(p.n)))
	return 4*float64(p.n)*rows*rows + 5e3*young.EstimateCount(p.n)
}

// normsByPairs adds f(x) f(y) up by the class of x y⁻¹.
func (p *profile) normsByPairs(ctx context.Context) (norms []*big.Rat, err error) {
	n, ballots, index := p.n, Merge(p.ballots), young.NewIndex(p.n)
	sums := make([][]int, job.Threads(ctx))
	for i := range sums {
		sums[i] = make([]int, index.Count(n))
	}
	err = job.Each(ctx, "comparing rankings", len(ballots), func(worker, i int) error {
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
		return nil, err
	}
	// A coefficient weights each class by 1/z, so multiply by z first.
	f, err := characters.FunctionOf(ctx, n, func(class young.Partition) *big.Rat {
		total, z := 0, class.CentralizerOrder()
		for _, sum := range sums {
			total += sum[index.Rank(class)]
		}
		return new(big.Rat).SetInt(z.Mul(z, big.NewInt(int64(total))))
	})
	if err != nil {
		return nil, err
	}
	d, err := f.Decompose(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range d.All() {
		norms = append(norms, c)
	}
	return norms, nil
}

func (p *profile) transformSteps() float64 {
	if p.n > 12 || fourier.CheckDegree(p.n, 6) != nil {
		return math.Inf(1)
	}
	order := math.Exp2(exact.Log2Factorial(p.n))
	steps := 200 * order
	for _, pattern := range p.patterns {
		known := math.Exp2(exact.Log2Factorial(len(pattern.sizes)))
		tied := pattern.example.Completions() * known / order
		steps += (10*tied+100)*min(float64(pattern.rows), known/tied*math.Exp2(float64(p.n-len(pattern.sizes)))) + 2*order*min(float64(pattern.rows), float64(p.n-len(pattern.sizes)))
	}
	return steps
}

// normsByTransform finds tr(f̂(λ) ĝ(λ)) modulo primes, where g(σ) = f(σ⁻¹).
func (p *profile) normsByTransform(ctx context.Context) (norms []*big.Rat, err error) {
	plan, err := fourier.NewPlan(p.n)
	if err != nil {
		return nil, err
	}
	f, err := p.counts(ctx)
	if err != nil {
		return nil, err
	}
	inverses := make([]uint32, 0, f.Num.Len())
	for sigma, inverse, more := perm.Identity(p.n), perm.Identity(p.n), true; more; more = perm.Advance(sigma) {
		for i, image := range sigma {
			inverse[image] = i
		}
		inverses = append(inverses, uint32(inverse.Index()))
	}
	g, list := f.Num.Gather(inverses), slices.Collect(young.Partitions(p.n))
	var lift residue.Lift
	var left, right *fourier.Residues
	for field := range residue.Fields() {
		if lift.Covers(2*(bits.Len(uint(p.votes))+f.Den.BitLen()) + bits.Len(uint(len(inverses)))/2 + 1) { // the norm is at most d·votes²
			break
		}
		if left, err = plan.ForwardModulo(ctx, left, f.Num, int(field.P)); err == nil {
			right, err = plan.ForwardModulo(ctx, right, g, int(field.P))
		}
		traces := make([]uint64, len(list))
		if err == nil {
			err = job.Each(ctx, "", len(list), func(_, i int) error {
				traces[i] = traceOfProduct(field, left, right, list[i])
				return nil
			})
		}
		if err != nil {
			return nil, err
		}
		lift.Add(field, traces)
	}
	traces := exact.Rats{Num: lift.Ints(), Den: new(big.Int).Mul(f.Den, f.Den)}
	for i := range list {
		norms = append(norms, traces.At(i))
	}
	return norms, nil
}

func traceOfProduct(field residue.Field, left, right *fourier.Residues, shape young.Partition) (trace uint64) {
	d := int(shape.Dimension().Int64())
	columns, column := make([]uint64, 0, d*d), make([]uint64, 0, d)
	for j := range d {
		columns = left.Column(columns, shape, j)
	}
	for j := range d {
		for k, x := range right.Column(column, shape, j) {
			trace = field.Reduce(trace + x*columns[k*d+j])
		}
	}
	return trace
}
