// Package report renders a result as text, JSON, CSV or LaTeX. A command describes
// its result once, as a [Report], and every format follows from that.
package report

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/symtool/symtool/young"
)

// A Format is a way to write a report.
type Format int

// Text and LaTeX are for people, and JSON and CSV for programs.
const (
	Text Format = iota
	JSON
	CSV
	LaTeX

	captured // a row keeps its cells, and writes nothing
)

// A Report is a list of items. Its zero value is empty.
type Report struct{ items []item }

// An item is one of a paragraph, a field, a table and a diagram.
type item struct {
	paragraph string
	listed    bool // the paragraph is one line of a list
	field     Member
	label     string // of a field that people see too
	table     *Table
	diagram   *young.Diagram
}

// Say adds a paragraph for people.
func (r *Report) Say(format string, args ...any) {
	r.items = append(r.items, item{paragraph: fmt.Sprintf(format, args...)})
}

// List adds one line of a list for people.
func (r *Report) List(format string, args ...any) {
	r.items = append(r.items, item{paragraph: fmt.Sprintf(format, args...), listed: true})
}

// Draw adds a diagram for people.
func (r *Report) Draw(d young.Diagram) { r.items = append(r.items, item{diagram: &d}) }

// Set adds a field for programs.
func (r *Report) Set(key string, value Value) {
	r.items = append(r.items, item{field: Member{key, value}})
}

// Show adds a field for both.
func (r *Report) Show(key string, value Value) {
	r.items = append(r.items, item{field: Member{key, value}, label: strings.ReplaceAll(key, "_", " ")})
}

// Add adds a table for both.
func (r *Report) Add(t Table) { r.items = append(r.items, item{table: &t}) }

// Select makes the table with the given key the only item.
func (r *Report) Select(key string) error {
	var keys []string
	for _, it := range r.items {
		if it.table == nil {
			continue
		}
		if keys = append(keys, it.table.Key); it.table.Key == key {
			it.table.ForPrograms, it.table.Detail, r.items = false, false, []item{it}
			return nil
		}
	}
	return fmt.Errorf("this result has no table %q; its tables are %q", key, keys)
}

// Write renders r. CSV holds one table: the first that is not a detail, or else the fields as one row.
func (r *Report) Write(ctx context.Context, w io.Writer, f Format) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	write := r.forPeople
	if f == JSON {
		write = r.json
	} else if f == CSV {
		write = r.csv
	}
	if err := write(ctx, out, f); err != nil {
		return err
	}
	return out.Flush()
}

func (r *Report) json(ctx context.Context, out *bufio.Writer, f Format) error {
	separator := "{\n  "
	for _, it := range r.items {
		switch {
		case it.table != nil:
			fmt.Fprintf(out, "%s%q: ", separator, it.table.Key)
			if err := it.table.write(ctx, out, f); err != nil {
				return err
			}
		case it.field.Value != nil:
			fmt.Fprintf(out, "%s%q: %s", separator, it.field.Key, it.field.Value.appendTo(nil, f))
		default:
			continue
		}
		separator = ",\n  "
	}
	out.WriteString("\n}\n")
	return nil
}

func (r *Report) csv(ctx context.Context, out *bufio.Writer, f Format) error {
	var keys []string
	var values []Value
	var flatten func(key string, value Value)
	flatten = func(key string, value Value) {
		if object, ok := value.(Object); ok {
			for _, m := range object {
				flatten(key+"_"+m.Key, m.Value)
			}
		} else if value != nil {
			keys, values = append(keys, key), append(values, value)
		}
	}
	for _, it := range r.items {
		if it.table != nil && !it.table.Detail {
			return it.table.write(ctx, out, f)
		}
		flatten(it.field.Key, it.field.Value)
	}
	return (&Table{Columns: Keys(keys...), Rows: Rows(1, func(_ int, row *Row) { row.Add(values...) })}).write(ctx, out, f)
}

func (r *Report) forPeople(ctx context.Context, out *bufio.Writer, f Format) error {
	labelWidth, started, listing := 0, false, false
	for _, it := range r.items {
		labelWidth = max(labelWidth, len(it.label))
	}
	for _, it := range r.items {
		if it.field.Value != nil && it.label == "" || it.table != nil && it.table.ForPrograms {
			continue
		}
		if started && (f == LaTeX || !listing || it.label == "" && !it.listed) {
			out.WriteByte('\n')
		}
		started, listing = true, it.label != "" || it.listed
		switch {
		case it.table != nil:
			if err := it.table.write(ctx, out, f); err != nil {
				return err
			}
		case it.diagram != nil && f == LaTeX:
			fmt.Fprintln(out, it.diagram.LaTeX())
		case it.diagram != nil:
			fmt.Fprintln(out, it.diagram)
		case it.listed:
			fmt.Fprintf(out, "  %s\n", Words(wrap(it.paragraph, "      ")).appendTo(nil, f))
		case listing:
			fmt.Fprintf(out, "%-*s %s\n", labelWidth+1, it.label+":", it.field.Value.appendTo(nil, f))
		default:
			fmt.Fprintf(out, "%s\n", Words(wrap(it.paragraph, "")).appendTo(nil, f))
		}
	}
	return nil
}

// pageWidth is that of a terminal.
const pageWidth = 80

// wrap breaks lines at spaces, and indents those that it starts.
func wrap(paragraph, indent string) string {
	var text strings.Builder
	column := min(len(indent), 2)
	for i, word := range strings.Split(paragraph, " ") {
		width := utf8.RuneCountInString(word)
		if i > 0 && column+1+width >= pageWidth {
			text.WriteString("\n" + indent)
			column = len(indent)
		} else if i > 0 {
			text.WriteByte(' ')
			column++
		}
		text.WriteString(word)
		column += width
	}
	return text.String()
}
