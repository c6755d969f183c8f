package main

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/perm"
)

func showEnergies(parts []*fourier.Spectrum, out *answer) error {
	energies, err := lists.Map(parts, (*fourier.Spectrum).Energies)
	if err != nil {
		return err
	}
	if len(energies) > 1 {
		floats.Add(energies[0], energies[1])
	}
	shapes := parts[0].Shapes()
	out.Set("n", report.Number(parts[0].N()))
	out.Add(report.Table{Key: "components", Columns: report.Keys("<partition", "dimension", "energy"), Rows: report.Rows(len(shapes), func(i int, row *report.Row) {
		row.Add(report.Partition(shapes[i]), report.Int(shapes[i].Dimension()), report.Float(energies[0][i]))
	})})
	return checkFinite(energies[0])
}

func checkFinite(parts ...[]float64) error {
	if slices.ContainsFunc(parts, func(values []float64) bool { return !memory.Finite(values) }) {
		return npy.ErrOverflow
	}
	return nil
}

// valueColumns heads a table of values, which may be complex and may be a batch.
func valueColumns(batch bool, parts int, keys ...string) []report.Column {
	if batch {
		keys = append([]string{"function"}, keys...)
	}
	return report.Keys(append(keys, []string{"value", "imaginary"}[:parts]...)...)
}

func showSpectra(ctx context.Context, stack npy.Stack, out *answer) {
	if s, ok := stack.Parts[0][0].(*fourier.Spectrum); ok && len(stack.Parts) == 1 && !stack.Batch {
		out.value = s
	}
	out.writes("npz", func(w io.Writer) error { return stack.Write(ctx, w) })
	out.Set("n", report.Number(stack.Parts[0][0].N()))
	out.Add(report.Table{Key: "entries", Columns: valueColumns(stack.Batch, len(stack.Parts), "<partition", "row", "column"), Rows: func(yield func(report.Batch, error) bool) {
		for member, first := range stack.Parts[0] {
			for _, shape := range first.Shapes() {
				columns, rows := first.Columns(shape).Dims()
				parts, _ := lists.Map(stack.Parts, func(part []npy.Blocks) ([]float64, error) { return part[member].Columns(shape).RawMatrix().Data, nil })
				fill := func(i int, row *report.Row) {
					if stack.Batch {
						row.Add(report.Number(member + 1))
					}
					row.Add(report.Partition(shape), report.Number(i/columns+1), report.Number(i%columns+1))
					for _, part := range parts {
						row.Add(report.Float(part[i%columns*rows+i/columns]))
					}
				}
				if !yield(report.Batch{Count: rows * columns, Fill: fill}, checkFinite(parts...)) {
					return
				}
			}
		}
	}})
}

// byPermutation has a row for each permutation of each of some functions, with its position.
func byPermutation(n, functions int, fill func(i int, sigma report.Value, row *report.Row)) iter.Seq2[report.Batch, error] {
	length := int(exact.Factorial(n).Int64())
	return report.Rows(functions*length, func(i int, row *report.Row) {
		fill(i, report.Points(perm.AtIndex(n, i%length).OneLine()), row)
	})
}

// showValues lists dense functions, in the form that they are read in.
func showValues(ctx context.Context, n int, batch bool, parts [][]float64, out *answer) error {
	length := int(exact.Factorial(n).Int64())
	shape := []int{len(parts[0]) / length, length}
	if len(parts) == 1 && !batch {
		out.value = parts[0]
	}
	out.writes("npy", func(w io.Writer) error { return npy.Write(ctx, w, shape[map[bool]int{false: 1}[batch]:], parts...) })
	out.Set("n", report.Number(n))
	rows := byPermutation(n, shape[0], func(i int, sigma report.Value, row *report.Row) {
		if batch {
			row.Add(report.Number(i/length + 1))
		}
		row.Add(sigma)
		for _, part := range parts {
			row.Add(report.Float(part[i]))
		}
	})
	out.Add(report.Table{Key: "values", Columns: valueColumns(batch, len(parts), "<permutation"), Rows: func(yield func(report.Batch, error) bool) {
		if yield(report.Batch{}, checkFinite(parts...)) {
			rows(yield)
		}
	}})
	return nil
}

// showNamedValues lists the values of one function, each beside the name of its place.
func showNamedValues(ctx context.Context, heading string, name func(i int) report.Value, parts [][]float64, out *answer) error {
	out.writes("npy", func(w io.Writer) error { return npy.Write(ctx, w, []int{len(parts[0])}, parts...) })
	out.Add(report.Table{Key: "values", Columns: valueColumns(false, len(parts), "<"+heading), Rows: report.Rows(len(parts[0]), func(i int, row *report.Row) {
		row.Add(name(i))
		for _, part := range parts {
			row.Add(report.Float(part[i]))
		}
	})})
	return checkFinite(parts...)
}
