package fourier

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A chain runs the recursion one level at a time, on some of the columns of some of
// the blocks, and on any tree of cosets. Sparse, band-limited and quotient transforms
// are all such prunings. It uses the programs and kernels of a [Plan], and like them
// leaves each block divided by √H.
type chain struct {
	forward, inverse simd.Scalars
	kernels          simd.InstructionSet
	stages           []stage // from the lowest level up
	height, longest  int     // of the tallest panel, and of the longest column
}

// A stage is the layout of one coset's transform on S_size, and the way to the next.
type stage struct {
	size   int
	list   blockList
	traces [][]*trace // for each column of each block
	links  []link     // for each block
}

// A link takes the columns of one block through one level.
type link struct {
	program *program
	inputs  []simd.Row
	targets [][]target // by output of the program, and then by column
}

// A target is where a result belongs in the next stage, or has the weight 0. The
// result is weight times that column. Several may share one, and the first writes it.
type target struct {
	start  int
	weight float64
	first  bool
}

// A trace is the path of a column in Young's lattice. For a function that is constant
// on a group of points, a column stands for the symmetric combination of all paths
// that add the same horizontal strip for that group.
type trace struct {
	previous *trace
	box      young.Box
	origin   *trace // where the strip began
}

// newChain starts from the trivial block of S_groups[0]. The function is constant on
// each group of points in turn. It keeps the shapes that keep accepts.
func newChain(l lattice, groups []int, keep func(*shape) bool) (*chain, error) {
	if slices.ContainsFunc(slices.Concat(l...), func(s *shape) bool { return s.inner && len(s.above) > simd.MaxSize }) {
		return nil, fmt.Errorf("%w: the transform stops at shapes with %d corners", job.ErrTooLarge, simd.MaxSize-1)
	}
	size, planner := groups[0], newPlanner(l, groups[0])
	c := &chain{kernels: simd.Best(), longest: 1, stages: []stage{{size: size, list: blockList{}.with(l[size][0].partition, 1, 1), traces: [][]*trace{{new(trace)}}}}}
	c.forward, c.inverse = l.orthogonalButterflies()
	for _, group := range groups[1:] {
		for added := range group {
			c.stages = append(c.stages, c.grow(&c.stages[len(c.stages)-1], planner, added, keep))
		}
	}
	return c, nil
}

// grow links s to a new stage. The current strip has the given number of boxes so far.
func (c *chain) grow(s *stage, p *planner, strip int, keep func(*shape) bool) stage {
	next := stage{size: s.size + 1}
	for _, b := range s.list {
		l := link{program: p.program(find(p.lattice[s.size], b.shape), next.size)}
		l.inputs, l.targets = consecutiveRows(0, l.program.height), make([][]target, len(l.program.outputs))
		for _, result := range l.program.outputs {
			c.height, c.longest = max(c.height, l.program.height), max(c.longest, len(result.rows))
		}
		s.links = append(s.links, l)
	}
	for _, beta := range p.lattice[next.size] {
		var traces []*trace
		columns := map[*trace]int{} // by origin
		for _, e := range beta.below {
			i, found := s.list.search(e.lower.partition)
			if !found || !keep(beta) {
				continue
			}
			targets := make([]target, len(s.traces[i]))
			s.links[i].targets[slices.IndexFunc(e.lower.above, func(up edge) bool { return up.upper == beta })] = targets
			for j, t := range s.traces[i] {
				weight, last, origin := t.weight(e.box, strip)
				if _, seen := columns[origin]; weight > 0 && !seen {
					columns[origin], traces = len(traces), append(traces, &trace{t, e.box, origin})
				}
				targets[j] = target{next.list.length() + columns[origin]*beta.dimension, weight, last}
			}
		}
		if traces != nil {
			next.list, next.traces = next.list.with(beta.partition, beta.dimension, len(traces)), append(next.traces, traces)
		}
	}
	return next
}

// weight returns the inner product of two unit vectors: the symmetric combination for
// the strip with the box x, and that for the strip without it, followed by x. Its square
// is Π (1 + 1/(c(x) − c(y)))/(strip + 1) over the other boxes y. It is largest, and so
// safest to divide by, if x is the last box of the strip.
func (t *trace) weight(x young.Box, strip int) (weight float64, last bool, origin *trace) {
	square, last := 1/float64(strip+1), true
	for range strip {
		if t.box.Column == x.Column || t.box.Content() == x.Content() {
			return 0, false, nil
		}
		square *= 1 + 1/float64(x.Content()-t.box.Content())
		t, last = t.previous, last && x.Column > t.box.Column
	}
	return math.Sqrt(square), last, t
}

// A branching says which cosets of one stage make up each coset of the next. The
// pattern repeats: each further period of cosets adds span to its children.
type branching struct {
	cosets, period, span int
	children             []int32 // or absent; for each coset, one for each value of its last point
	shared               []bool  // where another coset writes that child in the inverse; nil if none does
}

const absent = -1

// A tree has a branching for each level, and its number of leaves.
type tree struct {
	leaves int
	levels []branching
}

func (t tree) cosets(stage int) int {
	if stage == 0 {
		return t.leaves
	}
	return t.levels[stage-1].cosets
}

// words returns the most values that a stage holds.
func (c *chain) words(t tree) (words int) {
	for i, s := range c.stages {
		words = max(words, t.cosets(i)*s.list.length())
	}
	return words
}

