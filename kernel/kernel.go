// Package kernel builds positive semidefinite kernels and their Gram matrices.
//
// A [Kernel] on any type of object says why it is valid, and prepares a [Table] of
// its values on a list of objects. Sums, products, normalisation, Gram matrices and
// the learners need no more than that. A [Vocabulary] reads kernels from formulas.
package kernel

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"
)

// A Kernel is a symmetric function of two objects of type T. It is immutable.
type Kernel[T any] interface {
	// Validity says whether it is positive semidefinite, which may take a proof.
	Validity(ctx context.Context) (Validity, error)
	// Prepare does the work that each object needs once.
	Prepare(ctx context.Context, objects []T) (*Table, error)
}

// A Status says what is known of a kernel. A combination has the worst of its parts.
type Status int

// The statuses, from the best.
const (
	Proved Status = iota
	Unproved
	Refuted
)

func (s Status) String() string { return [...]string{"proved", "unproved", "refuted"}[s] }

// Validity is a status with its reason: a clause that can follow "because".
type Validity struct {
	Status Status
	Reason string
}

// Theorem returns the validity of a kernel that is PSD for the given reason.
func Theorem(reason string) Validity { return Validity{Proved, reason} }

// ErrInvalid is wrapped by the refusal of a kernel that is not proved to be PSD.
var ErrInvalid = errors.New("the kernel is not proved to be positive semidefinite")

// Err returns nil if the kernel is proved valid.
func (v Validity) Err() error {
	if v.Status == Proved {
		return nil
	}
	return fmt.Errorf("%w: it is %v, because %s", ErrInvalid, v.Status, v.Reason)
}

// A Table gives a kernel's values on a list of objects, a block at a time.
type Table struct {
	Len int
	// Fill overwrites dst, which may be a view, with the entries from the given row
	// and column on. Several goroutines call it at once, each with one thread to use.
	Fill func(ctx context.Context, dst *mat.Dense, row, column int) error
	// Exponents, unless nil, keep values in range that floats cannot hold: the entry
	// (i, j) is what Fill gives times 2^(Exponents[i] + Exponents[j]).
	Exponents []int
	// Cheap says that an entry costs less to compute again than to copy across the diagonal.
	Cheap bool
	// Finite says that no entry can be NaN or infinite, which spares the check.
	Finite bool
	// Central says that the objects are a group, and k(x, y) depends only on the class of y x⁻¹.
	Central bool
}

// Pairwise returns the table whose entries are computed one at a time. newEntry is
// called for each block, and so can make scratch space.
func Pairwise(count int, newEntry func() func(i, j int) float64) *Table {
	return &Table{Len: count, Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
		entry, rows := newEntry(), dst.RawMatrix().Rows
		for i := 0; i < rows && ctx.Err() == nil; i++ {
			values := dst.RawRowView(i)
			for j := range values {
				if row == column && j < i && i < len(values) {
					values[j] = dst.At(j, i)
				} else {
					values[j] = entry(row+i, column+j)
				}
			}
		}
		return ctx.Err()
	}}
}

// New returns the kernel with a known validity and the given way to prepare it.
func New[T any](v Validity, prepare func(ctx context.Context, objects []T) (*Table, error)) Kernel[T] {
	return Lazy(func(context.Context) (Validity, error) { return v, nil }, prepare)
}

// Lazy is [New] for a kernel whose validity takes work to find.
func Lazy[T any](validity func(context.Context) (Validity, error), prepare func(ctx context.Context, objects []T) (*Table, error)) Kernel[T] {
	return funcs[T]{validity, prepare}
}

type funcs[T any] struct {
	validity func(context.Context) (Validity, error)
	prepare  func(context.Context, []T) (*Table, error)
}

func (k funcs[T]) Validity(ctx context.Context) (Validity, error) { return k.validity(ctx) }

func (k funcs[T]) Prepare(ctx context.Context, objects []T) (*Table, error) {
	return k.prepare(ctx, objects)
}
