//go:build !purego

package simd

import (
	"golang.org/x/sys/cpu"
)

// Available lists the instruction sets that this processor has, the widest last.
func Available() []InstructionSet {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []InstructionSet{Portable}
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		return []InstructionSet{Portable, AVX2, AVX512}
	}
	return []InstructionSet{Portable, AVX2}
}

func vectorButterflies(set InstructionSet, panel Panel, runs []Run, s *Scalars, ahead []Span) {
	first, end := bounds(runs)
	spans, spansEnd := bounds(ahead)
	rows, matrices, modulus := &panel[0], &s.Matrices[0][0], &s.Modulus.p
	switch {
	case set == AVX512 && !s.Modular():
		butterfliesAVX512(rows, matrices, modulus, first, end, spans, spansEnd)
	case set == AVX512 && s.Modulus.wide():
		wideButterfliesAVX512(rows, matrices, modulus, first, end, spans, spansEnd)
	case set == AVX512:
		narrowButterfliesAVX512(rows, matrices, modulus, first, end, spans, spansEnd)
	case !s.Modular():
		butterfliesAVX2(rows, matrices, modulus, first, end, spans, spansEnd)
	case s.Modulus.wide():
		wideButterfliesAVX2(rows, matrices, modulus, first, end, spans, spansEnd)
	default:
		narrowButterfliesAVX2(rows, matrices, modulus, first, end, spans, spansEnd)
	}
}

func vectorMultiplyTile(set InstructionSet, t *Tile) {
	if _, width := set.TileSize(); set == AVX512 {
		tileAVX512(&t.A[0], &t.B[0], &t.C[0], 8*t.RowStep, 8*t.DepthStep, 8*t.Stride, len(t.B)/width)
	} else {
		tileAVX2(&t.A[0], &t.B[0], &t.C[0], 8*t.RowStep, 8*t.DepthStep, 8*t.Stride, len(t.B)/width)
	}
}

func vectorDifferences(dst []float64, x, panels []uint64, l Line) {
	differencesAVX2(&dst[0], &x[0], &panels[0], len(x), len(dst)/Lanes, &[...]float64{l.Offset, l.Slope, l.Divisor, 1 / l.Divisor})
}

func vectorSumRows(sum *Counts, table []Counts, rows []uint32) {
	sumRowsAVX2(sum, &table[0], &rows[0], len(rows))
}

// Moves are bound by the caches, so AVX-512 shares those of AVX2.

func vectorMoveRows(d Direction, panels Panel, rows []Row, data []float64, offsets []int) {
	if d == Load {
		loadRowsAVX2(&panels[0], len(panels)/len(rows), &rows[0], &data[0], &offsets[0], len(rows))
	} else {
		storeRowsAVX2(&panels[0], len(panels)/len(rows), &rows[0], &data[0], &offsets[0], len(rows))
	}
}

func vectorMoveColumns(d Direction, panel Panel, data []float64, c *Columns, scale float64) {
	if d == Load {
		loadColumnsAVX2(&panel[0], &c.Rows[0], &data[0], &c.Starts, c.Length, len(c.Rows)/c.Length, c.Stride, scale)
	} else {
		storeColumnsAVX2(&panel[0], &c.Rows[0], &data[0], &c.Starts, c.Length, len(c.Rows)/c.Length, c.Stride, scale)
	}
}
