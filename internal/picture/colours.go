package picture

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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
	p.scale.Y.Tick.Marker = roundTicks
	p.scale.Y.Min, p.scale.Y.Max = scale.Min(), scale.Max()
	p.scale.Add(drawing(func(c draw.Canvas, _, y func(float64) vg.Length) {
		const bands = 64
		for k := range bands {
			value := scale.Min() + (scale.Max()-scale.Min())*float64(k)/bands
			colour, _ := scale.At(value + (scale.Max()-scale.Min())/2/bands)
			fill(c, colour, c.Min.X, c.Max.X, y(value), y(scale.Max()))
		}
	}))
}

// fill paints a rectangle. The library's own images come out upside down in PDF.
func fill(c draw.Canvas, colour color.Color, left, right, top, bottom vg.Length) {
	c.FillPolygon(colour, []vg.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}})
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

// maxCells is the most rows or columns of a heat map. Beyond that it shows an even sample of them.
const maxCells = 200

// HeatMap draws a matrix, with its first row at the top. A small one has its values written in, or
// what label gives for them if that is not nil.
func HeatMap(a Axes, rows, columns []string, m mat.Matrix, label func(i, j int) string) (*Picture, error) {
	height, width := min(len(rows), maxCells), min(len(columns), maxCells)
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
		for k, value := range values {
			colour, _ := scale.At(value)
			i, j := float64(k/width), float64(k%width)
			// A cell reaches under its neighbours, so that no seam shows.
			across, down := float64(len(columns))/float64(width), float64(len(rows))/float64(height)
			fill(c, colour, x(j*across-0.5), x(min(j+1.5, float64(width))*across-0.5), y(i*down-0.5), y(min(i+1.5, float64(height))*down-0.5))
			if written {
				p.write(c, vg.Point{X: x(j), Y: y(i)}, label(k/width, k%width), colour)
			}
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
