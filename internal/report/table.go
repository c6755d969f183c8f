package report

import (
	"bufio"
	"context"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// A Table is written as its rows are made, so it need not fit in memory. In JSON it
// is a list of objects, with the columns' keys, unless it is a matrix.
type Table struct {
	Key         string
	Columns     []Column
	Rows        iter.Seq2[Batch, error]
	Matrix      bool // in JSON a list of lists, without the first column, which labels the rows
	Bare        bool // in JSON a list of the cells of its one column
	Detail      bool // CSV does not choose it unasked
	ForPrograms bool // people do not see it
}

// A Column has a heading. For text, the rows are made twice, first to measure them,
// unless every column has a Width.
type Column struct {
	Key     string
	Heading Value
	Width   int
	Left    bool // aligned so, as words are and numbers are not
}

// Keys returns columns that are headed by their keys. A key that starts with < is
// aligned left.
func Keys(keys ...string) (columns []Column) {
	for _, key := range keys {
		key, left := strings.CutPrefix(key, "<")
		columns = append(columns, Column{Key: key, Heading: Words(key), Left: left})
	}
	return columns
}

// Matrix returns a table with labelled rows and columns.
func Matrix(key, corner string, rows, columns List, entry func(i, j int) Value) Table {
	t := Table{Key: key, Matrix: true, Columns: Keys("<" + corner)}
	for _, heading := range columns {
		t.Columns = append(t.Columns, Column{Heading: heading})
	}
	t.Rows = Rows(len(rows), func(i int, row *Row) {
		row.Add(rows[i])
		for j := range columns {
			row.Add(entry(i, j))
		}
	})
	return t
}

// Numbered returns the labels 1 … count.
func Numbered(count int) List {
	return Map(perm.Identity(count), func(i int) Value { return Number(i + 1) })
}

// A Batch is rows that can be made in any order, by several goroutines.
type Batch struct {
	Count int
	Fill  func(i int, row *Row)
}

// Rows returns a single batch.
func Rows(count int, fill func(i int, row *Row)) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) { yield(Batch{count, fill}, nil) }
}

// Listed returns rows whose cells are already made.
func Listed(rows []List) iter.Seq2[Batch, error] {
	return Rows(len(rows), func(i int, row *Row) { row.Add(rows[i]...) })
}

// Stream returns a row for each item of a sequence.
func Stream[T any](items iter.Seq[T], fill func(item T, row *Row)) iter.Seq2[Batch, error] {
	return Attempt(func(yield func(T, error) bool) { items(func(item T) bool { return yield(item, nil) }) }, fill)
}

// Attempt is [Stream] for a sequence that can fail.
func Attempt[T any](items iter.Seq2[T, error], fill func(item T, row *Row)) iter.Seq2[Batch, error] {
	const batchRows = 1 << 16
	return func(yield func(Batch, error) bool) {
		var batch []T
		flush := func() bool { return yield(Batch{len(batch), func(i int, row *Row) { fill(batch[i], row) }}, nil) }
		for item, err := range items {
			if err != nil {
				yield(Batch{}, err)
				return
			}
			if batch = append(batch, item); len(batch) == batchRows {
				if !flush() {
					return
				}
				batch = batch[:0]
			}
		}
		flush()
	}
}

func (t *Table) write(ctx context.Context, out *bufio.Writer, f Format) error {
	rows := make([]Row, job.Threads(ctx))
	measured := true
	for i := range rows {
		rows[i] = Row{Worker: i, table: t, format: f}
		for _, c := range t.Columns {
			rows[i].widths = append(rows[i].widths, max(c.Width, utf8.RuneCount(c.Heading.appendTo(nil, Text))))
			measured = measured && c.Width > 0
		}
	}
	if f == Text && !measured {
		if err := t.render(ctx, rows, func([]byte) error { return nil }); err != nil {
			return err
		}
		for i := range rows {
			for j := range t.Columns {
				rows[0].widths[j] = max(rows[0].widths[j], rows[i].widths[j])
			}
		}
		for i := range rows {
			copy(rows[i].widths, rows[0].widths)
		}
	}
	if bands := bandsOf(rows[0].widths); f == Text && len(bands) > 1 && len(t.Columns) <= mostBanded {
		return t.writeBands(ctx, out, rows, bands)
	}
	return t.writeRows(ctx, out, rows)
}

// A table of more columns is not for reading, and would be made too many times.
const mostBanded = 250

// bandsOf splits the columns after the first into ranges that fit on a page beside it.
func bandsOf(widths []int) (bands [][2]int) {
	used := pageWidth
	for i := 1; i < len(widths); i++ {
		if used += 2 + widths[i]; used > pageWidth {
			bands, used = append(bands, [2]int{i, i}), widths[0]+2+widths[i]
		}
		bands[len(bands)-1][1] = i + 1
	}
	return bands
}

func (t *Table) writeBands(ctx context.Context, out *bufio.Writer, rows []Row, bands [][2]int) error {
	for i, band := range bands {
		if i > 0 {
			out.WriteByte('\n')
		}
		for k := range rows {
			rows[k].band = band
		}
		if err := t.writeRows(ctx, out, rows); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) writeRows(ctx context.Context, out *bufio.Writer, rows []Row) error {
	heading, f := &rows[0], rows[0].format
	if heading.text = heading.text[:0]; f != JSON {
		heading.line(func() {
			for _, c := range t.Columns {
				start := heading.open()
				heading.text = c.Heading.appendTo(heading.text, f)
				heading.close(start)
			}
		}, true)
	}
	opening, closing := "%s", ""
	if f == JSON {
		opening, closing = "[%s", "\n  ]"
	} else if f == LaTeX {
		opening, closing = fmt.Sprintf("\\begin{tabular}{l*{%d}{r}}\n%%s\\hline\n", len(t.Columns)-1), "\\end{tabular}\n"
	}
	fmt.Fprintf(out, opening, heading.text)
	err := t.render(ctx, rows, func(text []byte) error {
		_, err := out.Write(text)
		return err
	})
	out.WriteString(closing)
	return err
}

// render formats the rows in parallel, and passes the text to emit in order.
func (t *Table) render(ctx context.Context, rows []Row, emit func([]byte) error) error {
	const cellsInChunk, rowsInTile = 1 << 13, 8
	chunk, started := max(rowsInTile, cellsInChunk/len(t.Columns)), false
	for batch, err := range t.Rows {
		if err == nil {
			err = job.InOrder(ctx, "", (batch.Count+chunk-1)/chunk, func(worker, task int) func() error {
				row := &rows[worker]
				row.text = row.text[:0]
				for i := task * chunk; i < min((task+1)*chunk, batch.Count); i++ {
					row.line(func() { batch.Fill(i, row) }, !started && i == 0)
				}
				return func() error { return emit(row.text) }
			})
		}
		if err != nil {
			return err
		}
		started = started || batch.Count > 0
	}
	return nil
}
