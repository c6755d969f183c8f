//go:build !(amd64 || arm64) || purego

package simd

// Available lists the instruction sets that this build has.
func Available() []InstructionSet { return []InstructionSet{Portable} }

func vectorButterflies(_ InstructionSet, panel Panel, runs []Run, s *Scalars, _ []Span) {
	butterflies(panel, runs, s)
}

func vectorMultiplyTile(_ InstructionSet, t *Tile) { multiplyTile(t) }
