// Package picture draws results as SVG, PNG or PDF.
package picture

import (
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	_ "gonum.org/v1/plot/vg/vgimg" // each of these registers its formats
	_ "gonum.org/v1/plot/vg/vgpdf"
	_ "gonum.org/v1/plot/vg/vgsvg"
)

// Formats are the extensions that a picture can have.
const Formats = "svg png pdf"

// A Picture is a plot, perhaps with a colour scale beside it.
type Picture struct {
	plot, scale   *plot.Plot
	width, height vg.Length
}

// Axes are the words around a picture.
type Axes struct{ Title, X, Y string }

func newPicture(a Axes) *Picture {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = shorten(a.Title, 80), a.X, a.Y
	p.Title.Padding = 8
	return &Picture{plot: p, width: 480, height: 320}
}

// Write draws p in one of [Formats].
func (p *Picture) Write(w io.Writer, format string) error {
	const margin, scaleWidth = 8, 70
	canvas, err := draw.NewFormattedCanvas(p.width+2*margin, p.height+2*margin, format)
	if err != nil {
		return err
	}
	area := draw.New(canvas)
	area.FillPolygon(color.White, []vg.Point{area.Min, {X: area.Max.X}, area.Max, {Y: area.Max.Y}})
	if area = draw.Crop(area, margin, -margin, margin, -margin); p.scale != nil {
		p.scale.Draw(draw.Crop(area, p.width-scaleWidth+12, 0, p.height/4, -p.height/6))
		area = draw.Crop(area, 0, -scaleWidth, 0, 0)
	}
	p.plot.Draw(area)
	_, err = canvas.WriteTo(w)
	return err
}

func shorten(label string, most int) string {
	letters := []rune(strings.Join(strings.FieldsFunc(label, unicode.IsControl), " "))
	if len(letters) > most {
		return string(letters[:most-3]) + "..."
	}
	return string(letters)
}

// name labels an axis at 0, 1, …, as densely as its length has room for.
func name(axis *plot.Axis, labels []string, length vg.Length, across bool) (room vg.Length) {
	const lineHeight, letterWidth = 11, 5
	var ticks plot.ConstantTicks
	longest := 0
	for i := 0; i < len(labels); i += 1 + int(lineHeight*vg.Length(len(labels)-1)/length) {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: shorten(labels[i], 32)})
		longest = max(longest, len([]rune(ticks[len(ticks)-1].Label)))
	}
	axis.Tick.Marker, axis.Min, axis.Max, room = ticks, -0.5, float64(len(labels))-0.5, letterWidth*vg.Length(longest)
	if across && (room+6)*vg.Length(len(ticks)) < length {
		return lineHeight
	}
	if across {
		axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
	}
	return room
}

var errEmpty = errors.New("there is nothing finite to draw")

func finite(values []float64) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(x float64) bool { return !(math.Abs(x) < 1e300) })
}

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
	bars.Color, bars.LineStyle.Width = blue, 0
	p.plot.Add(bars)
	p.height += name(&p.plot.X, labels, p.width-70, true)
	return p, nil
}

var blue = color.RGBA{0x2b, 0x6c, 0xb0, 0xff}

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
		colour := append([]color.Color{blue}, plotutil.DarkColors...)[i%(1+len(plotutil.DarkColors))]
		line.Color, line.Width, line.Dashes, dots.Color, dots.Shape = colour, 1.3, plotutil.Dashes(i/8), colour, draw.CircleGlyph{}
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
		p.plot.X.Max += (p.plot.X.Max - p.plot.X.Min) * float64(extra/(p.width-60))
		p.plot.X.Tick.Marker, p.width = plot.TickerFunc(func(low, _ float64) []plot.Tick { return plot.DefaultTicks{}.Ticks(low, max(right, low+1e-9)) }), p.width+extra
	}
	return p, nil
}

// colours returns a scale that is white at 0 if the values have both signs.
func colours(low, high float64) palette.ColorMap {
	scale := palette.ColorMap(moreland.SmoothBlueRed())
	if low < 0 && high > 0 {
		low, high = min(low, -high), max(high, -low)
	} else if rising, err := moreland.NewLuminance([]color.Color{color.RGBA{0x08, 0x30, 0x6b, 0xff}, color.RGBA{0x6b, 0xae, 0xd6, 0xff}, color.RGBA{0xf7, 0xfb, 0xff, 0xff}}); err == nil {
		scale = palette.Reverse(rising)
	}
	slack := max(1e-9*(high-low), 1e-9*math.Abs(high), 1e-290)
	scale.SetMin(low - slack)
	scale.SetMax(high + slack)
	return scale
}

func (p *Picture) addScale(scale palette.ColorMap) {
	p.scale = plot.New()
	p.scale.HideX()
	p.scale.Y.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		ticks := plot.DefaultTicks{}.Ticks(low, high)
		for i, t := range ticks {
			if t.Label != "" {
				ticks[i].Label = strconv.FormatFloat(t.Value, 'g', 4, 64)
			}
		}
		return ticks
	})
	p.scale.Add(&plotter.ColorBar{ColorMap: scale, Vertical: true, Colors: 128})
}

