package npy

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/mat"
)

// WriteMatrices writes complex matrices, which are not views, as an .npz archive.
func WriteMatrices(w io.Writer, count int, matrix func(i int) (name string, m *mat.CDense)) error {
	archive := zip.NewWriter(w)
	for i := range count {
		name, m := matrix(i)
		raw := m.RawCMatrix()
		entry, err := startEntry(archive, name, []int{raw.Rows, raw.Cols}, 2)
		if err == nil {
			err = writing(entry, interleave(Parts(raw.Data), 0, len(raw.Data)))()
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// ReadMatrices fills matrices from an .npz archive that has those names and sizes, and no others.
func ReadMatrices(r io.ReaderAt, size int64, count int, matrix func(i int) (name string, m *mat.CDense)) error {
	archive, err := zip.NewReader(r, size)
	if err != nil || len(archive.File) != count {
		return fmt.Errorf("this is not a whole .npz archive of %d matrices", count)
	}
	files := map[string]*zip.File{}
	for _, file := range archive.File {
		files[file.Name] = file
	}
	for i := 0; i < count && err == nil; i++ {
		name, m := matrix(i)
		if files[name+".npy"] == nil {
			return fmt.Errorf("the block %s %w", name, ErrMissingBlock)
		}
		err = readEntry(files[name+".npy"], func(h header, r io.Reader) error {
			rows, columns := m.Dims()
			if !slices.Equal(h.shape, []int{rows, columns}) {
				return fmt.Errorf("it must have the shape [%d %d], but has %v", rows, columns, h.shape)
			}
			values := make([]float64, rows*columns*h.parts)
			err := h.read(r, values, 0)
			for k := range rows * columns {
				i, j := k/columns, k%columns
				if h.fortranOrder {
					i, j = k%rows, k/rows
				}
				m.Set(i, j, complex(values[k*h.parts], values[(k+1)*h.parts-1]*float64(h.parts-1)))
			}
			_, damage := io.Copy(io.Discard, r)
			return errors.Join(err, damage)
		})
	}
	return err
}

// Parts returns the real and the imaginary parts of some values.
func Parts(values []complex128) [][]float64 {
	return [][]float64{cmplxs.Real(make([]float64, len(values)), values), cmplxs.Imag(make([]float64, len(values)), values)}
}

// Complex inverts [Parts]. The imaginary part may be left out.
func Complex(parts [][]float64) []complex128 {
	return cmplxs.Complex(make([]complex128, len(parts[0])), parts[0], append(parts, make([]float64, len(parts[0])))[1])
}
