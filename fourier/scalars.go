package fourier

import (
	"math"
	"slices"

	"github.com/symtool/symtool/internal/simd"
)

// The butterfly of a shape ν has a row for each β above ν, a column for each α
// below ν, and a last column for the new coset; see program.go. If a value that has
// just crossed an edge e is held divided by G(e), its entries are
//
//	G(α→ν) / (G(ν→β)·(c(β/ν) − c(ν/α)))   and   1 / G(ν→β).
//
// Its inverse is the transpose of the butterfly for the dual gauge (H_upper/H_lower)/G.

// A gauge returns G as a fraction.
type gauge func(edge) (num, den float64)

// A field is the real numbers, or the residues modulo a prime.
type field interface {
	Mul(a, b float64) float64
	Quo(a, b float64) float64
}

type reals struct{}

func (reals) Mul(a, b float64) float64 { return a * b }
func (reals) Quo(a, b float64) float64 { return a / b }

// butterflies tabulates the butterfly of each inner shape, or its transpose.
func (l lattice) butterflies(f field, g gauge, transposed bool) (s simd.Scalars) {
	for _, nu := range slices.Concat(l...) {
		var m simd.Matrix
		for i, size := 0, len(nu.above); nu.inner && i < size; i++ {
			upNum, upDen := g(nu.above[i])
			for j := range size {
				num, den := 1.0, 1.0
				if j < len(nu.below) {
					num, den = g(nu.below[j])
					den = f.Mul(den, float64(nu.above[i].box.Content()-nu.below[j].box.Content()))
				}
				at := i*size + j
				if transposed {
					at = j*size + i
				}
				m[at] = f.Quo(f.Mul(num, upDen), f.Mul(den, upNum))
			}
		}
		s.Matrices = append(s.Matrices, m)
	}
	return s
}

// orthogonalButterflies takes G = √(H_upper/H_lower), which is its own dual.
func (l lattice) orthogonalButterflies() (forward, inverse simd.Scalars) {
	g := func(e edge) (num, den float64) {
		num, den = e.hookRatio()
		return math.Sqrt(num / den), 1
	}
	return l.butterflies(reals{}, g, false), l.butterflies(reals{}, g, true)
}

// seminormalGauge is G for the seminormal form. There a value that waits at the
// box x while a box y is added elsewhere gains the factor 1 + 1/(c(x) − c(y)). So
// G is the product of those factors over the boxes y that x does not rest on.
func seminormalGauge(m simd.Modulus, e edge) (num, den float64) {
	num, den = 1, 1
	for y := range e.lower.partition.Boxes() {
		if a := float64(e.box.Content() - y.Content()); y.Row > e.box.Row || y.Column > e.box.Column {
			num, den = m.Mul(num, a+1), m.Mul(den, a)
		}
	}
	return num, den
}

func (l lattice) seminormalButterflies(m simd.Modulus, inverse bool) simd.Scalars {
	s := l.butterflies(m, func(e edge) (num, den float64) {
		if num, den = seminormalGauge(m, e); !inverse {
			return num, den
		}
		upper, lower := e.hookRatio()
		return m.Mul(upper, den), m.Mul(lower, num)
	}, inverse)
	s.Modulus = m
	return s
}

// seminormalScales returns, for each shape of the largest size, the factor by which each
// column of its block is held divided: the product of G along the column's tableau.
func (l lattice) seminormalScales(m simd.Modulus) [][]float64 {
	scales := [][]float64{{1}}
	for _, lambda := range slices.Concat(l[1:]...) {
		columns := make([]float64, 0, lambda.dimension)
		for _, e := range lambda.below {
			g := m.Quo(seminormalGauge(m, e))
			for _, scale := range scales[e.lower.id] {
				columns = append(columns, m.Mul(scale, g))
			}
		}
		scales = append(scales, columns)
	}
	return scales[l[len(l)-1][0].id:]
}
