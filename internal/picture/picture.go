// Package picture draws results as SVG, PNG or PDF.
package picture

import (
	"errors"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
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
	p.Title.Padding, p.Legend.Padding, p.Y.Tick.Marker = 8, 3, roundTicks
	return &Picture{plot: p, width: 480, height: 320}
}

// roundTicks are at multiples of 1, 2 or 5 times a power of ten, so that 0 has one.
var roundTicks = plot.TickerFunc(func(low, high float64) []plot.Tick {
	var ticks []plot.Tick
	step := math.Pow(10, math.Floor(math.Log10((high-low)/8)))
	for _, factor := range []float64{2, 2.5, 2} {
		if high-low > 8*step {
			step *= factor
		}
	}
	for k := math.Ceil(low / step); k*step <= high && len(ticks) < 10; k++ {
		ticks = append(ticks, plot.Tick{Value: k * step, Label: strconv.FormatFloat(k*step+0, 'g', 10, 64)})
	}
	return ticks
})

// Write draws p in one of [Formats].
func (p *Picture) Write(w io.Writer, format string) error {
	const margin, scaleWidth = 8, 70
	canvas, err := draw.NewFormattedCanvas(p.width+2*margin, p.height+2*margin, format)
	if err != nil {
		return err
	}
	area := draw.New(canvas)
	if format != "svg" { // whose viewer finds the fonts
		area.Canvas = outlined{canvas}
	}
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
