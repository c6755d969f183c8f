package npy

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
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

// Blocks has a matrix for each of some shapes, as [fourier.Spectrum] and
// [fourier.QuotientSpectrum] do.
type Blocks interface {
	N() int
	Shapes() []young.Partition
	Columns(young.Partition) *mat.Dense
}

// A Stack is the contents of an archive.
type Stack struct {
	// Parts has the real parts of the spectra and, if they are complex, the imaginary.
	Parts  [][]Blocks
	Batch  bool  // each array has a first axis, with an entry for each spectrum
	Groups []int // the sizes, for the transform on a quotient
}

// The comment of an archive says why blocks are left out.
const (
	bandComment     = "symtool: band-limited"
	quotientComment = "symtool: groups "
)

// WriteSpectrum writes s as an .npz archive.
func WriteSpectrum(ctx context.Context, w io.Writer, s *fourier.Spectrum) error {
	return Stack{Parts: [][]Blocks{{s}}}.Write(ctx, w)
}

// Write writes s as an .npz archive.
func (s Stack) Write(ctx context.Context, w io.Writer) error {
	type strip struct {
		shape                young.Partition
		member, first, count int
	}
	var strips []strip
	model, archive := s.Parts[0][0], zip.NewWriter(w)
	for _, shape := range model.Shapes() {
		for member := range s.Parts[0] {
			for first, rows := 0, model.Columns(shape).RawMatrix().Cols; first < rows; first += stripRows {
				strips = append(strips, strip{shape, member, first, min(stripRows, rows-first)})
			}
		}
	}
	if s.Groups != nil {
		archive.SetComment(quotientComment + fmt.Sprint(s.Groups))
	} else if !isWhole(model.N(), len(model.Shapes())) {
		archive.SetComment(bandComment)
	}
	buffers, entry := make([][2][]float64, job.Threads(ctx)), &struct{ io.Writer }{}
	err := job.InOrder(ctx, "writing", len(strips), func(worker, i int) func() error {
		p, parts := strips[i], buffers[worker][:len(s.Parts)]
		columns, rows := model.Columns(p.shape).Dims()
		for k := range parts {
			parts[k] = slices.Grow(parts[k][:0], p.count*columns)[:p.count*columns]
			transposeStrip(parts[k], s.Parts[k][p.member].Columns(p.shape), p.first, true)
		}
		write := writing(entry, interleave(parts, 0, p.count*columns))
		return func() (err error) {
			if p.first+p.member == 0 {
				if entry.Writer, err = startEntry(archive, p.shape.String(), s.extents(rows, columns), len(parts)); err != nil {
					return err
				}
			}
			return write()
		}
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

func (s Stack) extents(rows, columns int) []int {
	if s.Batch {
		return []int{len(s.Parts[0]), rows, columns}
	}
	return []int{rows, columns}
}

func isWhole(n, shapes int) bool {
	return n <= fourier.MaxDegree && young.Count(n).Int64() == int64(shapes)
}

func startEntry(archive *zip.Writer, name string, shape []int, parts int) (io.Writer, error) {
	// A fixed date makes equal spectra equal files.
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name + ".npy", Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		return nil, err
	}
	return w, writeHeader(w, shape, parts)
}
