package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Record is an object as text, with what its row says of it.
type Record struct {
	Line              int
	Name, Text, Label string
}

// Errorf returns an error that names the record's line.
func (r Record) Errorf(format string, args ...any) error {
	return Row{Line: r.Line}.Errorf(format, args...)
}

// Records reads objects from a table whose header has one of the given headings, or else one
// from each line, after its label and a tab if every line has one.
func Records(text string, headings []string, label string) (records []Record, err error) {
	labels := LabelHeadings(label)
	s, err := Parse(text, slices.Concat(headings, labels))
	if s != nil && s.Column(headings) >= 0 {
		return s.records(s.Column(headings), s.Column(labels), label, err)
	}
	if s != nil && s.Column(labels) >= 0 && len(s.Header) > 1 {
		return nil, fmt.Errorf("the header has no column called %s", strings.Join(headings, " or "))
	}
	if label != "" {
		return nil, fmt.Errorf("the file has no column %.40q of labels", label)
	}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			records = append(records, Record{Line: i + 1, Text: line})
		}
	}
	isLabelled := func(r Record) bool {
		label, _, found := strings.Cut(r.Text, "\t")
		return found && !strings.ContainsAny(label, "()[]")
	}
	for i := 0; i < len(records) && (i > 0 || !slices.ContainsFunc(records, func(r Record) bool { return !isLabelled(r) })); i++ {
		label, object, _ := strings.Cut(records[i].Text, "\t")
		records[i].Label, records[i].Text = strings.TrimSpace(label), strings.TrimSpace(object)
	}
	return records, nil
}

func (s *Sheet) records(object, label int, wanted string, err error) (records []Record, _ error) {
	if label < 0 && wanted != "" {
		return nil, fmt.Errorf("the file has no column %.40q of labels", wanted)
	}
	name := s.Column([]string{"id", "name"})
	for _, row := range s.Rows {
		// An object typed without quotes spills over, and pushes the later columns along.
		spill := max(0, len(row.Cells)-len(s.Header))
		cell := func(column int) string {
			if column > object {
				column += spill
			}
			return row.Cell(column)
		}
		r := Record{Line: row.Line, Text: cell(object)}
		if spill > 0 {
			if r.Text = strings.Join(row.Cells[object:object+spill+1], string(s.Separator)); !strings.ContainsAny(r.Text, "([") {
				return nil, row.Errorf("it has %d cells, but the header has %d", len(row.Cells), len(s.Header))
			}
		}
		if label >= 0 {
			r.Label = cell(label)
		}
		if name >= 0 {
			r.Name = cell(name)
		}
		records = append(records, r)
	}
	return records, err
}

// IsFASTA reports whether the first line that is not a comment starts a record of FASTA.
func IsFASTA(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != ';' && line[0] != '#' {
			return line[0] == '>'
		}
	}
	return false
}

// FASTA reads sequences, in upper case and without white space. After > comes a name, and what
// follows that is the label.
func FASTA(text string) (records []Record, err error) {
	var letters strings.Builder
	finish := func() {
		if len(records) > 0 {
			records[len(records)-1].Text = strings.ToUpper(letters.String())
		}
		letters.Reset()
	}
	for i, line := range strings.Split(text, "\n") {
		switch words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(line), ">")); {
		case strings.HasPrefix(strings.TrimSpace(line), ">"):
			finish()
			words = append(words, "")
			records = append(records, Record{Line: i + 1, Name: words[0], Label: strings.TrimSpace(strings.Join(words[1:], " "))})
		case len(words) == 0 || words[0][0] == ';' || words[0][0] == '#':
		case records == nil || strings.ContainsFunc(line, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsSpace(r) && !strings.ContainsRune("*-.", r)
		}):
			return nil, Row{Line: i + 1}.Errorf("a sequence follows a line that starts with >, and has only letters, *, - and .")
		default:
			letters.WriteString(strings.Join(words, ""))
		}
	}
	finish()
	return records, nil
}

// LabelHeadings returns the headings of a column of labels: the given one, or else the usual.
func LabelHeadings(given string) []string {
	if given != "" {
		return []string{strings.ToLower(strings.TrimSpace(given))}
	}
	return []string{"label", "target", "class", "response"}
}
