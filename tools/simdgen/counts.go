package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sumRows keeps a whole row of 16-bit counts in registers.
func sumRows() {
	function("sumRowsAVX2", "func(sum, table *[128]uint16, rows *uint32, count int)")
	table, rows, count, offset := argument("table"), argument("rows"), argument("count"), build.GP64()
	var sums [8]reg.VecVirtual
	for v := range sums {
		sums[v] = build.YMM()
		build.VPXOR(sums[v], sums[v], sums[v])
	}
	loop := mark(newLabel("row"))
	build.MOVL(operand.Mem{Base: rows}, offset.As32())
	build.SHLQ(operand.U8(8), offset)
	build.ADDQ(table, offset)
	for v, sum := range sums {
		build.VPADDW(operand.Mem{Base: offset, Disp: 32 * v}, sum, sum)
	}
	build.ADDQ(operand.U8(4), rows)
	build.DECQ(count)
	build.JNZ(loop)
	out := argument("sum")
	for v, sum := range sums {
		build.VMOVDQU(sum, operand.Mem{Base: out, Disp: 32 * v})
	}
	finish()
}
