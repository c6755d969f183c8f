//go:build !purego

package simd

// Available lists the instruction sets that this processor has, the widest last.
func Available() []InstructionSet { return []InstructionSet{Portable, NEON} }

//go:noescape
func butterfliesNEON(panel *[Lanes]float64, matrices *float64, first, end uintptr)

//go:noescape
func tileNEON(a, b, c *float64, rowStep, depthStep, stride, depth int)

func vectorButterflies(_ InstructionSet, panel Panel, runs []Run, s *Scalars, _ []Span) {
	if first, end := bounds(runs); s.Modular() {
		butterflies(panel, runs, s)
	} else {
		butterfliesNEON(&panel[0], &s.Matrices[0][0], first, end)
	}
}

func vectorMultiplyTile(set InstructionSet, t *Tile) {
	_, width := set.TileSize()
	tileNEON(&t.A[0], &t.B[0], &t.C[0], 8*t.RowStep, 8*t.DepthStep, 8*t.Stride, len(t.B)/width)
}
