package simd

// Butterflies applies the runs, in order, to every lane of the panel. The
// vector kernels meanwhile prefetch the spans ahead, one line to a butterfly.
func (set InstructionSet) Butterflies(panel Panel, runs []Run, s *Scalars, ahead []Span) {
	if set == Portable {
		butterflies(panel, runs, s)
	} else {
		vectorButterflies(set, panel, runs, s, ahead)
	}
}

// MoveRows moves the values from each data[offsets[i]] on to or from the row
// rows[i] of consecutive panels, each of len(rows) rows: eight to each panel.
func (set InstructionSet) MoveRows(d Direction, panels Panel, rows []Row, data []float64, offsets []int) {
	if set == Portable {
		moveRows(d, panels, rows, data, offsets)
	} else {
		vectorMoveRows(d, panels, rows, data, offsets)
	}
}

// MoveColumns transposes the values that c describes between data and the
// panel, multiplying each by scale.
func (set InstructionSet) MoveColumns(d Direction, panel Panel, data []float64, c *Columns, scale float64) {
	if set == Portable {
		moveColumns(d, panel, data, c, scale)
	} else {
		vectorMoveColumns(d, panel, data, c, scale)
	}
}

// MultiplyTile does one tile of a matrix product, of the size that set has.
func (set InstructionSet) MultiplyTile(t *Tile) {
	if set == Portable {
		multiplyTile(t)
	} else {
		vectorMultiplyTile(set, t)
	}
}
