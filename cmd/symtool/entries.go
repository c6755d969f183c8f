package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/young"
)

// A table of a spectrum's entries says by its last heading what they are.
const (
	orthogonalHeading = "value"
	seminormalHeading = "seminormal"
	residueHeading    = "residue"
)

func (f *transformFlags) forwardExactly(ctx context.Context, o *operand, shapes []young.Partition, out *answer) error {
	function, err := o.exactly(ctx)
	if err != nil {
		return err
	}
	values, rational := function.Rationals()
	plan, err := o.plan()
	if err != nil || !rational {
		return cmp.Or(err, errors.New("an exact transform needs rational values"))
	}
	if shapes == nil {
		shapes = slices.Collect(young.Partitions(o.n))
	}
	heading, blocks := seminormalHeading, []exact.Rats(nil)
	if f.has("modulo") {
		heading = residueHeading
		blocks, err = plan.ForwardResidues(ctx, values, shapes, f.modulo)
	} else {
		blocks, err = plan.ForwardExact(ctx, values, shapes)
	}
	out.Set("n", report.Number(o.n))
	out.Add(report.Table{Key: "entries", Columns: report.Keys("<partition", "row", "column", heading), Rows: func(yield func(report.Batch, error) bool) {
		for k, shape := range shapes {
			d := int(shape.Dimension().Int64())
			if !yield(report.Batch{Count: d * d, Fill: func(i int, row *report.Row) {
				row.Add(report.Partition(shape), report.Number(i/d+1), report.Number(i%d+1), report.Rat(blocks[k].At(i)))
			}}, nil) {
				return
			}
		}
	}})
	return err
}

// entries are the blocks of a table, each row after row: floats, or else exact.
type entries struct {
	heading string
	shapes  []young.Partition
	floats  [][]float64
	blocks  []exact.Rats
}

func readEntries(file *os.File) (e entries, err error) {
	text, err := sheet.Text(file)
	if err != nil {
		return e, err
	}
	kinds := []string{orthogonalHeading, seminormalHeading, residueHeading}
	s, rows := sheet.Open(text, append([]string{"partition", "row", "column"}, kinds...))
	columns := []int{s.Column([]string{"partition"}), s.Column([]string{"row"}), s.Column([]string{"column"}), s.Column(kinds)}
	if len(s.Header) != 4 || slices.Contains(columns, -1) {
		return e, errors.New("a spectrum is an .npz archive, or a table headed partition,row,column and then value, seminormal or residue")
	}
	lines := strings.Count(text, "\n") + 1
	if e.heading = s.Header[columns[3]]; e.heading == orthogonalHeading {
		e.shapes, e.floats, err = readBlocks(rows, columns, lines, sheet.Float)
		return e, err
	}
	var values [][]*big.Rat
	if e.shapes, values, err = readBlocks(rows, columns, lines, sheet.Number); err == nil {
		e.blocks, err = lists.Map(values, exact.NewRats)
	}
	return e, err
}

func readBlocks[T any](rows iter.Seq[sheet.Row], columns []int, room int, number func(string) (T, error)) (shapes []young.Partition, blocks [][]T, err error) {
	var filled [][]bool
	k, name := -1, ""
	for row := range rows {
		if len(row.Cells) != 4 {
			return nil, nil, row.Errorf("it should have 4 cells; put a partition in quotes")
		}
		if k < 0 || row.Cells[columns[0]] != name {
			shape, err := young.Parse(row.Cells[columns[0]])
			if err != nil {
				return nil, nil, row.Errorf("%w", err)
			}
			if k, name = slices.IndexFunc(shapes, func(p young.Partition) bool { return slices.Equal(p, shape) }), row.Cells[columns[0]]; k < 0 {
				size := shape.Dimension()
				if size.Mul(size, size).Cmp(big.NewInt(int64(room))) > 0 {
					return nil, nil, row.Errorf("the block %s has more entries than the file has rows for", shape.Compact())
				}
				k, shapes, room = len(shapes), append(shapes, shape), room-int(size.Int64())
				blocks, filled = append(blocks, make([]T, size.Int64())), append(filled, make([]bool, size.Int64()))
			}
		}
		d := int(math.Sqrt(float64(len(blocks[k]))))
		i, rowErr := sheet.Count(row.Cells[columns[1]], d)
		j, columnErr := sheet.Count(row.Cells[columns[2]], d)
		at := (i-1)*d + j - 1
		if rowErr != nil || columnErr != nil || i*j == 0 || filled[k][at] {
			return nil, nil, row.Errorf("the row and column must be from 1 to %d, and occur together once", d)
		}
		if blocks[k][at], err = number(row.Cells[columns[3]]); err != nil {
			return nil, nil, row.Errorf("%w", err)
		}
		filled[k][at] = true
	}
	if k < 0 {
		return nil, nil, errors.New("the table has no rows")
	}
	if k := slices.IndexFunc(filled, func(block []bool) bool { return slices.Contains(block, false) }); k >= 0 {
		return nil, nil, fmt.Errorf("the block %s lacks an entry", shapes[k].Compact())
	}
	return shapes, blocks, nil
}

func (a *app) invertTable(ctx context.Context, f *transformFlags, path string, at []string, out *answer) error {
	e, err := readFile(path, readEntries)
	if err != nil {
		return err
	}
	o := newOperand(e.shapes[0].Size())
	switch {
	case !f.bandLimited && young.EstimateCount(o.n) > 1e6 || !f.bandLimited && young.Count(o.n).Int64() != int64(len(e.shapes)):
		return fmt.Errorf("%s: a block %w; if it is meant to be 0, give --band-limited", path, npy.ErrMissingBlock)
	case f.has("modulo") != (e.heading == residueHeading) || f.has("top", "groups"):
		return errors.New("a table of residues needs --modulo, and no other table takes that, --top or --groups")
	case e.heading == orthogonalHeading:
		s, err := fourier.NewSpectrum(o.n, e.shapes)
		if err != nil {
			return err
		}
		for i, shape := range e.shapes {
			d, _ := s.Block(shape).Dims()
			s.SetBlock(shape, mat.NewDense(d, d, e.floats[i]))
		}
		o.spectra = []*fourier.Spectrum{s}
		return a.showOperand(ctx, o, at, out)
	case at != nil:
		return errors.New("--at goes with a spectrum of floats")
	}
	plan, err := o.plan()
	if err != nil {
		return err
	}
	var values exact.Rats
	if e.heading == residueHeading {
		values, err = plan.InverseResidues(ctx, e.shapes, e.blocks, f.modulo)
	} else {
		values, err = plan.InverseExact(ctx, e.shapes, e.blocks)
	}
	out.Set("n", report.Number(o.n))
	out.Add(report.Table{Key: "values", Columns: report.Keys("<permutation", "value"), Rows: byPermutation(o.n, 1, func(i int, sigma report.Value, row *report.Row) {
		row.Add(sigma, report.Rat(values.At(i)))
	})})
	return err
}
