package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

const (
	maxRows  = 1_000_000_000 // in a list
	maxDrawn = 10_000        // boxes in the rectangle around a diagram
)

func checkRows(what string, count *big.Int) error {
	if count.Cmp(big.NewInt(maxRows)) > 0 {
		return fmt.Errorf("%w: there are %.6g %s, and a list stops at %.0e", job.ErrTooLarge, new(big.Float).SetInt(count), what, float64(maxRows))
	}
	return nil
}

func drawable(shape young.Partition) bool { return len(shape)*shape.Part(0) <= maxDrawn }

func (a *app) partitions() *cobra.Command {
	return a.command(spec{
		use: "partitions N", short: "List the partitions of n, with dimensions and class sizes", least: 1, most: 1,
		example: "symtool partitions 5",
	}, func(_ context.Context, args []string, out *answer) error {
		n, err := parseCount(args[0])
		if err == nil {
			err = checkRows("partitions or more", young.Count(min(n, young.MaxIndexed)))
		}
		out.Add(report.Table{Key: "partitions", Columns: report.Keys("<partition", "dimension", "class_size"), Rows: report.Stream(young.Partitions(n), func(p young.Partition, row *report.Row) {
			row.Add(report.Partition(p), report.Int(p.Dimension()), report.Int(p.ClassSize()))
		})})
		return err
	})
}

func (a *app) diagram() *cobra.Command {
	var hooks, contents bool
	var c *cobra.Command
	c = a.command(spec{
		use: "diagram SHAPE", short: "Draw a shape, which may be skew, and describe it", least: 1, most: 1,
		example: "symtool diagram 4,2,1 --hooks\nsymtool diagram 4,3,1/2,1 --format latex",
	}, func(_ context.Context, args []string, out *answer) error {
		skew, err := young.ParseSkew(args[0])
		shape := skew.Outer
		switch err = errors.Join(err, exclusive(c, "hooks", "contents")); {
		case err != nil:
			return err
		case !drawable(shape):
			return fmt.Errorf("%w: a diagram must fit in a rectangle of %d boxes", job.ErrTooLarge, maxDrawn)
		case hooks:
			out.Draw(skew.Diagram().Labelled(shape.Hooks()))
		case contents:
			out.Draw(skew.Diagram().Labelled(shape.Contents()))
		default:
			out.Draw(skew.Diagram())
		}
		out.Show("size", report.Count(skew.Size()))
		if len(skew.Inner) > 0 {
			return nil
		}
		var below, above report.List
		for p := range shape.Below() {
			below = append(below, report.Partition(p))
		}
		for p := range shape.Above() {
			above = append(above, report.Partition(p))
		}
		out.Show("conjugate", report.Partition(shape.Conjugate()))
		out.Show("dimension", report.Int(shape.Dimension()))
		out.Show("class_size", report.Int(shape.ClassSize()))
		out.Show("below", below)
		out.Show("above", above)
		out.Set("hooks", report.Map(shape.Hooks(), points))
		out.Set("contents", report.Map(shape.Contents(), points))
		return nil
	})
	c.Flags().BoolVar(&hooks, "hooks", false, "label the boxes with their hook lengths")
	c.Flags().BoolVar(&contents, "contents", false, "label the boxes with their contents")
	return c
}

func points(row []int) report.Value { return report.Points(row) }

func (a *app) dominates() *cobra.Command {
	return a.command(spec{
		use: "dominates LAMBDA MU", short: "Say whether one partition dominates another", least: 2, most: 2,
		example: "symtool dominates 4,1,1 3,3",
	}, func(_ context.Context, args []string, out *answer) error {
		p, err := parseShapes(args)
		if err != nil {
			return err
		}
		if p[0].Size() != p[1].Size() {
			return fmt.Errorf("the sizes disagree: %d and %d", p[0].Size(), p[1].Size())
		}
		out.Say("%v", p[0].Dominates(p[1]))
		out.Set("dominates", report.Bool(p[0].Dominates(p[1])))
		return nil
	})
}

// parseWeight also takes a partition's exponents, as in 1^5.
func parseWeight(text string) ([]int, error) {
	if strings.Contains(text, "^") {
		return young.Parse(text)
	}
	return lists.Map(splitList(text), parseCount)
}

