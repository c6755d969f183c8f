package simd

func moveRows(d Direction, panels Panel, rows []Row, data []float64, offsets []int) {
	count := len(panels) / len(rows)
	for i, offset := range offsets {
		for p := range count {
			row, values := &panels[p*len(rows)+int(rows[i]/Lanes)], (*[Lanes]float64)(data[offset+p*Lanes:])
			if d == Store {
				row, values = values, row
			}
			copied := *values // through a variable, to avoid a call of memmove
			*row = copied
		}
	}
}

// Columns describes a part of a panel that lies in memory lane by lane: the
// value in lane l of Rows[p·Length + i] is at Starts[l] + p·Stride + i.
type Columns struct {
	Starts         [Lanes]int
	Rows           []Row
	Length, Stride int
}

func moveColumns(d Direction, panel Panel, data []float64, c *Columns, scale float64) {
	for rows := c.Rows; len(rows) > 0; rows, data = rows[c.Length:], data[min(c.Stride, len(data)):] {
		piece := rows[:c.Length]
		for half := 0; half < Lanes; half += 4 {
			at := (*[4]int)(c.Starts[half:])
			if d == Load {
				loadLanes(panel, piece, half, data[at[0]:], data[at[1]:], data[at[2]:], data[at[3]:], scale)
			} else {
				storeLanes(panel, piece, half, data[at[0]:], data[at[1]:], data[at[2]:], data[at[3]:], scale)
			}
		}
	}
}

// loadLanes and storeLanes are apart so that their loops have all they need in registers.
func loadLanes(panel Panel, rows []Row, first int, w, x, y, z []float64, scale float64) {
	w, x, y, z, first = w[:len(rows)], x[:len(rows)], y[:len(rows)], z[:len(rows)], first&4
	for i, row := range rows {
		v := &panel[row/Lanes]
		v[first], v[first+1], v[first+2], v[first+3] = scale*w[i], scale*x[i], scale*y[i], scale*z[i]
	}
}

func storeLanes(panel Panel, rows []Row, first int, w, x, y, z []float64, scale float64) {
	w, x, y, z, first = w[:len(rows)], x[:len(rows)], y[:len(rows)], z[:len(rows)], first&4
	for i, row := range rows {
		v := &panel[row/Lanes]
		w[i], x[i], y[i], z[i] = scale*v[first], scale*v[first+1], scale*v[first+2], scale*v[first+3]
	}
}

// ScaleLanes multiplies each lane of some rows by its own factor.
func (p Panel) ScaleLanes(rows []Row, factors *[Lanes]float64) {
	for _, row := range rows {
		for l, factor := range factors {
			p[row/Lanes][l] *= factor
		}
	}
}
