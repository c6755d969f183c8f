// Package poly provides polynomials with integer coefficients in one and two
// variables: their factorisation, and their real roots as exact numbers.
package poly

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/symtool/symtool/exact/residue"
)

// A Poly lists integer coefficients from the constant up. The last is not 0.
// Neither it nor they are changed once it is made.
type Poly []*big.Int

// New returns the polynomial with the given coefficients, from the constant up.
func New(coefficients ...int64) Poly {
	p := zeros(len(coefficients))
	for i, c := range coefficients {
		p[i].SetInt64(c)
	}
	return p.Trim()
}

// FromInts returns the polynomial with copies of the given coefficients.
func FromInts(coefficients []big.Int) Poly {
	p := zeros(len(coefficients))
	for i := range p {
		p[i].Set(&coefficients[i])
	}
	return p.Trim()
}

func zeros(length int) Poly {
	p, values := make(Poly, length), make([]big.Int, length)
	for i := range p {
		p[i] = &values[i]
	}
	return p
}

// padded returns a copy of p that can be changed, of at least the given length.
func (p Poly) padded(length int) Poly {
	q := zeros(max(length, len(p)))
	for i, c := range p {
		q[i].Set(c)
	}
	return q
}

// Trim drops leading zeros.
func (p Poly) Trim() Poly {
	for len(p) > 0 && p.leading().Sign() == 0 {
		p = p[:len(p)-1]
	}
	return p
}

// Degree returns the degree, which is −1 for the zero polynomial.
func (p Poly) Degree() int { return len(p) - 1 }

func (p Poly) leading() *big.Int { return p[len(p)-1] }

// BitLen returns the length of the longest coefficient.
func (p Poly) BitLen() (bitLen int) {
	for _, c := range p {
		bitLen = max(bitLen, c.BitLen())
	}
	return bitLen
}

// Compare orders polynomials by degree, then by their coefficients from the top.
func (p Poly) Compare(q Poly) int {
	order := len(p) - len(q)
	for i := len(p) - 1; order == 0 && i >= 0; i-- {
		order = p[i].Cmp(q[i])
	}
	return order
}

// Add returns p + q.
func (p Poly) Add(q Poly) Poly { return p.addProduct(New(1), q) }

// Sub returns p − q.
func (p Poly) Sub(q Poly) Poly { return p.addProduct(New(-1), q) }

// Mul returns pq.
func (p Poly) Mul(q Poly) Poly { return Poly{}.addProduct(p, q) }

// Scale returns cp.
func (p Poly) Scale(c *big.Int) Poly { return p.Mul(Poly{c}) }

func (p Poly) addProduct(a, b Poly) Poly {
	sum := p.padded(len(a) + len(b))
	var product big.Int
	for i, x := range a {
		for j := 0; j < len(b) && x.Sign() != 0; j++ {
			sum[i+j].Add(sum[i+j], product.Mul(x, b[j]))
		}
	}
	return sum.Trim()
}

// Div returns p/q, if q ≠ 0 divides p in the integers.
func (p Poly) Div(q Poly) (quotient Poly, exact bool) {
	rest, quotient := p.padded(0), zeros(max(0, len(p)-len(q)+1))
	// Mignotte's bound stops a division that fails before its numbers explode.
	longest := p.BitLen() + 2*len(p)
	var product big.Int
	for i, c := range slices.Backward(quotient) {
		if c.QuoRem(rest[i+q.Degree()], q.leading(), &product); product.Sign() != 0 || c.BitLen() > longest {
			return nil, false
		}
		for j := 0; j < len(q) && c.Sign() != 0; j++ {
			rest[i+j].Sub(rest[i+j], product.Mul(c, q[j]))
		}
	}
	return quotient, len(rest.Trim()) == 0
}

// Derivative returns p′.
func (p Poly) Derivative() Poly {
	derivative := zeros(max(0, p.Degree()))
	for i, c := range derivative {
		c.Mul(c.SetInt64(int64(i+1)), p[i+1])
	}
	return derivative
}

// Primitive returns the c and q with p = cq, where q has coprime coefficients and
// a positive leading one.
func (p Poly) Primitive() (c *big.Int, q Poly) {
	c = new(big.Int)
	for i := 0; i < len(p) && c.BitLen() != 1; i++ {
		c.GCD(nil, nil, c, p[i])
	}
	if len(p) > 0 && p.leading().Sign() < 0 {
		c.Neg(c)
	}
	q = zeros(len(p))
	for i := range q {
		q[i].Quo(p[i], c)
	}
	return c, q
}

func (p Poly) primitive() Poly {
	_, q := p.Primitive()
	return q
}

// Spread returns p(x^k).
func (p Poly) Spread(k int) Poly {
	spread := zeros(max(0, k*p.Degree()+1))
	for i, c := range p {
		spread[k*i] = c
	}
	return spread
}

// cleared returns p(a/b)·b^degree.
func (p Poly) cleared(a, b *big.Int) *big.Int {
	sum, power := new(big.Int), big.NewInt(1)
	var term big.Int
	shift := b.TrailingZeroBits()
	odd := new(big.Int).Rsh(b, shift)
	for i, c := range slices.Backward(p) {
		sum.Add(sum.Mul(sum, a), term.Lsh(term.Mul(c, power), shift*uint(p.Degree()-i)))
		power.Mul(power, odd)
	}
	return sum
}

// SignAt returns the sign of p(x).
func (p Poly) SignAt(x *big.Rat) int { return p.cleared(x.Num(), x.Denom()).Sign() }

// At returns p(x).
func (p Poly) At(x *big.Rat) *big.Rat {
	den := new(big.Int).Exp(x.Denom(), big.NewInt(int64(max(0, p.Degree()))), nil)
	return new(big.Rat).SetFrac(p.cleared(x.Num(), x.Denom()), den)
}

func (p Poly) modulo(f residue.Field) residue.Poly {
	image := make(residue.Poly, len(p))
	for i, c := range p {
		image[i] = f.Big(c)
	}
	return image.Trim()
}

// Text writes p as a formula in the given variable.
func (p Poly) Text(variable string) string {
	var sum sumText
	sum.add(p, variable, "")
	return sum.String()
}

type sumText struct{ text strings.Builder }

// add appends the terms of p, each times another factor, which may be empty.
func (s *sumText) add(p Poly, variable, other string) {
	for k, c := range slices.Backward(p) {
		if c.Sign() == 0 {
			continue
		}
		magnitude, negative := strings.CutPrefix(c.String(), "-")
		switch {
		case s.text.Len() > 0 && negative:
			s.text.WriteString(" - ")
		case s.text.Len() > 0:
			s.text.WriteString(" + ")
		case negative:
			s.text.WriteString("-")
		}
		s.text.WriteString(productText(magnitude, powerText(variable, k), other))
	}
}

func (s *sumText) String() string {
	if s.text.Len() == 0 {
		return "0"
	}
	return s.text.String()
}

func powerText(base string, k int) string {
	switch k {
	case 0:
		return ""
	case 1:
		return base
	}
	return base + "^" + strconv.Itoa(k)
}

// productText leaves out factors that are empty or 1.
func productText(factors ...string) string {
	if factors = slices.DeleteFunc(factors, func(f string) bool { return f == "" || f == "1" }); len(factors) == 0 {
		return "1"
	}
	if len(factors) > 1 && factors[0] == "-1" {
		return "-" + strings.Join(factors[1:], "*")
	}
	return strings.Join(factors, "*")
}