// A drawing is a plotter made of one function.
type drawing func(c draw.Canvas, x, y func(float64) vg.Length)

func (d drawing) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	d(c, x, y)
}

// write centres a label, in black or white as its background needs.
func (p *Picture) write(c draw.Canvas, at vg.Point, label string, background color.Color) {
	style := p.plot.Y.Tick.Label
	style.XAlign, style.YAlign, style.Font.Size = text.XCenter, text.YCenter, 9
	if color.GrayModel.Convert(background).(color.Gray).Y < 120 {
		style.Color = color.White
	}
	c.FillText(style, at, label)
}

// MaxCells is the most rows or columns of a heat map. Beyond that it shows an even sample of them.
const MaxCells = 400

// HeatMap draws a matrix, with its first row at the top. A small one has its values written in, or
// what label gives for them if that is not nil.
func HeatMap(a Axes, rows, columns []string, m mat.Matrix, label func(i, j int) string) (*Picture, error) {
	height, width := min(len(rows), MaxCells), min(len(columns), MaxCells)
	var values []float64
	for k := range height * width {
		values = append(values, m.At(k/width*len(rows)/height, k%width*len(columns)/width))
	}
	if !finite(values) {
		return nil, errEmpty
	}
	if label == nil {
		label = func(i, j int) string { return strconv.FormatFloat(m.At(i, j), 'g', 3, 64) }
	}
	p, scale, written, cell := newPicture(a), colours(slices.Min(values), slices.Max(values)), max(height, width) <= 22, vg.Length(26)
	for k := 0; k < len(values) && written; k++ {
		cell = max(cell, 8+5*vg.Length(len([]rune(label(k/width, k%width)))))
	}
	across, down := max(280, cell*vg.Length(width)), max(200, 26*vg.Length(height))
	if !written {
		across, down = min(560, max(360, 12*vg.Length(width))), min(560, max(360, 12*vg.Length(height)))
	}
	p.plot.Add(drawing(func(c draw.Canvas, x, y func(float64) vg.Length) {
		pixels := image.NewRGBA(image.Rect(0, 0, width, height))
		for k, value := range values {
			colour, _ := scale.At(value)
			if pixels.Set(k%width, k/width, colour); max(height, width) > 100 {
				continue
			}
			left, right := x(float64(k%width)-0.5), x(float64(k%width)+0.5)
			top, bottom := y(float64(k/width)-0.5), y(float64(k/width)+0.5)
			if c.FillPolygon(colour, []vg.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}); written {
				p.write(c, vg.Point{X: (left + right) / 2, Y: (top + bottom) / 2}, label(k/width, k%width), colour)
			}
		}
		if max(height, width) > 100 {
			c.DrawImage(c.Rectangle, pixels)
		}
	}))
	p.plot.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.width, p.height = max(across+110+name(&p.plot.Y, rows, down, false), 90+5.5*vg.Length(len(p.plot.Title.Text))), down+60+name(&p.plot.X, columns, across, true)
	p.addScale(scale)
	return p, nil
}

// A Vertex has a place, a label and a value.
type Vertex struct {
	X, Y, Value float64
	Label       string
}

// Graph draws vertices, coloured by their values, and the edges between some pairs of them.
func Graph(title string, vertices []Vertex, edges [][2]int) (*Picture, error) {
	var values, xs, ys []float64
	for _, v := range vertices {
		values, xs, ys = append(values, v.Value), append(xs, v.X), append(ys, v.Y)
	}
	if !finite(values) {
		return nil, errEmpty
	}
	p, scale := newPicture(Axes{Title: title}), colours(min(0, slices.Min(values)), slices.Max(values))
	p.plot.Add(drawing(func(c draw.Canvas, x, y func(float64) vg.Length) {
		at := func(i int) vg.Point { return vg.Point{X: x(xs[i]), Y: y(ys[i])} }
		for _, e := range edges {
			c.StrokeLines(draw.LineStyle{Color: color.Gray{0x99}, Width: 0.8}, []vg.Point{at(e[0]), at(e[1])})
		}
		for i, v := range vertices {
			colour, _ := scale.At(v.Value)
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: color.Gray{0x55}, Radius: 14.6, Shape: draw.CircleGlyph{}}, at(i))
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: 14, Shape: draw.CircleGlyph{}}, at(i))
			p.write(c, at(i), v.Label, colour)
		}
	}))
	p.plot.HideAxes()
	p.plot.X.Min, p.plot.X.Max, p.plot.Y.Min, p.plot.Y.Max = slices.Min(xs)-0.5, slices.Max(xs)+0.5, slices.Min(ys)-0.4, slices.Max(ys)+0.4
	p.width, p.height = 560, 440
	p.addScale(scale)
	return p, nil
}
