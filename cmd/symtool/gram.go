package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/learn"
	"github.com/symtool/symtool/npy"
)

func (a *app) gram() *cobra.Command {
	var in recordFlags
	var features bool
	c := a.command(spec{
		use: "gram KERNEL TRAIN [TEST]", short: "Compute the Gram matrix of a kernel that is proved valid", least: 2, most: 3, files: "npy libsvm svm pictures",
		long: "It has a row and a column for each record or, given TEST, is test by train. It streams to\nits file: .npy, .csv, or .libsvm for LIBSVM's precomputed format.\n\n" + kernelHelp,
		example: `symtool gram 'mallows(t=0.5)' testdata/apa1980.csv -o K.npy
symtool gram 'normalize(heat(beta=0.1)) + kendall_tau^2' testdata/train.csv testdata/test.csv
symtool gram kendall_tau testdata/train.csv -o train.libsvm
symtool gram 'band(order=1)' testdata/train.csv --features -o X.npy`,
	}, func(ctx context.Context, args []string, out *answer) error {
		r, err := in.read(ctx, args[0], args[1:])
		if err != nil {
			return err
		}
		rows, columns := r.file(len(r.ends)-1), r.file(0)
		if features {
			return r.showFeatures(ctx, rows, out)
		}
		t, err := r.table(ctx, r.kernel, out)
		if err != nil {
			return err
		}
		out.draws(func() (*picture.Picture, error) { return drawGram(ctx, r, t, rows, columns) })
		strips := t.Strips(ctx, rows, columns)
		out.writes("npy", func(w io.Writer) error { return npy.WriteStrips(w, rows.Len(), columns.Len(), strips) })
		for _, kind := range []string{"libsvm", "svm"} {
			out.writes(kind, func(w io.Writer) error { return r.writeLIBSVM(ctx, w, rows, strips) })
		}
		table := report.Matrix("gram", "record", nil, r.names[:columns.To], nil)
		table.Rows = func(yield func(report.Batch, error) bool) {
			names := r.names[rows.From:]
			for strip, err := range strips {
				count, _ := strip.Dims()
				if !yield(report.Batch{Count: count, Fill: func(i int, row *report.Row) {
					row.Add(names[i])
					row.AddFloats(strip.RawRowView(i))
				}}, err) {
					return
				}
				names = names[count:]
			}
		}
		out.Add(table)
		return nil
	})
	in.register(c)
	c.Flags().BoolVar(&features, "features", false, "give explicit features instead, whose inner products are the kernel")
	return c
}

func (r *records) showFeatures(ctx context.Context, rows kernel.Range, out *answer) error {
	k, err := r.build(r.kernel)
	if err != nil || k.features == nil {
		return cmp.Or(err, errors.New("only kendall_tau, spearman_rho, weighted_kendall and the character kernels have explicit features, each alone"))
	}
	m, err := k.features(ctx)
	if err != nil {
		return err
	}
	_, count := m.Dims()
	return showMatrix(ctx, "features", "record", r.names[rows.From:], report.Numbered(count), mat.NewDense(rows.Len(), count, m.RawMatrix().Data[rows.From*count:]), out)
}

func (r *records) coding() (learn.Coding, error) {
	coding, err := learn.NewCoding(r.labels[:r.ends[0]])
	if errors.Is(err, learn.ErrNoLabels) {
		err = fmt.Errorf("%w: head it with label, or name it by --label", err)
	}
	return coding, err
}

// writeLIBSVM gives each line a label, its own number as feature 0, and then its row.
func (r *records) writeLIBSVM(ctx context.Context, w io.Writer, rows kernel.Range, strips iter.Seq2[*mat.Dense, error]) error {
	coding, err := r.coding()
	if err != nil {
		return err
	}
	done, lines := 0, make([][]byte, job.Threads(ctx))
	for strip, err := range strips {
		count, _ := strip.Dims()
		if err != nil {
			return err
		}
		err = job.InOrder(ctx, "", count, func(worker, i int) func() error {
			label, _ := coding.Encode(r.labels[rows.From+done+i])
			line := fmt.Appendf(lines[worker][:0], "%g 0:%d", label, done+i+1)
			for j, x := range strip.RawRowView(i) {
				line = strconv.AppendFloat(append(strconv.AppendInt(append(line, ' '), int64(j+1), 10), ':'), x, 'g', -1, 64)
			}
			lines[worker] = append(line, '\n')
			return func() error {
				_, err := w.Write(lines[worker])
				return err
			}
		})
		if done += count; err != nil {
			return err
		}
	}
	return nil
}

func (a *app) diffuse() *cobra.Command {
	var beta float64
	var matrix bool
	c := a.command(spec{
		use: "diffuse FILE", short: "Compute the diffusion kernel exp(βH) of a graph or a symmetric matrix", least: 1, most: 1, files: "npy pictures",
		long:    "Each row of an edge list has two names and perhaps a weight, and H is the adjacency matrix\nless the degrees. To learn with it, give --graph to gram, regress or mmd.",
		example: "symtool diffuse testdata/edges.csv --beta 0.5",
	}, func(ctx context.Context, args []string, out *answer) error {
		read := readGenerator
		if matrix || extension(args[0]) == "npy" {
			read = readSquare
		}
		names, h, err := read(ctx, args[0])
		if err == nil {
			h, err = kernel.Exponential(ctx, h, beta)
		}
		if err != nil {
			return err
		}
		out.Set("vertices", names)
		return showMatrix(ctx, "kernel", "vertex", names, names, h, out)
	})
	c.Flags().Float64Var(&beta, "beta", 1, "the time `β`")
	c.Flags().BoolVar(&matrix, "matrix", false, "the table is H itself, as a .npy file always is")
	return c
}

// readGraph returns the vertices of an edge list, and its generator H.
func readGraph(path string) (vertices []string, h *mat.Dense, err error) {
	g, err := readFile(path, func(file *os.File) (*kernel.Graph, error) { return kernel.ReadGraph(file) })
	if err != nil {
		return nil, nil, err
	}
	h, err = g.Generator()
	return g.Vertices, h, err
}

func readGenerator(_ context.Context, path string) (report.List, *mat.Dense, error) {
	vertices, h, err := readGraph(path)
	return report.Map(vertices, words), h, err
}

func readSquareArray(ctx context.Context, path string) (m *mat.Dense, mantissaBits int, err error) {
	m, err = openArray(path, func(array *npy.Array) (*mat.Dense, error) {
		if mantissaBits = array.MantissaBits; len(array.Shape) != 2 || array.Shape[0] != array.Shape[1] {
			return nil, fmt.Errorf("the array has the shape %v, but must be a square matrix", array.Shape)
		}
		values, err := array.Read(ctx)
		if err != nil {
			return nil, err
		}
		return mat.NewDense(array.Shape[0], array.Shape[0], values), nil
	})
	return m, mantissaBits, err
}

func readSquare(ctx context.Context, path string) (names report.List, m *mat.Dense, err error) {
	if extension(path) == "npy" {
		if m, _, err = readSquareArray(ctx, path); err != nil {
			return nil, nil, err
		}
		return report.Numbered(m.RawMatrix().Rows), m, nil
	}
	m, err = readFile(path, func(file *os.File) (*mat.Dense, error) {
		labels, values, err := sheet.Matrix(file, sheet.Float)
		if names = report.Map(labels, words); err != nil {
			return nil, err
		}
		return mat.NewDense(len(labels), len(labels), values), nil
	})
	return names, m, err
}
