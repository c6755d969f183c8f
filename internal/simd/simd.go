// Package simd holds the vector kernels of the Fourier transform and of matrix
// products, each with a portable twin. The widest set that the processor has is chosen at start-up;
// the build tag purego leaves only the twins.
//
// The kernels work on a panel: an array of rows of eight lanes, small enough to
// stay in cache. The assembly checks no bounds. Its callers pass only tables
// that a plan built, and the same tables run through the checked twins in tests.
package simd

import (
	"slices"
	"unsafe"

	"github.com/symtool/symtool/internal/memory"
)

//go:generate go run -C ../../tools ./simdgen -out ../internal/simd/kernels_amd64.s -stubs ../internal/simd/kernels_amd64.go -pkg simd -neon ../internal/simd/kernels_arm64.s

// Lanes is the number of independent problems in a panel.
const Lanes = 8

// A Panel has one row to a cache line.
type Panel [][Lanes]float64

// A Row names a row of a panel by the position of its first value, which the
// kernels can use as an address without shifting it.
type Row = uint32

// RowAt returns the name of the i-th row.
func RowAt(i int) Row { return Row(i * Lanes) }

// An InstructionSet selects kernels.
type InstructionSet int

// NEON has kernels for float butterflies and matrix products, and leaves the rest to the twins.
const (
	Portable InstructionSet = iota
	AVX2
	AVX512
	NEON
)

// Best returns the widest instruction set that this processor has.
func Best() InstructionSet { return slices.Max(Available()) }

func (set InstructionSet) String() string {
	return [...]string{"portable", "avx2", "avx512", "neon"}[set]
}

// A Direction says which way a move goes.
type Direction bool

// Load fills a panel from memory, and Store empties it.
const (
	Load  Direction = false
	Store Direction = true
)

// NewPanel returns an aligned panel of the given height.
func NewPanel(height int) Panel {
	return unsafe.Slice((*[Lanes]float64)(memory.Make[float64](height*Lanes)), height)
}
