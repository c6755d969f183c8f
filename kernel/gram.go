package kernel

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// Gram returns the matrix of k on some objects, if k is proved valid. For another
// kernel, call its Prepare and then [Table.Matrix].
func Gram[T any](ctx context.Context, k Kernel[T], objects []T) (*mat.Dense, error) {
	t, err := prepareValid(ctx, k, objects)
	if err != nil {
		return nil, err
	}
	return t.Matrix(ctx, t.All(), t.All())
}

// Cross is [Gram] with a row for each test object and a column for each training one.
func Cross[T any](ctx context.Context, k Kernel[T], test, train []T) (*mat.Dense, error) {
	t, err := prepareValid(ctx, k, slices.Concat(train, test))
	if err != nil {
		return nil, err
	}
	return t.Matrix(ctx, Range{len(train), t.Len}, Range{0, len(train)})
}

func prepareValid[T any](ctx context.Context, k Kernel[T], objects []T) (*Table, error) {
	v, err := k.Validity(ctx)
	if err == nil {
		err = v.Err()
	}
	if err != nil {
		return nil, err
	}
	return k.Prepare(ctx, objects)
}

// A Range is the objects From … To−1 of a table.
type Range struct{ From, To int }

// Len returns the number of objects.
func (r Range) Len() int { return r.To - r.From }

// All returns the range of every object.
func (t *Table) All() Range { return Range{0, t.Len} }

// ErrOverflow is the error for a kernel with a value that floats cannot hold.
var ErrOverflow = errors.New("a value of the kernel is beyond the range of floats; scale it down, or put it inside normalize()")

// Matrix returns some rows and columns of the table.
func (t *Table) Matrix(ctx context.Context, rows, columns Range) (*mat.Dense, error) {
	if rows.Len() < 1 || columns.Len() < 1 {
		return nil, errors.New("there are no objects")
	}
	if err := job.CheckMemory(fmt.Sprintf("a Gram matrix of %d × %d", rows.Len(), columns.Len()), 8*float64(rows.Len())*float64(columns.Len())); err != nil {
		return nil, err
	}
	m := mat.NewDense(rows.Len(), columns.Len(), memory.Make[float64](rows.Len()*columns.Len()))
	return m, t.Into(ctx, m, rows.From, columns.From)
}

// Strips yields the rows of [Table.Matrix] some at a time, in one reused matrix, so
// that the whole need not fit in memory.
func (t *Table) Strips(ctx context.Context, rows, columns Range) iter.Seq2[*mat.Dense, error] {
	return func(yield func(*mat.Dense, error) bool) {
		const cachedEntries, heldEntries = 1 << 19, 1 << 27
		height := max(cachedEntries/columns.Len(), 16)
		if !t.Cheap { // so that what each column needs is fetched for many rows
			height = max(height, min(384, 1<<23/columns.Len()))
		}
		if !t.Cheap && rows == columns && rows.Len()*rows.Len() <= heldEntries && job.CheckMemory("", 32*heldEntries) == nil {
			height = rows.Len() // so that symmetry halves the work
		}
		data, each := memory.Make[float64](min(height, rows.Len())*columns.Len()), ctx
		if height < rows.Len() {
			each = job.WithProgress(ctx, nil)
		}
		for from := rows.From; from < rows.To; from += height {
			count := min(height, rows.To-from)
			strip := mat.NewDense(count, columns.Len(), data[:count*columns.Len()])
			if err := t.Into(each, strip, from, columns.From); !yield(strip, err) || err != nil {
				return
			}
			job.Report(ctx, stage, from-rows.From, rows.Len())
		}
	}
}

const stage = "computing the kernel"

// Into overwrites dst with the entries from a row and column on, in parallel.
func (t *Table) Into(ctx context.Context, dst *mat.Dense, row, column int) error {
	rows, columns := dst.Dims()
	// A tile stays in cache while it is checked and mirrored.
	height, width, mirror := 128, 128, row == column && rows == columns && !t.Cheap
	if t.Cheap {
		height, width = 16, 2048
	}
	for height > 4 && rows*columns < 32*height*width { // so that a few dear entries spread over the threads
		height, width = height/2, width/2
	}
	across, alone := (columns+width-1)/width, job.WithThreads(job.WithProgress(ctx, nil), 1)
	return job.Each(ctx, stage, (rows+height-1)/height*across, func(_, task int) error {
		i, j := task/across*height, task%across*width
		if mirror && j < i {
			return nil
		}
		tile := dst.Slice(i, min(i+height, rows), j, min(j+width, columns)).(*mat.Dense)
		if err := t.Fill(alone, tile, row+i, column+j); err != nil {
			return err
		}
		if err := t.finish(tile, row+i, column+j); err != nil || !mirror {
			return err
		}
		reflect(dst, i, j, tile)
		return nil
	})
}

// finish applies the exponents, and refuses what is not finite.
func (t *Table) finish(tile *mat.Dense, row, column int) error {
	for i := range tile.RawMatrix().Rows {
		values := tile.RawRowView(i)
		for j := 0; t.Exponents != nil && j < len(values); j++ {
			x := math.Ldexp(values[j], t.Exponents[row+i]+t.Exponents[column+j])
			if x == 0 && values[j] != 0 && row+i == column+j {
				return ErrOverflow
			}
			values[j] = x
		}
		if !t.Finite && !memory.Finite(values) {
			return ErrOverflow
		}
	}
	return nil
}

// reflect copies the part of the tile at (row, column) that is above the diagonal below it.
func reflect(m *mat.Dense, row, column int, tile *mat.Dense) {
	from := tile.RawMatrix()
	for j := range from.Cols {
		to := m.RawRowView(column + j)[row:min(row+from.Rows, column+j)]
		for i := range to {
			to[i] = from.Data[i*from.Stride+j]
		}
	}
}

// Diagonal returns k(x, x) for a range of objects.
func (t *Table) Diagonal(ctx context.Context, r Range) ([]float64, error) {
	values, err := t.scaledDiagonal(ctx, r)
	for i := 0; i < len(values) && err == nil; i++ {
		err = t.finish(mat.NewDense(1, 1, values[i:i+1]), r.From+i, r.From+i)
	}
	return values, err
}

func (t *Table) scaledDiagonal(ctx context.Context, r Range) ([]float64, error) {
	values, alone := make([]float64, r.Len()), job.WithThreads(job.WithProgress(ctx, nil), 1)
	return values, job.Each(ctx, "", r.Len(), func(_, i int) error {
		return t.Fill(alone, mat.NewDense(1, 1, values[i:i+1]), r.From+i, r.From+i)
	})
}
