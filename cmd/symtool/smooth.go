package main

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/learn"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

func (a *app) smooth() *cobra.Command {
	var in rankingFlags
	var generators string
	var beta float64
	var c *cobra.Command
	c = a.command(spec{
		use: "smooth FILE", short: "Smooth votes by diffusion, with β chosen by leave-one-out likelihood", least: 1, most: 1, files: "pictures",
		long:    "It lists every ranking of up to 7 items, and otherwise those in the file.",
		example: "symtool smooth testdata/apa1980.csv\nsymtool smooth testdata/apa1980.csv --generators transpositions --beta 0.25",
	}, func(ctx context.Context, args []string, out *answer) error {
		data, err := in.read(ctx, args[0], "")
		if err != nil {
			return err
		}
		n := len(data.Items)
		s := learn.Smoother{Ballots: ranking.Merge(data.Ballots), Kernel: func(beta float64) (rankings.Kernel, error) {
			return rankings.Vocabulary(ctx, n).Parse(fmt.Sprintf("heat(beta=%.8g, generators=%q)", beta, strings.TrimSpace(generators)))
		}}
		if err := kernel.CheckTime(beta); err != nil {
			return err
		}
		if !c.Flags().Changed("beta") {
			if beta, err = s.Best(ctx); err != nil {
				return err
			}
		}
		showReading(data, out)
		out.Show("generators", report.Words(generators))
		out.Show("beta", report.Float(beta))
		for i, at := range []float64{beta, 0} {
			likelihood, err := s.LogLikelihood(ctx, at)
			if err != nil {
				return err
			}
			if key := []string{"log_likelihood", "unsmoothed_log_likelihood"}[i]; math.IsInf(likelihood, 0) {
				out.Set(key, report.Null)
			} else {
				out.Show(key, report.Decimal{X: new(big.Rat).SetFloat64(likelihood)})
			}
		}
		out.Say("A log-likelihood is the mean over the votes, each left out in turn.")
		return showSmoothed(ctx, s, beta, n, out)
	})
	in.register(c)
	c.Flags().StringVar(&generators, "generators", "adjacent", "diffuse along adjacent, transpositions, or a `LIST` such as '(1 2); (2 3 4)'")
	c.Flags().Float64Var(&beta, "beta", 0, "use this `β`, instead of choosing it")
	return c
}

func showSmoothed(ctx context.Context, s learn.Smoother, beta float64, n int, out *answer) error {
	const mostListed = 7
	at := (&ranking.Data{Ballots: s.Ballots}).Rankings()
	if n <= mostListed {
		at = nil
		for sigma := range perm.All(n) {
			at = append(at, ranking.Ranking(sigma))
		}
	}
	raw, err := s.Votes(ctx, 0, at)
	if err != nil {
		return err
	}
	smoothed, err := s.Votes(ctx, beta, at)
	out.draws(func() (*picture.Picture, error) { return drawSmoothed(beta, raw, smoothed) })
	out.Add(report.Table{Key: "rankings", Columns: report.Keys("<ranks", "votes", "smoothed"), Rows: report.Rows(len(at), func(i int, row *report.Row) {
		row.Add(report.Points(perm.Perm(at[i]).OneLine()), report.Float(raw[i]), report.Float(smoothed[i]))
	})})
	return err
}
