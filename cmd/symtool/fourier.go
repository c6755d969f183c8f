package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// transformFlags choose the kind of transform, for fft and ifft alike.
type transformFlags struct {
	operandFlags
	exact       bool
	modulo, top int
	groups      string
}

func (f *transformFlags) register(c *cobra.Command) {
	f.operandFlags.register(c)
	f.group.register(c)
	c.Flags().IntVar(&f.modulo, "modulo", 0, "work modulo the prime `P`, in the seminormal form")
	c.Flags().IntVar(&f.top, "top", 0, "the function is one of top-`K` lists, in lexicographic order")
	c.Flags().StringVar(&f.groups, "groups", "", "the function is one of tied rankings, with groups of these `SIZES`, best first")
}

func (f *transformFlags) has(names ...string) bool {
	return slices.ContainsFunc(names, f.command.Flags().Changed)
}

func (a *app) fft() *cobra.Command {
	var f transformFlags
	var energies bool
	c := a.command(spec{
		use: "fft FUNCTION", short: "Transform a function on S_n", least: 1, most: 1, files: "npz npy",
		long: operandHelp + " An array with several rows is a batch.\n\nThe output has the matrix Σ f(σ) ρ_λ(σ), in Young's orthogonal form, for each partition λ.",
		example: `symtool fft f.npy -o F.npz
symtool fft -n 4 kendall --exact -o F.csv
symtool fft -n 4 kendall --modulo 101 --shapes 3,1
symtool fft testdata/apa1980.csv --order 2 --energies
symtool fft testdata/apa1980.csv --top 2 -o top.npz
symtool fft --group D10 kendall -o D.npz`,
	}, func(ctx context.Context, args []string, out *answer) error {
		if err := errors.Join(exclusive(f.command, "exact", "modulo", "energies", "top", "groups"), exclusive(f.command, "top", "groups", "order", "shapes")); err != nil {
			return err
		}
		if p, err := f.groupPlan(ctx); err != nil {
			return err
		} else if p != nil {
			return p.forward(ctx, args[0], out)
		}
		if f.has("top", "groups") {
			return f.forwardOnQuotient(ctx, args[0], out)
		}
		o, err := f.read(ctx, args[0], f.degree())
		if err != nil {
			return err
		}
		shapes, err := f.band(o.n)
		switch {
		case err != nil:
			return err
		case f.has("exact", "modulo"):
			return f.forwardExactly(ctx, o, shapes, out)
		case o.rows > 1 && !energies:
			return forwardBatch(ctx, o, shapes, out)
		case o.rows > 1:
			return errors.New("--energies takes one function, not a batch")
		}
		parts, err := o.transform(ctx, shapes)
		if err != nil {
			return err
		}
		if energies {
			return showEnergies(parts, out)
		}
		showSpectra(ctx, stackOf(parts), out)
		return nil
	})
	f.register(c)
	f.registerBand(c)
	c.Flags().BoolVar(&f.exact, "exact", false, "work over the rationals, in the seminormal form")
	c.Flags().BoolVar(&energies, "energies", false, "give the power spectrum: the squared length of each isotypic projection")
	return c
}

func stackOf[S npy.Blocks](parts []S) (stack npy.Stack) {
	for _, part := range parts {
		stack.Parts = append(stack.Parts, []npy.Blocks{part})
	}
	return stack
}

func forwardBatch(ctx context.Context, o *operand, shapes []young.Partition, out *answer) error {
	plan, err := o.plan()
	if err != nil {
		return err
	}
	stack := npy.Stack{Batch: true, Parts: make([][]npy.Blocks, len(o.dense))}
	for k, part := range o.dense {
		batch, err := plan.ForwardBatch(ctx, part)
		for i := 0; i < batch.Len() && err == nil; i++ {
			s := batch.At(i)
			if shapes != nil {
				s, err = s.Keep(shapes)
			}
			stack.Parts[k] = append(stack.Parts[k], s)
		}
		if err != nil {
			return err
		}
	}
	showSpectra(ctx, stack, out)
	return nil
}

