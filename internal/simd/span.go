package simd

import "unsafe"

// A Span is memory that will be needed soon. It is a hint, never dereferenced.
type Span struct{ line, end uintptr }

// SpanOf returns the span of data[from : from+length].
func SpanOf(data []float64, from, length int) Span {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(data))) + 8*uintptr(from)
	return Span{start &^ 63, start + 8*uintptr(length)}
}

// AppendSpans appends the memory that c covers, joining lanes that adjoin.
func (c *Columns) AppendSpans(spans []Span, data []float64) []Span {
	for l := 0; l < Lanes; {
		from, to := c.Starts[l], c.Starts[l]
		for ; l < Lanes && from <= c.Starts[l] && c.Starts[l] <= to; l++ {
			to = max(to, c.Starts[l]+c.Length)
		}
		for p := range len(c.Rows) / c.Length {
			spans = append(spans, SpanOf(data, from+p*c.Stride, to-from))
		}
	}
	return spans
}
