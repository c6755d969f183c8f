package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A direction says whether a move fills the panel or empties it.
type direction string

const (
	load  direction = "load"
	store direction = "store"
)

func parameter(name string) operand.Mem {
	p, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// rowAt returns the panel row that the i-th next entry of rows names.
func rowAt(panel, rows reg.Register, i int) operand.Mem {
	row := build.GP64()
	build.MOVL(operand.Mem{Base: rows, Disp: 4 * i}, row.As32())
	return operand.Mem{Base: panel, Index: row, Scale: 8}
}

// moveRows copies whole rows between several panels and scattered runs of values.
func moveRows(d direction) {
	function(string(d)+"RowsAVX2", "func(panel *[8]float64, panels int, rows *uint32, data *float64, offsets *int, height int)")
	panel, rows, data, offsets := argument("panel"), argument("rows"), argument("data"), argument("offsets")
	left, panelBytes := argument("height"), argument("height")
	build.SHLQ(operand.U8(6), panelBytes)
	run := mark(newLabel("run"))
	values, row, panels := build.GP64(), build.GP64(), argument("panels")
	build.MOVQ(operand.Mem{Base: offsets}, values)
	build.LEAQ(operand.Mem{Base: data, Index: values, Scale: 8}, values)
	build.LEAQ(rowAt(panel, rows, 0), row)
	line := mark(newLabel("line"))
	for half := 0; half < rowBytes; half += 32 {
		from, to := operand.Mem{Base: values, Disp: half}, operand.Mem{Base: row, Disp: half}
		if d == store {
			from, to = to, from
		}
		v := build.YMM()
		build.VMOVUPD(from, v)
		build.VMOVUPD(v, to)
	}
	build.ADDQ(operand.U8(rowBytes), values)
	build.ADDQ(panelBytes, row)
	build.DECQ(panels)
	build.JNZ(line)
	build.ADDQ(operand.U8(4), rows)
	build.ADDQ(operand.U8(8), offsets)
	build.DECQ(left)
	build.JNZ(run)
	finish()
}

// moveColumns transposes between a panel and pieces of eight columns, two rows
// at a time, and then one if the length is odd.
func moveColumns(d direction) {
	function(string(d)+"ColumnsAVX2", "func(panel *[8]float64, rows *uint32, data *float64, starts *[8]int, length, pieces, stride int, scale float64)")
	panel, rows := argument("panel"), argument("rows")
	scale := build.YMM()
	build.VBROADCASTSD(parameter("scale"), scale)
	at, starts := argument("data"), argument("starts")
	var columns [lanes]operand.Mem
	for i := range columns {
		start := build.GP64()
		build.MOVQ(operand.Mem{Base: starts, Disp: 8 * i}, start)
		columns[i] = operand.Mem{Base: at, Index: start, Scale: 8}
	}
	piece, odd, next := mark(newLabel("piece")), newLabel("odd"), newLabel("next")
	left := argument("length")
	build.SUBQ(operand.U8(2), left)
	build.JL(odd)
	pair := mark(newLabel("pair"))
	transpose(d, 2, panel, rows, columns, scale)
	build.ADDQ(operand.U8(16), at)
	build.ADDQ(operand.U8(8), rows)
	build.SUBQ(operand.U8(2), left)
	build.JGE(pair)
	mark(odd)
	build.TESTQ(operand.U32(1), left)
	build.JZ(next)
	transpose(d, 1, panel, rows, columns, scale)
	build.ADDQ(operand.U8(4), rows)
	mark(next)
	step := argument("stride")
	build.SHLQ(operand.U8(3), step)
	build.ADDQ(step, parameter("data"))
	build.MOVQ(parameter("data"), at)
	build.DECQ(parameter("pieces"))
	build.JNZ(piece)
	finish()
}

// transpose moves one or two rows. For four columns a, b, c and d, the vectors
// (a₀ a₁ c₀ c₁) and (b₀ b₁ d₀ d₁) interleave into rows 0 and 1, and back.
func transpose(d direction, count int, panel, rows reg.Register, columns [lanes]operand.Mem, scale reg.Register) {
	interleave := []func(...operand.Op){build.VUNPCKLPD, build.VUNPCKHPD}
	var pairs [2][2]reg.VecVirtual // by half of the row, then (a c) or (b d)
	if d == load {
		for half := range 2 {
			for i := range 2 {
				v, low, high := build.YMM(), columns[4*half+i], columns[4*half+i+2]
				if count == 2 {
					build.VMOVUPD(low, v.AsX())
					build.VINSERTF128(operand.U8(1), high, v, v)
				} else {
					upper := build.YMM()
					build.VMOVSD(low, v.AsX())
					build.VBROADCASTSD(high, upper)
					build.VBLENDPD(operand.U8(0b1100), upper, v, v)
				}
				build.VMULPD(scale, v, v)
				pairs[half][i] = v
			}
		}
		for r := range count {
			row := rowAt(panel, rows, r)
			for half, pair := range pairs {
				v := build.YMM()
				interleave[r](pair[1], pair[0], v)
				build.VMOVUPD(v, row.Offset(32*half))
			}
		}
		return
	}
	for r := range count {
		row := rowAt(panel, rows, r)
		for half := range pairs {
			pairs[half][r] = build.YMM()
			build.VMULPD(row.Offset(32*half), scale, pairs[half][r])
		}
	}
	for half, pair := range pairs {
		for i := range 2 {
			v, low, high := build.YMM(), columns[4*half+i], columns[4*half+i+2]
			interleave[i](pair[count-1], pair[0], v)
			if count == 2 {
				build.VMOVUPD(v.AsX(), low)
				build.VEXTRACTF128(operand.U8(1), v, high)
			} else {
				build.VMOVSD(v.AsX(), low)
				build.VEXTRACTF128(operand.U8(1), v, v.AsX())
				build.VMOVSD(v.AsX(), high)
			}
		}
	}
}
