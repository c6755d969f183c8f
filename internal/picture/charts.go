package picture

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars draws a bar for each value.
func Bars(a Axes, labels []string, values []float64) (*Picture, error) {
	if !finite(values) || len(labels) != len(values) {
		return nil, errEmpty
	}
	p := newPicture(a)
	p.width = min(900, max(p.width, 14*vg.Length(len(values))))
	bars, err := plotter.NewBarChart(plotter.Values(values), min(40, 0.6*p.width/vg.Length(len(values))))
	if err != nil {
		return nil, err
	}
	bars.Color, bars.LineStyle.Width = inks[0], 0
	p.plot.Add(bars)
	p.height += name(&p.plot.X, labels, p.width-70, true)
	return p, nil
}

// inks start with the blue.
var inks = slices.Concat(plotutil.DarkColors[2:], plotutil.DarkColors[:2])

// A Series is points to join, or to mark if Dots is set.
type Series struct {
	Name string
	X, Y []float64
	Dots bool
}

// Lines draws some series. It shades the marked ranges of x, or rules a line at one that is a point.
func Lines(a Axes, series []Series, marked [][2]float64) (*Picture, error) {
	const mostNamed = 15
	p, low, high := newPicture(a), math.Inf(1), math.Inf(-1)
	for _, s := range series {
		if !finite(s.X) || !finite(s.Y) || len(s.X) != len(s.Y) {
			return nil, errEmpty
		}
		low, high = min(low, slices.Min(s.Y)), max(high, slices.Max(s.Y))
	}
	for _, m := range marked {
		shade, err := plotter.NewPolygon(plotter.XYs{{X: m[0], Y: low}, {X: m[1], Y: low}, {X: m[1], Y: high}, {X: m[0], Y: high}})
		if err != nil {
			return nil, err
		}
		shade.Color, shade.LineStyle.Color = color.RGBA{0xd9, 0xf0, 0xd3, 0xff}, color.RGBA{0x5a, 0xae, 0x61, 0xff}
		p.plot.Add(shade)
	}
	p.plot.Add(plotter.NewGrid())
	longest, right := 0, math.Inf(-1)
	for i, s := range series {
		points := make(plotter.XYs, len(s.X))
		for j := range points {
			points[j] = plotter.XY{X: s.X[j], Y: s.Y[j]}
		}
		line, dots, _ := plotter.NewLinePoints(points)
		colour := inks[i%len(inks)]
		line.Color, line.Width, line.Dashes, dots.Color, dots.Shape = colour, 1.3, plotutil.Dashes(i/len(inks)), colour, draw.CircleGlyph{}
		drawn := map[bool]interface {
			plot.Plotter
			plot.Thumbnailer
		}{false: line, true: dots}[s.Dots]
		if p.plot.Add(drawn); s.Name != "" && len(series) <= mostNamed {
			p.plot.Legend.Add(shorten(s.Name, 24), drawn)
			longest = max(longest, min(24, len(s.Name)))
		}
		right = max(right, slices.Max(s.X))
	}
	if p.plot.Legend.Top = true; longest > 0 { // the legend gets a margin of its own
		extra := 40 + 6*vg.Length(longest)
		p.plot.Add(drawing(func(c draw.Canvas, x, _ func(float64) vg.Length) {
			fill(c, color.White, x(right)+4, c.Max.X+1, c.Max.Y+1, c.Min.Y-1)
		}))
		p.plot.X.Max += (p.plot.X.Max - p.plot.X.Min) * float64(extra/(p.width-60))
		p.plot.X.Tick.Marker, p.width = plot.TickerFunc(func(low, _ float64) []plot.Tick { return roundTicks(low, max(right, low+1e-9)) }), p.width+extra
	}
	return p, nil
}
