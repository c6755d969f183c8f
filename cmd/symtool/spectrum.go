package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/ranking"
)

func (a *app) spectrum() *cobra.Command {
	var in rankingFlags
	var order, largest int
	var c *cobra.Command
	c = a.command(spec{
		use: "spectrum FILE", short: "Analyse rankings: exact energies, effects, and tests against uniform voting", least: 1, most: 1, files: "pictures",
		long: `The file is PrefLib's, or a table of digit strings, of ranks with a column for each
item, or of names in order, with or without counts. A ballot that is tied or partial
is spread evenly over the complete rankings that agree with it.`,
		example: `symtool spectrum testdata/apa1980.csv
symtool spectrum testdata/apa1980_all_ballots.csv --unranked last --order 2 --format json
symtool spectrum testdata/apa1980.csv --only second_order_unordered --format csv
symtool spectrum testdata/apa1980.csv --only first_order -o first.svg`,
	}, func(ctx context.Context, args []string, out *answer) error {
		if order < 0 || largest < 0 || largest > 1000 {
			return errors.New("--order must not be negative, and --largest is from 0 to 1000")
		}
		data, err := in.read(ctx, args[0], "")
		if err != nil {
			return err
		}
		if !c.Flags().Changed("order") {
			order = ranking.Automatic
		}
		s, err := ranking.Analyze(ctx, data.Ballots, order)
		if err != nil {
			return err
		}
		out.draws(func() (*picture.Picture, error) { return drawSpectrum(data.Items, s, a.only) })
		showReading(data, out)
		showComponents(s, out)
		showFirstOrder(data.Items, s, largest, out)
		if s.SecondOrder != nil {
			showSecondOrder(data.Items, s, largest, a.only != "" || a.result != nil, out)
		}
		return nil
	})
	in.register(c)
	c.Flags().IntVar(&order, "order", 0, "keep the partitions with λ₁ ≥ n − `K` (default all on up to 12 items, and else 2)")
	c.Flags().IntVar(&largest, "largest", 4, "name the `N` largest effects of each kind")
	return c
}

func words(text string) report.Value { return report.Words(text) }

func showReading(data *ranking.Data, out *answer) {
	votes := 0
	for _, b := range data.Ballots {
		votes += b.Votes
	}
	out.Say("%d votes on %d items, from %d rows. %v", votes, len(data.Items), len(data.Ballots), data.ReadAs)
	out.Set("n", report.Number(len(data.Items)))
	out.Set("votes", report.Count(votes))
	out.Set("items", report.Map(data.Items, words))
	out.Set("read_as", report.Words(data.ReadAs.Notation))
	if data.ReadAs.Unranked != "" {
		out.Set("unranked", report.Words(data.ReadAs.Unranked))
	}
}

func showComponents(s *ranking.Spectrum, out *answer) {
	out.Set("order", report.Number(s.Order))
	extent, total := fmt.Sprintf("These are the orders up to %d; --order gives others.", s.Order), new(big.Rat)
	if s.Order == s.N-1 {
		for _, c := range s.Components {
			total.Add(total, c.Energy)
		}
		out.Set("total_energy", report.Rat(total))
		extent = fmt.Sprintf("They add up to %v.", report.Decimal{X: total})
	}
	out.Say("The energy of a partition is the squared length of the counts' projection onto its isotypic space. %s A large-sample χ² test holds each against uniform voting.", extent)
	columns := report.Keys("<partition", "dimension", "energy", "chi_square", "freedom", "p_value")
	out.Add(report.Table{Key: "components", Columns: columns, Rows: report.Rows(len(s.Components), func(i int, row *report.Row) {
		c := s.Components[i]
		energy := report.Rat(c.Energy)
		if len(c.Energy.RatString()) > 20 {
			energy = report.Fraction{X: c.Energy}
		}
		if row.Add(report.Partition(c.Shape), report.Int(c.Dimension), energy); c.Test == nil {
			row.Add(report.Null, report.Null, report.Null)
		} else {
			row.Add(report.Float(c.Test.Statistic), report.Float(c.Test.Freedom), report.Float(c.Test.P))
		}
	})})
}

func showFirstOrder(items []string, s *ranking.Spectrum, largest int, out *answer) {
	const mostShown = 12
	table := report.Matrix("first_order", "item", report.Map(items, words), report.Map(report.Numbered(s.N), func(rank report.Value) report.Value { return report.Words(fmt.Sprint("rank ", rank)) }),
		func(i, j int) report.Value { return report.Fraction{X: s.FirstOrder.At(i*s.N + j)} })
	if table.ForPrograms = s.N > mostShown; table.ForPrograms {
		out.Say("First order: --only first_order lists the votes that give each item each rank.")
	} else {
		out.Say("First order: the votes that give each item each rank.")
	}
	out.Add(table)
	showEffects("largest_first_order", "The largest first-order effects, in votes beyond those of uniform voting:", "%s in rank %s", "", items, s.LargestFirstOrder(largest), out)
}

func showSecondOrder(items []string, s *ranking.Spectrum, largest int, asked bool, out *answer) {
	unordered, ordered := s.LargestSecondOrder(largest)
	showEffects("largest_unordered", "The largest second-order effects of unordered pairs, in votes beyond those that first order explains:", "%s in ranks %s", ", either way round", items, unordered, out)
	showEffects("largest_ordered", "The largest of ordered pairs:", "%s in ranks %s", ", in that order", items, ordered, out)
	const mostListed = 12
	if s.N > mostListed && !asked {
		return
	}
	rows, columns := pairNames(items, s.SecondOrder.Pairs), pairNames(nil, s.SecondOrder.Pairs)
	for i, m := range []*mat.Dense{s.SecondOrder.Unordered, s.SecondOrder.Ordered} {
		table := floatMatrix([]string{"second_order_unordered", "second_order_ordered"}[i], "items, by ranks", report.Map(rows, words), report.Map(columns, words), m)
		table.ForPrograms = true
		out.Add(table)
	}
}

func floatMatrix(key, corner string, rows, columns report.List, m mat.Matrix) report.Table {
	return report.Matrix(key, corner, rows, columns, func(i, j int) report.Value { return report.Float(m.At(i, j)) })
}

// nameAll returns the names of some items, or without names their numbers.
func nameAll(names []string, items []int) (list []string) {
	for _, item := range items {
		if list = append(list, fmt.Sprint(item+1)); names != nil {
			list[len(list)-1] = names[item]
		}
	}
	return list
}

func pairNames(names []string, pairs [][]int) (list []string) {
	for _, pair := range pairs {
		list = append(list, strings.Join(nameAll(names, pair), " & "))
	}
	return list
}

func showEffects(key, title, phrase, ending string, items []string, effects []ranking.Effect, out *answer) {
	if len(effects) > 0 {
		out.Say("%s", title)
	}
	var rows []report.List
	for _, e := range effects {
		names, ranks := nameAll(items, e.Items), make(report.Points, len(e.Ranks))
		for i, rank := range e.Ranks {
			ranks[i] = rank + 1
		}
		rows = append(rows, report.List{report.Map(names, words), ranks, report.Float(e.Votes)})
		subject := strings.Join(names, " and ")
		if names[0] == fmt.Sprint(e.Items[0]+1) {
			subject = map[int]string{1: "item ", 2: "items "}[len(names)] + subject
		}
		out.List("%+9.4g  "+phrase+ending, e.Votes, subject, strings.Join(nameAll(nil, e.Ranks), " and "))
	}
	out.Add(report.Table{Key: key, ForPrograms: true, Columns: report.Keys("<items", "<ranks", "effect"), Rows: report.Listed(rows)})
}
