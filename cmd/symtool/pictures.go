package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/posdef/family"
	"github.com/symtool/symtool/ranking"
)

// draws gives the answer a picture, which is made only if it is asked for.
func (a *answer) draws(draw func() (*picture.Picture, error)) {
	for format := range strings.FieldsSeq(picture.Formats) {
		a.writes(format, func(w io.Writer) error {
			p, err := draw()
			if err != nil {
				return err
			}
			return p.Write(w, format)
		})
	}
}

func texts(list report.List) []string {
	labels, _ := lists.Map(list, func(v report.Value) (string, error) { return report.String(v), nil })
	return labels
}

// drawSpectrum draws the table that --only names.
func drawSpectrum(items []string, s *ranking.Spectrum, table string) (*picture.Picture, error) {
	switch pure := map[string]string{"second_order_unordered": "unordered", "second_order_ordered": "ordered"}[table]; {
	case table == "first_order":
		return picture.HeatMap(picture.Axes{Title: "Votes beyond those of uniform voting", X: "rank"}, items, texts(report.Numbered(s.N)), s.FirstOrderEffects(), nil)
	case pure != "":
		o := s.SecondOrder
		m := map[string]*mat.Dense{"unordered": o.Unordered, "ordered": o.Ordered}[pure]
		return picture.HeatMap(picture.Axes{Title: "Pure effects of " + pure + " pairs, in votes", X: "ranks"}, pairNames(items, o.Pairs), pairNames(nil, o.Pairs), m, nil)
	}
	var labels []string
	var shares []float64
	for _, c := range s.Components[1:] {
		share, _ := new(big.Rat).Quo(c.Energy, cmp.Or(map[bool]*big.Rat{true: s.Components[0].Energy}[s.Votes > 0], big.NewRat(1, 1))).Float64()
		labels, shares = append(labels, c.Shape.Compact()), append(shares, share)
	}
	return picture.Bars(picture.Axes{Title: "Energy by partition", X: "partition", Y: "energy, over that of the mean"}, labels, shares)
}

const mostDrawnClasses = 700

var errTooManyClasses = fmt.Errorf("a picture of a table stops at %d classes", mostDrawnClasses)

func drawTable(ctx context.Context, t *characters.Table) (*picture.Picture, error) {
	shapes, classes := t.Shapes(), t.Classes()
	if len(shapes) > mostDrawnClasses || len(classes) == 0 {
		return nil, errTooManyClasses
	}
	var values []float64
	for row, err := range t.Rows(ctx) {
		if err != nil {
			return nil, err
		}
		values = append(values, exact.Rats{Num: row.Values, Den: big.NewInt(1)}.Floats()...)
	}
	m := mat.NewDense(len(shapes), len(classes), values)
	return drawCharacters(fmt.Sprint("S", t.N()), texts(report.Map(shapes, partition)), texts(report.Map(classes, partition)), m, func(i, j int) string { return fmt.Sprint(m.At(i, j)) })
}

func drawGroupTable(g *group.Group, t *group.Table, rows, columns report.List) (*picture.Picture, error) {
	if len(rows) > mostDrawnClasses {
		return nil, errTooManyClasses
	}
	m := mat.NewDense(len(rows), len(rows), nil)
	m.Apply(func(i, j int, _ float64) float64 { return real(t.At(i, j).Complex()) }, m)
	return drawCharacters(g.String(), texts(rows), texts(columns), m, func(i, j int) string {
		if text := t.At(i, j).Pretty(); len(text) <= 14 {
			return text
		}
		return strings.Trim(fmt.Sprintf("%.2g", t.At(i, j).Complex()), "()")
	})
}

func drawCharacters(name string, rows, columns []string, m *mat.Dense, label func(i, j int) string) (*picture.Picture, error) {
	var squeezed mat.Dense
	squeezed.Apply(func(_, _ int, x float64) float64 { return math.Asinh(x) }, m)
	return picture.HeatMap(picture.Axes{Title: fmt.Sprintf("Characters of %.30s, coloured by asinh", name), X: "class", Y: "character"}, rows, columns, &squeezed, label)
}

