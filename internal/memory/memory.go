// Package memory allocates large arrays for fast access.
package memory

import (
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/floats"
)

const (
	cacheLine = 64
	hugePage  = 2 << 20
)

// A Word is an element type of eight bytes.
type Word interface {
	~float64 | ~uint64 | ~uint | ~int
}

// Make returns n zeros that start at a cache line. Large arrays get huge pages
// where the system has them, which saves page faults and TLB misses.
func Make[T Word](n int) []T {
	align := cacheLine
	if 8*n >= hugePage {
		align = hugePage
	}
	size := (8*n + align - 1) / align * align / 8
	raw := make([]T, size+align/8)
	skip := int(-uintptr(unsafe.Pointer(&raw[0]))&uintptr(align-1)) / 8
	if align == hugePage {
		adviseHuge(Bytes(raw[skip : skip+size]))
	}
	return raw[skip : skip+n : skip+n]
}

// Bytes returns the memory of x, without copying it.
func Bytes[T Word | ~uint32](x []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(x))), int(unsafe.Sizeof(x[0]))*len(x))
}

// Finite reports whether no value is NaN or infinite.
func Finite(values []float64) bool {
	// gonum's sum is a vector kernel, and it is finite for nearly all finite values.
	finite := func(x float64) bool { return x-x == 0 }
	return finite(floats.Sum(values)) || !slices.ContainsFunc(values, func(x float64) bool { return !finite(x) })
}
