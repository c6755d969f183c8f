package simd

import "math/bits"

// A Line is the function (Offset + Slope·count)/Divisor.
type Line struct{ Offset, Slope, Divisor float64 }

// Differences stores the line's value at the count of the bits in which x differs from each
// of some strings of as many words. Those come in panels of [Lanes] strings, word by word.
func (set InstructionSet) Differences(dst []float64, x, panels []uint64, line Line) {
	panels = panels[:len(dst)*len(x)]
	if set == Portable {
		differences(dst, x, panels, line)
	} else {
		vectorDifferences(dst, x, panels, line)
	}
}

func differences(dst []float64, x, panels []uint64, line Line) {
	for ; len(dst) >= Lanes; dst = dst[Lanes:] {
		var a, b, c, d, e, f, g, h int
		for _, word := range x {
			row := panels[:Lanes]
			a, b, c, d = a+bits.OnesCount64(word^row[0]), b+bits.OnesCount64(word^row[1]), c+bits.OnesCount64(word^row[2]), d+bits.OnesCount64(word^row[3])
			e, f, g, h = e+bits.OnesCount64(word^row[4]), f+bits.OnesCount64(word^row[5]), g+bits.OnesCount64(word^row[6]), h+bits.OnesCount64(word^row[7])
			panels = panels[Lanes:]
		}
		for i, count := range [...]int{a, b, c, d, e, f, g, h} {
			dst[i] = (line.Offset + line.Slope*float64(count)) / line.Divisor
		}
	}
}
