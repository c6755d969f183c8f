package exact

import "math/big"

// A Matrix is a square rational matrix. Each row is integers over one denominator,
// not reduced, which spares a gcd for each entry at each step.
type Matrix struct {
	Rows [][]big.Int
	Dens []big.Int
}

// NewMatrix returns the d × d zero matrix.
func NewMatrix(d int) *Matrix {
	m, entries := &Matrix{make([][]big.Int, d), make([]big.Int, d)}, make([]big.Int, d*d)
	for i := range d {
		m.Rows[i] = entries[i*d : (i+1)*d]
		m.Dens[i].SetInt64(1)
	}
	return m
}

// At returns an entry in lowest terms.
func (m *Matrix) At(i, j int) *big.Rat { return new(big.Rat).SetFrac(&m.Rows[i][j], &m.Dens[i]) }

// SetBlock copies b onto the diagonal of m, from a row and column on. The rest of
// those rows must be 0.
func (m *Matrix) SetBlock(at int, b *Matrix) {
	for i, row := range b.Rows {
		m.Dens[at+i].Set(&b.Dens[i])
		for j := range row {
			m.Rows[at+i][at+j].Set(&row[j])
		}
	}
}

// Align brings row i of m and row j of other to one denominator.
func (m *Matrix) Align(i int, other *Matrix, j int) {
	if m.Dens[i].Cmp(&other.Dens[j]) == 0 {
		return
	}
	var gcd, mine, theirs big.Int
	gcd.GCD(nil, nil, &m.Dens[i], &other.Dens[j])
	mine.Quo(&other.Dens[j], &gcd)
	theirs.Quo(&m.Dens[i], &gcd)
	m.extend(i, &mine)
	other.extend(j, &theirs)
}

// extend multiplies a row's numerators and its denominator by c.
func (m *Matrix) extend(i int, c *big.Int) {
	if c.IsInt64() && c.Int64() == 1 {
		return
	}
	m.Dens[i].Mul(&m.Dens[i], c)
	for j := range m.Rows[i] {
		m.Rows[i][j].Mul(&m.Rows[i][j], c)
	}
}

// Add adds other to m. It may change how other is written.
func (m *Matrix) Add(other *Matrix) {
	for i, row := range m.Rows {
		m.Align(i, other, i)
		for j := range row {
			row[j].Add(&row[j], &other.Rows[i][j])
		}
	}
}

// Rats returns the entries, row after row.
func (m *Matrix) Rats() Rats {
	r := Rats{Den: big.NewInt(1)}
	var scale, x big.Int
	for i := range m.Dens {
		r.Den.Mul(r.Den, scale.Abs(scale.Quo(&m.Dens[i], x.GCD(nil, nil, r.Den, &m.Dens[i]))))
	}
	for i, row := range m.Rows {
		scale.Quo(r.Den, &m.Dens[i])
		for j := range row {
			r.Num = r.Num.Append(x.Mul(&row[j], &scale))
		}
	}
	return r
}
