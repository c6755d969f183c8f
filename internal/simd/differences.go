package simd

import "math/bits"

// Differences counts the bits in which x differs from each of some strings of as many
// words. Those come in panels of [Lanes] strings, word by word.
func (set InstructionSet) Differences(counts, x, panels []uint64) {
	panels = panels[:len(counts)*len(x)]
	if set == Portable {
		differences(counts, x, panels)
	} else {
		vectorDifferences(counts, x, panels)
	}
}

func differences(counts, x, panels []uint64) {
	for ; len(counts) >= Lanes; counts = counts[Lanes:] {
		var a, b, c, d, e, f, g, h int
		for _, word := range x {
			row := panels[:Lanes]
			a, b, c, d = a+bits.OnesCount64(word^row[0]), b+bits.OnesCount64(word^row[1]), c+bits.OnesCount64(word^row[2]), d+bits.OnesCount64(word^row[3])
			e, f, g, h = e+bits.OnesCount64(word^row[4]), f+bits.OnesCount64(word^row[5]), g+bits.OnesCount64(word^row[6]), h+bits.OnesCount64(word^row[7])
			panels = panels[Lanes:]
		}
		*(*[Lanes]uint64)(counts) = [...]uint64{uint64(a), uint64(b), uint64(c), uint64(d), uint64(e), uint64(f), uint64(g), uint64(h)}
	}
}
