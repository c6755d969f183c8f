package fourier

import (
	"slices"

	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/perm"
)

const (
	suffixLength = 4
	suffixOrders = 24 // 4!
	suffixPanels = suffixOrders / simd.Lanes
)

// A prefixPass does levels 1 … n−4 straight from lexicographic order.
//
// A coset of S_{n−4} fixes the last four entries of σ and lets the prefix run
// through all orders of the other values. In lexicographic order its members
// are scattered, but the 24 cosets whose suffixes hold the same four values
// interleave perfectly: each order of the prefix is a run of 24 values, one from
// each coset. Those runs are the rows of three panels, so the reordering costs
// no more than a copy. A task is one set of prefix values.
type prefixPass struct {
	layout
	program  *program
	results  [][]simd.Row // for each shape, its block column after column
	prefixes []valueSet
	suffixes []perm.Perm

	// For each order τ of the prefix: its row, its offset in f if the prefix
	// holds the least values, and weights[i], by which that offset grows when the
	// i-th least value of the prefix rises by one.
	rows    []simd.Row
	offsets []int
	weights [][]int
}

func newPrefixPass(p *planner, l layout) *prefixPass {
	a := &prefixPass{
		layout:   l,
		program:  p.program(p.lattice[0][0], l.low),
		prefixes: valueSets(l.n, l.low),
		suffixes: slices.Collect(perm.All(suffixLength)),
		weights:  make([][]int, l.low),
	}
	for _, mu := range l.shapes {
		a.results = append(a.results, a.program.block(mu))
	}
	values := perm.Identity(l.low)
	for tau := range perm.All(l.low) {
		a.rows = append(a.rows, simd.RowAt(coset(l.low, values, tau)))
		a.offsets = append(a.offsets, tau.Extend(l.n).Index())
		for position, i := range tau {
			a.weights[i] = append(a.weights[i], factorial(l.n-1-position))
		}
	}
	return a
}

func (a *prefixPass) size() (tasks, height int) {
	return len(a.prefixes), suffixPanels * a.program.height
}

func (a *prefixPass) run(w *worker, from, to int) {
	for _, prefix := range a.prefixes[from:to] {
		offsets, places := a.seek(&w.cursor, prefix), a.place(prefix)
		w.ahead = w.ahead[:0]
		if w.inverse {
			for _, offset := range offsets {
				w.ahead = append(w.ahead, simd.SpanOf(w.function, offset, suffixOrders))
			}
			a.moveResults(w, simd.Load, &places)
			a.butterflies(w, a.program.inverse)
			w.kernels.MoveRows(simd.Store, w.panel[:suffixPanels*len(a.rows)], a.rows, w.function, offsets)
		} else {
			w.ahead = a.appendSpans(w.ahead, w.work, places)
			w.kernels.MoveRows(simd.Load, w.panel[:suffixPanels*len(a.rows)], a.rows, w.function, offsets)
			a.butterflies(w, a.program.forward)
			a.moveResults(w, simd.Store, &places)
		}
	}
}

// A cursor holds the offsets in f for the last prefix that a worker visited.
// The next prefix usually differs in one value, so they are cheap to update.
type cursor struct {
	raised  [MaxDegree]int
	offsets []int
}

func (a *prefixPass) seek(c *cursor, prefix valueSet) []int {
	if c.offsets == nil {
		c.offsets = slices.Clone(a.offsets)
	}
	for i, value := range prefix.appendTo(make([]int, 0, MaxDegree)) {
		if change := value - i - c.raised[i]; change != 0 {
			c.raised[i] += change
			offsets := c.offsets[:len(a.weights[i])]
			for row, weight := range a.weights[i] {
				offsets[row] += change * weight
			}
		}
	}
	return c.offsets
}

// place returns where the coset in each lane goes in the work array.
func (a *prefixPass) place(prefix valueSet) (places [suffixOrders]place) {
	values := prefix.complement(a.n).appendTo(make([]int, 0, suffixLength))
	for lane, order := range a.suffixes {
		places[lane] = a.placeOf(coset(a.n, values, order))
	}
	return places
}

func (a *prefixPass) butterflies(w *worker, runs []simd.Run) {
	share := len(w.ahead) / suffixPanels
	for p := range suffixPanels {
		w.kernels.Butterflies(w.panel[p*len(a.rows):], runs, w.scalars, w.ahead[p*share:(p+1)*share])
	}
}

func (a *prefixPass) moveResults(w *worker, d simd.Direction, places *[suffixOrders]place) {
	for i, mu := range a.shapes {
		c := simd.Columns{Rows: a.results[i], Length: mu.dimension, Stride: a.height(mu)}
		for p := range suffixPanels {
			for lane := range c.Starts {
				c.Starts[lane] = a.start(places[p*simd.Lanes+lane], mu, 0)
			}
			w.kernels.MoveColumns(d, w.panel[p*len(a.rows):], w.work, &c, 1)
		}
	}
}

// appendSpans appends the memory that moveResults will touch. The six cosets
// with one value of σ(n) adjoin.
func (a *prefixPass) appendSpans(spans []simd.Span, work []float64, places [suffixOrders]place) []simd.Span {
	const adjoining = suffixOrders / suffixLength
	for _, mu := range a.shapes {
		for _, first := range places {
			if first.inner%adjoining != 0 {
				continue
			}
			for column := range mu.dimension {
				spans = append(spans, simd.SpanOf(work, a.start(first, mu, column), adjoining*mu.dimension))
			}
		}
	}
	return spans
}

// A shufflePass stands in for the prefixPass at small n, where that would have
// too little to do in each task. It only reorders, by a table.
type shufflePass []uint16

func newShufflePass(l layout) (s shufflePass) {
	values := perm.Identity(l.n)
	for sigma, more := perm.Identity(l.n), true; more; more = perm.Advance(sigma) {
		s = append(s, uint16(l.start(l.placeOf(coset(l.n, values, sigma)), l.shapes[0], 0)))
	}
	return s
}

func (shufflePass) size() (tasks, height int) { return 1, 0 }

func (s shufflePass) run(w *worker, _, _ int) {
	function, work := w.function[:len(s)], w.work
	if w.inverse {
		for i, j := range s {
			function[i] = work[j]
		}
		return
	}
	for i, j := range s {
		work[j] = function[i]
	}
}
