package simd

func moveRows(d Direction, panels Panel, rows []Row, data []float64, offsets []int) {
	for i, offset := range offsets {
		for p := range len(panels) / len(rows) {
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
			w, x := data[c.Starts[half]:][:len(piece)], data[c.Starts[half+1]:][:len(piece)]
			y, z := data[c.Starts[half+2]:][:len(piece)], data[c.Starts[half+3]:][:len(piece)]
			for i, row := range piece {
				v := (*[4]float64)(panel[row/Lanes][half:])
				if d == Load {
					v[0], v[1], v[2], v[3] = scale*w[i], scale*x[i], scale*y[i], scale*z[i]
				} else {
					w[i], x[i], y[i], z[i] = scale*v[0], scale*v[1], scale*v[2], scale*v[3]
				}
			}
		}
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
