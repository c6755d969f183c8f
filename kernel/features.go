package kernel

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// A Featured kernel is the inner product of explicit vectors.
type Featured[T any] interface {
	Kernel[T]
	// Features returns a row for each object.
	Features(ctx context.Context, objects []T) (*mat.Dense, error)
}

// NewFeatures returns a matrix of zeros for the features of some objects, if it fits in memory.
func NewFeatures(objects int, features float64) (*mat.Dense, error) {
	if err := job.CheckMemory(fmt.Sprintf("holding %.3g features of %d objects", features, objects), 8*features*float64(objects)); err != nil {
		return nil, err
	}
	rows, columns := max(objects, 1), max(int(features), 1)
	return mat.NewDense(rows, columns, memory.Make[float64](rows*columns)), nil
}

// InnerProducts returns the table of the inner products of the rows, over a divisor.
// Whole features and a divisor that is applied last give exact values.
func InnerProducts(features *mat.Dense, divisor float64) *Table {
	return Products(features, features, divisor)
}

// Products is [InnerProducts] between two kinds of features, which must give a symmetric table.
func Products(left, right *mat.Dense, divisor float64) *Table {
	objects, width := left.Dims()
	return &Table{Len: objects, Cheap: width <= 32, Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
		rows, columns := dst.Dims()
		dst.Zero()
		err := gemm.Add(ctx, dst, 1, left.Slice(row, row+rows, 0, width), right.Slice(column, column+columns, 0, width).T())
		for i := 0; i < rows && divisor != 1; i++ {
			values := dst.RawRowView(i)
			for j := range values {
				values[j] /= divisor
			}
		}
		return err
	}}
}
