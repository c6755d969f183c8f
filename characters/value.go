package characters

import (
	"context"
	"math/big"
	"sync"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Value returns χ_λ(μ), the character of the given shape on the given class.
//
// It removes rim hooks for the parts, largest first, merging equal shapes at each
// step. It stops before the smallest part k: on a class k^m a character is 0, or
// ± a count of ribbon tableaux that has a hook formula.
func Value(ctx context.Context, shape, class young.Partition) (*big.Int, error) {
	n, err := commonSize(shape, class)
	if err != nil {
		return nil, err
	}
	if n == 0 {
		return big.NewInt(1), nil
	}
	scratch := valueScratch.Get().(*[2]sparseVector)
	defer valueScratch.Put(scratch)
	v, next := &scratch[0], &scratch[1]
	rows, words := frame(shape)
	v.start(newAbacus(shape, rows, words))
	last, removed := class[len(class)-1], 0
	for ; class[removed] > last && v.count > 0; removed++ {
		if err := next.removeHooks(ctx, v, class[removed]); err != nil {
			return nil, err
		}
		if v, next = next, v; v.count > blockRows {
			job.Report(ctx, "removing rim hooks", removed+1, len(class)-class.Multiplicity(last))
		}
	}
	if v.count <= blockRows {
		return v.onEqualCycles(0, v.count, last, len(class)-removed), nil
	}
	sums := make([]big.Int, job.Threads(ctx))
	err = job.Ranges(ctx, "summing", v.count, blockRows, func(worker, from, to int) error {
		sums[worker].Add(&sums[worker], v.onEqualCycles(from, to, last, len(class)-removed))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return total(sums), nil
}

// valueScratch spares small values most of their time, which is allocation.
var valueScratch = sync.Pool{New: func() any { return new([2]sparseVector) }}

// onEqualCycles returns Σ v_ν χ_ν(k^m) over the states from … to−1. It overwrites
// their keys.
func (v *sparseVector) onEqualCycles(from, to, k, m int) *big.Int {
	sum, shape := new(big.Int), make(young.Partition, 0, 128)
	var coefficient big.Int
	for state := from; state < to; state++ {
		if v.values.Sign(state) == 0 {
			continue
		}
		a, hooks, sign := abacus(v.key(state)), m, 1
		if shape = a.appendShape(shape[:0]); k > 1 {
			hooks, sign = a.strip(k)
		}
		if hooks < m {
			continue
		}
		term := v.values.Get(&coefficient, state)
		if m > 1 && len(shape) > 1 && shape[0] > 1 {
			term = shape.RibbonTableaux(k)
			term.Mul(term, &coefficient)
		}
		if sign < 0 {
			term.Neg(term)
		}
		sum.Add(sum, term)
	}
	return sum
}
