package residue

import (
	"math/rand/v2"
	"slices"
)

// A Poly lists coefficients from the constant up. The last is not 0.
type Poly []uint64

// Degree returns the degree, which is −1 for the zero polynomial.
func (a Poly) Degree() int { return len(a) - 1 }

// Trim drops leading zeros.
func (a Poly) Trim() Poly {
	for len(a) > 0 && a[len(a)-1] == 0 {
		a = a[:len(a)-1]
	}
	return a
}

// SubPoly returns a − b.
func (f Field) SubPoly(a, b Poly) Poly {
	difference := make(Poly, max(len(a), len(b)))
	copy(difference, a)
	for i, c := range b {
		difference[i] = f.Sub(difference[i], c)
	}
	return difference.Trim()
}

// MulPoly returns ab.
func (f Field) MulPoly(a, b Poly) Poly {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	product := make(Poly, len(a)+len(b)-1)
	for i, c := range a {
		if AddScaled(product[i:], c, b); (i+1)%MaxTerms == 0 {
			f.ReduceAll(product)
		}
	}
	f.ReduceAll(product)
	return product
}

// DivPoly returns the quotient and remainder of a by b ≠ 0.
func (f Field) DivPoly(a, b Poly) (quotient, remainder Poly) {
	if len(a) < len(b) {
		return nil, a
	}
	quotient, remainder = make(Poly, len(a)-len(b)+1), slices.Clone(a)
	inverse := b[b.Degree()]
	if inverse != 1 {
		inverse = f.Inverse(inverse)
	}
	for i := quotient.Degree(); i >= 0; i-- {
		quotient[i] = f.Mul(f.Reduce(remainder[i+b.Degree()]), inverse)
		if AddScaled(remainder[i:], f.P-quotient[i], b); i%MaxTerms == 0 {
			f.ReduceAll(remainder)
		}
	}
	return quotient, remainder.Trim()
}

// ModPoly returns the remainder of a by b ≠ 0.
func (f Field) ModPoly(a, b Poly) Poly {
	_, remainder := f.DivPoly(a, b)
	return remainder
}

// Monic returns a ≠ 0 divided by its leading coefficient.
func (f Field) Monic(a Poly) Poly { return f.MulPoly(Poly{f.Inverse(a[a.Degree()])}, a) }

// GCD returns the monic greatest common divisor of a and b, not both 0.
func (f Field) GCD(a, b Poly) Poly {
	for len(b) > 0 {
		a, b = b, f.ModPoly(a, b)
	}
	return f.Monic(a)
}

// InverseMod returns the inverse of a modulo m, if they are coprime.
func (f Field) InverseMod(a, m Poly) (inverse Poly, ok bool) {
	r, next := m, f.ModPoly(a, m)
	s, nextS := Poly(nil), Poly{1} // r ≡ s·a
	for len(next) > 0 {
		quotient, remainder := f.DivPoly(r, next)
		r, next, s, nextS = next, remainder, nextS, f.SubPoly(s, f.MulPoly(quotient, nextS))
	}
	return f.MulPoly(Poly{f.Inverse(r[0])}, s), r.Degree() == 0
}

func (f Field) powMod(a Poly, k uint64, m Poly) Poly {
	power := Poly{1}
	for ; k > 0; k, a = k/2, f.ModPoly(f.MulPoly(a, a), m) {
		if k%2 == 1 {
			power = f.ModPoly(f.MulPoly(power, a), m)
		}
	}
	return power
}

// Factor returns the irreducible factors of a monic, square-free polynomial of
// degree at most [MaxTerms], for an odd prime, by Cantor and Zassenhaus's method:
// x^(p^k) − x is the product of the irreducibles whose degree divides k.
func (f Field) Factor(a Poly) (factors []Poly) {
	x, whole := Poly{0, 1}, a
	powers := []Poly{{1}, f.powMod(x, f.P, a)} // of x^p
	for len(powers) < a.Degree() {
		powers = append(powers, f.ModPoly(f.MulPoly(powers[len(powers)-1], powers[1]), a))
	}
	frobenius := func(b Poly) Poly {
		image := make(Poly, whole.Degree())
		for i, c := range b {
			AddScaled(image, c, powers[i])
		}
		f.ReduceAll(image)
		return image.Trim()
	}
	source := rand.New(rand.NewPCG(f.P, 0))
	// split divides a product of irreducibles of degree k by whether the norm of a
	// random polynomial is a square modulo each.
	var split func(product Poly, k int)
	split = func(product Poly, k int) {
		for product.Degree() > k {
			random, norm := make(Poly, product.Degree()), Poly{1}
			for i := range random {
				random[i] = source.Uint64N(f.P)
			}
			for range k {
				norm, random = f.ModPoly(f.MulPoly(norm, random.Trim()), product), f.ModPoly(frobenius(random), product)
			}
			if part := f.GCD(product, f.SubPoly(f.powMod(norm, f.P/2, product), Poly{1})); part.Degree() < product.Degree() {
				split(part, k)
				product, _ = f.DivPoly(product, part)
			}
		}
		if product.Degree() > 0 {
			factors = append(factors, product)
		}
	}
	for k, power := 1, x; 2*k <= a.Degree(); k++ {
		power = frobenius(power)
		product := f.GCD(a, f.SubPoly(power, x))
		split(product, k)
		a, _ = f.DivPoly(a, product)
	}
	split(a, a.Degree())
	return factors
}

// Interpolate overwrites rows, which hold the values of some polynomials at
// 0, 1, 2, …, with their coefficients: row k becomes those of x^k.
func (f Field) Interpolate(rows [][]uint64) {
	// Forward differences give Newton's form, Σ Δ^k/k! · x(x−1)…(x−k+1).
	for k := 1; k < len(rows); k++ {
		for i := len(rows) - 1; i >= k; i-- {
			row, before := rows[i], rows[i-1][:len(rows[i])]
			for j := range row {
				row[j] = f.Sub(row[j], before[j])
			}
		}
	}
	factorial := uint64(1)
	for k := 1; k < len(rows); k++ {
		factorial = f.Mul(factorial, uint64(k))
		f.Scale(rows[k], f.Inverse(factorial))
	}
	for k := len(rows) - 2; k > 0; k-- {
		for i := k; i < len(rows)-1; i++ {
			row, above, c := rows[i], rows[i+1][:len(rows[i])], f.P-uint64(k)
			for j := range row {
				row[j] = f.Reduce(row[j] + c*above[j])
			}
		}
	}
}
