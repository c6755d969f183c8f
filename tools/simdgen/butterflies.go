package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is all that differs between the AVX2 and AVX-512 butterflies.
type isa struct {
	name      string
	bytes     int
	registers int
	vector    func() reg.VecVirtual
}

var (
	avx2   = isa{"AVX2", 32, 16, build.YMM}
	avx512 = isa{"AVX512", 64, 32, build.ZMM}
)

// The layout of simd.Run, which a test there pins.
const (
	runMatrix = 0
	runRows   = 8
	runEnd    = 16
	runSize   = 24
	runBytes  = 32
)

func butterflies(set isa, modular bool) {
	name := "butterflies"
	if modular {
		name = "modularButterflies"
	}
	function(name+set.name, "func(panel *[8]float64, matrices *float64, modulus *[3]float64, first, end, spans, spansEnd uintptr)")
	var modulus []reg.VecVirtual // p, 1/p and the rounding constant
	for i := 0; modular && i < 3; i++ {
		modulus = append(modulus, set.vector())
		build.VBROADCASTSD(operand.Mem{Base: argument("modulus"), Disp: 8 * i}, modulus[i])
	}
	panel := build.Load(build.Param("panel"), build.GP64())
	run := build.Load(build.Param("first"), build.GP64())
	matrix, rows, end := build.GP64(), build.GP64(), build.GP64()
	ahead := newPrefetcher()
	next, done := mark(newLabel("run")), newLabel("done")
	build.CMPQ(run, parameter("end"))
	build.JAE(done)
	build.MOVQ(operand.Mem{Base: run, Disp: runMatrix}, matrix)
	build.ADDQ(parameter("matrices"), matrix)
	build.MOVQ(operand.Mem{Base: run, Disp: runRows}, rows)
	build.MOVQ(operand.Mem{Base: run, Disp: runEnd}, end)
	build.ADDQ(operand.U8(runBytes), run)
	for size := 2; size <= maxSize; size++ {
		other := newLabel("notSize")
		if size < maxSize {
			build.CMPQ(operand.Mem{Base: run, Disp: runSize - runBytes}, operand.U8(size))
			build.JNE(other)
		}
		build.Comment(fmt.Sprintf("Butterflies on %d rows.", size))
		butterflyLoop(set, size, modulus, panel, matrix, rows, end, ahead, next)
		if size < maxSize {
			mark(other)
		}
	}
	mark(done)
	finish()
}

// butterflyLoop keeps as many coefficients in registers as fit beside the
// inputs, the sums and one spare, and broadcasts the rest at each use.
func butterflyLoop(set isa, size int, modulus []reg.VecVirtual, panel, matrix, rows, end reg.Register, ahead prefetcher, done operand.LabelRef) {
	vectors := rowBytes / set.bytes
	broadcast := func(i int) reg.VecVirtual {
		v := set.vector()
		build.VBROADCASTSD(operand.Mem{Base: matrix, Disp: 8 * i}, v)
		return v
	}
	held := make([]reg.VecVirtual, min(size*size, set.registers-(size+1)*vectors-len(modulus)-1))
	for i := range held {
		held[i] = broadcast(i)
	}
	loop, refill, resume := mark(newLabel("butterfly")), newLabel("refill"), newLabel("resume")
	ahead.fetch(refill)
	mark(resume)
	places := make([]operand.Mem, size)
	inputs := make([][]reg.VecVirtual, size)
	for i := range size {
		row := build.GP64()
		build.MOVL(operand.Mem{Base: rows, Disp: 4 * i}, row.As32())
		places[i] = operand.Mem{Base: panel, Index: row, Scale: 8}
		for v := range vectors {
			inputs[i] = append(inputs[i], set.vector())
			build.VMOVUPD(places[i].Offset(v*set.bytes), inputs[i][v])
		}
	}
	for i := range size {
		sums := make([]reg.VecVirtual, vectors)
		for j := range size {
			var coefficient reg.VecVirtual
			if k := i*size + j; k < len(held) {
				coefficient = held[k]
			} else {
				coefficient = broadcast(k)
			}
			for v := range sums {
				if j == 0 {
					sums[v] = set.vector()
					build.VMULPD(coefficient, inputs[j][v], sums[v])
				} else {
					build.VFMADD231PD(coefficient, inputs[j][v], sums[v])
				}
			}
		}
		for v, sum := range sums {
			if modulus != nil {
				quotient := set.vector()
				build.VMOVAPD(modulus[2], quotient)
				build.VFMADD231PD(modulus[1], sum, quotient)
				build.VSUBPD(modulus[2], quotient, quotient)
				build.VFNMADD231PD(modulus[0], quotient, sum)
			}
			build.VMOVUPD(sum, places[i].Offset(v*set.bytes))
		}
	}
	build.ADDQ(operand.U8(4*size), rows)
	build.CMPQ(rows, end)
	build.JB(loop)
	build.JMP(done)
	mark(refill)
	ahead.nextSpan(resume)
}

// A prefetcher walks a list of spans, one cache line for each butterfly.
type prefetcher struct{ span, line, end, step reg.Register }

func newPrefetcher() prefetcher {
	p := prefetcher{argument("spans"), argument("panel"), argument("panel"), build.GP64()}
	build.MOVQ(operand.U32(rowBytes), p.step)
	return p
}

func (p prefetcher) fetch(spanEnded operand.LabelRef) {
	build.PREFETCHT1(operand.Mem{Base: p.line})
	build.ADDQ(p.step, p.line)
	build.CMPQ(p.line, p.end)
	build.JAE(spanEnded)
}

// nextSpan moves to the next span. After the last it idles on one line.
func (p prefetcher) nextSpan(resume operand.LabelRef) {
	idle := newLabel("idle")
	build.CMPQ(p.span, parameter("spansEnd"))
	build.JAE(idle)
	build.MOVQ(operand.Mem{Base: p.span}, p.line)
	build.MOVQ(operand.Mem{Base: p.span, Disp: 8}, p.end)
	build.ADDQ(operand.U8(16), p.span)
	build.JMP(resume)
	mark(idle)
	build.MOVQ(parameter("panel"), p.line)
	build.MOVQ(operand.I32(-1), p.end)
	build.XORQ(p.step, p.step)
	build.JMP(resume)
}
