package picture

import (
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// An outlined canvas draws text beyond ASCII as shapes. The library's PDF would garble it, and
// its PNG would silently drop a letter that the font lacks, where this shows a question mark.
type outlined struct{ vg.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		c.Canvas.FillString(face, at, text)
		return
	}
	var path vg.Path
	point := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: at.X + vg.Length(p.X)/6400, Y: at.Y - vg.Length(p.Y)/6400}
	}
	for _, letter := range text {
		glyph, _ := face.Face.GlyphIndex(nil, letter)
		if glyph == 0 {
			letter = '?'
			glyph, _ = face.Face.GlyphIndex(nil, letter)
		}
		segments, _ := face.Face.LoadGlyph(nil, glyph, fixed.Int26_6(6400*face.Font.Size), nil)
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(point(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				path.Line(point(s.Args[0]))
			case sfnt.SegmentOpQuadTo: // a TrueType font has no cubics
				path.QuadTo(point(s.Args[0]), point(s.Args[1]))
			}
		}
		at.X += face.Width(string(letter))
	}
	c.Fill(path)
}
