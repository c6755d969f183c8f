package posdef

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// On any group, the characters alone give every block's characteristic polynomial, exactly: the
// trace of f̂(ρ)^k is Σ f^{*k}(σ) χ(σ). No irrep is needed. A class function's block is a
// scalar, and counts as one of size 1.

// characteristics returns those of the blocks of a function with whole values.
func (f *Function) characteristics(ctx context.Context, t *group.Table, values exact.Ints) ([]characteristic, error) {
	if f.onClasses {
		var numbers []cyclotomic.Number
		for i := range values.Len() {
			numbers = append(numbers, cyclotomic.Rat(new(big.Rat).SetInt(values.At(i))))
		}
		return scalarBlocks(ctx, t, numbers)
	}
	sums, err := f.powerSums(ctx, t, values)
	if err != nil {
		return nil, err
	}
	blocks := make([]characteristic, len(t.Degrees))
	return blocks, job.Each(ctx, "finding characteristic polynomials", len(blocks), func(_, i int) error {
		traces := make([]cyclotomic.Number, t.Degrees[i])
		for k := range traces {
			traces[k] = t.Sum(i, sums[k])
		}
		blocks[i] = fromTraces(traces)
		return nil
	})
}

func scalarBlocks(ctx context.Context, t *group.Table, values []cyclotomic.Number) ([]characteristic, error) {
	eigenvalues, err := t.Eigenvalues(ctx, values)
	blocks := make([]characteristic, len(eigenvalues))
	for i, e := range eigenvalues {
		blocks[i] = characteristic{cyclotomic.Int(1), e}
	}
	return blocks, err
}

// powerSums returns, for each convolution power up to the largest degree, its sum over each class.
func (f *Function) powerSums(ctx context.Context, t *group.Table, values exact.Ints) (sums [][]cyclotomic.Number, err error) {
	products, err := f.elements.Products()
	if err != nil {
		return nil, err
	}
	classes, err := t.OfEach(ctx)
	if err != nil {
		return nil, err
	}
	powers, order, support := slices.Max(t.Degrees), values.Len(), 0
	for i := range order {
		support += values.Sign(i) * values.Sign(i)
	}
	growth := values.BitLen() + big.NewInt(int64(support)).BitLen() // of each power
	var fields []residue.Field
	var lift residue.Lift
	for field := range residue.Fields() {
		if len(fields)*25 > powers*growth+1 {
			break
		}
		fields = append(fields, field)
		if err := checkStage("finding the characteristic polynomials of the blocks", float64(len(fields)*powers)*float64(support*order)); err != nil {
			return nil, err
		}
	}
	inverses := f.elements.Inverses()
	err = job.InOrder(ctx, "taking convolution powers", len(fields), func(_, task int) func() error {
		field, totals := fields[task], make([]uint64, powers*len(t.List))
		first, next := make([]uint64, order), make([]uint64, order)
		for i := range first {
			first[i] = field.Entry(values, i)
		}
		for k, power := 0, slices.Clone(first); ctx.Err() == nil; power, next = next, power {
			for i, x := range power {
				totals[k*len(t.List)+int(classes[i])] += x
			}
			if k++; k == powers {
				break
			}
			clear(next)
			for y, c := range first { // next(x) = Σ f(y)·power(y⁻¹x)
				if c != 0 {
					for x, at := range products[inverses[y]][:len(next)] {
						next[x] += c * power[at]
					}
				}
				if y%residue.MaxTerms == residue.MaxTerms-1 || y == order-1 {
					field.ReduceAll(next)
				}
			}
		}
		field.ReduceAll(totals)
		return func() error { lift.Add(field, totals); return nil }
	})
	for chunk := range slices.Chunk(lift.Values(), len(t.List)) {
		row := make([]cyclotomic.Number, len(chunk))
		for i := range chunk {
			row[i] = cyclotomic.Rat(new(big.Rat).SetInt(&chunk[i]))
		}
		sums = append(sums, row)
	}
	return sums, err
}

