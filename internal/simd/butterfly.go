package simd

import (
	"slices"
	"unsafe"
)

// MaxSize is the most rows that one butterfly mixes.
const MaxSize = 5

// A Matrix holds a square matrix of up to MaxSize rows, row after row.
type Matrix [MaxSize * MaxSize]float64

// Scalars are all that differs between transforms that share their runs.
type Scalars struct {
	Matrices []Matrix
	Modulus  Modulus // if it is set, the data and matrices are residues
}

// Modular reports whether s has a modulus.
func (s *Scalars) Modular() bool { return s.Modulus.p != 0 }

// A Run is a list of butterflies that share one matrix. The assembly reads its
// fields by position.
type Run struct {
	matrix     uintptr // an offset in bytes
	first, end *Row
	size       int
}

// NewRun returns the butterflies that replace each consecutive group of size
// rows by its product with the matrix of the given number. The capacity of
// rows must exceed its length.
func NewRun(matrix, size int, rows []Row) Run {
	return Run{uintptr(matrix) * unsafe.Sizeof(Matrix{}), &rows[0], &rows[:len(rows)+1][len(rows)], size}
}

func (r Run) rows() []Row {
	return unsafe.Slice(r.first, (uintptr(unsafe.Pointer(r.end))-uintptr(unsafe.Pointer(r.first)))/4)
}

// butterflies is written out for each size so that a lane's values stay in
// registers, which is several times as fast as loops over the size.
func butterflies(panel Panel, runs []Run, s *Scalars) {
	for _, run := range runs {
		m, rows := s.Matrices[run.matrix/unsafe.Sizeof(Matrix{})][:], run.rows()
		if s.Modulus.wide() {
			wideButterflies(panel, m, rows, run.size, s.Modulus)
			continue
		}
		switch run.size {
		case 2:
			butterflies2(panel, [4]float64(m), rows)
		case 3:
			butterflies3(panel, [9]float64(m), rows)
		case 4:
			butterflies4(panel, [16]float64(m), rows)
		case 5:
			butterflies5(panel, [25]float64(m), rows)
		}
		if s.Modular() {
			reduce(panel, rows, s.Modulus)
		}
	}
}

func reduce(panel Panel, rows []Row, modulus Modulus) {
	for _, row := range rows {
		for l, x := range &panel[row/Lanes] {
			panel[row/Lanes][l] = modulus.Reduce(x)
		}
	}
}

func wideButterflies(panel Panel, m []float64, rows []Row, size int, modulus Modulus) {
	for group := range slices.Chunk(rows, size) {
		var sums [MaxSize][Lanes]float64
		for j, row := range group {
			for l, x := range &panel[row/Lanes] {
				for i := range group {
					sums[i][l] += modulus.product(m[i*size+j], x)
				}
			}
		}
		for i, row := range group {
			panel[row/Lanes] = sums[i]
		}
	}
	reduce(panel, rows, modulus)
}

// The compiler keeps coefficients in registers only if each is a variable.

func butterflies2(panel Panel, m [4]float64, rows []Row) {
	m0, m1, m2, m3 := m[0], m[1], m[2], m[3]
	for i := 1; i < len(rows); i += 2 {
		a, b := &panel[rows[i-1]/Lanes], &panel[rows[i]/Lanes]
		for l := 0; l < Lanes-3; l += 4 {
			a[l], b[l] = m0*a[l]+m1*b[l], m2*a[l]+m3*b[l]
			a[l+1], b[l+1] = m0*a[l+1]+m1*b[l+1], m2*a[l+1]+m3*b[l+1]
			a[l+2], b[l+2] = m0*a[l+2]+m1*b[l+2], m2*a[l+2]+m3*b[l+2]
			a[l+3], b[l+3] = m0*a[l+3]+m1*b[l+3], m2*a[l+3]+m3*b[l+3]
		}
	}
}

func butterflies3(panel Panel, m [9]float64, rows []Row) {
	m0, m1, m2, m3, m4, m5 := m[0], m[1], m[2], m[3], m[4], m[5]
	for i := 2; i < len(rows); i += 3 {
		a, b, c := &panel[rows[i-2]/Lanes], &panel[rows[i-1]/Lanes], &panel[rows[i]/Lanes]
		for l := 0; l < Lanes-1; l += 2 {
			x, y, z := a[l], b[l], c[l]
			a[l], b[l], c[l] = m0*x+m1*y+m2*z, m3*x+m4*y+m5*z, m[6]*x+m[7]*y+m[8]*z
			x, y, z = a[l+1], b[l+1], c[l+1]
			a[l+1], b[l+1], c[l+1] = m0*x+m1*y+m2*z, m3*x+m4*y+m5*z, m[6]*x+m[7]*y+m[8]*z
		}
	}
}

func butterflies4(panel Panel, m [16]float64, rows []Row) {
	for ; len(rows) >= 4; rows = rows[4:] {
		a, b, c, d := &panel[rows[0]/Lanes], &panel[rows[1]/Lanes], &panel[rows[2]/Lanes], &panel[rows[3]/Lanes]
		for l := range Lanes {
			w, x, y, z := a[l], b[l], c[l], d[l]
			a[l] = m[0]*w + m[1]*x + m[2]*y + m[3]*z
			b[l] = m[4]*w + m[5]*x + m[6]*y + m[7]*z
			c[l] = m[8]*w + m[9]*x + m[10]*y + m[11]*z
			d[l] = m[12]*w + m[13]*x + m[14]*y + m[15]*z
		}
	}
}

func butterflies5(panel Panel, m [25]float64, rows []Row) {
	for ; len(rows) >= 5; rows = rows[5:] {
		var in [5][Lanes]float64
		for i := range in {
			in[i] = panel[rows[i]/Lanes]
		}
		for i := range in {
			out, c := &panel[rows[i]/Lanes], m[5*i:5*i+5]
			for l := range Lanes {
				out[l] = c[0]*in[0][l] + c[1]*in[1][l] + c[2]*in[2][l] + c[3]*in[3][l] + c[4]*in[4][l]
			}
		}
	}
}
