package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/young"
)

// ofClassFunctions returns a command that takes some rational class functions.
func (a *app) ofClassFunctions(count int, s spec, run func(ctx context.Context, f []*characters.Function, out *answer) error) *cobra.Command {
	var in source
	s.most = count
	c := a.command(s, func(ctx context.Context, args []string, out *answer) error {
		given, err := in.read(ctx, args, count)
		functions := make([]*characters.Function, len(given))
		for i := 0; i < len(given) && err == nil; i++ {
			functions[i], err = given[i].ClassFunction()
		}
		if err != nil {
			return err
		}
		return run(ctx, functions, out)
	})
	in.register(c)
	return c
}

func (a *app) decompose() *cobra.Command {
	var down string
	var up int
	var c *cobra.Command
	c = a.ofClassFunctions(1, spec{
		use: "decompose [FORMULA]", short: "Write a class function as a combination of irreducible characters",
		long:    "Coefficients that are 0 are left out.",
		example: "symtool decompose -n 5 'fixed^2'\nsymtool decompose -n 4 'chi(3,1)' --induce 6\nsymtool decompose -n 6 '2^cycles' --restrict 4",
	}, func(ctx context.Context, f []*characters.Function, out *answer) (err error) {
		if err = exclusive(c, "restrict", "induce"); err == nil && c.Flags().Changed("induce") {
			f[0], err = f[0].Induce(ctx, up)
		}
		if err != nil {
			return err
		}
		if c.Flags().Changed("restrict") {
			return showRestriction(ctx, f[0], down, out)
		}
		return showDecomposition(ctx, f[0], out)
	})
	c.Flags().StringVar(&down, "restrict", "", "first restrict to S_`M`, or for M,K to S_M × S_K")
	c.Flags().IntVar(&up, "induce", 0, "first induce to S_`M`")
	return c
}

func showDecomposition(ctx context.Context, f *characters.Function, out *answer) error {
	d, err := f.Decompose(ctx)
	if err != nil {
		return err
	}
	c := d.Values()
	out.Set("n", report.Number(d.N()))
	out.Add(byPartition("decomposition", d.N(), report.Keys("<partition", "coefficient"),
		func(rank int) bool { return c.Num.Sign(rank) != 0 },
		func(rank int, row *report.Row) { row.Add(report.Rat(c.At(rank))) }))
	return nil
}

func showRestriction(ctx context.Context, f *characters.Function, subgroup string, out *answer) error {
	sizes, err := lists.Map(splitList(subgroup), parseCount)
	if err != nil || len(sizes) < 1 || len(sizes) > 2 || max(sizes[0], sizes[len(sizes)-1]) > f.N() {
		return errors.Join(err, fmt.Errorf("give the subgroup of S_%d as M for S_M, or as M,K for S_M × S_K", f.N()))
	}
	if f, err = f.Restrict(young.Partition(sizes).Size()); err != nil {
		return err
	}
	if len(sizes) == 1 {
		return showDecomposition(ctx, f, out)
	}
	rows, err := f.DecomposeOnProduct(ctx, sizes[0])
	if err != nil {
		return err
	}
	var terms []report.List
	for rank, left := range young.NewIndex(sizes[0]).All(sizes[0]) {
		for right, c := range rows[rank].All() {
			if c.Sign() != 0 {
				terms = append(terms, report.List{report.Partition(left.Union(nil)), report.Partition(right), report.Rat(c)})
			}
		}
	}
	out.Add(report.Table{Key: "decomposition", Columns: report.Keys("<left", "<right", "coefficient"), Rows: report.Listed(terms)})
	return nil
}

func (a *app) compose() *cobra.Command {
	return a.ofClassFunctions(1, spec{
		use: "compose [FORMULA]", short: "List a class function's values; this inverts decompose",
		long:    "Given a file with the columns partition,coefficient it adds up Σ c_λ χ_λ.",
		example: "symtool compose -n 4 'chi(4) + 2*chi(2,2)'\nsymtool decompose -n 5 'fixed^2' -o c.csv && symtool compose --file c.csv",
	}, func(_ context.Context, f []*characters.Function, out *answer) error {
		out.Set("n", report.Number(f[0].N()))
		out.Add(classValues(f[0].N(), f[0].Values()))
		return nil
	})
}

func (a *app) inner() *cobra.Command {
	return a.ofClassFunctions(2, spec{
		use: "inner [FORMULA [FORMULA]]", short: "Give the inner product (1/n!) Σ f(σ) g(σ) of two class functions",
		example: "symtool inner -n 6 'fixed^3' 'chi(5,1)'",
	}, func(_ context.Context, f []*characters.Function, out *answer) error {
		value, err := f[0].Inner(f[1])
		if err == nil {
			alone(out, value.RatString())
		}
		return err
	})
}

func characterOf(ctx context.Context, text string) (*characters.Function, error) {
	shape, err := young.Parse(text)
	if err != nil {
		return nil, err
	}
	return characters.Character(ctx, shape)
}

// combining returns a command that decomposes a combination of characters.
func (a *app) combining(s spec, combine func(ctx context.Context, f, g *characters.Function) (*characters.Function, error)) *cobra.Command {
	s.least, s.most = 2, many
	return a.command(s, func(ctx context.Context, args []string, out *answer) error {
		f, err := lists.Map(args, func(text string) (*characters.Function, error) { return characterOf(ctx, text) })
		for i := 1; i < len(f) && err == nil; i++ {
			f[0], err = combine(ctx, f[0], f[i])
		}
		if err != nil {
			return err
		}
		return showDecomposition(ctx, f[0], out)
	})
}

func (a *app) product() *cobra.Command {
	return a.combining(spec{
		use: "product LAMBDA MU...", short: "Decompose a tensor product of irreps", example: "symtool product 4,1 3,2",
	}, func(_ context.Context, f, g *characters.Function) (*characters.Function, error) { return f.Mul(g) })
}

func (a *app) induce() *cobra.Command {
	return a.combining(spec{
		use: "induce LAMBDA MU...", short: "Decompose the representation induced from irreps of S_a × S_b × …", example: "symtool induce 2,1 2,1",
	}, func(ctx context.Context, f, g *characters.Function) (*characters.Function, error) {
		return f.Outer(ctx, g)
	})
}

func (a *app) restrict() *cobra.Command {
	return a.command(spec{
		use: "restrict SHAPE M[,K]", short: "Decompose an irrep on the subgroup S_M, or on S_M × S_K", least: 2, most: 2,
		example: "symtool restrict 3,2,1 4\nsymtool restrict 3,2,1 3,3",
	}, func(ctx context.Context, args []string, out *answer) error {
		f, err := characterOf(ctx, args[0])
		if err != nil {
			return err
		}
		return showRestriction(ctx, f, args[1], out)
	})
}
