package npy

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// chunk is how many values are moved at once, so that they are checked in cache.
const chunk = 1 << 15

// A Function is an array of n! values whose header has been read.
type Function struct {
	N int
	// MantissaBits is 53 or 24 for floats, and 0 for integers.
	MantissaBits int

	header header
	count  int
	source io.ReaderAt
}

// OpenFunction reads the header of a .npy file of the given size in bytes.
func OpenFunction(r io.ReaderAt, size int64) (*Function, error) {
	h, err := readHeader(io.NewSectionReader(r, 0, size), size)
	if err != nil {
		return nil, err
	}
	f := &Function{MantissaBits: h.mantissaBits, header: h, count: (int(size) - h.length) / h.size, source: r}
	if len(h.shape) > 1 && !slices.Contains(h.shape, f.count) {
		return nil, fmt.Errorf("a function is one list of n! values, but the array has the shape %v", h.shape)
	}
	f.N, err = fourier.Degree(f.count)
	return f, err
}

// Read returns the values, in memory like that of [fourier.Plan.NewFunction].
func (f *Function) Read(ctx context.Context) ([]float64, error) {
	if err := fourier.CheckDegree(f.N, 1); err != nil {
		return nil, err
	}
	// One task fills one huge page, so that no two threads wait for the same fault.
	values, size := memory.Make[float64](f.count), f.header.size
	return values, job.Ranges(ctx, "reading", f.count, 8*chunk, func(_, from, to int) (err error) {
		r := io.NewSectionReader(f.source, int64(f.header.length+from*size), int64((to-from)*size))
		for ; from < to && err == nil; from += chunk {
			err = f.header.read(r, values[from:min(from+chunk, to)], from)
		}
		return err
	})
}

// WriteFunction writes values as a .npy file.
func WriteFunction(ctx context.Context, w io.Writer, values []float64) error {
	if err := writeHeader(w, fmt.Sprintf("%d,", len(values))); err != nil {
		return err
	}
	return job.InOrder(ctx, "writing", (len(values)+8*chunk-1)/(8*chunk), func(_, task int) func() error {
		return writing(w, values[task*8*chunk:min((task+1)*8*chunk, len(values))])
	})
}

// writing checks the values now, and returns the step that writes them.
func writing(w io.Writer, values []float64) func() error {
	if firstNotFinite(values) >= 0 {
		return func() error { return ErrOverflow }
	}
	return func() error {
		_, err := w.Write(memory.Bytes(values))
		return err
	}
}
