//go:build !amd64 || purego

package simd

// Only amd64 has vector kernels for these.

func vectorMoveRows(d Direction, panels Panel, rows []Row, data []float64, offsets []int) {
	moveRows(d, panels, rows, data, offsets)
}

func vectorMoveColumns(d Direction, panel Panel, data []float64, c *Columns, scale float64) {
	moveColumns(d, panel, data, c, scale)
}

func vectorDifferences(dst []float64, x, panels []uint64, line Line) {
	differences(dst, x, panels, line)
}

func vectorSumRows(sum *Counts, table []Counts, rows []uint32) { sumRows(sum, table, rows) }