func (a *app) ifft() *cobra.Command {
	var f transformFlags
	var at []string
	c := a.command(spec{
		use: "ifft SPECTRUM", short: "Recover a function on S_n from its transform", least: 1, most: 1, files: "npy",
		long:    "The input is what fft writes: an .npz archive, or a table of floats, fractions or residues.",
		example: "symtool ifft F.npz -o f.npy\nsymtool ifft F.npz --at '(1 2)' --at '[3,1,2]'\nsymtool ifft F.csv\nsymtool ifft top.npz\nsymtool ifft --group D10 D.npz",
	}, func(ctx context.Context, args []string, out *answer) error {
		if p, err := f.groupPlan(ctx); err != nil {
			return err
		} else if p != nil {
			return p.inverse(ctx, args[0], out)
		}
		if s, ok := held[*fourier.Spectrum](ctx, args[0]); ok {
			o, _ := f.operandOfScript(ctx, s, 0)
			return a.showOperand(ctx, o, at, out)
		}
		if extension(args[0]) != "npz" {
			return a.invertTable(ctx, &f, args[0], at, out)
		}
		var groups func(int) ([]int, error)
		if f.has("top", "groups") {
			groups = f.sizes
		}
		stack, err := readSpectra(ctx, args[0], f.bandLimited, groups)
		switch {
		case err != nil:
			return err
		case f.has("modulo"):
			return errors.New("--modulo goes with a table of residues")
		case at != nil || stack.Groups == nil && !stack.Batch:
			o, err := operandOf(stack)
			if err != nil {
				return err
			}
			return a.showOperand(ctx, o, at, out)
		case stack.Groups != nil:
			return inverseOnQuotient(ctx, stack, out)
		}
		return inverseBatch(ctx, stack, out)
	})
	f.register(c)
	registerAt(c, &at)
	return c
}

func registerAt(c *cobra.Command, at *[]string) {
	c.Flags().StringArrayVar(at, "at", nil, "give only the value at this `PERMUTATION`, which works at any n")
}

func inverseBatch(ctx context.Context, stack npy.Stack, out *answer) error {
	plan, err := fourier.NewPlan(stack.Parts[0][0].N())
	if err == nil {
		err = fourier.CheckDegree(plan.N(), len(stack.Parts)*len(stack.Parts[0])+2)
	}
	if err != nil {
		return err
	}
	parts, err := lists.Map(stack.Parts, func(members []npy.Blocks) ([]float64, error) {
		batch := plan.NewBatch(len(members))
		for i, member := range members {
			batch.Set(i, member.(*fourier.Spectrum))
		}
		return batch.Inverse(ctx)
	})
	if err != nil {
		return err
	}
	return showValues(ctx, plan.N(), true, parts, out)
}

// showOperand gives a function in the form that the flags ask for: at some permutations,
// as a spectrum, or as all its values.
func (a *app) showOperand(ctx context.Context, o *operand, at []string, out *answer) error {
	if at == nil && extension(a.outputPath) == "npz" {
		showSpectra(ctx, stackOf(o.spectra), out)
		return nil
	}
	if at == nil {
		parts, err := o.values(ctx)
		if err != nil {
			return err
		}
		return showValues(ctx, o.n, false, parts, out)
	}
	points, err := lists.Map(at, parsePerm)
	if err != nil {
		return err
	}
	parts, err := lists.Map(o.spectra, func(s *fourier.Spectrum) ([]float64, error) { return s.Evaluate(ctx, points) })
	if err != nil {
		return fmt.Errorf("--at: %w", err)
	}
	return showValuesAt(ctx, o.n, points, parts, out)
}

func showValuesAt(ctx context.Context, n int, points []perm.Perm, parts [][]float64, out *answer) error {
	out.Set("n", report.Number(n))
	return showNamedValues(ctx, "permutation", func(i int) report.Value { return report.Points(points[i].Extend(n).OneLine()) }, parts, out)
}
