package posdef

import (
	"context"
	"math"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
)

// boundRanks proves upper bounds on the ranks of the open blocks from their ranks
// modulo primes, which by themselves are only lower bounds.
//
// A block A of an integer function has an integer characteristic polynomial. Say
// its rank is at most r modulo primes whose product is P, but is truly r + j with
// j ≥ 1. Then P^j divides the sum of its principal minors of size r + j, which is
// the product of its nonzero eigenvalues. With U₁ ≥ U₂ ≥ … bounding their sizes,
// P ≤ U_{r+1}·Π_{i≤r} max(1, U_i). So a larger P proves that the rank is r.
//
// For a function with several components this bounds the rank of Σ A_j², whose
// kernel is common to all their blocks A_j and so lies in the kernel of f̂(λ).
func (p *prover) boundRanks(ctx context.Context) error {
	blocks, components := p.open(), p.f.Components()
	ranks, logProduct := map[*blockProof]int{}, 0.0
	for field := range residue.Fields() {
		if len(blocks) == 0 {
			break
		}
		spans, longest := make([]residue.Span, len(blocks)), 0
		full := func() bool {
			return !slices.ContainsFunc(blocks, func(b *blockProof) bool { return ranks[b] < b.dimension })
		}
		stepsEach := float64(len(components)) * (cubes(blocks) + 50*float64(p.f.Len()))
		for i := 0; i < len(components) && !full(); i++ {
			if err := checkStage("finding the ranks of the blocks", stepsEach*float64(i)/float64(len(components))); err != nil {
				return err
			}
			values, err := components[i].Values()
			var columns columnFunc
			if err == nil {
				columns, err = p.source.modulo(ctx, values.Num, field)
			}
			if err == nil {
				err = addColumns(ctx, spans, field, columns, blocks)
			}
			if err != nil {
				return err
			}
			longest = max(longest, values.Num.BitLen())
			for j, b := range blocks {
				ranks[b] = max(ranks[b], spans[j].Rank())
			}
		}
		logProduct += math.Log2(float64(field.P))
		needed := 0.0
		blocks = slices.DeleteFunc(blocks, func(b *blockProof) bool {
			r := ranks[b]
			if r == b.dimension {
				return true
			}
			// Each A_j is at most the sum of its function's absolute values.
			bound := float64(r+1) * (2*(float64(longest)+exact.Log2Factorial(p.f.n)) + math.Log2(float64(len(components))))
			if p.f.isRational() {
				bound = b.sizes[r]
				for _, size := range b.sizes[:r] {
					bound += max(0, size)
				}
			}
			if needed = max(needed, bound); logProduct > bound+1 { // the 1 covers rounding
				b.rank = r
			}
			return b.rank == r
		})
		if err := checkStage("proving the ranks of the blocks", stepsEach*(needed-logProduct)/25); err != nil {
			return err
		}
		job.Report(ctx, "proving ranks", int(logProduct), int(max(needed, logProduct)))
	}
	return nil
}

func addColumns(ctx context.Context, spans []residue.Span, field residue.Field, columns columnFunc, blocks []*blockProof) error {
	return job.Each(ctx, "", len(blocks), func(_, i int) error {
		span, d := &spans[i], blocks[i].dimension
		span.Field = field
		column := make([]uint64, 0, d)
		for j := 0; j < d && span.Rank() < d && ctx.Err() == nil; j++ {
			span.Add(columns(column, blocks[i], j))
		}
		return nil
	})
}

// eliminate finds the ranks of the open blocks by exact elimination, if the values
// of f involve only square roots. That finds kernels that no rational vector spans.
func (p *prover) eliminate(ctx context.Context) error {
	blocks := p.open()
	if p.f.isRational() || !p.f.hasOnlySquareRoots() || checkStage("", 1e5*cubes(blocks)) != nil {
		return nil
	}
	kernels, err := p.f.relations(ctx, p.source.(*fourierSource).plan, shapesOf(blocks))
	for i, k := range kernels {
		blocks[i].rank = min(blocks[i].rank, len(k.Pivots))
	}
	return err
}

func (f *Function) hasOnlySquareRoots() bool {
	const mostRoots = 4
	var monomials []symbolic.Expr
	for _, c := range f.Components() {
		monomials = append(monomials, c.Monomial)
	}
	roots, only := symbolic.Sum(monomials...).SquareRoots()
	return only && len(roots) <= mostRoots
}
