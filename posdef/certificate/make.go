package certificate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/fixed"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// maxWeightedDegree is the largest n at which a witness has weights, since checking
// them takes n!² steps.
const maxWeightedDegree = 7

// maxBits bounds the precision that a certificate can ask for.
const maxBits = 1 << 17

// New returns the certificate for r, which must be the verdict on f.
func New(ctx context.Context, f *posdef.Function, r *posdef.Result) (c *Certificate, err error) {
	c = &Certificate{Format: Format, Version: Version, Verdict: r.Verdict, N: f.N(), Function: describe(f)}
	if r.Verdict.IsPSD() {
		c.Rank = r.Rank.String()
	}
	switch f = f.OnClasses(); {
	case r.Verdict == posdef.Undecided:
		err = errors.New("an undecided verdict has no certificate")
	case f.Group() != nil:
		c.fillOnGroup(f, r)
	case r.Verdict == posdef.NotSymmetric:
		c.Witness = &Witness{Permutation: r.Asymmetric.OneLine()}
	case r.Verdict == posdef.NotPSD && f.IsOnClasses():
		c.Witness, err = characterWitness(ctx, f, r.Least)
	case r.Verdict == posdef.NotPSD:
		c.Witness, err = vectorWitness(ctx, f, r)
	case f.IsOnClasses():
		c.Coefficients = coefficients(r)
	default:
		c.Blocks, err = blocks(ctx, f, r)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

func describe(f *posdef.Function) Function {
	if f.Formula() != nil {
		return Function{Formula: f.Formula().String()}
	}
	values := make([]string, f.Len())
	roots, exact := f.Cyclotomic()
	for i := range values {
		if exact {
			values[i] = roots[i].String()
		} else {
			values[i] = f.Entry(i).String()
		}
	}
	if f.IsOnClasses() {
		return Function{ClassValues: values}
	}
	return Function{Values: values}
}

func coefficients(r *posdef.Result) (list []Coefficient) {
	order := exact.Factorial(r.N)
	for rank := range r.Blocks {
		b := r.Block(rank)
		c := b.Least.Mid()
		list = append(list, Coefficient{b.Shape, c.Mul(c, new(big.Rat).SetFrac(b.Dimension, order)).RatString()})
	}
	return list
}

// characterWitness takes χ_λ as the weights: their quadratic form is n!·e_λ.
func characterWitness(ctx context.Context, f *posdef.Function, least posdef.Block) (*Witness, error) {
	w := &Witness{Partition: least.Shape}
	if e, known := least.Least.Exact(); known {
		w.Eigenvalue = e.RatString()
	}
	if f.N() > maxWeightedDegree {
		return w, nil
	}
	chi, err := characters.Character(ctx, least.Shape)
	if err != nil {
		return nil, err
	}
	for sigma := range perm.All(f.N()) {
		if value := chi.At(sigma.CycleType()); value.Sign() != 0 {
			w.Weights = append(w.Weights, Weight{sigma.OneLine(), value.RatString()})
		}
	}
	return w, nil
}

// A prover supplies blocks in fixed point, by the fast transform.
type prover struct {
	f    *posdef.Function
	plan *fourier.Plan
}

// matrices returns the kept rows and columns of each block, to twice the given bits.
func (p prover) matrices(ctx context.Context, shapes []young.Partition, keep [][]int, bits int) ([]fixed.Matrix, *big.Rat, error) {
	if bits > maxBits {
		return nil, nil, fmt.Errorf("%w: the certificate would need more than %d bits", job.ErrTooLarge, maxBits)
	}
	a, err := p.f.Approximate(bits)
	if err != nil {
		return nil, nil, err
	}
	exactBlocks, err := p.plan.ForwardExact(ctx, exact.Rats{Num: a.Values, Den: big.NewInt(1)}, shapes)
	if err != nil {
		return nil, nil, err
	}
	matrices := make([]fixed.Matrix, len(shapes))
	return matrices, a.Unit, job.Each(ctx, "", len(shapes), func(_, i int) error {
		matrices[i] = fixed.Orthogonal(exactBlocks[i], dimension(shapes[i]), keep[i], fixed.ScaleFor(exactBlocks[i], 2*bits), a.Error)
		return nil
	})
}

func dimension(shape young.Partition) int { return int(shape.Dimension().Int64()) }

func texts(values []big.Int) (list []string) {
	for i := range values {
		list = append(list, values[i].String())
	}
	return list
}

// vectorWitness finds a v with vᵀ f̂(λ) v below half the least eigenvalue.
func vectorWitness(ctx context.Context, f *posdef.Function, r *posdef.Result) (*Witness, error) {
	plan, err := fourier.NewPlan(f.N())
	if err != nil {
		return nil, err
	}
	shape, d := r.Least.Shape, dimension(r.Least.Shape)
	for bits := 64; ; bits *= 2 {
		matrices, unit, err := prover{f, plan}.matrices(ctx, []young.Partition{shape}, [][]int{fixed.All(d)}, bits)
		if err != nil {
			return nil, err
		}
		m, shift := matrices[0], new(big.Rat).Quo(r.Least.Least.Upper, unit)
		shift.Mul(shift, exact.Pow2(m.Scale-1))
		factor, err := m.Factor(ctx, new(big.Int).Quo(shift.Num(), shift.Denom()), true)
		if err != nil {
			return nil, err
		}
		if v := factor.NegativeDirection(d, bits); factor.Negatives > 0 && m.IsNegativeOn(v) {
			w := &Witness{Partition: shape, Vector: texts(v), Bits: bits}
			if f.N() <= maxWeightedDegree {
				w.Weights, err = weightsOf(ctx, f, shape, v)
			}
			return w, err
		}
	}
}

// weightsOf rounds w(x) = (ρ(x)ᵀv)₁, whose quadratic form is n!/d times that of v, to
// short integers that still refute. It returns none if a float's digits are too few.
func weightsOf(ctx context.Context, f *posdef.Function, shape young.Partition, v []big.Int) ([]Weight, error) {
	rho, err := irreps.New(shape)
	if err != nil {
		return nil, err
	}
	direction, bitLen := make([]float64, len(v)), 0
	for i := range v {
		bitLen = max(bitLen, v[i].BitLen())
	}
	for i := range v {
		direction[i], _ = new(big.Float).SetMantExp(new(big.Float).SetInt(&v[i]), -bitLen).Float64()
	}
	var values []float64
	for sigma := range perm.All(f.N()) {
		values = append(values, rho.Apply(nil, sigma.Inverse(), direction)[0])
	}
	floats.Scale(1/floats.Norm(values, math.Inf(1)), values)
	for _, largest := range []float64{1e2, 1e6, 1e15} {
		var weights []Weight
		for i, sigma := range slices.Collect(perm.All(f.N())) {
			if w := int64(math.Round(largest * values[i])); w != 0 {
				weights = append(weights, Weight{sigma.OneLine(), fmt.Sprint(w)})
			}
		}
		if err := checkWeights(ctx, f, weights); err == nil || ctx.Err() != nil {
			return weights, err
		}
	}
	return nil, nil
}

func blocks(ctx context.Context, f *posdef.Function, r *posdef.Result) ([]Block, error) {
	plan, err := fourier.NewPlan(f.N())
	if err != nil {
		return nil, err
	}
	list, pivots, err := relations(ctx, f, r)
	if err != nil {
		return nil, err
	}
	for bits := 48; ; bits *= 3 {
		var open []*Block
		var shapes []young.Partition
		var keep [][]int
		for i := range list {
			if len(list[i].Factor) < len(pivots[i]) {
				open, shapes, keep = append(open, &list[i]), append(shapes, list[i].Partition), append(keep, pivots[i])
			}
		}
		if open == nil {
			return list, nil
		}
		matrices, _, err := prover{f, plan}.matrices(ctx, shapes, keep, bits)
		if err != nil {
			return nil, err
		}
		err = job.Each(ctx, "factorising", len(open), func(_, i int) error {
			factor, delta, err := matrices[i].Clear(ctx, 1)
			if delta != nil && factor.Negatives == 0 {
				open[i].Bits, open[i].Scale = bits, matrices[i].Scale
				for _, row := range factor.Rows {
					open[i].Factor = append(open[i].Factor, texts(row))
				}
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
}

// relations returns every block with all but its factor, and the pivots from 0.
func relations(ctx context.Context, f *posdef.Function, r *posdef.Result) (list []Block, pivots [][]int, err error) {
	var singular []young.Partition
	for rank := range r.Blocks {
		if b := r.Block(rank); b.Inertia.Zero.Sign() > 0 && b.Inertia.Positive.Sign() > 0 {
			singular = append(singular, b.Shape)
		}
	}
	found, err := f.Relations(ctx, singular)
	if err != nil {
		return nil, nil, err
	}
	for rank := range r.Blocks {
		b := r.Block(rank)
		block, kept := Block{Partition: b.Shape, Pivots: []int{}}, fixed.All(int(b.Inertia.Positive.Int64()))
		if len(singular) > 0 && slices.Equal(singular[0], b.Shape) {
			for _, row := range found[0].Rows {
				block.Relations = append(block.Relations, nil)
				for _, x := range row {
					block.Relations[len(block.Relations)-1] = append(block.Relations[len(block.Relations)-1], x.String())
				}
			}
			kept, singular, found = found[0].Pivots, singular[1:], found[1:]
		}
		for _, pivot := range kept {
			block.Pivots = append(block.Pivots, pivot+1)
		}
		list, pivots = append(list, block), append(pivots, kept)
	}
	return list, pivots, nil
}
