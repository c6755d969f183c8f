package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
)

// A Graph is undirected, with weights that are not negative.
type Graph struct {
	Vertices []string
	Edges    []Edge
}

// An Edge joins two vertices, by their positions.
type Edge struct {
	From, To int
	Weight   float64
}

// ReadGraph reads an edge list: two names in each row, and perhaps a weight. A row with one
// name is a vertex. An edge may be listed both ways, with the same weight.
func ReadGraph(r io.Reader) (*Graph, error) {
	s, err := sheet.Read(r, []string{"from", "to", "source", "target", "weight"})
	if err != nil {
		return nil, err
	}
	g, numbers, known := new(Graph), map[string]int{}, map[[2]int]float64{}
	columns := []int{s.Column([]string{"from", "source"}), s.Column([]string{"to", "target"}), s.Column([]string{"weight"})}
	if columns[0] < 0 || columns[1] < 0 {
		columns = []int{0, 1, 2}
	}
	spaced := !slices.ContainsFunc(s.Rows, func(r sheet.Row) bool { return len(r.Cells) > 1 })
	weighted := false
	for _, row := range s.Rows {
		if spaced {
			row.Cells = strings.Fields(row.Cells[0])
		}
		if len(row.Cells) > max(3, len(s.Header)) || row.Cell(columns[0]) == "" {
			return nil, row.Errorf("an edge is two names and perhaps a weight")
		}
		var ends []int
		for _, name := range []string{row.Cell(columns[0]), row.Cell(columns[1])} {
			if _, seen := numbers[name]; !seen && name != "" {
				numbers[name], g.Vertices = len(numbers), append(g.Vertices, name)
			}
			if name != "" {
				ends = append(ends, numbers[name])
			}
		}
		weight := 1.0
		if columns[2] >= 0 && row.Cell(columns[2]) != "" {
			if weight, err = sheet.Float(row.Cell(columns[2])); err != nil || weight < 0 {
				return nil, row.Errorf("the weight %.40q is not a number from 0 up", row.Cell(columns[2]))
			}
		}
		if len(ends) < 2 {
			continue
		}
		if has := columns[2] >= 0 && row.Cell(columns[2]) != ""; g.Edges == nil {
			weighted = has
		} else if has != weighted {
			return nil, row.Errorf("some edges have a weight and others have none")
		}
		pair := [2]int{slices.Min(ends), slices.Max(ends)}
		if earlier, seen := known[pair]; seen && earlier != weight {
			return nil, row.Errorf("this edge is listed before, with the weight %g", earlier)
		} else if !seen {
			known[pair], g.Edges = weight, append(g.Edges, Edge{pair[0], pair[1], weight})
		}
	}
	if g.Vertices == nil {
		return nil, errors.New("the file has no edges")
	}
	return g, nil
}

// Generator returns H: the adjacency matrix less the degrees.
func (g *Graph) Generator() (*mat.Dense, error) {
	if err := checkExponential(len(g.Vertices)); err != nil {
		return nil, err
	}
	h := mat.NewDense(len(g.Vertices), len(g.Vertices), nil)
	for _, e := range g.Edges {
		for _, ends := range [][2]int{{e.From, e.To}, {e.To, e.From}} {
			h.Set(ends[0], ends[1], h.At(ends[0], ends[1])+e.Weight)
			h.Set(ends[0], ends[0], h.At(ends[0], ends[0])-e.Weight)
		}
	}
	return h, nil
}

func checkExponential(size int) error {
	what, v := fmt.Sprintf("the exponential of a %d × %d matrix", size, size), float64(size)
	return cmp.Or(job.CheckMemory(what, 40*v*v), job.CheckSteps(what, v*v*v))
}

