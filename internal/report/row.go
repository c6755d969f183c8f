package report

import (
	"unicode/utf8"

	"github.com/symtool/symtool/exact"
)

// A Row receives cells from left to right.
type Row struct {
	Worker int // for scratch space; see [job.Each]

	table  *Table
	format Format
	text   []byte
	cells  List
	column int
	widths []int
	band   [2]int   // the columns of text to keep, with the first; empty for all
	_      [64]byte // keeps the next worker's row off this one's cache lines
}

var separators = [...]string{Text: "  ", JSON: ",", CSV: ",", LaTeX: " & "}

// Add adds cells.
func (r *Row) Add(values ...Value) {
	if r.format == captured {
		r.cells = append(r.cells, values...)
		return
	}
	for _, value := range values {
		if r.format == JSON && r.table.Matrix && r.column == 0 {
			r.column++
			continue
		}
		start := r.open()
		r.text = value.appendTo(r.text, r.format)
		r.close(start)
	}
}

// AddFloats adds a cell for each value. It is the fast path of Gram matrices.
func (r *Row) AddFloats(values []float64) {
	for _, x := range values {
		if r.format == captured {
			r.Add(Float(x))
			continue
		}
		start := r.open()
		r.text = Float(x).appendTo(r.text, r.format)
		r.close(start)
	}
}

// AddInts adds a cell for each entry. It is the fast path of character tables.
func (r *Row) AddInts(v exact.Ints) {
	if r.format == CSV {
		text := r.text
		for i := range v.Len() {
			text = v.AppendText(append(text, ','), i)
		}
		r.text = text
		return
	}
	if r.format == captured {
		for i := range v.Len() {
			r.Add(Int(v.At(i)))
		}
		return
	}
	quote := [...]string{JSON: `"`, LaTeX: "$"}[r.format]
	for i := range v.Len() {
		start := r.open()
		r.text = append(v.AppendText(append(r.text, quote...), i), quote...)
		r.close(start)
	}
}

func (r *Row) open() (start int) {
	if first := r.column == 0 || r.column == 1 && r.format == JSON && r.table.Matrix; !first {
		r.text = append(r.text, separators[r.format]...)
	}
	if r.format == JSON && !r.table.Matrix && !r.table.Bare {
		r.text = append(append(append(r.text, '"'), r.table.Columns[r.column].Key...), `":`...)
	}
	return len(r.text)
}

// maxPadding keeps one long cell from widening every row.
const maxPadding = 48

// close pads a cell of text, and widens the column if the cell needs it.
func (r *Row) close(start int) {
	column := r.column
	if r.column++; r.format != Text {
		return
	}
	if column > 0 && r.band[1] > 0 && (column < r.band[0] || column >= r.band[1]) {
		r.text = r.text[:start-len(separators[Text])]
		return
	}
	end, width := len(r.text), utf8.RuneCount(r.text[start:])
	r.widths[column] = max(r.widths[column], min(width, maxPadding))
	padding := max(0, r.widths[column]-width)
	for range padding {
		r.text = append(r.text, ' ')
	}
	if !r.table.Columns[column].Left {
		copy(r.text[start+padding:], r.text[start:end])
		for i := range padding {
			r.text[start+i] = ' '
		}
	}
}

// line appends one row.
func (r *Row) line(fill func(), first bool) {
	opening, closing := "{", "}"
	if r.table.Matrix {
		opening, closing = "[", "]"
	} else if r.table.Bare {
		opening, closing = "", ""
	}
	if r.column = 0; r.format == JSON {
		if !first {
			r.text = append(r.text, ',')
		}
		r.text = append(append(r.text, "\n    "...), opening...)
	}
	switch fill(); r.format {
	case JSON:
		r.text = append(r.text, closing...)
	case LaTeX:
		r.text = append(r.text, " \\\\\n"...)
	default:
		for len(r.text) > 0 && r.text[len(r.text)-1] == ' ' {
			r.text = r.text[:len(r.text)-1]
		}
		r.text = append(r.text, '\n')
	}
}
