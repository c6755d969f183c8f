package simd

import "unsafe"

// Counts is a row of small whole numbers.
type Counts = [128]uint16

// SumRows adds up the listed rows of a table. No sum may reach 2¹⁶.
func (set InstructionSet) SumRows(sum *Counts, table []Counts, rows []uint32) {
	if set == Portable || len(rows) == 0 {
		sumRows(sum, table, rows)
	} else {
		vectorSumRows(sum, table, rows)
	}
}

// sumRows adds four counts at a time, since no carry passes between them.
func sumRows(sum *Counts, table []Counts, rows []uint32) {
	type words = [len(sum) / 4]uint64
	var total words
	for at := 0; at < len(total)-3; at += 4 {
		var a, b, c, d uint64
		for _, row := range rows {
			w := (*words)(unsafe.Pointer(&table[row]))
			a, b, c, d = a+w[at], b+w[at+1], c+w[at+2], d+w[at+3]
		}
		total[at], total[at+1], total[at+2], total[at+3] = a, b, c, d
	}
	*sum = *(*Counts)(unsafe.Pointer(&total))
}