// Exponential returns exp(βH) for a symmetric H, by a series at β/2^s that is squared s times.
//
// The series is that of H + cI, whose diagonal is not negative. If no other entry is, as
// for a graph, nothing cancels and every value is relatively accurate. For that 2^s is
// above the size too, so that the few steps in each factor make up the longest paths.
func Exponential(ctx context.Context, h *mat.Dense, beta float64) (*mat.Dense, error) {
	size, columns := h.Dims()
	if size != columns || !mat.Equal(h, h.T()) {
		return nil, errors.New("the matrix must be symmetric")
	}
	if err := cmp.Or(CheckTime(beta), checkExponential(size)); err != nil {
		return nil, err
	}
	const terms = 18
	shift, norm, conserves := 0.0, 2*beta*mat.Norm(h, 1), true
	for i := range size {
		row := h.RawRowView(i)
		shift, conserves = max(shift, -row[i]), conserves && math.Abs(floats.SumCompensated(row)) <= -1e-14*row[i] && floats.Norm(row, 1) <= -2.000001*row[i]
	}
	if !(norm < 1e100) || norm > 1e6 && !conserves {
		return nil, fmt.Errorf("%w: βH is so large that floats cannot follow its exponential", job.ErrTooLarge)
	}
	squarings := int(math.Ceil(math.Log2(norm + float64(size))))
	step := mat.DenseCopyOf(h)
	eachRow(step, func(i int, row []float64) { row[i] += shift })
	step.Scale(math.Ldexp(beta, -squarings), step)
	result := mat.NewDense(size, size, nil)
	for k := terms + 1; k > 0; k-- { // by Horner's rule
		next := mat.NewDense(size, size, nil)
		if err := addProduct(ctx, next, 1/float64(k), step, result); err != nil {
			return nil, err
		}
		eachRow(next, func(i int, row []float64) { row[i]++ })
		result = next
	}
	result.Scale(math.Exp(-math.Ldexp(beta*shift, -squarings)), result)
	for i := range squarings {
		if conserves { // which keeps rounding from doubling at each step
			eachRow(result, func(_ int, row []float64) { floats.Scale(1/floats.Sum(row), row) })
		}
		var err error
		if result, err = InnerProducts(result, 1).Matrix(job.WithProgress(ctx, nil), Range{0, size}, Range{0, size}); err != nil {
			return nil, err
		}
		job.Report(ctx, "squaring", i+1, squarings)
	}
	return result, nil
}

// addProduct skips the zeros of a, if it is mostly those.
func addProduct(ctx context.Context, c *mat.Dense, scale float64, a, b *mat.Dense) error {
	raw := a.RawMatrix()
	if 10*floats.Count(func(x float64) bool { return x != 0 }, raw.Data) > len(raw.Data) {
		return gemm.Add(ctx, c, scale, a, b)
	}
	return job.Each(ctx, "", raw.Rows, func(_, i int) error {
		for j, x := range a.RawRowView(i) {
			if x != 0 {
				floats.AddScaled(c.RawRowView(i), scale*x, b.RawRowView(j))
			}
		}
		return nil
	})
}

// OnVertices returns the vocabulary of kernels on the rows of a symmetric H: heat(beta).
func OnVertices(h *mat.Dense) Vocabulary[int] {
	return Vocabulary[int]{Words: map[string]Word[int]{"heat": func(a *Arguments) (Kernel[int], error) {
		beta := a.Float("beta")
		return New(Diffusive, func(ctx context.Context, vertices []int) (*Table, error) {
			m, err := Exponential(ctx, h, beta)
			return Lookup(m, vertices), err
		}), CheckTime(beta)
	}}}
}

// Lookup returns the table in which the i-th object is row rows[i] of a symmetric matrix.
func Lookup(m *mat.Dense, rows []int) *Table {
	return &Table{Len: len(rows), Cheap: true, Fill: func(_ context.Context, dst *mat.Dense, row, column int) error {
		eachRow(dst, func(i int, values []float64) {
			from := m.RawRowView(rows[row+i])
			for j, at := range rows[column:][:len(values)] {
				values[j] = from[at]
			}
		})
		return nil
	}}
}