// rankBounds returns the rank of Σ A_j² in each block, over the components of f. Its kernel is
// common to all their blocks A_j, and so lies in that of f's.
func (f *Function) rankBounds(ctx context.Context, t *group.Table) ([]int, error) {
	ranks, squares := make([]int, len(t.Degrees)), make([]exact.Sum, f.Len())
	raise := func(values exact.Ints) error {
		blocks, err := f.characteristics(ctx, t, values)
		for i := 0; i < len(blocks) && err == nil; i++ {
			ranks[i] = max(ranks[i], blocks[i].rank())
		}
		return err
	}
	for _, c := range f.Components() {
		values, err := c.Values()
		if err == nil && f.onClasses {
			err = raise(values.Num)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if f.onClasses {
			continue
		}
		products, _ := f.elements.Products()
		support := slices.DeleteFunc(perm.Identity(f.Len()), func(i int) bool { return values.Num.Sign(i) == 0 })
		for _, x := range support {
			for _, y := range support {
				squares[products[x][y]].AddProduct(values.Num, x, values.Num, y)
			}
		}
	}
	if f.onClasses {
		return ranks, nil
	}
	var sum exact.Ints
	for i := range squares {
		sum = sum.Append(squares[i].Take(new(big.Int)))
	}
	return ranks, raise(sum)
}

func decideOnGroup(ctx context.Context, f *Function) (*Result, error) {
	t, err := f.group.Table(ctx)
	if err != nil {
		return nil, err
	}
	if sigma, err := f.asymmetry(); sigma != nil || err != nil {
		return &Result{N: f.n, Verdict: NotSymmetric, Asymmetric: sigma}, err
	}
	if f.roots != nil {
		blocks, err := scalarBlocks(ctx, t, f.roots)
		if err != nil {
			return nil, err
		}
		return f.groupResult(ctx, t, blocks, Approximation{Unit: big.NewRat(1, 1), Error: new(big.Int)}, nil)
	}
	var ranks []int
	var r *Result
	for bits := 128; ; bits *= 4 {
		a, err := f.Approximate(bits)
		var blocks []characteristic
		if err == nil {
			blocks, err = f.characteristics(ctx, t, a.Values)
		}
		if err == nil {
			r, err = f.groupResult(ctx, t, blocks, a, ranks)
		}
		if err == nil && r.Rank == nil && ranks == nil {
			if ranks, err = f.rankBounds(ctx, t); err == nil {
				r, err = f.groupResult(ctx, t, blocks, a, ranks)
			}
		}
		if r != nil && errors.Is(err, job.ErrTooLarge) {
			r.Reason = err.Error()
			return r, nil
		}
		if err != nil || r.Rank != nil || bits >= symbolic.MaxPrecision {
			return r, err
		}
	}
}

// groupResult takes any bounds on the ranks that are known.
func (f *Function) groupResult(ctx context.Context, t *group.Table, polynomials []characteristic, a Approximation, ranks []int) (*Result, error) {
	blocks := make([]Block, len(polynomials))
	err := job.Each(ctx, "finding signs", len(blocks), func(_, i int) error {
		p, d := polynomials[i], t.Degrees[i]
		size, rank := len(p)-1, p.rank()
		if a.Error.Sign() > 0 {
			if rank = size; ranks != nil {
				rank = ranks[i]
			}
		}
		positive, negative := p.above(a.Error), p.negated().above(a.Error)
		copies, least := d/size, Interval{new(big.Rat), new(big.Rat)}
		if positive != rank || rank == size {
			off := new(big.Rat).SetInt(a.Error)
			least = p.least()
			least = Interval{new(big.Rat).Sub(least.Lower, off), off.Add(least.Upper, off)}.Scale(a.Unit)
		}
		blocks[i] = Block{Character: i, Dimension: big.NewInt(int64(d)), Inertia: newInertia(copies*positive, copies*(size-rank), copies*negative, copies*(rank-positive-negative)), Least: least}
		if f.onClasses && a.Error.Sign() == 0 {
			e := p[1].Scale(a.Unit)
			blocks[i].Exact = &e
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r := resultOf(f.n, blocks)
	if i := slices.IndexFunc(blocks, func(b Block) bool { return b.Inertia.Unknown.Sign() > 0 }); i >= 0 {
		r.Reason = fmt.Sprintf("an eigenvalue of the block %s cannot be told from 0, and algebra does not show that it is 0", blocks[i].Name())
	}
	r.IsClassFunction = f.onClasses
	return r, nil
}
