package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/perm"
)

func parsePerm(arg string) (perm.Perm, error) {
	text, err := argumentOrInput(arg)
	if err != nil {
		return nil, err
	}
	return perm.Parse(text)
}

type permFlags struct {
	n, power                           int
	seed                               uint64
	unrank, conjugate, distance, apply string
	random, list, rank                 bool
}

func (a *app) perm() *cobra.Command {
	var f permFlags
	var c *cobra.Command
	c = a.command(spec{
		use: "perm [PERMUTATION...]", short: "Multiply permutations and describe the result", most: many,
		long: "Write cycles, as in (1 2)(3 4 5), or one-line notation, as in [2,1,4,5,3], or - to\nread standard input. Products are right to left.",
		example: `symtool perm '(1 2)(3 4 5)'
symtool perm '(1 2)' '(2 3)' --power -1
symtool perm '(3 2 4)' --apply ABCDE
symtool perm '[2,3,1,5,4,6]' --distance '[1,5,2,3,6,4]'
symtool perm -n 8 --random --seed 1`,
	}, func(_ context.Context, args []string, out *answer) error {
		if err := exclusive(c, "random", "unrank", "list"); err != nil {
			return err
		}
		if made := f.random || f.list || f.unrank != ""; made == (len(args) > 0) || made && !c.Flags().Changed("degree") {
			return errors.New("give either permutations, or -n with one of --random, --unrank and --list")
		}
		if f.n < 0 || f.n > perm.MaxDegree {
			return fmt.Errorf("-n must be from 0 to %d", perm.MaxDegree)
		}
		if f.list {
			return listPermutations(f.n, out)
		}
		if !c.Flags().Changed("seed") {
			f.seed = rand.Uint64()
		}
		p, err := f.build(args)
		if err == nil && c.Flags().Changed("degree") && len(p) > f.n {
			err = fmt.Errorf("the point %d is named, but n is %d", len(p), f.n)
		}
		if err != nil {
			return err
		}
		return f.describe(p.Extend(f.n), out)
	})
	flags := c.Flags()
	flags.IntVarP(&f.n, "degree", "n", 0, "work in S_`N` (default the largest point)")
	flags.IntVar(&f.power, "power", 1, "raise the product to the power `K`")
	flags.StringVar(&f.conjugate, "conjugate", "", "replace the result p by g p g⁻¹, for this `G`")
	flags.StringVar(&f.distance, "distance", "", "give the distances to the ranking `Q`")
	flags.StringVar(&f.apply, "apply", "", "move the `ITEMS`: letters, or a list with commas")
	flags.StringVar(&f.unrank, "unrank", "", "take the permutation of this lexicographic `RANK`, from 0")
	flags.BoolVar(&f.random, "random", false, "take a uniformly random permutation")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed for --random (default a new one)")
	flags.BoolVar(&f.list, "list", false, "list S_n in lexicographic order")
	flags.BoolVar(&f.rank, "rank", false, "give the rank even above degree 1000")
	return c
}

func (f *permFlags) build(args []string) (p perm.Perm, err error) {
	if f.random {
		p = perm.Random(f.n, rand.New(rand.NewPCG(f.seed, 0)))
	} else if rank, ok := new(big.Int).SetString(f.unrank, 10); ok {
		p, err = perm.Unrank(f.n, rank)
	} else if f.unrank != "" {
		err = fmt.Errorf("the rank %.40q is not a whole number", f.unrank)
	}
	factors, parseErr := lists.Map(args, parsePerm)
	if err = errors.Join(err, parseErr); err != nil {
		return nil, err
	}
	for _, factor := range factors {
		p = p.Mul(factor)
	}
	if p = p.Pow(f.power); f.conjugate == "" {
		return p, nil
	}
	g, err := parsePerm(f.conjugate)
	return p.Conjugate(g), err
}

func (f *permFlags) describe(p perm.Perm, out *answer) error {
	const longestShown = 1000
	class, inversions := p.CycleType(), p.Kendall()
	out.Show("cycles", report.Words(p.String()))
	out.Show("one_line", report.Points(p.OneLine()))
	out.Show("inverse", report.Words(p.Inverse().String()))
	out.Show("cycle_type", report.Partition(class))
	out.Show("sign", report.Count(class.Sign()))
	out.Show("order", report.Int(class.Order()))
	if len(p) <= longestShown || f.rank {
		out.Show("rank", report.Int(p.Rank()))
	}
	out.Show("inversions", report.Count(inversions))
	if inversions <= longestShown {
		out.Show("reduced_word", report.Points(slices.Collect(p.ReducedWord())))
	}
	if f.apply != "" {
		separator := ""
		if strings.Contains(f.apply, ",") {
			separator = ","
		}
		items := strings.Split(f.apply, separator)
		if len(items) < len(p) {
			return fmt.Errorf("the permutation has degree %d, but there are %d items", len(p), len(items))
		}
		out.Show("applied", report.Words(strings.Join(perm.Apply(p, items), separator)))
	}
	if f.distance == "" {
		return nil
	}
	q, err := parsePerm(f.distance)
	if err != nil {
		return err
	}
	for _, d := range []struct {
		name    string
		between func(p, q perm.Perm) int
	}{{"kendall", perm.Kendall}, {"cayley", perm.Cayley}, {"hamming", perm.Hamming}, {"footrule", perm.Footrule}, {"spearman", perm.Spearman}, {"ulam", perm.Ulam}} {
		out.Show(d.name, report.Count(d.between(p, q)))
	}
	return nil
}

func listPermutations(n int, out *answer) error {
	const largest = 12
	if n > largest {
		return fmt.Errorf("--list stops at S_%d, which has 479,001,600 rows", largest)
	}
	out.Add(report.Table{Key: "permutations", Columns: report.Keys("<permutation", "<cycles"), Rows: report.Stream(perm.All(n), func(p perm.Perm, row *report.Row) {
		row.Add(report.Points(p.OneLine()), report.Words(p.String()))
	})})
	return nil
}
