package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/groups"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/learn"
	"github.com/symtool/symtool/perm"
)

// rankingKernel reads a kernel on n items, if it is admitted.
func rankingKernel(ctx context.Context, text string, n int, unproved bool, out *answer) (rankings.Kernel, error) {
	if n < 1 || n > perm.MaxDegree {
		return nil, errors.New("give the number of items, as in -n 5")
	}
	return parseKernel(ctx, rankings.Vocabulary(ctx, n), text, unproved, out)
}

func parseKernel[T any](ctx context.Context, words kernel.Vocabulary[T], text string, unproved bool, out *answer) (kernel.Kernel[T], error) {
	s, err := scopeOf(ctx).ParseSyntax(text)
	if err != nil {
		return nil, err
	}
	k, err := words.Build(s)
	if err != nil {
		return nil, err
	}
	v, err := k.Validity(ctx)
	return k, cmp.Or(err, admit(v, unproved, out))
}

func (a *app) kernel() *cobra.Command {
	var n int
	var at []string
	var spectrum bool
	var named groupFlag
	c := a.command(spec{
		use: "kernel KERNEL", short: "Give a kernel's values on S_n, or its spectrum and rank", least: 1, most: 1, files: "npy pictures",
		long: "The values are K(e, σ): one for each class if they are constant on classes, and\notherwise, and in .npy, one for each permutation.\n\n" + kernelHelp,
		example: `symtool kernel -n 20 'heat(beta=0.01)' --format json
symtool kernel -n 7 'heat(beta=0.1, generators=adjacent)' --at '[7,6,5,4,3,2,1]'
symtool kernel -n 5 kendall_tau --spectrum
symtool kernel -n 8 'matern(nu=3/2, kappa=1, order=3)'
symtool kernel --group D10 'heat(beta=0.5)'`,
	}, func(ctx context.Context, args []string, out *answer) error {
		if named != "" && (spectrum || n != 0) {
			return errors.New("--group goes with neither -n nor --spectrum")
		}
		if named != "" {
			return showGroupKernel(ctx, named, args[0], at, out)
		}
		k, err := rankingKernel(ctx, args[0], n, true, out)
		if err != nil {
			return err
		}
		if class, ok := k.(*rankings.Class); ok && class.Dropped > 0 {
			out.Set("truncation_error", report.Float(class.Dropped))
			out.Say("Truncating it changes no value by more than %.6g.", class.Dropped)
		}
		out.draws(func() (*picture.Picture, error) { return drawCayleyGraph(ctx, n, k, args[0]) })
		switch {
		case spectrum:
			return showKernelSpectrum(ctx, n, k, out)
		case at != nil:
			return showKernelAt(ctx, n, k, at, out)
		}
		values, err := rankings.OnClasses(ctx, n, k)
		if err != nil {
			return fmt.Errorf("%w; --at gives single values", err)
		}
		if values == nil || extension(a.outputPath) == "npy" {
			if values, err = rankings.OnGroup(ctx, n, k); err != nil {
				return fmt.Errorf("%w; --at gives single values", err)
			}
			return showValues(ctx, n, false, [][]float64{values}, out)
		}
		out.Set("n", report.Number(n))
		out.Add(byPartition("values", n, report.Keys("<class", "value"), nil, func(rank int, row *report.Row) { row.Add(report.Float(values[rank])) }))
		return checkFinite(values)
	})
	c.Flags().IntVarP(&n, "degree", "n", 0, "work on S_`N`")
	c.Flags().BoolVar(&spectrum, "spectrum", false, "give the eigenvalues of the n! × n! matrix, and its rank")
	registerAt(c, &at)
	named.register(c)
	return c
}