func drawGram(ctx context.Context, r *records, t *kernel.Table, rows, columns kernel.Range) (*picture.Picture, error) {
	m, err := t.Matrix(ctx, rows, columns)
	if err != nil {
		return nil, err
	}
	return picture.HeatMap(picture.Axes{Title: "Gram matrix of " + r.kernel.String()}, texts(r.names[rows.From:]), texts(r.names[:columns.To]), m, nil)
}

func drawFamily(ctx context.Context, f named, fam *family.Family, set []family.Interval) (*picture.Picture, error) {
	const points = 161
	low, high := math.Inf(1), math.Inf(-1)
	var marked [][2]float64
	for _, i := range set {
		ends := [2]float64{math.Inf(-1), math.Inf(1)}
		for k, e := range []*family.Endpoint{i.From, i.To} {
			if e != nil {
				ends[k], _ = e.Approximation.Float64()
				low, high = min(low, ends[k]), max(high, ends[k])
			}
		}
		marked = append(marked, ends)
	}
	margin := 0.15 * (high - low)
	if low > high {
		low, high = 0, 0
	}
	if !(margin > 0) {
		margin = 1
	}
	xs := floats.Span(make([]float64, points), low-margin, high+margin)
	for i, m := range marked {
		marked[i] = [2]float64{max(m[0], xs[0]), min(m[1], xs[points-1])}
	}
	curves, err := fam.Least(ctx, xs)
	var series []picture.Series
	for i, ys := range curves {
		series = append(series, picture.Series{Name: posdef.Block{Shape: fam.Shape(i), Character: i}.Name(), X: xs, Y: ys})
	}
	if err != nil {
		return nil, err
	}
	return picture.Lines(picture.Axes{Title: fmt.Sprintf("%.40s on %.20s is PSD in the green set", f.name, strings.Replace(f.where(), "_", "", 1)), X: fam.Parameter, Y: "least eigenvalue of each block, over the largest in size"}, series, marked)
}

func drawSmoothed(beta float64, raw, smoothed []float64) (*picture.Picture, error) {
	xs := floats.Span(make([]float64, max(2, len(raw))), 1, float64(max(2, len(raw))))[:len(raw)]
	return picture.Lines(picture.Axes{Title: fmt.Sprintf("Votes, smoothed with beta = %.4g", beta), X: "ranking, in lexicographic order", Y: "votes"},
		[]picture.Series{{Name: "raw", X: xs, Y: raw, Dots: true}, {Name: "smoothed", X: xs, Y: smoothed}}, nil)
}

func drawWalk(steps []int, distances []fourier.Distance) (*picture.Picture, error) {
	series := []picture.Series{{Name: "total variation"}, {Name: "separation"}}
	for i, d := range distances {
		for k, y := range []float64{d.TotalVariation, d.Separation} {
			series[k].X, series[k].Y = append(series[k].X, float64(steps[i])), append(series[k].Y, y)
		}
	}
	return picture.Lines(picture.Axes{Title: "Distance from uniform", X: "steps"}, series, nil)
}

// drawCayleyGraph lays S_n out in layers, by inversions, with an edge for each adjacent transposition.
func drawCayleyGraph(ctx context.Context, n int, k rankings.Kernel, name string) (*picture.Picture, error) {
	if n > 4 {
		return nil, errors.New("the Cayley graph is drawn for up to 4 items")
	}
	values, err := rankings.OnGroup(ctx, n, k)
	if err != nil {
		return nil, err
	}
	all := slices.Collect(perm.All(n))
	var vertices []picture.Vertex
	var edges [][2]int
	for i, sigma := range all {
		layer := slices.DeleteFunc(slices.Clone(all), func(tau perm.Perm) bool { return tau.Kendall() != sigma.Kendall() })
		x := float64(slices.IndexFunc(layer, sigma.Equal)) - float64(len(layer)-1)/2
		vertices = append(vertices, picture.Vertex{X: x, Y: -float64(sigma.Kendall()), Value: values[i], Label: strings.Join(nameAll(nil, sigma), "")})
		for _, s := range rankings.Adjacent(n) {
			if j := sigma.Mul(s.Perm).Index(); j > i {
				edges = append(edges, [2]int{i, j})
			}
		}
	}
	return picture.Graph(fmt.Sprintf("%.50s on the Cayley graph of S%d", name, n), vertices, edges)
}
