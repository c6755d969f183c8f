package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/ranking"
)

func (a *app) spectrum() *cobra.Command {
	var ranks, orderings bool
	var options ranking.Options
	var order int
	var c *cobra.Command
	c = a.command(spec{
		use: "spectrum FILE", short: "Analyse rankings: exact energies and the first-order table", least: 1, most: 1,
		long: "Each row is a complete ranking, with or without a count. A column headed ranks or\nordering says which it is; otherwise give --ranks or --orderings.",
		example: "symtool spectrum testdata/apa1980.csv\nsymtool spectrum testdata/apa1980.csv --order 2 --format json\n" +
			"symtool spectrum testdata/apa1980.csv --only first_order --format csv",
	}, func(ctx context.Context, args []string, out *answer) error {
		switch err := exclusive(c, "ranks", "orderings"); {
		case err != nil:
			return err
		case order < 0:
			return errors.New("--order must not be negative")
		case ranks:
			options.Notation = ranking.Ranks
		case orderings:
			options.Notation = ranking.Orderings
		}
		data, err := readFile(args[0], func(file *os.File) (*ranking.Data, error) { return ranking.Read(file, options) })
		switch {
		case errors.Is(err, ranking.ErrNotation):
			return fmt.Errorf("%w; give --ranks or --orderings", err)
		case errors.Is(err, ranking.ErrZeroBased):
			return fmt.Errorf("%w; if it counts from 0, give --zero-based", err)
		case err != nil:
			return err
		}
		s, err := ranking.Analyze(ctx, data.Ballots)
		if err != nil {
			return err
		}
		if c.Flags().Changed("order") {
			s.Components = slices.DeleteFunc(s.Components, func(c ranking.Component) bool { return c.Order() > order })
		}
		showSpectrum(data, s, out)
		return nil
	})
	c.Flags().BoolVar(&ranks, "ranks", false, "the i-th number in a row is the rank of item i")
	c.Flags().BoolVar(&orderings, "orderings", false, "a row lists the items, best first")
	c.Flags().BoolVar(&options.ZeroBased, "zero-based", false, "the numbers count from 0")
	c.Flags().IntVar(&order, "order", 0, "keep the partitions with λ₁ ≥ n − `K` (default all)")
	return c
}

func showSpectrum(data *ranking.Data, s *ranking.Spectrum, out *answer) {
	meaning := map[ranking.Notation]string{ranking.Ranks: "the i-th number is the rank of item i", ranking.Orderings: "the items, best first"}
	counts := map[bool]string{true: "with a count of votes", false: "one vote"}
	out.Say("%d votes on %d items, from %d rows, each %s, read as %s (%s).", s.Votes, data.Items, len(data.Ballots), counts[data.HasCounts], data.Notation, meaning[data.Notation])
	out.Set("n", report.Number(data.Items))
	out.Set("votes", report.Count(s.Votes))
	out.Set("read_as", report.Words(data.Notation))
	out.Set("total_energy", report.Rat(s.Energy))
	out.Say("The energy of a partition is the squared length of the counts' projection onto its isotypic space. All of them add up to %s.", s.Energy.RatString())
	out.Add(report.Table{Key: "components", Columns: report.Keys("<partition", "dimension", "energy", "approximately"), Rows: report.Rows(len(s.Components), func(i int, row *report.Row) {
		c := s.Components[i]
		row.Add(report.Partition(c.Shape), report.Int(c.Dimension), report.Rat(c.Energy), report.Decimal{X: c.Energy})
	})})
	out.Say("First order: the votes that give each item each rank.")
	var items, places report.List
	for i := range data.Items {
		items, places = append(items, report.Number(i+1)), append(places, report.Words(fmt.Sprint("rank ", i+1)))
	}
	out.Add(matrixTable("first_order", "item", items, places, func(i, j int) report.Value { return report.Count(s.FirstOrder[i][j]) }))
}