// run takes a value for each leaf to the last stage of each root, or back.
func (c *chain) run(ctx context.Context, t tree, values []float64, inverse bool) ([]float64, error) {
	// Before the data come a column of zeros to read for what is absent, and for each
	// thread a column to write what is not wanted.
	panels, spare := make([]simd.Panel, job.Threads(ctx)), (job.Threads(ctx)+1)*c.longest
	if err := job.CheckMemory("this transform", 16*float64(c.words(t))+64*float64(c.height*len(panels))); err != nil {
		return nil, err
	}
	from, to := memory.Make[float64](spare+c.words(t)), memory.Make[float64](spare+c.words(t))
	copy(from[spare:], values)
	end := len(t.levels)
	for step := range t.levels {
		m := move{chain: c, level: step, lower: from, upper: to, spare: spare, inverse: inverse}
		if inverse {
			m.level, m.lower, m.upper, end = len(t.levels)-1-step, to, from, 0
		}
		m.branching = &t.levels[m.level]
		if err := m.run(ctx, panels); err != nil {
			return nil, err
		}
		from, to = to, from
		job.Report(ctx, "transforming", step+1, len(t.levels))
	}
	return from[spare:][:t.cosets(end)*c.stages[end].list.length()], nil
}

// A move is one level of a run. Its lanes are the columns of a block, in each coset.
type move struct {
	*chain
	*branching
	level, spare int
	lower, upper []float64
	inverse      bool
}

func (m *move) run(ctx context.Context, panels []simd.Panel) error {
	const rowsInTask = 1 << 12
	type task struct{ block, from, to int }
	var tasks []task
	for i, b := range slices.Backward(m.stages[m.level].list) {
		lanes, step := m.cosets*b.columns, simd.Lanes*(1+rowsInTask/m.stages[m.level].links[i].program.height)
		for from := 0; from < lanes; from += step {
			tasks = append(tasks, task{i, from, min(from+step, lanes)})
		}
	}
	return job.Each(ctx, "", len(tasks), func(worker, i int) error {
		if panels[worker] == nil {
			panels[worker] = simd.NewPanel(m.height)
		}
		t := tasks[i]
		for first := t.from; first < t.to; first += simd.Lanes {
			m.runPanel(panels[worker], (worker+1)*m.longest, t.block, first, t.to)
		}
		return nil
	})
}

type lane struct{ coset, column int }

func (m *move) runPanel(panel simd.Panel, unwanted, block, first, end int) {
	b, l := m.stages[m.level].list[block], &m.stages[m.level].links[block]
	var lanes [simd.Lanes]lane
	for i := range lanes {
		at := min(first+i, end-1)
		lanes[i] = lane{at / b.columns, at % b.columns}
	}
	if m.inverse {
		m.moveUpper(simd.Load, panel, l, &lanes, 0)
		m.kernels.Butterflies(panel, l.program.inverse, &m.chain.inverse, nil)
		m.moveLower(simd.Store, panel, b, l, &lanes, unwanted)
	} else {
		m.moveLower(simd.Load, panel, b, l, &lanes, 0)
		m.kernels.Butterflies(panel, l.program.forward, &m.forward, nil)
		m.moveUpper(simd.Store, panel, l, &lanes, unwanted)
	}
}

// moveLower moves one column of each child. nowhere stands in for a missing one.
func (m *move) moveLower(d simd.Direction, panel simd.Panel, b block, l *link, lanes *[simd.Lanes]lane, nowhere int) {
	children, length := m.stages[m.level].size+1, m.stages[m.level].list.length()
	var bases, rows [simd.Lanes]int
	for i, at := range lanes {
		bases[i], rows[i] = m.spare+at.coset/m.period*m.span*length+b.start+at.column*b.rows, at.coset%m.period*children
	}
	for k := range children {
		c := simd.Columns{Rows: l.inputs[k*b.rows:][:b.rows], Length: b.rows}
		for i, row := range rows {
			child := int(m.children[row+k])
			if c.Starts[i] = bases[i] + child*length; child == absent || d == simd.Store && m.shared != nil && m.shared[row+k] {
				c.Starts[i] = nowhere
			}
		}
		m.kernels.MoveColumns(d, panel, m.lower, &c, 1)
	}
}

func (m *move) moveUpper(d simd.Direction, panel simd.Panel, l *link, lanes *[simd.Lanes]lane, nowhere int) {
	length := m.stages[m.level+1].list.length()
	for k, result := range l.program.outputs {
		if l.targets[k] == nil && d == simd.Store {
			continue
		}
		c, scales, scaled := simd.Columns{Rows: result.rows, Length: len(result.rows)}, [simd.Lanes]float64{}, false
		for i, at := range lanes {
			if c.Starts[i] = nowhere; l.targets[k] == nil {
				continue
			}
			if t := l.targets[k][at.column]; t.first || t.weight > 0 && d == simd.Load {
				c.Starts[i], scales[i], scaled = m.spare+at.coset*length+t.start, t.weight, scaled || t.weight != 1
				if d == simd.Store {
					scales[i] = 1 / t.weight
				}
			}
		}
		if scaled && d == simd.Store {
			panel.ScaleLanes(result.rows, &scales)
		}
		if m.kernels.MoveColumns(d, panel, m.upper, &c, 1); scaled && d == simd.Load {
			panel.ScaleLanes(result.rows, &scales)
		}
	}
}
