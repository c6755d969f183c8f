package characters

import (
	"context"
	"fmt"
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

// unit returns the table of S_0.
func unit() (one exact.Ints) {
	one.Reset(1, 1)
	one.SetInt64(0, 1)
	return one
}
