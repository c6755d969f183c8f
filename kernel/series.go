package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// A Move is a weighted permutation of the elements of a group, such as multiplication by
// a generator. It moves blocks of consecutive elements, by a pattern that repeats.
type Move struct {
	Weight float64
	Block  int
	From   []uint32 // the block that each block of one period comes from
}

// CheckTime refuses a β that is negative.
func CheckTime(beta float64) error {
	if !(beta >= 0 && beta <= math.MaxFloat64) {
		return fmt.Errorf("β must not be negative, but is %g", beta)
	}
	return nil
}

// Diffuse returns the first column of exp(β(A − D)), where A is the sum of the moves and
// D that of their weights. It sums the series of exp(βA), whose terms are never negative.
// So every value, however tiny, is relatively accurate, down to the least float.
func Diffuse(ctx context.Context, length int, moves []Move, beta float64) ([]float64, error) {
	rate := 0.0
	for _, m := range moves {
		if rate += beta * m.Weight; !(m.Weight >= 0) {
			return nil, errors.New("a generator's weight must not be negative")
		}
	}
	if err := cmp.Or(CheckTime(beta), job.CheckMemory("this diffusion", 24*float64(length)), job.CheckSteps("this diffusion", (rate+50)*float64(length+1000)*float64(len(moves)))); err != nil {
		return nil, err
	}
	const span = 5040 // a multiple of the short periods, which stays in the first-level cache
	sum, term, next := memory.Make[float64](length), memory.Make[float64](length), memory.Make[float64](length)
	sum[0], term[0] = 1, 1
	total, last := 1.0, 1.0
	for k := 1.0; ; k++ {
		scale := 1.0
		if total > 1e100 { // the last line undoes any common factor
			scale, total, last = 1/total, 1, last/total
			floats.Scale(scale, sum)
		}
		var unsettled atomic.Bool
		err := job.Ranges(ctx, "", length, span, func(_, from, to int) error {
			for i, m := range moves {
				m.add(next, term, from, to, scale*beta*m.Weight/k, i == 0)
			}
			floats.Add(sum[from:to], next[from:to])
			for i := from; i < to && !unsettled.Load(); i++ {
				if next[i] > 0x1p-53*sum[i] && next[i] > 1e-310*total {
					unsettled.Store(true)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		term, next, last = next, term, last*rate/k
		// Once a term is that small everywhere, each later one is a small part of the terms so far, moved on.
		if total += last; !unsettled.Load() {
			floats.Scale(1/floats.SumCompensated(sum), sum)
			return sum, nil
		}
		job.Report(ctx, "diffusing", int(k), int(max(k, 1.3*rate+80)))
	}
}

// add adds scale times the moved src to dst[from:to], or to zeros if it is the first.
func (m Move) add(dst, src []float64, from, to int, scale float64, first bool) {
	period, addScaled := m.Block*len(m.From), floats.AddScaled
	if first && m.Block == 1 {
		clear(dst[from:to])
	} else if first {
		addScaled = func(dst []float64, scale float64, src []float64) { floats.ScaleTo(dst, scale, src) }
	}
	for from < to {
		base := from / period * period
		block, offset := (from-base)/m.Block, (from-base)%m.Block
		if m.Block == 1 {
			count := min(to-from, period-block)
			out, in := dst[from:][:count], src[base:]
			for i, at := range m.From[block:][:count] {
				out[i] += scale * in[at]
			}
			from += count
			continue
		}
		for ; block < len(m.From) && from < to; block, offset = block+1, 0 {
			count := min(to-from, m.Block-offset)
			addScaled(dst[from:][:count], scale, src[base+int(m.From[block])*m.Block+offset:][:count])
			from += count
		}
	}
}

// Unrolled returns the move with short blocks and periods written out, which is faster.
// Its period must divide the length.
func (m Move) Unrolled(length int) Move {
	const shortBlock, shortPeriod = 6, 720
	period := m.Block * len(m.From)
	if m.Block > shortBlock || m.Block == 1 && period >= shortPeriod {
		return m
	}
	long := period
	for long < shortPeriod && long < length || length%long != 0 {
		long += period
	}
	from := make([]uint32, long)
	for i := range from {
		from[i] = uint32(i/period*period + int(m.From[i%period/m.Block])*m.Block + i%m.Block)
	}
	return Move{m.Weight, 1, from}
}
