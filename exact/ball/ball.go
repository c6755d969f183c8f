// Package ball provides real arithmetic with proved error bounds.
//
// It has one contract: the true result of an operation, on any numbers in the
// operands' balls, is in the result's ball. Where it cannot say more, as when
// dividing by a ball that contains 0, the result is the whole line. So a caller
// raises the precision until a ball answers the question.
package ball

import (
	"math/big"
)

const (
	radiusBits = 32

	// big.Float overflows and underflows silently, far beyond this exponent.
	maxExponent = 1 << 24
)

// A Ball is the real numbers within a radius of a midpoint. It is immutable, and
// its zero value is the whole line. A result has the larger precision of its
// operands.
type Ball struct{ mid, radius *big.Float }

// FromRat returns a ball around x with a midpoint of the given precision in bits.
func FromRat(x *big.Rat, precision uint) Ball {
	return rounded(new(big.Float).SetPrec(precision).SetRat(x), upward())
}

// point returns the ball of radius 0 at x, with at least the given precision.
func point(x *big.Float, precision uint) Ball {
	return rounded(new(big.Float).SetPrec(max(precision, x.Prec())).Set(x), upward())
}

func integer(x int, precision uint) Ball { return FromRat(big.NewRat(int64(x), 1), precision) }

// upward returns a zero whose operations round away from zero, as radii must.
func upward() *big.Float { return new(big.Float).SetPrec(radiusBits).SetMode(big.AwayFromZero) }

// rounded makes a ball of a midpoint that has just been computed, adding to the
// radius whatever that computation rounded off.
func rounded(mid, radius *big.Float) Ball {
	exponent := mid.MantExp(nil)
	if mid.Acc() != big.Exact {
		radius.Add(radius, new(big.Float).SetMantExp(big.NewFloat(1), exponent-int(mid.Prec())))
	}
	if spread := radius.MantExp(nil); mid.IsInf() || max(exponent, -exponent, spread, -spread/2) > maxExponent {
		return Ball{}
	}
	return Ball{mid, radius}
}

// Bounded reports whether b is less than the whole line.
func (b Ball) Bounded() bool { return b.mid != nil }

// Sign returns the sign of every number in b, if they all have the same.
func (b Ball) Sign() (sign int, known bool) {
	if !b.Bounded() || b.radius.Sign() > 0 && abs(b.mid).Cmp(b.radius) <= 0 {
		return 0, false
	}
	return b.mid.Sign(), true
}

// Float64 returns the midpoint, and whether that is within a unit in its last place of every
// number in b. It is ±Inf for numbers that are too large, and 0 for those that are too small.
func (b Ball) Float64() (value float64, accurate bool) {
	if !b.Bounded() {
		return 0, false
	}
	value, _ = b.mid.Float64()
	spread := b.radius.MantExp(nil)
	return value + 0, b.radius.Sign() == 0 || spread < -1100 || b.mid.Sign() != 0 && spread < b.mid.MantExp(nil)-60
}

// Mid and Radius return copies of the parts of a bounded ball.
func (b Ball) Mid() *big.Float    { return new(big.Float).Set(b.mid) }
func (b Ball) Radius() *big.Float { return new(big.Float).Set(b.radius) }

// Bounds returns the ends of a bounded ball.
func (b Ball) Bounds() (lower, upper *big.Rat) {
	mid, _ := b.mid.Rat(nil)
	radius, _ := b.radius.Rat(nil)
	return new(big.Rat).Sub(mid, radius), mid.Add(mid, radius)
}

func abs(x *big.Float) *big.Float { return new(big.Float).Abs(x) }

// magnitude bounds the absolute value of every number in a bounded ball.
func (b Ball) magnitude() *big.Float { return upward().Add(abs(b.mid), b.radius) }

func (b Ball) widened(by *big.Float) Ball {
	if !b.Bounded() {
		return b
	}
	return Ball{b.mid, upward().Add(b.radius, by)}
}

// Neg returns −b.
func (b Ball) Neg() Ball {
	if !b.Bounded() {
		return b
	}
	return Ball{new(big.Float).Neg(b.mid), b.radius}
}

// Add returns b + c.
func (b Ball) Add(c Ball) Ball {
	if !b.Bounded() || !c.Bounded() {
		return Ball{}
	}
	return rounded(new(big.Float).Add(b.mid, c.mid), upward().Add(b.radius, c.radius))
}

// Sub returns b − c.
func (b Ball) Sub(c Ball) Ball { return b.Add(c.Neg()) }

// Mul returns bc.
func (b Ball) Mul(c Ball) Ball {
	if !b.Bounded() || !c.Bounded() {
		return Ball{}
	}
	radius := upward().Mul(b.magnitude(), c.radius)
	return rounded(new(big.Float).Mul(b.mid, c.mid), radius.Add(radius, upward().Mul(abs(c.mid), b.radius)))
}

// Quo returns b/c. With m and n the midpoints, |x/y − m/n| ≤ (|x−m| + |m/n||y−n|)/|y|.
func (b Ball) Quo(c Ball) Ball {
	if sign, _ := c.Sign(); sign == 0 || !b.Bounded() {
		return Ball{}
	}
	least := upward().SetMode(big.ToZero).Sub(abs(c.mid), c.radius)
	radius := upward().Quo(abs(b.mid), abs(c.mid))
	radius.Mul(radius, c.radius).Add(radius, b.radius).Quo(radius, least)
	return rounded(new(big.Float).Quo(b.mid, c.mid), radius)
}
