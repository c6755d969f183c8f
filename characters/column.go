package characters

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Column returns the value of every irreducible character on one class.
func Column(ctx context.Context, class young.Partition) (exact.Ints, error) {
	n, err := commonSize(class)
	if err != nil {
		return exact.Ints{}, err
	}
	what := fmt.Sprintf("a column of the table of S_%d", n)
	entries := 1 + young.EstimateCount(n-class.Part(0))/young.EstimateCount(n) // the last two vectors
	if err := checkDense(what, n, 8*entries*float64(columnWidth(class))); err != nil {
		return exact.Ints{}, err
	}
	if !isSparse(class) {
		return denseColumn(ctx, class)
	}
	index := young.NewIndex(n)
	var column exact.Ints
	column.Reset(index.Count(n), columnWidth(class))
	return column, sparseColumn(ctx, class, func(e Entry) bool {
		column.Set(index.Rank(e.Shape), e.Value)
		return true
	})
}

// An Entry is a character's value on some class.
type Entry struct {
	Shape young.Partition
	Value *big.Int
}

// NonzeroColumn yields the entries of [Column] that are not 0, in order, or else an
// error. Each is valid until the next. On a class of a few long cycles nearly all are
// 0, so this works where a column would not fit in memory.
func NonzeroColumn(ctx context.Context, class young.Partition) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		n, err := commonSize(class)
		var column exact.Ints
		if err == nil && isSparse(class) {
			err = sparseColumn(ctx, class, func(e Entry) bool { return yield(e, nil) })
		} else if column, err = Column(ctx, class); err == nil {
			value := new(big.Int)
			for rank, shape := range young.NewIndex(n).All(n) {
				if column.Sign(rank) != 0 && !yield(Entry{shape, column.Get(value, rank)}, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

// isSparse estimates whether following only the nonzero entries is faster than visiting
// every shape, and is within the limit on states. A shape of size m gains a k-hook in k
// ways more than it can lose one, which is about √m/k.
func isSparse(class young.Partition) bool {
	m, entries, moves, shapes := 0, 1.0, 0.0, 0.0
	for _, k := range slices.Backward(class) {
		entries *= float64(k) + math.Sqrt(float64(m))/float64(k)
		moves, m = moves+entries, m+k
		count := young.EstimateCount(m)
		entries, shapes = min(entries, count), shapes+count
	}
	return 3*moves < shapes && entries*float64(m/32+1) < maxStateWords/2
}

func denseColumn(ctx context.Context, class young.Partition) (exact.Ints, error) {
	n := class.Size()
	builder, column, m := newHookBuilder(ctx, n), unit(), 0
	for i, k := range slices.Backward(class) {
		m += k
		source := column.Widen(columnWidth(class[i:]))
		column = exact.NewInts(builder.index.Count(m), source.Width())
		// Each block is used once, so it is never stored.
		if err := builder.scan(ctx, m, k, k, nil, func(_ int, f *hookFinder) { column.AddProduct(f.found[k], source) }); err != nil {
			return exact.Ints{}, err
		}
		job.Report(ctx, "computing the column", m, n)
	}
	return column, nil
}

// sparseColumn yields the nonzero entries in order.
//
// It adds rim hooks by removing them on the abacus with beads and gaps exchanged. There
// a k-hook passes the other k − 1 positions, which multiplies it by a k-cycle's sign.
func sparseColumn(ctx context.Context, class young.Partition, yield func(Entry) bool) error {
	scratch := valueScratch.Get().(*[2]sparseVector)
	defer valueScratch.Put(scratch)
	v, next, n := &scratch[0], &scratch[1], class.Size()
	v.start(newAbacus(nil, n, 2*n/64+1).exchange())
	for _, k := range slices.Backward(class) {
		if err := next.removeHooks(ctx, v, k); err != nil {
			return err
		}
		v, next = next, v
	}
	order := make([]int, v.count)
	for state := range order {
		order[state] = state
	}
	slices.SortFunc(order, func(i, j int) int { return abacus(v.key(i)).compare(v.key(j)) })
	e, sign := Entry{make(young.Partition, 0, n), new(big.Int)}, class.Sign()
	for _, state := range order {
		if v.values.Get(e.Value, state); sign < 0 {
			e.Value.Neg(e.Value)
		}
		if e.Shape = abacus(v.key(state)).exchange().appendShape(e.Shape[:0]); e.Value.Sign() != 0 && !yield(e) {
			break
		}
	}
	return nil
}

// unit returns the table of S_0.
func unit() (one exact.Ints) {
	one.Reset(1, 1)
	one.SetInt64(0, 1)
	return one
}
