package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// differences counts bits by looking each half of a byte up in a table. A byte of the
// counts holds those of at most 31 words, and is then added into its lane.
func differences() {
	const vectors, longest = lanes / 4, 31
	function("differencesAVX2", "func(dst *float64, x, panels *uint64, words, count int, line *[4]float64)")
	counts, panels, count := argument("dst"), argument("panels"), argument("count")
	table, nibble, zero := build.YMM(), build.YMM(), build.YMM()
	constants := build.GLOBL("nibbleCounts", build.RODATA|build.NOPTR)
	for i, word := range []uint64{0x0302020102010100, 0x0403030203020201, 0x0f0f0f0f0f0f0f0f, math.Float64bits(1 << 52)} {
		build.DATA(8*i, operand.U64(word))
	}
	build.VBROADCASTI128(constants, table)
	build.VPBROADCASTQ(constants.Offset(16), nibble)
	build.VPXOR(zero, zero, zero)
	cleared := func() (sums [vectors]reg.VecVirtual) {
		for v := range sums {
			sums[v] = build.YMM()
			build.VPXOR(sums[v], sums[v], sums[v])
		}
		return sums
	}
	panel := mark(newLabel("panel"))
	x, left, totals := argument("x"), argument("words"), cleared()
	stretch := mark(newLabel("stretch"))
	steps, bytes := build.GP64(), cleared()
	build.MOVQ(operand.U32(longest), steps)
	build.CMPQ(left, steps)
	build.CMOVQLT(left, steps)
	build.SUBQ(steps, left)
	word, own := mark(newLabel("word")), build.YMM()
	build.VPBROADCASTQ(operand.Mem{Base: x}, own)
	for v, sum := range bytes {
		low, high := build.YMM(), build.YMM()
		build.VPXOR(operand.Mem{Base: panels, Disp: 32 * v}, own, low)
		build.VPSRLW(operand.U8(4), low, high)
		for _, half := range []reg.VecVirtual{low, high} {
			build.VPAND(nibble, half, half)
			build.VPSHUFB(half, table, half)
			build.VPADDB(half, sum, sum)
		}
	}
	build.ADDQ(operand.U8(8), x)
	build.ADDQ(operand.U8(rowBytes), panels)
	build.DECQ(steps)
	build.JNZ(word)
	for v, sum := range bytes {
		build.VPSADBW(zero, sum, sum)
		build.VPADDQ(sum, totals[v], totals[v])
	}
	build.TESTQ(left, left)
	build.JNZ(stretch)
	for v, total := range totals {
		// A count in the mantissa of 2⁵² is that float plus the count. One correction
		// makes the product with the reciprocal the rounded quotient.
		quotient, line := build.YMM(), argument("line")
		constant := func(at operand.Mem) reg.VecVirtual {
			c := build.YMM()
			build.VBROADCASTSD(at, c)
			return c
		}
		field := func(i int) reg.VecVirtual { return constant(operand.Mem{Base: line, Disp: 8 * i}) }
		large, reciprocal := constant(constants.Offset(24)), field(3)
		build.VPOR(large, total, total)
		build.VSUBPD(large, total, total)
		build.VFMADD213PD(field(0), field(1), total)
		build.VMULPD(reciprocal, total, quotient)
		build.VFNMADD231PD(field(2), quotient, total)
		build.VFMADD231PD(reciprocal, total, quotient)
		build.VMOVUPD(quotient, operand.Mem{Base: counts, Disp: 32 * v})
	}
	build.ADDQ(operand.U8(rowBytes), counts)
	build.DECQ(count)
	build.JNZ(panel)
	finish()
}
