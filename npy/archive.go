package npy

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// An Archive is an .npz file of blocks, whose names and headers have been read.
type Archive struct {
	N      int
	Shapes []young.Partition
	// BandLimited says that the blocks which are left out are 0. NumPy does not keep that
	// mark, nor Groups, so a caller may set them.
	BandLimited bool
	Groups      []int

	files        []*zip.File
	parts, count int // count is 0 unless it is a batch
}

// ErrMissingBlock is wrapped by the error for an archive that lacks a block and is not
// marked as band-limited.
var ErrMissingBlock = errors.New("is missing")

// OpenArchive opens an .npz file of the given size in bytes.
func OpenArchive(r io.ReaderAt, size int64) (*Archive, error) {
	contents, err := zip.NewReader(r, size)
	if err != nil || len(contents.File) == 0 {
		return nil, errors.New("this is not a whole .npz archive of matrices, as numpy.savez writes one")
	}
	a, seen := &Archive{BandLimited: contents.Comment == bandComment, files: contents.File}, map[string]bool{}
	if sizes, found := strings.CutPrefix(contents.Comment, quotientComment); found {
		for _, field := range strings.Fields(strings.Trim(sizes, "[]")) {
			size, _ := strconv.Atoi(field) // 0 is refused later
			a.Groups = append(a.Groups, size)
		}
	}
	for _, file := range a.files {
		shape, err := young.Parse(strings.TrimSuffix(file.Name, ".npy"))
		switch {
		case err != nil:
			return nil, fmt.Errorf("each array must be named by its partition, but %w", err)
		case a.Shapes != nil && shape.Size() != a.N:
			return nil, fmt.Errorf("the blocks %s and %s are partitions of different numbers", a.Shapes[0].Compact(), shape.Compact())
		case seen[shape.String()]:
			return nil, fmt.Errorf("the block %s occurs twice", shape.Compact())
		}
		a.N, a.Shapes, seen[shape.String()] = shape.Size(), append(a.Shapes, shape), true
		err = readEntry(file, func(h header, _ io.Reader) error {
			if a.parts = max(a.parts, h.parts); len(h.shape) == 3 {
				a.count = h.shape[0]
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return a, nil
}

func readEntry(file *zip.File, read func(header, io.Reader) error) error {
	r, err := file.Open()
	if err == nil {
		defer r.Close()
		var h header
		if h, err = readHeader(r, int64(file.UncompressedSize64)); err == nil {
			err = read(h, r)
		}
	}
	if err != nil {
		return fmt.Errorf("block %.40s: %w", strings.TrimSuffix(file.Name, ".npy"), err)
	}
	return nil
}

// ReadSpectrum reads an archive that holds one real spectrum, whole or band-limited.
func ReadSpectrum(ctx context.Context, r io.ReaderAt, size int64) (*fourier.Spectrum, error) {
	a, err := OpenArchive(r, size)
	if err != nil {
		return nil, err
	}
	if a.parts > 1 || a.count > 0 || a.Groups != nil {
		return nil, errors.New("the archive is complex, or a batch, or on a quotient")
	}
	s, err := a.Read(ctx, a.NewSpectrum)
	if err != nil {
		return nil, err
	}
	return s.Parts[0][0].(*fourier.Spectrum), nil
}

// NewSpectrum returns a [fourier.Spectrum] with the archive's blocks, for [Archive.Read].
func (a *Archive) NewSpectrum() (Blocks, error) {
	if !a.BandLimited && a.N <= fourier.MaxSparseDegree {
		if err := a.require(young.Partitions(a.N)); err != nil {
			return nil, err
		}
	}
	return fourier.NewSpectrum(a.N, a.Shapes)
}

func (a *Archive) require(shapes iter.Seq[young.Partition]) error {
	for shape := range shapes {
		if !slices.ContainsFunc(a.Shapes, func(p young.Partition) bool { return slices.Equal(p, shape) }) {
			return fmt.Errorf("the block %s %w", shape.Compact(), ErrMissingBlock)
		}
	}
	return nil
}

// Read reads the archive into spectra that newBlocks makes.
func (a *Archive) Read(ctx context.Context, newBlocks func() (Blocks, error)) (s Stack, err error) {
	model, err := newBlocks()
	if err != nil {
		return s, err
	}
	if err := a.require(slices.Values(model.Shapes())); err != nil || len(model.Shapes()) != len(a.Shapes) {
		return s, cmp.Or(err, errors.New("the archive has blocks that this transform does not"))
	}
	values := 100.0
	for _, shape := range a.Shapes {
		values += float64(len(model.Columns(shape).RawMatrix().Data))
	}
	if err := job.CheckMemory("holding the spectra", 8*values*float64(a.parts)*float64(max(a.count, 1))); err != nil {
		return s, err
	}
	s = Stack{make([][]Blocks, a.parts), a.count > 0, a.Groups}
	for i := range a.parts * max(a.count, 1) {
		if i > 0 {
			if model, err = newBlocks(); err != nil {
				return s, err
			}
		}
		s.Parts[i%a.parts] = append(s.Parts[i%a.parts], model)
	}
	return s, job.Each(ctx, "reading", len(a.files), func(_, i int) error {
		return readEntry(a.files[i], func(h header, r io.Reader) error { return s.readBlock(h, r, a.Shapes[i]) })
	})
}

func (s Stack) readBlock(h header, r io.Reader, shape young.Partition) error {
	columns, rows := s.Parts[0][0].Columns(shape).Dims()
	want := s.extents(rows, columns)
	if scalar := rows*columns == 1 && !s.Batch && !slices.ContainsFunc(h.shape, func(x int) bool { return x > 1 }); !scalar && !slices.Equal(h.shape, want) {
		return fmt.Errorf("it must have the shape %v, but has %v", want, h.shape)
	}
	members := len(s.Parts[0])
	read := func(values []float64, first int) error { return h.read(r, values, first*h.parts) }
	if !h.fortranOrder && h.parts == 1 {
		strip := make([]float64, min(stripRows, rows)*columns)
		for i := range members * rows {
			if first := i % rows; first%stripRows == 0 {
				strip := strip[:min(stripRows, rows-first)*columns]
				if err := read(strip, i*columns); err != nil {
					return err
				}
				transposeStrip(strip, s.Parts[0][i/rows].Columns(shape), first, false)
			}
		}
	} else {
		values, steps := make([]float64, members*rows*columns*h.parts), [3]int{rows * columns, columns, 1}
		if err := read(values, 0); err != nil {
			return err
		}
		if h.fortranOrder {
			steps = [3]int{1, members, members * rows}
		}
		for k := range h.parts {
			for member, blocks := range s.Parts[k] {
				m := blocks.Columns(shape)
				m.Apply(func(j, i int, _ float64) float64 { return values[(member*steps[0]+i*steps[1]+j*steps[2])*h.parts+k] }, m)
			}
		}
	}
	_, err := io.Copy(io.Discard, r) // reaching the end checks the checksum
	return err
}
