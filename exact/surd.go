package exact

import (
	"math"
	"math/big"
	"strings"
)

// A Surd is a rational multiple of the square root of a square-free positive
// integer, such as 2√2/3. It is immutable, and its zero value is 0.
type Surd struct {
	coefficient *big.Rat
	radicand    *big.Int
}

// NewSurd returns the rational number x as a surd.
func NewSurd(x *big.Rat) Surd { return Surd{new(big.Rat).Set(x), big.NewInt(1)} }

// Root returns √(p/q) for small positive p and q.
func Root(p, q int) Surd {
	outside, inside := 1, p*q
	for d := 2; d*d <= inside; d++ {
		for inside%(d*d) == 0 {
			outside, inside = outside*d, inside/(d*d)
		}
	}
	return Surd{big.NewRat(int64(outside), int64(q)), big.NewInt(int64(inside))}
}

// Parts returns the c and r for which s = c√r.
func (s Surd) Parts() (c *big.Rat, r *big.Int) {
	if s.Sign() == 0 {
		return new(big.Rat), big.NewInt(1)
	}
	return new(big.Rat).Set(s.coefficient), new(big.Int).Set(s.radicand)
}

// Sign returns −1, 0 or 1.
func (s Surd) Sign() int {
	if s.coefficient == nil {
		return 0
	}
	return s.coefficient.Sign()
}

// Mul returns the product st.
func (s Surd) Mul(t Surd) Surd {
	if s.Sign() == 0 || t.Sign() == 0 {
		return Surd{}
	}
	common := new(big.Int).GCD(nil, nil, s.radicand, t.radicand)
	radicand := new(big.Int).Mul(s.radicand, t.radicand)
	radicand.Quo(radicand, common).Quo(radicand, common)
	c := new(big.Rat).SetInt(common)
	return Surd{c.Mul(c, s.coefficient).Mul(c, t.coefficient), radicand}
}

// Inverse returns 1/s. It panics if s is 0.
func (s Surd) Inverse() Surd {
	c, r := s.Parts()
	return Surd{c.Inv(c.Mul(c, new(big.Rat).SetInt(r))), r}
}

// Float64 returns s to within two units in the last place.
func (s Surd) Float64() float64 {
	c, r := s.Parts()
	square, _ := c.Mul(c.Mul(c, c), new(big.Rat).SetInt(r)).Float64()
	return float64(s.Sign()) * math.Sqrt(square)
}

// String writes s as in -2√2/3.
func (s Surd) String() string {
	c, r := s.Parts()
	if r.BitLen() == 1 {
		return c.RatString()
	}
	numerator, denominator, fraction := strings.Cut(c.RatString(), "/")
	if c.Num().BitLen() == 1 {
		numerator = strings.TrimSuffix(numerator, "1")
	}
	if fraction {
		denominator = "/" + denominator
	}
	return numerator + "√" + r.String() + denominator
}
