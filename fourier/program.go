package fourier

import (
	"slices"

	"github.com/symtool/symtool/internal/simd"
)

// Level k of Clausen's recursion turns the transforms X₁ … X_k of the cosets
// σ(k) = 1 … k of S_{k−1} into one transform on S_k. It never mixes columns. For
// one column of the block μ ⊢ k−1 it maps the k·d_μ values of the X_i to one
// column of each block β above μ, which are k·d_μ values again.
//
// Summed in Maslen's order, that map is itself recursive. The rows of μ fall
// into groups, one for each α below μ. Apply the map of α to its group in
// X₁ … X_{k−1}; this gives a column for each ν above α. Then, with c the content
// of a box and H the product of a shape's hook lengths:
//
//   - If ν ≠ μ, the column, times √(H_α H_β / H_ν H_μ), is the part of
//     β = μ ∪ ν whose tableaux pass through ν.
//   - The columns y_α with ν = μ, and the column z of X_k, give the parts that
//     pass through μ: out_β = z + Σ_α y_α / (c(β/μ) − c(μ/α)), row by row.
//
// We hold every block divided by √H of its shape. The factor in the first case
// then cancels, so those values stay untouched where they are, and the second
// case becomes a small orthogonal matrix that depends on μ alone: a butterfly,
// which overwrites its inputs. The whole transform is a product of orthogonal
// butterflies. It is therefore stable, and its inverse is its transpose.

// A step is a list of butterflies of one shape, at one level.
type step struct {
	level int
	shape *shape
	rows  []simd.Row // len(shape.above) for each butterfly
}

// A column says which rows hold one column of a block.
type column struct {
	shape *shape
	index int // within the block, counted from the column that was the input
	rows  []simd.Row
}

// A network is an in-place linear map: steps to run in order, and where the
// results then are.
type network struct {
	steps   []step
	outputs []column
}

// apply appends the steps of sub, with its row i renamed rows[i], and returns
// its outputs renamed likewise.
func (net *network) apply(sub *network, level int, rows []simd.Row) []column {
	total := len(rows)
	for _, s := range sub.steps {
		total += len(s.rows)
	}
	renamed := make([]simd.Row, total)
	rename := func(old []simd.Row) (result []simd.Row) {
		result, renamed = renamed[:len(old)], renamed[len(old):]
		for i, row := range old {
			result[i] = rows[row/simd.Lanes]
		}
		return result
	}
	for _, s := range sub.steps {
		net.steps = append(net.steps, step{level, s.shape, rename(s.rows)})
	}
	outputs := slices.Clone(sub.outputs)
	for i := range outputs {
		outputs[i].rows = rename(outputs[i].rows)
	}
	return outputs
}

// A planner holds the map of one level for each shape, from which all the
// programs of a plan are made.
type planner struct {
	lattice
	levels []*network
}

// newPlanner keeps the maps from the given size up. Each needs only those just below it.
func newPlanner(l lattice, lowest int) *planner {
	p := &planner{lattice: l}
	for size, shapes := range l {
		for _, mu := range shapes {
			if p.levels = append(p.levels, nil); mu.inner {
				p.levels[mu.id] = p.level(mu)
			}
		}
		if size <= lowest {
			clear(p.levels[:shapes[0].id])
		}
	}
	return p
}

// level returns the map described above. Row r of X_{i+1} is its row i·d_μ + r.
func (p *planner) level(mu *shape) *network {
	net, d, cosets := new(network), mu.dimension, mu.partition.Size()
	for _, up := range mu.above {
		net.outputs = append(net.outputs, column{up.upper, up.offset, make([]simd.Row, up.upper.dimension)})
	}
	size := len(mu.above)
	mixed := make([]simd.Row, size*d)
	feed := func(input int, rows []simd.Row) {
		for r, row := range rows {
			mixed[r*size+input] = row
		}
		copy(net.outputs[input].rows[mu.above[input].offset:], rows)
	}
	for input, down := range mu.below {
		var group []simd.Row
		for i := range cosets {
			group = append(group, consecutiveRows(i*d+down.offset, down.lower.dimension)...)
		}
		for _, nu := range net.apply(p.levels[down.lower.id], 0, group) {
			if nu.shape == mu {
				feed(input, nu.rows)
				continue
			}
			for _, beta := range net.outputs {
				if e, ok := nu.shape.edgeTo(beta.shape); ok {
					copy(beta.rows[e.offset:], nu.rows)
				}
			}
		}
	}
	feed(size-1, consecutiveRows(cosets*d, d))
	if size > 1 {
		net.steps = schedule(append(net.steps, step{0, mu, mixed}), (cosets+1)*d)
	}
	return net
}

func consecutiveRows(first, count int) []simd.Row {
	rows := make([]simd.Row, count)
	for i := range rows {
		rows[i] = simd.RowAt(first + i)
	}
	return rows
}

// A program takes one column of a block, in each of several cosets, through
// several levels. Its input is coset by coset, with σ(k) of the highest level
// varying slowest.
type program struct {
	height           int // of its panel
	outputs          []column
	forward, inverse []simd.Run
}

// block returns the rows of a whole block of results, column after column.
func (p *program) block(lambda *shape) []simd.Row {
	rows := make([]simd.Row, lambda.dimension*lambda.dimension)
	for _, c := range p.outputs {
		if c.shape == lambda {
			copy(rows[c.index*lambda.dimension:], c.rows)
		}
	}
	return rows
}

// programs returns the program up to level top for each shape of the given size.
func (p *planner) programs(size, top int) map[*shape]*program {
	programs := map[*shape]*program{}
	for _, mu := range p.lattice[size] {
		programs[mu] = p.program(mu, top)
	}
	return programs
}

// program returns the levels from the size of mu up to top.
func (p *planner) program(mu *shape, top int) *program {
	net, height := new(network), 0
	var build func(level int) []column
	build = func(level int) (outputs []column) {
		if level == mu.partition.Size() {
			height += mu.dimension
			return []column{{mu, 0, consecutiveRows(height-mu.dimension, mu.dimension)}}
		}
		cosets := make([][]column, level)
		for i := range cosets {
			cosets[i] = build(level - 1)
		}
		var rows []simd.Row
		for c, input := range cosets[0] {
			rows = rows[:0]
			for _, coset := range cosets {
				rows = append(rows, coset[c].rows...)
			}
			for _, output := range net.apply(p.levels[input.shape.id], level, rows) {
				output.index += input.index
				outputs = append(outputs, output)
			}
		}
		return outputs
	}
	result := &program{outputs: build(top)}
	result.height = height
	for _, s := range schedule(net.steps, height) {
		result.forward = append(result.forward, simd.NewRun(s.shape.id, len(s.shape.above), s.rows))
	}
	result.inverse = slices.Clone(result.forward)
	slices.Reverse(result.inverse)
	return result
}
