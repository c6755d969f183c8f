package simd

import "math"

// MaxModulus is above every modulus.
const MaxModulus = 1 << 50

const (
	// Below this modulus, a butterfly's sum of products is under 2⁵³ and so exact.
	narrowModulus = 1 << 26

	// Adding and subtracting this rounds a number below 2⁵¹ to an integer.
	rounder = 3 << 51
)

// A Modulus does exact arithmetic modulo a prime p, on floats that are integers within
// p/2 + 1 of 0. The assembly reads its fields by position.
type Modulus struct{ p, reciprocal, rounder float64 }

// NewModulus returns the arithmetic modulo a prime below [MaxModulus].
func NewModulus(p int) Modulus { return Modulus{float64(p), 1 / float64(p), rounder} }

func (m Modulus) wide() bool { return m.p >= narrowModulus }

// Reduce returns the residue of an integer below 2⁵¹·p.
func (m Modulus) Reduce(x float64) float64 {
	return math.FMA(rounder-math.FMA(x, m.reciprocal, rounder), m.p, x)
}

// product returns an integer below p in size that is congruent to ab. The rounded
// product is reduced, and a fused multiply-add recovers what rounding dropped.
func (m Modulus) product(a, b float64) float64 {
	high := float64(a * b)
	return m.Reduce(high) + math.FMA(a, b, -high)
}

// Mul returns the residue of ab.
func (m Modulus) Mul(a, b float64) float64 { return m.Reduce(m.product(a, b)) }

// Quo returns the residue of a/b, by Fermat's little theorem.
func (m Modulus) Quo(a, b float64) float64 {
	for k := int(m.p) - 2; k > 0; k, b = k/2, m.Mul(b, b) {
		if k%2 == 1 {
			a = m.Mul(a, b)
		}
	}
	return a
}

// Least returns the representative of a residue from 0 to p − 1.
func (m Modulus) Least(x float64) uint64 {
	signed := int64(x)
	return uint64(signed + signed>>63&int64(m.p))
}
