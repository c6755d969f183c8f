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

// An arithmetic is one of those that simd.Modulus describes. It names its kernel.
type arithmetic string

const (
	floats arithmetic = "butterflies"
	narrow arithmetic = "narrowButterflies" // reduces each sum
	wide   arithmetic = "wideButterflies"   // reduces each product too
)

// A modulus holds p, 1/p and the rounding constant.
type modulus []reg.VecVirtual

func (m modulus) reduce(set isa, x reg.VecVirtual) {
	quotient := set.vector()
	build.VMOVAPD(m[2], quotient)
	build.VFMADD231PD(m[1], x, quotient)
	build.VSUBPD(m[2], quotient, quotient)
	build.VFNMADD231PD(m[0], quotient, x)
}

// addProduct returns sum + ab. A nil sum is 0.
func (m modulus) addProduct(set isa, kind arithmetic, sum, a, b reg.VecVirtual) reg.VecVirtual {
	if kind != wide && sum != nil {
		build.VFMADD231PD(a, b, sum)
		return sum
	}
	product := set.vector()
	if build.VMULPD(a, b, product); kind == wide {
		dropped := set.vector()
		build.VMOVAPD(product, dropped)
		build.VFMSUB231PD(a, b, dropped)
		m.reduce(set, product)
		build.VADDPD(dropped, product, product)
	}
	if sum != nil {
		build.VADDPD(sum, product, product)
	}
	return product
}

func butterflies(set isa, kind arithmetic) {
	function(string(kind)+set.name, "func(panel *[8]float64, matrices, modulus *float64, first, end, spans, spansEnd uintptr)")
	var modulus modulus
	for i := 0; kind != floats && i < 3; i++ {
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
		butterflyLoop(set, kind, size, modulus, panel, matrix, rows, end, ahead, next)
		if size < maxSize {
			mark(other)
		}
	}
	mark(done)
	finish()
}

// butterflyLoop keeps as many coefficients in registers as fit beside the
// inputs, the sums and the spares, and broadcasts the rest at each use.
func butterflyLoop(set isa, kind arithmetic, size int, modulus modulus, panel, matrix, rows, end reg.Register, ahead prefetcher, done operand.LabelRef) {
	vectors, spares := rowBytes/set.bytes, 1
	if kind == wide {
		vectors, spares = 1, 4
	}
	broadcast := func(i int) reg.VecVirtual {
		v := set.vector()
		build.VBROADCASTSD(operand.Mem{Base: matrix, Disp: 8 * i}, v)
		return v
	}
	held := make([]reg.VecVirtual, min(size*size, set.registers-(size+1)*vectors-len(modulus)-spares))
	for i := range held {
		held[i] = broadcast(i)
	}
	loop, refill, resume := mark(newLabel("butterfly")), newLabel("refill"), newLabel("resume")
	ahead.fetch(refill)
	mark(resume)
	places := make([]operand.Mem, size)
	for i := range size {
		places[i] = rowAt(panel, rows, i)
	}
	for offset := 0; offset < rowBytes; offset += vectors * set.bytes {
		inputs := make([][]reg.VecVirtual, size)
		for i := range size {
			for v := range vectors {
				inputs[i] = append(inputs[i], set.vector())
				build.VMOVUPD(places[i].Offset(offset+v*set.bytes), inputs[i][v])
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
					sums[v] = modulus.addProduct(set, kind, sums[v], coefficient, inputs[j][v])
				}
			}
			for v, sum := range sums {
				if kind != floats {
					modulus.reduce(set, sum)
				}
				build.VMOVUPD(sum, places[i].Offset(offset+v*set.bytes))
			}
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
