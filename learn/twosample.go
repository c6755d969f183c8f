package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
)

// MaxObservations is the most that a two-sample test takes.
const MaxObservations = 10_000_000

// A Discrepancy is the outcome of a two-sample test.
type Discrepancy struct {
	Squared float64 // the unbiased estimate of the squared maximum mean discrepancy
	P       float64 // the share of the shuffles, the true split included, that reach it
}

// TwoSample tests whether two samples have one distribution. The first sample has first[i]
// copies of the table's i-th object, and the second second[i].
func TwoSample(ctx context.Context, t *kernel.Table, first, second []int, shuffles int, source *rand.Rand) (d Discrepancy, err error) {
	var pool []int32
	m := 0
	for i := range t.Len {
		if len(first) != t.Len || len(second) != t.Len || min(first[i], second[i]) < 0 || first[i]+second[i] > MaxObservations-len(pool) {
			return d, fmt.Errorf("each object needs two counts, which must add up to at most %d", MaxObservations)
		}
		pool, m = append(pool, slices.Repeat([]int32{int32(i)}, first[i]+second[i])...), m+first[i]
	}
	if m < 2 || len(pool)-m < 2 || shuffles < 1 {
		return d, errors.New("each sample needs two or more records, and the test at least one shuffle")
	}
	// Each row is the first sample of one split, and the last is both samples together.
	splits, err := kernel.NewFeatures(shuffles+2, float64(t.Len))
	if err = cmp.Or(err, job.CheckSteps("this test", float64(shuffles)*(10*float64(m)+float64(t.Len)*float64(t.Len)/10))); err != nil {
		return d, err
	}
	both := splits.RawRowView(shuffles + 1)
	for i := range both {
		splits.Set(0, i, float64(first[i]))
		both[i] = float64(first[i] + second[i])
	}
	for s := 1; s <= shuffles && ctx.Err() == nil; s++ {
		for i, row := 0, splits.RawRowView(s); i < m; i++ {
			j := i + source.IntN(len(pool)-i)
			pool[i], pool[j] = pool[j], pool[i]
			row[pool[i]]++
		}
	}
	images, err := kernel.NewFeatures(shuffles+2, float64(t.Len))
	if err != nil {
		return d, err
	}
	var diagonal []float64
	for strip, err := range t.Strips(ctx, t.All(), t.All()) {
		from := len(diagonal)
		for i := range strip.RawMatrix().Rows {
			diagonal = append(diagonal, strip.At(i, from+i))
		}
		if err = cmp.Or(err, gemm.Add(ctx, images, 1, splits.Slice(0, shuffles+2, from, len(diagonal)), strip)); err != nil {
			return d, err
		}
	}
	x, y := float64(m), float64(len(pool)-m)
	total, trace, reached := floats.Dot(images.RawRowView(shuffles+1), both), floats.Dot(diagonal, both), 0.0
	for s := range shuffles + 1 {
		split := splits.RawRowView(s)
		within, selves := floats.Dot(images.RawRowView(s), split), floats.Dot(diagonal, split)
		between := floats.Dot(images.RawRowView(s), both) - within
		squared := (within-selves)/x/(x-1) + (total-within-2*between-(trace-selves))/y/(y-1) - 2*between/x/y
		if s == 0 {
			d.Squared = squared
		}
		if squared >= d.Squared-1e-12*trace/(x+y) { // a tie counts, whatever the rounding
			reached++
		}
	}
	if d.P = reached / float64(shuffles+1); math.IsNaN(d.Squared - d.Squared) {
		return d, kernel.ErrOverflow
	}
	return d, nil
}
