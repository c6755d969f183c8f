package npy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// chunk is how many values are moved at once, so that they are checked in cache.
const chunk = 1 << 15

// An Array is a .npy file whose header has been read.
type Array struct {
	Shape   []int
	Len     int // the number of its values
	Complex bool
	// MantissaBits is 53 or 24 for floats, and 0 for integers.
	MantissaBits int

	header header
	source io.ReaderAt
}

// Open reads the header of a .npy file of the given size in bytes.
func Open(r io.ReaderAt, size int64) (*Array, error) {
	h, err := readHeader(io.NewSectionReader(r, 0, size), size)
	if err != nil {
		return nil, err
	}
	if len(h.shape) > 2 {
		return nil, fmt.Errorf("the array has the shape %v, but may have at most two axes", h.shape)
	}
	return &Array{h.shape, (int(size) - h.length) / h.size / h.parts, h.parts == 2, h.mantissaBits, h, r}, nil
}

// Rows returns how many lists of values the array is. A single column is one list.
func (a *Array) Rows() int {
	if len(a.Shape) < 2 || slices.Contains(a.Shape, a.Len) {
		return 1
	}
	return a.Shape[0]
}

// Degree returns the n for which each list is a function on S_n.
func (a *Array) Degree() (int, error) {
	n, err := fourier.Degree(a.Len / a.Rows())
	if err != nil && a.Rows() > 1 {
		err = fmt.Errorf("the array has the shape %v, and so a function in each row, but %w", a.Shape, err)
	}
	return n, err
}

// Read returns the values of a real array, row after row, in memory like that of
// [fourier.Plan.NewFunction].
func (a *Array) Read(ctx context.Context) ([]float64, error) {
	if a.Complex {
		return nil, errors.New("the array is complex, but must hold real numbers here")
	}
	parts, err := a.ReadParts(ctx)
	if err != nil {
		return nil, err
	}
	return parts[0], nil
}

// ReadParts returns the real part and, if the array is complex, the imaginary part.
func (a *Array) ReadParts(ctx context.Context) ([][]float64, error) {
	count, size, asItStands := a.Len*a.header.parts, a.header.size, !a.Complex && (!a.header.fortranOrder || a.Rows() == 1)
	if err := job.CheckMemory("holding the array", map[bool]float64{true: 8, false: 16}[asItStands]*float64(count)); err != nil {
		return nil, err
	}
	// One task fills one huge page, so that no two threads wait for the same fault.
	values := memory.Make[float64](count)
	err := job.Ranges(ctx, "reading", count, 8*chunk, func(_, from, to int) (err error) {
		r := io.NewSectionReader(a.source, int64(a.header.length+from*size), int64((to-from)*size))
		for ; from < to && err == nil; from += chunk {
			err = a.header.read(r, values[from:min(from+chunk, to)], from)
		}
		return err
	})
	if err != nil || asItStands {
		return [][]float64{values}, err
	}
	parts, rows := make([][]float64, a.header.parts), 1
	if a.header.fortranOrder {
		rows = a.Rows()
	}
	for k := range parts {
		parts[k] = memory.Make[float64](a.Len)
		for i := range a.Len {
			parts[k][i%rows*(a.Len/rows)+i/rows] = values[i*len(parts)+k]
		}
	}
	return parts, nil
}

// WriteFunction writes values as a .npy file with one axis.
func WriteFunction(ctx context.Context, w io.Writer, values []float64) error {
	return Write(ctx, w, []int{len(values)}, values)
}

// Write writes an array, given its real part and perhaps an imaginary one.
func Write(ctx context.Context, w io.Writer, shape []int, parts ...[]float64) error {
	if err := writeHeader(w, shape, len(parts)); err != nil {
		return err
	}
	length := len(parts[0])
	return job.InOrder(ctx, "writing", (length+8*chunk-1)/(8*chunk), func(_, task int) func() error {
		return writing(w, interleave(parts, task*8*chunk, min((task+1)*8*chunk, length)))
	})
}

// WriteStrips writes a matrix that comes some rows at a time.
func WriteStrips(w io.Writer, rows, columns int, strips iter.Seq2[*mat.Dense, error]) error {
	if err := writeHeader(w, []int{rows, columns}, 1); err != nil {
		return err
	}
	for strip, err := range strips {
		if err == nil {
			_, err = w.Write(memory.Bytes(strip.RawMatrix().Data))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func interleave(parts [][]float64, from, to int) []float64 {
	if len(parts) == 1 {
		return parts[0][from:to]
	}
	values := make([]float64, 0, 2*(to-from))
	for i := from; i < to; i++ {
		values = append(values, parts[0][i], parts[1][i])
	}
	return values
}

// writing checks the values now, and returns the step that writes them.
func writing(w io.Writer, values []float64) func() error {
	if !memory.Finite(values) {
		return func() error { return ErrOverflow }
	}
	return func() error {
		_, err := w.Write(memory.Bytes(values))
		return err
	}
}
