// Package sheet reads tables of text as people and spreadsheets save them.
package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/symtool/symtool/job"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 1 << 30

// headerLines is how far down a header may stand, below titles and notes.
const headerLines = 50

// longestHeader is how much of a line is searched for headings, in bytes.
const longestHeader = 1 << 22

// A Sheet is a table without its empty rows and comments, which begin with #.
type Sheet struct {
	Header    []string // in lower case; nil if there is none
	Names     []string // the header as it is written
	Above     []Row    // the header
	Rows      []Row    // below the header
	Separator rune
}

// A Row is cells without their surrounding spaces, up to the last that is not empty.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns the cell in a column, which may be empty.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Errorf returns an error that names the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.Line, fmt.Errorf(format, args...))
}

// Column returns the first column whose heading is one of names, or −1.
func (s *Sheet) Column(names []string) int {
	return slices.IndexFunc(s.Header, func(heading string) bool { return slices.Contains(names, heading) })
}

// Read is [Text] and then [Parse].
func Read(r io.Reader, headings []string) (*Sheet, error) {
	text, err := Text(r)
	if err != nil {
		return nil, err
	}
	return Parse(text, headings)
}

// Parse reads a table whose header is the first row with one of the given headings,
// in any letter case. The separator is the one that reveals most of them or, if
// there is no header, the first of tab, semicolon, bar and comma that the last rows have.
func Parse(text string, headings []string) (*Sheet, error) {
	s, rows := Open(text, headings)
	if err := job.CheckMemory("reading this table", 24*float64(strings.Count(text, string(s.Separator)))+64*float64(strings.Count(text, "\n"))); err != nil {
		return nil, err
	}
	if s.Rows = collect(rows); len(s.Rows) > 1 {
		if last := s.Rows[len(s.Rows)-1]; len(last.Cells) > 1 && total.MatchString(last.Cells[0]) {
			return s, last.Errorf("this looks like a row of totals; remove it, or if it is data, do not put it last")
		}
	}
	return s, nil
}

// Open is [Parse] for a long table. It leaves Rows empty, and yields them instead: each
// with cells that the next overwrites.
func Open(text string, headings []string) (*Sheet, iter.Seq[Row]) {
	lines := strings.SplitN(text, "\n", headerLines+1)
	s, header, best := &Sheet{Separator: ','}, 0, [2]int{}
	for i, line := range lines[:min(len(lines), headerLines)] {
		for _, separator := range ",\t;| " {
			rows := collect(parse(strings.ToLower(line[:min(len(line), longestHeader)]), 0, separator))
			if len(rows) == 0 {
				continue
			}
			unknown := slices.DeleteFunc(slices.Clone(rows[0].Cells), func(cell string) bool { return slices.Contains(headings, cell) })
			score := [2]int{len(rows[0].Cells) - len(unknown), len(rows[0].Cells)}
			// A title may contain a heading as a word, but has other words too.
			if score[0] > 0 && (separator != ' ' || len(unknown) == 0) && slices.Compare(score[:], best[:]) > 0 {
				s.Header, s.Separator, header, best = rows[0].Cells, separator, i+1, score
			}
		}
		if s.Header != nil && (best[0] > 1 || strings.ContainsAny(line, "0123456789")) {
			break
		}
	}
	if s.Header == nil {
		body := strings.TrimRight(text, " \t\n;,|")
		for last := strings.LastIndexByte(body, '\n'); last > 0 && body[last+1] == '#'; last = strings.LastIndexByte(body, '\n') {
			body = strings.TrimRight(body[:last], " \t\n;,|")
		}
		// A ragged last row may have one cell, so the rows before it count too.
		body = quoted.ReplaceAllString(body[max(strings.IndexByte(body, '\n')+1, len(body)-4096):], "")
		for _, separator := range "|;\t" {
			if 2*strings.Count(body, string(separator)) > strings.Count(body, "\n") {
				s.Separator = separator
			}
		}
	}
	// What stands above the header need not even be valid CSV.
	if header > 0 {
		s.Above = collect(parse(strings.Join(lines[:header-1], "\n"), 0, s.Separator))
		s.Names = collect(parse(lines[header-1], 0, s.Separator))[0].Cells
		text = text[min(len(text), len(strings.Join(lines[:header], "\n"))+1):]
	}
	return s, parse(text, header, s.Separator)
}

var total = regexp.MustCompile(`(?i)^(grand )?(totals?|sum):?$`)

// failedCell is what a spreadsheet writes for a failed formula, which is not a comment.
var failedCell = regexp.MustCompile(`(?m)^#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)`)

var quoted = regexp.MustCompile(`"[^"\n]*"|(?m)^#.*`)

func collect(rows iter.Seq[Row]) (all []Row) {
	for row := range rows {
		all = append(all, Row{row.Line, slices.Clone(row.Cells)})
	}
	return all
}

func parse(text string, linesAbove int, separator rune) iter.Seq[Row] {
	if strings.Contains(text, "#") {
		text = failedCell.ReplaceAllString(text, " $0")
	}
	return func(yield func(Row) bool) {
		for line, cells := range records(text, separator) {
			used := 0
			for i, cell := range cells {
				if cell != "" && (cell[0]-'#' > '~'-'#' || cell[len(cell)-1]-'#' > '~'-'#') { // a space, a quote, or not ASCII
					if cell = strings.TrimSpace(cell); strings.Count(cell, `"`) == 1 { // left by a space after the closing quote
						cell = strings.TrimSpace(strings.TrimSuffix(cell, `"`))
					}
					cells[i] = cell
				}
				if cell != "" {
					used = i + 1
				}
			}
			if used > 0 && !yield(Row{linesAbove + line, cells[:used]}) {
				return
			}
		}
	}
}

// records yields the cells of each line that is not a comment, with its number. Text without
// quotes is only split, which is several times as fast as reading CSV.
func records(text string, separator rune) iter.Seq2[int, []string] {
	if separator == ' ' || strings.Contains(text, `"`) {
		return func(yield func(int, []string) bool) {
			reader := csv.NewReader(strings.NewReader(text))
			reader.Comma, reader.Comment, reader.FieldsPerRecord = separator, '#', -1
			reader.LazyQuotes, reader.TrimLeadingSpace, reader.ReuseRecord = true, separator != '\t', true
			// With these settings, the only error is the end of the text.
			for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
				if line, _ := reader.FieldPos(0); !yield(line, cells) {
					return
				}
			}
		}
	}
	return func(yield func(int, []string) bool) {
		var cells []string
		var ends []int32
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			number, ends = number+1, cellEnds(ends, line, byte(separator))
			cells = slices.Grow(cells[:0], len(ends))[:len(ends)]
			start := int32(0)
			for i, end := range ends {
				cells[i], start = line[start:end], end+1
			}
			if !strings.HasPrefix(line, "#") && !yield(number, cells) {
				return
			}
		}
	}
}

// cellEnds reuses dst. It does not branch on the bytes, since cells' widths are hard to predict.
func cellEnds(dst []int32, line string, separator byte) []int32 {
	count := strings.Count(line, string(separator)) + 1
	dst = slices.Grow(dst[:0], count)[:count]
	cell := 0
	for i := range len(line) {
		dst[cell] = int32(i)
		cell += int(uint32(line[i]^separator)-1) >> 31
	}
	dst[cell] = int32(len(line))
	return dst
}