func (a *app) tableaux() *cobra.Command {
	var weightText string
	var draw, countOnly bool
	c := a.command(spec{
		use: "tableaux SHAPE", short: "List the standard or semistandard tableaux of a shape", least: 1, most: 1,
		long:    "They come in last-letter order. The shape may be skew.",
		example: "symtool tableaux 3,2\nsymtool tableaux 3,2/1 --weight 2,2 --draw\nsymtool tableaux 10^10 --count",
	}, func(ctx context.Context, args []string, out *answer) error {
		shape, err := young.ParseSkew(args[0])
		if err != nil {
			return err
		}
		weight := slices.Repeat([]int{1}, shape.Size())
		if weightText != "" {
			if weight, err = parseWeight(weightText); err != nil {
				return err
			}
		}
		count, err := characters.Kostka(ctx, shape, weight)
		if err != nil {
			return err
		}
		if out.Show("count", report.Int(count)); countOnly {
			return nil
		}
		if err := checkRows("tableaux (--count gives their number)", count); err != nil {
			return err
		}
		if draw && (!drawable(shape.Outer) || count.Int64() > maxDrawn) {
			return fmt.Errorf("%w: --draw stops at %d tableaux or boxes", job.ErrTooLarge, maxDrawn)
		}
		tableaux := shape.SemistandardTableaux(weight)
		if draw {
			for t := range tableaux {
				out.Draw(t.Diagram())
			}
		}
		out.Add(report.Table{Key: "tableaux", Columns: report.Keys("<tableau"), Bare: true, ForPrograms: draw, Rows: report.Stream(tableaux, func(t young.Tableau, row *report.Row) {
			row.Add(report.Tableau(t))
		})})
		return nil
	})
	c.Flags().StringVar(&weightText, "weight", "", "how often each entry occurs, as in 2,1,2")
	c.Flags().BoolVar(&draw, "draw", false, "draw each tableau")
	c.Flags().BoolVar(&countOnly, "count", false, "only count them")
	return c
}

func parseWord(arg string) ([]int, error) {
	text, err := argumentOrInput(arg)
	letters := splitList(text)
	if len(letters) == 1 && !strings.Contains(text, ",") {
		letters = strings.Split(letters[0], "")
	}
	word, parseErr := lists.Map(letters, parseCount)
	return word, errors.Join(err, parseErr)
}

func (a *app) rsk() *cobra.Command {
	var inverse bool
	c := a.command(spec{
		use: "rsk [TOP] WORD | rsk --inverse P Q", short: "Apply the Robinson–Schensted–Knuth correspondence or its inverse", least: 1, most: 2,
		long:    "A word is digits, or numbers with commas, or - to read standard input. Two words\nare the rows of a biword.",
		example: "symtool rsk 314152\nsymtool rsk 1,1,2,2 2,3,1,2\nsymtool rsk --inverse 112/345 135/246",
	}, func(_ context.Context, args []string, out *answer) error {
		if inverse {
			return inverseRSK(args, out)
		}
		words, err := lists.Map(args, parseWord)
		if err != nil {
			return err
		}
		var p, q young.Tableau
		if len(words) == 1 {
			p, q, err = young.RSK(words[0])
		} else {
			p, q, err = young.BiwordRSK(words[0], words[1])
		}
		out.Show("shape", report.Partition(p.Shape()))
		out.Show("insertion", report.Tableau(p))
		out.Show("recording", report.Tableau(q))
		if drawable(p.Shape()) {
			out.Draw(p.Diagram())
			out.Draw(q.Diagram())
		}
		return err
	})
	c.Flags().BoolVar(&inverse, "inverse", false, "recover the word from its two tableaux")
	return c
}

func inverseRSK(args []string, out *answer) error {
	if len(args) != 2 {
		return errors.New("--inverse takes two tableaux, as in 112/345 135/246")
	}
	tableaux, err := lists.Map(args, young.ParseTableau)
	if err != nil {
		return err
	}
	top, bottom, err := young.InverseRSK(tableaux[0], tableaux[1])
	out.Show("top", report.Points(top))
	out.Show("word", report.Points(bottom))
	return err
}
