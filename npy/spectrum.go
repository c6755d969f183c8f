package npy

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A spectrum holds its blocks by columns, and a file by rows. They are transposed in
// strips of this many rows, which stay in cache.
const stripRows = 64

// transposeStrip moves rows from first on between strip and the matrix whose columns
// are the rows of columns.
func transposeStrip(strip []float64, columns *mat.Dense, first int, toStrip bool) {
	const tile = 4
	raw := columns.RawMatrix()
	d, rows := raw.Rows, len(strip)/raw.Rows
	column := func(j int) []float64 { return raw.Data[j*raw.Stride+first:][:rows] }
	for j := 0; j < d; j += tile {
		// A last, short tile repeats a column.
		a, b, c, e := min(j+1, d-1), min(j+2, d-1), min(j+3, d-1), j
		w, x, y, z := column(e), column(a), column(b), column(c)
		for i, at := 0, 0; i < rows; i, at = i+1, at+d {
			if toStrip {
				strip[at+e], strip[at+a], strip[at+b], strip[at+c] = w[i], x[i], y[i], z[i]
			} else {
				w[i], x[i], y[i], z[i] = strip[at+e], strip[at+a], strip[at+b], strip[at+c]
			}
		}
	}
}

// WriteSpectrum writes s as an .npz archive.
func WriteSpectrum(ctx context.Context, w io.Writer, s *fourier.Spectrum) error {
	type strip struct {
		shape          young.Partition
		first, rows, d int
	}
	var strips []strip
	for shape, block := range s.Blocks() {
		d, _ := block.Dims()
		for first := 0; first < d; first += stripRows {
			strips = append(strips, strip{shape, first, min(stripRows, d-first), d})
		}
	}
	archive, buffers := zip.NewWriter(w), make([][]float64, job.Threads(ctx))
	entry := &struct{ io.Writer }{}
	err := job.InOrder(ctx, "writing", len(strips), func(worker, i int) func() error {
		p := strips[i]
		buffers[worker] = slices.Grow(buffers[worker][:0], p.rows*p.d)[:p.rows*p.d]
		transposeStrip(buffers[worker], s.Columns(p.shape), p.first, true)
		write := writing(entry, buffers[worker])
		return func() (err error) {
			if p.first == 0 {
				// A fixed date makes equal spectra equal files.
				entry.Writer, err = archive.CreateHeader(&zip.FileHeader{Name: p.shape.String() + ".npy", Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
				if err == nil {
					err = writeHeader(entry, fmt.Sprintf("%d, %d", p.d, p.d))
				}
			}
			if err != nil {
				return err
			}
			return write()
		}
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

// ReadSpectrum reads an .npz archive of the given size in bytes. It also returns a
// plan for the spectrum's degree.
func ReadSpectrum(ctx context.Context, r io.ReaderAt, size int64) (*fourier.Spectrum, *fourier.Plan, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil || len(archive.File) == 0 {
		return nil, nil, errors.New("this is not a whole .npz archive of matrices, as numpy.savez writes one")
	}
	var shapes []young.Partition
	for _, file := range archive.File {
		shape, err := young.Parse(strings.TrimSuffix(file.Name, ".npy"))
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("each array must be named by its partition, but %w", err)
		case shapes != nil && shape.Size() != shapes[0].Size():
			return nil, nil, fmt.Errorf("the blocks %s and %s are partitions of different numbers", shapes[0].Compact(), shape.Compact())
		case slices.ContainsFunc(shapes, func(p young.Partition) bool { return slices.Equal(p, shape) }):
			return nil, nil, fmt.Errorf("the block %v occurs twice", shape)
		}
		if err := fourier.CheckDegree(shape.Size(), 2); err != nil {
			return nil, nil, err
		}
		shapes = append(shapes, shape)
	}
	for shape := range young.Partitions(shapes[0].Size()) {
		if !slices.ContainsFunc(shapes, func(p young.Partition) bool { return slices.Equal(p, shape) }) {
			return nil, nil, fmt.Errorf("the block %v is missing", shape)
		}
	}
	plan, err := fourier.NewPlan(shapes[0].Size())
	if err != nil {
		return nil, nil, err
	}
	s := plan.NewSpectrum()
	return s, plan, job.Each(ctx, "reading", len(shapes), func(_, i int) error {
		if err := readBlock(archive.File[i], s.Columns(shapes[i])); err != nil {
			return fmt.Errorf("block %v: %w", shapes[i], err)
		}
		return nil
	})
}

func readBlock(file *zip.File, columns *mat.Dense) error {
	r, err := file.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	h, err := readHeader(r, int64(file.UncompressedSize64))
	if err != nil {
		return err
	}
	d, _ := columns.Dims()
	if scalar := d == 1 && int64(h.length+h.size) == int64(file.UncompressedSize64); !scalar && !slices.Equal(h.shape, []int{d, d}) {
		return fmt.Errorf("it must be a %d × %d matrix, but has the shape %v", d, d, h.shape)
	}
	strip := make([]float64, min(stripRows, d)*d)
	for first := 0; first < d; first += stripRows {
		strip = strip[:min(stripRows, d-first)*d]
		if err := h.read(r, strip, first*d); err != nil {
			return err
		}
		if h.fortranOrder {
			copy(columns.RawMatrix().Data[first*d:], strip)
		} else {
			transposeStrip(strip, columns, first, false)
		}
	}
	_, err = io.Copy(io.Discard, r) // reaching the end checks the checksum
	return err
}
