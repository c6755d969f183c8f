package fourier

import (
	"github.com/symtool/symtool/internal/simd"
)

// A columnPass does levels whose lanes are columns of blocks. Each of its
// panels takes eight columns of one shape, from the work array.
type columnPass struct {
	panels []panel
	last   bool // results go to the spectrum, not back to the work array
}

type panel struct {
	program *program
	input   simd.Columns
	outputs []output
}

type output struct {
	simd.Columns
	scale float64
}

// scaleFor leaves residues alone: they are scaled column by column, afterwards.
func (o *output) scaleFor(w *worker) float64 {
	if w.scalars.Modular() {
		return 1
	}
	return o.scale
}

// newMiddlePass plans the levels up to n−1. It also returns, for each shape of
// size n−1, where it leaves each column of that block when σ(n) = 1.
func newMiddlePass(l layout, programs map[*shape]*program) (*columnPass, map[*shape][]int) {
	pass, starts := new(columnPass), map[*shape][]int{}
	for _, mu := range l.shapes {
		program, d := programs[mu], mu.dimension
		inputs, results := make([]simd.Row, program.height), make([]simd.Row, 0, program.height)
		for coset, position := range l.inner {
			copy(inputs[position*d:], consecutiveRows(coset*d, d))
		}
		for _, result := range program.outputs {
			if starts[result.shape] == nil {
				starts[result.shape] = make([]int, result.shape.dimension)
			}
			for column := range d {
				starts[result.shape][result.index+column] = l.start(place{}, mu, column) + len(results)
			}
			results = append(results, result.rows...)
		}
		lanes := max(l.n, 1) * d
		for first := 0; first < lanes; first += simd.Lanes {
			at := laneStarts(first, lanes, func(lane int) int { return l.start(place{outer: lane / d}, mu, lane%d) })
			pass.panels = append(pass.panels, panel{
				program: program,
				input:   simd.Columns{Starts: at, Rows: inputs, Length: program.height},
				outputs: []output{{simd.Columns{Starts: at, Rows: results, Length: program.height}, 1}},
			})
		}
	}
	return pass, starts
}

// newLastPass plans level n, and restores the factor √H of each block.
func newLastPass(l layout, shapes []*shape, programs map[*shape]*program, starts map[*shape][]int) *columnPass {
	pass := &columnPass{last: true}
	for _, mu := range shapes {
		program, d := programs[mu], mu.dimension
		inputs := consecutiveRows(0, program.height)
		for first := 0; first < d; first += simd.Lanes {
			at := laneStarts(first, d, func(column int) int { return starts[mu][column] })
			p := panel{program: program, input: simd.Columns{Starts: at, Rows: inputs, Length: d, Stride: l.block}}
			for _, result := range program.outputs {
				lambda := result.shape
				at := laneStarts(first, d, func(column int) int { return lambda.start + (result.index+column)*lambda.dimension })
				p.outputs = append(p.outputs, output{simd.Columns{Starts: at, Rows: result.rows, Length: lambda.dimension}, rootHooks(l.n, lambda.dimension)})
			}
			pass.panels = append(pass.panels, p)
		}
	}
	return pass
}

// laneStarts fills a panel with lanes from first on. Spare lanes repeat the last
// one, and so store the same values to the same place: no kernel needs a mask.
func laneStarts(first, count int, start func(lane int) int) (starts [simd.Lanes]int) {
	for i := range starts {
		starts[i] = start(min(first+i, count-1))
	}
	return starts
}

func (c *columnPass) size() (tasks, height int) {
	for _, p := range c.panels {
		height = max(height, p.program.height)
	}
	return len(c.panels), height
}

func (c *columnPass) run(w *worker, from, to int) {
	results := w.work
	if c.last {
		results = w.spectrum
	}
	for i := from; i < to; i++ {
		p := &c.panels[i]
		// Prefetch where this panel will be stored, unless that is where it came
		// from, and then where the next will be loaded.
		w.ahead = w.ahead[:0]
		if w.prefetch && c.last {
			p.appendSpans(w, results, !w.inverse)
		}
		if w.prefetch && i+1 < to {
			c.panels[i+1].appendSpans(w, results, w.inverse)
		}
		if w.inverse {
			for j := range p.outputs {
				w.kernels.MoveColumns(simd.Load, w.panel, results, &p.outputs[j].Columns, 1/p.outputs[j].scaleFor(w))
			}
			w.kernels.Butterflies(w.panel, p.program.inverse, w.scalars, w.ahead)
			w.kernels.MoveColumns(simd.Store, w.panel, w.work, &p.input, 1)
		} else {
			w.kernels.MoveColumns(simd.Load, w.panel, w.work, &p.input, 1)
			w.kernels.Butterflies(w.panel, p.program.forward, w.scalars, w.ahead)
			for j := range p.outputs {
				w.kernels.MoveColumns(simd.Store, w.panel, results, &p.outputs[j].Columns, p.outputs[j].scaleFor(w))
			}
		}
	}
}

// appendSpans asks for the memory of p's outputs, or else of its input.
func (p *panel) appendSpans(w *worker, results []float64, outputs bool) {
	if !outputs {
		w.ahead = p.input.AppendSpans(w.ahead, w.work)
		return
	}
	for j := range p.outputs {
		w.ahead = p.outputs[j].AppendSpans(w.ahead, results)
	}
}