func showGroupKernel(ctx context.Context, named groupFlag, text string, at []string, out *answer) error {
	points, pointErr := lists.Map(at, parsePerm)
	g, err := named.open(ctx)
	if err = cmp.Or(pointErr, err); err != nil {
		return err
	}
	k, err := parseKernel(ctx, groups.Vocabulary(ctx, g), text, true, out)
	if err != nil {
		return err
	}
	var values []float64
	central := false
	if at == nil {
		points, values, central, err = groups.Values(ctx, g, k)
	} else {
		values, _, err = kernel.FirstRow(ctx, k, nil, points)
	}
	if err != nil {
		return err
	}
	return showOnGroup(ctx, map[bool]string{true: "representative", false: "element"}[central], func(i int) perm.Perm { return points[i] }, [][]float64{values}, out)
}

func showKernelAt(ctx context.Context, n int, k rankings.Kernel, at []string, out *answer) error {
	points, err := lists.Map(at, parsePerm)
	if err != nil {
		return err
	}
	values, _, err := rankings.At(ctx, n, k, points)
	if err != nil {
		return err
	}
	return showValuesAt(ctx, n, points, [][]float64{values}, out)
}

func showKernelSpectrum(ctx context.Context, n int, k rankings.Kernel, out *answer) error {
	s, err := rankings.SpectrumOf(ctx, n, k)
	if err != nil {
		return err
	}
	out.Set("n", report.Number(n))
	if out.Set("rank", report.Int(s.Rank)); s.Rank != nil {
		out.Say("Its rank is %v, of %v. A partition that is left out has only zeros.", s.Rank, exact.Factorial(n))
	}
	var rows []report.List
	for _, b := range s.Blocks {
		for _, e := range b.Eigenvalues {
			if e != 0 || s.Rank == nil || len(b.Eigenvalues) == 1 && b.Multiplicity.Cmp(b.Shape.Dimension()) > 0 {
				rows = append(rows, report.List{report.Partition(b.Shape), report.Float(e), report.Int(b.Multiplicity)})
			}
		}
		err = cmp.Or(err, checkFinite(b.Eigenvalues))
	}
	out.Add(report.Table{Key: "eigenvalues", Columns: report.Keys("<partition", "value", "multiplicity"), Rows: report.Listed(rows)})
	return err
}

func registerSeed(c *cobra.Command) func() *rand.Rand {
	seed := c.Flags().Uint64("seed", 1, "seed the random numbers with `S`")
	return func() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }
}

func (a *app) sample() *cobra.Command {
	var in recordFlags
	var n, count int
	var source func() *rand.Rand
	c := a.command(spec{
		use: "sample KERNEL [FILE]", short: "Draw from a Gaussian process: on all of S_n, or at the records of a file", least: 1, most: 2, files: "npy",
		long:    "In .npy each draw is a row.\n\n" + kernelHelp,
		example: "symtool sample -n 4 'heat(beta=0.3)' --seed 7\nsymtool sample 'mallows(t=0.5)' testdata/train.csv --count 3",
	}, func(ctx context.Context, args []string, out *answer) error {
		if count < 1 || count > 1e6 {
			return errors.New("--count must be from 1 to a million")
		}
		if len(args) == 1 {
			k, err := rankingKernel(ctx, args[0], n, in.unproved, out)
			if err != nil {
				return err
			}
			draws, err := rankings.Sample(ctx, n, k, count, source())
			if err != nil {
				return err
			}
			return showValues(ctx, n, count > 1, [][]float64{draws}, out)
		}
		r, err := in.read(ctx, args[0], args[1:])
		if err != nil {
			return err
		}
		t, err := r.table(ctx, r.kernel, out)
		if err != nil {
			return err
		}
		draws, err := learn.Sample(ctx, t, count, source())
		if err != nil {
			return err
		}
		return showMatrix(ctx, "draws", "draw", report.Numbered(count), r.names, draws, out)
	})
	in.register(c)
	source = registerSeed(c)
	c.Flags().IntVarP(&n, "degree", "n", 0, "work on S_`N`")
	c.Flags().IntVar(&count, "count", 1, "make `K` independent draws")
	return c
}
