// Package npy reads and writes functions on S_n as NumPy's .npy files, and their
// spectra as .npz archives with one matrix for each partition, named like 3,1,1.
//
// It reads floats, complex numbers, integers and booleans in either byte order and
// either axis order, and compressed archives. It writes float64 or complex128 in C order.
// NaN and infinities are errors in both directions.
package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	npyio "codeberg.org/sbinet/npyio/npy"
	"golang.org/x/exp/constraints"

	"github.com/symtool/symtool/internal/memory"
)

// nativeOrder is NumPy's mark for this machine's byte order.
var nativeOrder = "><"[binary.NativeEndian.Uint16([]byte{1, 0})&1:][:1]

// A header describes an array.
type header struct {
	shape        []int
	fortranOrder bool
	length       int // of the header, in bytes
	parts        int // 2 if each value is complex
	elementType
	order binary.ByteOrder
	raw   bool // the data are float64 as this machine holds it
}

type elementType struct {
	size, mantissaBits int
	decode             func(dst []float64, data []byte, order binary.ByteOrder) error
}

var elementTypes = map[string]elementType{
	"f8": {8, 53, decode[float64]}, "f4": {4, 24, decode[float32]}, "b1": {1, 0, decode[uint8]},
	"i8": {8, 0, decode[int64]}, "i4": {4, 0, decode[int32]}, "i2": {2, 0, decode[int16]}, "i1": {1, 0, decode[int8]},
	"u8": {8, 0, decode[uint64]}, "u4": {4, 0, decode[uint32]}, "u2": {2, 0, decode[uint16]}, "u1": {1, 0, decode[uint8]},
}

func decode[T constraints.Integer | constraints.Float](dst []float64, data []byte, order binary.ByteOrder) error {
	values := make([]T, len(dst))
	_, err := binary.Decode(data, order, values)
	for i, value := range values {
		dst[i] = float64(value)
	}
	return err
}

// readHeader reads up to the data, of which size bytes less the header must follow.
func readHeader(r io.Reader, size int64) (h header, err error) {
	// npyio trusts the header's length, and panics on a malformed one.
	const prefixLength, longest = 12, 1 << 16
	text := make([]byte, prefixLength)
	if _, err := io.ReadFull(r, text); err != nil || !bytes.HasPrefix(text, npyio.Magic[:]) {
		return h, errors.New("this is not a .npy array, as numpy.save writes one")
	}
	if h.length = 10 + int(binary.LittleEndian.Uint16(text[8:])); text[6] > 1 {
		h.length, text[6] = prefixLength+int(binary.LittleEndian.Uint32(text[8:])), 2
	}
	damaged := errors.New("the .npy header is damaged")
	defer func() {
		if recover() != nil {
			err = damaged
		}
	}()
	text = append(text, make([]byte, min(max(h.length, prefixLength), longest)-prefixLength)...)
	if _, err := io.ReadFull(r, text[prefixLength:]); err != nil || len(text) != h.length {
		return h, damaged
	}
	reader, err := npyio.NewReader(bytes.NewReader(text))
	if err != nil {
		return h, damaged
	}
	description := reader.Header.Descr
	name, known := strings.Trim(description.Type, `'"`), false
	if h.parts = 1; strings.Contains(name, "c") {
		h.parts, name = 2, strings.NewReplacer("c16", "f8", "c8", "f4").Replace(name)
	}
	if h.elementType, known = elementTypes[strings.TrimLeft(name, "<>|")]; !known {
		return h, fmt.Errorf("the array has the type %.40s, but must hold float64, float32, complex numbers, integers or booleans", name)
	}
	h.shape, h.fortranOrder, h.order, h.raw = description.Shape, description.Fortran, binary.LittleEndian, name == nativeOrder+"f8"
	if name[0] == '>' {
		h.order = binary.BigEndian
	}
	wanted := float64(h.size * h.parts)
	for _, extent := range h.shape {
		if wanted *= float64(extent); extent < 1 {
			return h, fmt.Errorf("the array has the shape %v, and so no values", h.shape)
		}
	}
	if have := size - int64(h.length); wanted != float64(have) {
		return h, fmt.Errorf("the header promises the shape %v, which takes %.0f bytes, but %d follow", h.shape, wanted, have)
	}
	return h, nil
}

// read fills dst with the next values. first is the index of dst[0], for messages.
func (h *header) read(r io.Reader, dst []float64, first int) error {
	data := memory.Bytes(dst)
	if !h.raw {
		data = make([]byte, h.size*len(dst))
	}
	if _, err := io.ReadFull(r, data); err != nil {
		return err
	}
	if !h.raw {
		if err := h.decode(dst, data, h.order); err != nil {
			return err
		}
	}
	if h.mantissaBits == 0 {
		if i := slices.IndexFunc(dst, func(x float64) bool { return math.Abs(x) >= 1<<53 }); i >= 0 {
			return fmt.Errorf("the integer at index %d is 2^53 or more, which a float64 may not hold exactly", first+i)
		}
	}
	if i := firstNotFinite(dst); i >= 0 {
		return fmt.Errorf("the value at index %d is %v", (first+i)/h.parts, dst[i])
	}
	return nil
}

func firstNotFinite(values []float64) int {
	if memory.Finite(values) {
		return -1
	}
	return slices.IndexFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// ErrOverflow is the error for writing a value that is not finite.
var ErrOverflow = errors.New("the result has a value that is not finite: the input is too large for float64")

// writeHeader starts an array, padded as NumPy pads it.
func writeHeader(w io.Writer, shape []int, parts int) error {
	extents := strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ")
	if len(shape) == 1 {
		extents += ","
	}
	text := fmt.Sprintf("%-117s\n", fmt.Sprintf("{'descr': '%s%s', 'fortran_order': False, 'shape': (%s), }", nativeOrder, [...]string{1: "f8", 2: "c16"}[parts], extents))
	_, err := fmt.Fprintf(w, "%s\x01\x00%c\x00%s", npyio.Magic, len(text), text)
	return err
}
