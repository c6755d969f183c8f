package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile keeps a tile of sums in three quarters of the registers. At each step of the
// depth it loads one row of B, and broadcasts each entry of a column of A.
func tile(set isa) {
	const vectors = 3
	function("tile"+set.name, "func(a, b, c *float64, rowBytes, depthBytes, strideBytes, depth int)")
	b, c, step, depth := argument("b"), argument("c"), argument("depthBytes"), argument("depth")
	sums := make([][vectors]reg.VecVirtual, set.registers/4)
	a, offsets := argument("a"), make([]reg.Register, len(sums))
	for i := range sums {
		offsets[i] = argument("rowBytes")
		build.IMUL3Q(operand.U32(i), offsets[i], offsets[i])
		for v := range vectors {
			sums[i][v] = set.vector()
			build.VXORPD(sums[i][v], sums[i][v], sums[i][v])
			build.PREFETCHT0(operand.Mem{Base: c, Disp: v * set.bytes})
		}
		build.ADDQ(parameter("strideBytes"), c)
	}
	loop := mark(newLabel("depth"))
	var row [vectors]reg.VecVirtual
	for v := range row {
		row[v] = set.vector()
		build.VMOVUPD(operand.Mem{Base: b, Disp: v * set.bytes}, row[v])
	}
	for i := range sums {
		entry := set.vector()
		build.VBROADCASTSD(operand.Mem{Base: a, Index: offsets[i], Scale: 1}, entry)
		for v := range row {
			build.VFMADD231PD(row[v], entry, sums[i][v])
		}
	}
	build.ADDQ(step, a)
	build.ADDQ(operand.U32(vectors*set.bytes), b)
	build.DECQ(depth)
	build.JNZ(loop)
	c = argument("c")
	for i := range sums {
		for v, sum := range sums[i] {
			build.VADDPD(operand.Mem{Base: c, Disp: v * set.bytes}, sum, sum)
			build.VMOVUPD(sum, operand.Mem{Base: c, Disp: v * set.bytes})
		}
		build.ADDQ(parameter("strideBytes"), c)
	}
	finish()
}
