package gemm

import (
	"cmp"
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/job"
)

// These halve their matrices, so that nearly all the work is in products.
const smallest = 24

// ErrNotDefinite is the error for a matrix with a pivot that is not clearly positive.
var ErrNotDefinite = errors.New("the matrix is singular or indefinite")

func part(m *mat.Dense, top, bottom, left, right int) *mat.Dense {
	return m.Slice(top, bottom, left, right).(*mat.Dense)
}

// Cholesky overwrites the upper triangle of a symmetric matrix with U, where UᵀU is the
// matrix. Every pivot must be above least. What is below the diagonal is left undefined.
func Cholesky(ctx context.Context, m *mat.Dense, least float64) error {
	size, _ := m.Dims()
	if size <= smallest {
		for i := range size {
			row := m.RawRowView(i)[i:]
			if !(row[0] > least) {
				return ErrNotDefinite
			}
			floats.Scale(1/math.Sqrt(row[0]), row)
			for j := 1; j < len(row); j++ {
				floats.AddScaled(m.RawRowView(i + j)[i+j:], -row[j], row[j:])
			}
		}
		return nil
	}
	half := (size/2 + smallest - 1) / smallest * smallest
	first, across, rest := part(m, 0, half, 0, half), part(m, 0, half, half, size), part(m, half, size, half, size)
	err := Cholesky(ctx, first, least)
	if err == nil {
		err = SolveTransposed(ctx, first, across)
	}
	const strip = 192 // of columns, down to the diagonal
	err = cmp.Or(err, job.Ranges(ctx, "", size-half, strip, func(_, from, to int) error {
		return Add(ctx, part(rest, 0, to, from, to), -1, part(across, 0, half, 0, to).T(), part(across, 0, half, from, to))
	}))
	if err != nil {
		return err
	}
	return Cholesky(ctx, rest, least)
}

// SolveTransposed overwrites b with U⁻ᵀb, for an upper triangular U.
func SolveTransposed(ctx context.Context, u, b *mat.Dense) error {
	size, columns := b.Dims()
	if size <= smallest || columns == 1 {
		for i := range size {
			row := b.RawRowView(i)
			floats.Scale(1/u.At(i, i), row)
			if raw := b.RawMatrix(); raw.Stride == 1 {
				floats.AddScaled(raw.Data[i+1:size], -row[0], u.RawRowView(i)[i+1:])
				continue
			}
			for j := i + 1; j < size; j++ {
				floats.AddScaled(b.RawRowView(j), -u.At(i, j), row)
			}
		}
		return nil
	}
	half := (size/2 + smallest - 1) / smallest * smallest
	top, bottom := part(b, 0, half, 0, columns), part(b, half, size, 0, columns)
	return cmp.Or(SolveTransposed(ctx, part(u, 0, half, 0, half), top), Add(ctx, bottom, -1, part(u, 0, half, half, size).T(), top), SolveTransposed(ctx, part(u, half, size, half, size), bottom))
}

// Root returns a lower triangular L for which LLᵀ is a PSD matrix, to within 10⁻¹⁰ of its
// largest diagonal entry.
func Root(ctx context.Context, m *mat.Dense) (*mat.Dense, error) {
	u, largest := mat.DenseCopyOf(m), 1e-290
	size, _ := u.Dims()
	for i := range size {
		largest = max(largest, u.At(i, i))
	}
	for i := range size {
		u.Set(i, i, u.At(i, i)+1e-10*largest)
	}
	err := Cholesky(ctx, u, 0)
	for i := range size {
		clear(u.RawRowView(i)[:i])
	}
	return mat.DenseCopyOf(u.T()), err
}
