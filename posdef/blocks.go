package posdef

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A blockProof is what has been proved so far about one block. It is finished
// when its positive and negative eigenvalues account for its rank.
type blockProof struct {
	shape              young.Partition
	dimension          int
	positive, negative int // at least
	rank               int // at most
	least              Interval
	sizes              []float64  // log₂ of a bound on each |eigenvalue|, in units, falling
	exact              exact.Rats // the block of the last approximation, once wanted
}

func (b *blockProof) open() bool { return b.positive+b.negative < b.rank }

// A prover takes the blocks through ever dearer arguments, until none is open:
// floats with error bounds, ranks modulo primes, and then rising precision.
type prover struct {
	f      *Function
	source blockSource
	blocks []*blockProof // the largest first, which balances threads
	reason string
}

// A blockSource makes the blocks of whole values: modulo a prime, or exactly.
type blockSource interface {
	modulo(ctx context.Context, values exact.Ints, field residue.Field) (columnFunc, error)
	exactly(ctx context.Context, values exact.Ints, blocks []*blockProof) ([]exact.Rats, error)
}

// A columnFunc appends a column of a block to dst.
type columnFunc func(dst []uint64, b *blockProof, j int) []uint64

type fourierSource struct {
	plan     *fourier.Plan
	residues *fourier.Residues
}

func (s *fourierSource) modulo(ctx context.Context, values exact.Ints, field residue.Field) (_ columnFunc, err error) {
	s.residues, err = s.plan.ForwardModulo(ctx, s.residues, values, int(field.P))
	return func(dst []uint64, b *blockProof, j int) []uint64 { return s.residues.Column(dst, b.shape, j) }, err
}

func (s *fourierSource) exactly(ctx context.Context, values exact.Ints, blocks []*blockProof) ([]exact.Rats, error) {
	return s.plan.ForwardExact(ctx, exact.Rats{Num: values, Den: big.NewInt(1)}, shapesOf(blocks))
}

func decideByBlocks(ctx context.Context, f *Function) (*Result, error) {
	plan, err := fourier.NewPlan(f.n)
	if err != nil {
		return nil, err
	}
	p := &prover{f: f, source: &fourierSource{plan: plan}}
	for shape := range young.Partitions(f.n) {
		d := int(shape.Dimension().Int64())
		p.blocks = append(p.blocks, &blockProof{shape: shape, dimension: d, rank: d})
	}
	inOrder := slices.Clone(p.blocks)
	slices.SortStableFunc(p.blocks, func(a, b *blockProof) int { return b.dimension - a.dimension })
	if err := p.useFloats(ctx, plan); err != nil {
		return nil, err
	}
	return p.finish(ctx, inOrder, 0)
}

// finish follows the floats with the other arguments. K has each block copies times or, if that is 0,
// as often as its dimension.
func (p *prover) finish(ctx context.Context, inOrder []*blockProof, copies int) (*Result, error) {
	for _, argument := range []func(context.Context) error{p.boundRanks, p.raisePrecision} {
		if err := argument(ctx); errors.Is(err, job.ErrTooLarge) {
			p.reason = err.Error()
		} else if err != nil {
			return nil, err
		}
	}
	return p.result(inOrder, copies), nil
}

func (p *prover) open() []*blockProof {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b *blockProof) bool { return !b.open() })
}

// maxStageSteps bounds each argument after the first, to about half a core-hour.
const maxStageSteps = 2e12

func checkStage(what string, steps float64) error {
	if steps > maxStageSteps {
		return fmt.Errorf("%w: %s would take about %.1e steps, and the limit is %.0e", job.ErrTooLarge, what, steps, maxStageSteps)
	}
	return nil
}

func cubes(blocks []*blockProof) (sum float64) {
	for _, b := range blocks {
		sum += float64(b.dimension * b.dimension * b.dimension)
	}
	return sum
}

// raisePrecision ends for a rational function, whose ranks are known by now.
func (p *prover) raisePrecision(ctx context.Context) error {
	const firstBits = 128
	for bits := firstBits; p.f.isRational() || bits <= symbolic.MaxPrecision; bits *= 2 {
		blocks := p.open()
		if len(blocks) == 0 {
			return nil
		}
		words := float64(bits) / 64
		if err := checkStage(fmt.Sprintf("separating the smallest eigenvalues from 0 at %d bits", bits), cubes(blocks)*(40+words*words)); err != nil {
			return err
		}
		a, err := p.f.Approximate(bits)
		if err == nil && (bits == firstBits || !p.f.isRational()) {
			err = p.transformExactly(ctx, a.Values, blocks)
		}
		if err != nil {
			return err
		}
		err = job.Each(ctx, fmt.Sprintf("factorising at %d bits", bits), len(blocks), func(_, i int) error { return blocks[i].refine(ctx, a, bits) })
		if err == nil && bits == 2*firstBits {
			err = p.eliminate(ctx)
		}
		if err != nil {
			return err
		}
		if blocks = p.open(); len(blocks) > 0 {
			p.reason = unsettled(blocks[0].shape, bits)
		}
	}
	return nil
}

func shapesOf(blocks []*blockProof) (shapes []young.Partition) {
	for _, b := range blocks {
		shapes = append(shapes, b.shape)
	}
	return shapes
}

func (p *prover) transformExactly(ctx context.Context, values exact.Ints, blocks []*blockProof) error {
	matrices, err := p.source.exactly(ctx, values, blocks)
	for i, m := range matrices {
		blocks[i].exact = m
	}
	return err
}

func (p *prover) result(proofs []*blockProof, copies int) *Result {
	var blocks []Block
	for _, b := range proofs {
		d, unsure := b.dimension, b.rank-b.positive-b.negative
		if b.negative+unsure == 0 && b.rank < d {
			b.least = Interval{new(big.Rat), new(big.Rat)}
		}
		blocks = append(blocks, Block{Shape: b.shape, Dimension: big.NewInt(int64(d)), Inertia: newInertia(b.positive, d-b.rank, b.negative, unsure), Least: b.least})
	}
	r := resultWith(p.f.n, blocks, func(b Block) *big.Int { return big.NewInt(cmp.Or(int64(copies), b.Dimension.Int64())) })
	if r.Rank == nil {
		r.Reason = p.reason
	}
	return r
}
