package fourier

import (
	"cmp"
	"slices"

	"github.com/symtool/symtool/internal/simd"
)

// windowRows is how many rows fit in the first-level cache with room to spare.
const windowRows = 400

// schedule lengthens the steps. Their depth-first order is good for the cache,
// but leaves many of one or two butterflies, each waiting for the one before.
// So it cuts them into windows that fit the cache, and within each merges the
// steps of equal level and shape. That is safe, since a step depends only on
// lower levels, and on smaller shapes at its own level.
func schedule(steps []step, height int) (merged []step) {
	total := 0
	for _, s := range steps {
		total += len(s.rows)
	}
	rows := make([]simd.Row, 0, total+1)
	order := func(a, b step) int { return cmp.Or(a.level-b.level, a.shape.id-b.shape.id) }
	lastWindow := make([]int32, height)
	for window := int32(1); len(steps) > 0; window++ {
		length := 0
		for touched := 0; length < len(steps) && touched < windowRows; length++ {
			for _, row := range steps[length].rows {
				if lastWindow[row/simd.Lanes] != window {
					lastWindow[row/simd.Lanes] = window
					touched++
				}
			}
		}
		slices.SortStableFunc(steps[:length], order)
		for i, s := range steps[:length] {
			if i == 0 || order(s, steps[i-1]) != 0 {
				merged = append(merged, step{s.level, s.shape, rows[len(rows):]})
			}
			last := &merged[len(merged)-1]
			rows, last.rows = append(rows, s.rows...), last.rows[:len(last.rows)+len(s.rows)]
		}
		steps = steps[length:]
	}
	return merged
}
