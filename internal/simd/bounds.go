//go:build (amd64 || arm64) && !purego

package simd

import "unsafe"

func bounds[T any](s []T) (first, end uintptr) {
	first = uintptr(unsafe.Pointer(unsafe.SliceData(s)))
	return first, first + uintptr(len(s))*unsafe.Sizeof(s[0])
}
