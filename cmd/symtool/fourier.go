package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// readWithPlan plans while the values are read. The job will hold the given number
// of arrays.
func readWithPlan(ctx context.Context, path string, arrays int) (plan *fourier.Plan, values []float64, err error) {
	planned := make(chan error, 1)
	d, err := readDense(ctx, path, func(n int) error {
		if err := fourier.CheckDegree(n, arrays); err != nil {
			return err
		}
		go func() {
			var err error
			plan, err = fourier.NewPlan(n)
			planned <- err
		}()
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	err = <-planned
	return plan, d.values, err
}

func finite(values []float64) error {
	if norm := floats.Norm(values, math.Inf(1)); math.IsInf(norm, 0) || floats.HasNaN(values) {
		return npy.ErrOverflow
	}
	return nil
}

func (a *app) fft() *cobra.Command {
	return a.command(spec{
		use: "fft f.npy", short: "Transform a function on S_n", least: 1, most: 1, array: "npz",
		long:    "The input has n! values, in lexicographic order of one-line notation. The output has\nthe matrix Σ f(σ) ρ_λ(σ), in Young's orthogonal form, for each partition λ.",
		example: "symtool fft f.npy -o F.npz\nsymtool fft f.npy --format json",
	}, func(ctx context.Context, args []string, out *answer) error {
		plan, f, err := readWithPlan(ctx, args[0], 2)
		if err != nil {
			return err
		}
		s, err := plan.ForwardInPlace(ctx, f)
		if err != nil {
			return err
		}
		out.writeArray = func(w io.Writer) error { return npy.WriteSpectrum(ctx, w, s) }
		out.Set("n", report.Number(plan.N()))
		out.Add(report.Table{Key: "entries", Columns: report.Keys("<partition", "row", "column", "value"), Rows: func(yield func(report.Batch, error) bool) {
			for shape, block := range s.Blocks() {
				if !yield(blockEntries(shape, block), finite(s.Columns(shape).RawMatrix().Data)) {
					return
				}
			}
		}})
		return nil
	})
}

func blockEntries(shape young.Partition, block mat.Matrix) report.Batch {
	d, _ := block.Dims()
	return report.Batch{Count: d * d, Fill: func(i int, row *report.Row) {
		row.Add(report.Partition(shape), report.Number(i/d+1), report.Number(i%d+1), report.Float(block.At(i/d, i%d)))
	}}
}

// showFunction lists a dense function, in the form that posdef --file reads.
func showFunction(ctx context.Context, n int, values []float64, out *answer) {
	out.writeArray = func(w io.Writer) error { return npy.WriteFunction(ctx, w, values) }
	out.Set("n", report.Number(n))
	out.Add(report.Table{Key: "values", Columns: report.Keys("<permutation", "value"), Rows: func(yield func(report.Batch, error) bool) {
		if yield(report.Batch{}, finite(values)) {
			report.Stream(perm.All(n), func(p perm.Perm, row *report.Row) {
				row.Add(report.Points(p.OneLine()), report.Float(values[p.Index()]))
			})(yield)
		}
	}})
}

func (a *app) ifft() *cobra.Command {
	return a.command(spec{
		use: "ifft F.npz", short: "Recover a function on S_n from its transform", least: 1, most: 1, array: "npy",
		example: "symtool ifft F.npz -o f.npy",
	}, func(ctx context.Context, args []string, out *answer) error {
		var plan *fourier.Plan
		s, err := readFile(args[0], func(file *os.File) (s *fourier.Spectrum, err error) {
			size, err := sizeOf(file)
			if err == nil {
				s, plan, err = npy.ReadSpectrum(ctx, file, size)
			}
			return s, err
		})
		if err != nil {
			return err
		}
		f, err := plan.InverseInPlace(ctx, s)
		showFunction(ctx, plan.N(), f, out)
		return err
	})
}

func (a *app) convolve() *cobra.Command {
	return a.command(spec{
		use: "convolve f.npy g.npy", short: "Convolve two functions: h(x) = Σ f(x y⁻¹) g(y)", least: 2, most: 2, array: "npy",
		example: "symtool convolve f.npy g.npy -o h.npy",
	}, func(ctx context.Context, args []string, out *answer) error {
		plan, f, err := readWithPlan(ctx, args[0], 5)
		if err != nil {
			return err
		}
		g, err := readDense(ctx, args[1], func(n int) error {
			if n != plan.N() {
				return fmt.Errorf("the function is on S_%d, but %s is on S_%d", n, args[0], plan.N())
			}
			return nil
		})
		if err != nil {
			return err
		}
		h, err := plan.Convolve(ctx, f, g.values)
		showFunction(ctx, plan.N(), h, out)
		return err
	})
}
