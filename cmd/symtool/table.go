package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

func (a *app) table() *cobra.Command {
	var stats, nonzero bool
	var part, row, column string
	var named groupFlag
	var c *cobra.Command
	c = a.command(spec{
		use: "table [N]", short: "Compute the character table of S_n or any group, or its statistics, a row or a column", most: 1, files: "pictures",
		long: "Rows are shapes and columns are classes, both in reverse lexicographic order. The\ntable is streamed, so it need not fit in memory. A part is a range of columns.",
		example: `symtool table 5
symtool table 8 --format csv
symtool table 30 --stats
symtool table 30 --stats --part 3/8
symtool table 12 --column 3^4
symtool table 200 --column 120,80 --nonzero
symtool table --group A5`,
	}, func(ctx context.Context, args []string, out *answer) error {
		g, err := named.open(ctx)
		switch {
		case err != nil || (g == nil) == (len(args) == 0):
			return cmp.Or(err, errors.New("give a degree, as in symtool table 5, or else --group"))
		case g != nil && g.IsSymmetric():
			args = []string{fmt.Sprint(g.Degree())}
			out.Set("order", report.Int(g.Order()))
		case g != nil:
			for _, name := range []string{"stats", "part", "row", "column"} {
				err = cmp.Or(err, exclusive(c, "group", name))
			}
			if err != nil {
				return err
			}
			return showGroupTable(ctx, g, out)
		}
		n, err := parseCount(args[0])
		if err = errors.Join(err, exclusive(c, "row", "column", "stats")); err == nil {
			err = exclusive(c, "row", "column", "part")
		}
		if err != nil {
			return err
		}
		out.Set("n", report.Number(n))
		if nonzero && column == "" {
			return errors.New("--nonzero goes with --column")
		}
		if c.Flags().Changed("row") || c.Flags().Changed("column") {
			return rowOrColumn(ctx, n, row, column, nonzero, out)
		}
		share, err := lists.Map(strings.Split(part, "/"), parseCount)
		if err != nil || len(share) != 2 {
			return fmt.Errorf("--part takes I/K, as in 3/8, not %.40q", part)
		}
		t, err := characters.NewTablePart(n, share[0], share[1])
		if err != nil {
			return err
		}
		if stats {
			return tableStats(ctx, t, out)
		}
		if wholeTable(ctx, t, out); g != nil {
			showDegrees(t.Shapes(), out)
		}
		return nil
	})
	named.register(c)
	c.Flags().BoolVar(&stats, "stats", false, "give the number of zeros, the sums and the extremes, checking every column")
	c.Flags().StringVar(&part, "part", "1/1", "compute share `I/K` of the columns")
	c.Flags().StringVar(&row, "row", "", "give the character of this `SHAPE`")
	c.Flags().StringVar(&column, "column", "", "give every character on this `CLASS`")
	c.Flags().BoolVar(&nonzero, "nonzero", false, "leave the zeros out of a column, which lifts the limit on n for a few long cycles")
	return c
}

func partition(p young.Partition) report.Value { return report.Partition(p) }

func tableStats(ctx context.Context, t *characters.Table, out *answer) error {
	s, err := t.Stats(ctx)
	out.Show("entries", report.Count(s.Entries))
	out.Show("zeros", report.Count(s.Zeros))
	out.Show("sum", report.Int(s.Sum))
	out.Show("sum_abs", report.Int(s.SumAbs))
	out.Show("min", report.Int(s.Min))
	out.Show("max", report.Int(s.Max))
	out.Say("Checked: in every column the squares add up to the order of the centraliser, and the entries to the number of square roots of the class.")
	return err
}

func wholeTable(ctx context.Context, t *characters.Table, out *answer) {
	shapes, classes := t.Shapes(), t.Classes()
	out.draws(func() (*picture.Picture, error) { return drawTable(ctx, t) })
	out.Set("partitions", report.Map(shapes, partition))
	out.Set("classes", report.Map(classes, partition))
	columns := report.Keys("<lambda")
	for _, shape := range shapes {
		columns[0].Width = max(columns[0].Width, len(shape.Compact()))
	}
	for _, class := range classes {
		columns = append(columns, report.Column{Heading: report.Partition(class), Width: len(characters.Bound(class).String()) + 1})
	}
	scratch := make([]characters.Row, job.Threads(ctx))
	out.Add(report.Table{Key: "table", Matrix: true, Columns: columns, Rows: func(yield func(report.Batch, error) bool) {
		for band, err := range t.Bands(ctx) {
			if err != nil {
				yield(report.Batch{}, err)
				return
			}
			fill := func(i int, row *report.Row) {
				values := &scratch[row.Worker]
				band.Get(values, i)
				row.Add(report.Partition(values.Shape))
				row.AddInts(values.Values)
			}
			if !yield(report.Batch{Count: band.Len(), Fill: fill}, nil) {
				return
			}
		}
	}})
}

func rowOrColumn(ctx context.Context, n int, row, column string, nonzero bool, out *answer) error {
	p, err := young.Parse(row + column)
	if err != nil {
		return err
	}
	if p.Size() != n {
		return fmt.Errorf("the sizes disagree: %s is a partition of %d, not of %d", p.Compact(), p.Size(), n)
	}
	if nonzero {
		out.Add(nonzeroColumn(ctx, p))
		return nil
	}
	if column != "" {
		values, err := characters.Column(ctx, p)
		if err == nil {
			out.Add(byPartition("values", n, report.Keys("<partition", "value"), nil, func(rank int, row *report.Row) { row.AddInts(values.Slice(rank, rank+1)) }))
		}
		return err
	}
	chi, err := characters.Character(ctx, p)
	if err == nil {
		out.Add(classValues(n, chi.Values()))
	}
	return err
}

func nonzeroColumn(ctx context.Context, class young.Partition) report.Table {
	rows := func(yield func(report.List, error) bool) {
		for e, err := range characters.NonzeroColumn(ctx, class) {
			if !yield(report.List{report.Partition(slices.Clone(e.Shape)), report.Int(e.Value)}, err) {
				return
			}
		}
	}
	return report.Table{Key: "values", Columns: report.Keys("<partition", "value"), Rows: report.Attempt(rows, func(cells report.List, row *report.Row) { row.Add(cells...) })}
}

// byPartition has a row for each partition of n, or for those that keep accepts.
func byPartition(key string, n int, columns []report.Column, keep func(rank int) bool, rest func(rank int, row *report.Row)) report.Table {
	index := young.NewIndex(n)
	count, rankOf := index.Count(n), func(i int) int { return i }
	if keep != nil {
		var ranks []int
		for rank := range count {
			if keep(rank) {
				ranks = append(ranks, rank)
			}
		}
		count, rankOf = len(ranks), func(i int) int { return ranks[i] }
	}
	return report.Table{Key: key, Columns: columns, Rows: report.Rows(count, func(i int, row *report.Row) {
		row.Add(report.Partition(index.Unrank(n, rankOf(i))))
		rest(rankOf(i), row)
	})}
}

// classValues lists a class function in the form that --file reads.
func classValues(n int, values exact.Rats) report.Table {
	return byPartition("values", n, report.Keys("<class", "value"), nil, func(rank int, row *report.Row) {
		if values.Den.BitLen() == 1 {
			row.AddInts(values.Num.Slice(rank, rank+1))
		} else {
			row.Add(report.Rat(values.At(rank)))
		}
	})
}
