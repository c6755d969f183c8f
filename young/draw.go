package young

import (
	"fmt"
	"strconv"
	"strings"
)

// A Diagram is a shape, with a label in each box, for drawing.
type Diagram struct {
	shape Skew
	label func(Box) string
}

// Diagram returns the diagram of p, with empty boxes.
func (p Partition) Diagram() Diagram { return Skew{Outer: p}.Diagram() }

// Diagram returns the diagram of s, with empty boxes.
func (s Skew) Diagram() Diagram { return Diagram{s, func(Box) string { return "" }} }

// Diagram returns the diagram of t, labelled with its entries.
func (t Tableau) Diagram() Diagram {
	inner := make(Partition, len(t))
	for i, row := range t {
		inner[i] = countUpTo(row, 0)
	}
	return Skew{t.Shape(), inner}.Diagram().Labelled(t)
}

// Labelled returns d with numbers in its boxes, such as [Partition.Hooks].
func (d Diagram) Labelled(rows [][]int) Diagram {
	return Diagram{d.shape, func(b Box) string { return strconv.Itoa(rows[b.Row][b.Column]) }}
}

func (d Diagram) has(row, column int) bool {
	return row >= 0 && d.shape.Inner.Part(row) <= column && column < d.shape.Outer.Part(row)
}

// String draws d with box-drawing characters, one line of text after another.
func (d Diagram) String() string {
	width := 1
	for b := range d.shape.Outer.Boxes() {
		width = max(width, len(d.label(b)))
	}
	// A junction is indexed by the lines that leave it: up 1, down 2, left 4, right 8.
	junctions := []rune(" ╵╷│╴┘┐┤╶└┌├─┴┬┼")
	either := func(a, b bool, bit int) int {
		if a || b {
			return bit
		}
		return 0
	}
	var lines []string
	for row := range len(d.shape.Outer) + 1 {
		var rule, cells strings.Builder
		for column := range d.shape.Outer.Part(max(row-1, 0)) + 1 {
			nw, ne, sw, se := d.has(row-1, column-1), d.has(row-1, column), d.has(row, column-1), d.has(row, column)
			rule.WriteRune(junctions[either(nw, ne, 1)|either(sw, se, 2)|either(nw, sw, 4)|either(ne, se, 8)])
			rule.WriteString(strings.Repeat(string(junctions[either(ne, se, 4|8)]), width+2))
			label := ""
			if se {
				label = d.label(Box{row, column})
			}
			fmt.Fprintf(&cells, "%c %*s ", junctions[either(sw, se, 1|2)], width, label)
		}
		lines = append(lines, strings.TrimRight(rule.String(), " "), strings.TrimRight(cells.String(), " "))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// LaTeX draws d as a picture environment, which needs no package.
func (d Diagram) LaTeX() string {
	outer := d.shape.Outer
	var text strings.Builder
	fmt.Fprintf(&text, "{\\setlength{\\unitlength}{1.5em}\\begin{picture}(%d,%d)\n", outer.Part(0), len(outer))
	for b := range outer.Boxes() {
		if d.has(b.Row, b.Column) {
			fmt.Fprintf(&text, "\\put(%d,%d){\\framebox(1,1){$%s{}$}}\n", b.Column, len(outer)-1-b.Row, d.label(b))
		}
	}
	return text.String() + "\\end{picture}}"
}
