package fourier

import (
	"math"
	"slices"

	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/internal/simd"
)

// The butterfly of a shape ν has a row for each β above ν, a column for each α
// below ν, and a last column for the new coset; see program.go. If a value that has
// just crossed an edge e is held divided by G(e), its entries are
//
//	G(α→ν) / (G(ν→β)·(c(β/ν) − c(ν/α)))   and   1 / G(ν→β).

// butterflies tabulates entry for every shape, with a nil α in the last column.
func (l lattice) butterflies(entry func(up edge, down *edge) float64) (s simd.Scalars) {
	for _, nu := range slices.Concat(l...) {
		var m simd.Matrix
		size := len(nu.above)
		for i, up := range nu.above {
			for j := range nu.below {
				m[i*size+j] = entry(up, &nu.below[j])
			}
			m[i*size+size-1] = entry(up, nil)
		}
		s.Matrices = append(s.Matrices, m)
	}
	return s
}

// orthogonalButterflies takes G(α→ν) = √(H_ν/H_α).
func (l lattice) orthogonalButterflies() (forward, inverse simd.Scalars) {
	forward = l.butterflies(func(up edge, down *edge) float64 {
		square := up.lower.hooks / up.upper.hooks
		if down == nil {
			return math.Sqrt(square)
		}
		return math.Sqrt(square*down.upper.hooks/down.lower.hooks) / float64(up.box.Content()-down.box.Content())
	})
	inverse.Matrices = make([]simd.Matrix, len(forward.Matrices))
	for _, nu := range slices.Concat(l...) {
		size := len(nu.above)
		for k := range size * size {
			inverse.Matrices[nu.id][k%size*size+k/size] = forward.Matrices[nu.id][k]
		}
	}
	return forward, inverse
}

// seminormalGauge is G for the seminormal form. There a value that waits at the
// box x while a box y is added elsewhere gains the factor 1 + 1/(c(x) − c(y)). So
// G is the product of those factors over the boxes y that x does not rest on.
func seminormalGauge(f residue.Field, e edge) uint64 {
	num, den := uint64(1), uint64(1)
	for y := range e.lower.partition.Boxes() {
		if a := e.box.Content() - y.Content(); y.Row > e.box.Row || y.Column > e.box.Column {
			num, den = f.Mul(num, f.Int(a+1)), f.Mul(den, f.Int(a))
		}
	}
	return f.Mul(num, f.Inverse(den))
}

func (l lattice) seminormalButterflies(f residue.Field) simd.Scalars {
	s := l.butterflies(func(up edge, down *edge) float64 {
		num, den := uint64(1), seminormalGauge(f, up)
		if down != nil {
			num, den = seminormalGauge(f, *down), f.Mul(den, f.Int(up.box.Content()-down.box.Content()))
		}
		return float64(f.Centred(f.Mul(num, f.Inverse(den))))
	})
	s.Modulus = simd.NewModulus(int(f.P))
	return s
}

// seminormalScales returns, for each shape, the factor by which each column of its
// block is held divided: the product of G along the column's tableau.
func (l lattice) seminormalScales(f residue.Field) [][]uint64 {
	scales := [][]uint64{{1}}
	for _, lambda := range slices.Concat(l[1:]...) {
		var columns []uint64
		for _, e := range lambda.below {
			columns = append(columns, scales[e.lower.id]...)
			f.Scale(columns[e.offset:], seminormalGauge(f, e))
		}
		scales = append(scales, columns)
	}
	return scales
}
