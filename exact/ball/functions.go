package ball

import (
	"math"
	"math/big"
	"sync"

	"github.com/ALTree/bigfloat"
)

// Sqrt returns √b, if b is positive. For any guess s > 0, |√x − s| ≤ |x − s²|/s.
func (b Ball) Sqrt() Ball {
	if sign, _ := b.Sign(); sign <= 0 {
		return Ball{}
	}
	guess := point(new(big.Float).Sqrt(b.mid), 0)
	off := b.Sub(guess.Mul(guess)).Quo(guess)
	if !off.Bounded() {
		return off
	}
	return guess.widened(off.magnitude())
}

// Exp returns e^b, as the 2^k-th power of a Taylor series at b/2^k.
func (b Ball) Exp() Ball {
	if !b.Bounded() || b.magnitude().Cmp(big.NewFloat(maxExponent/2)) > 0 {
		return Ball{}
	}
	precision := b.mid.Prec()
	halvings := max(0, b.magnitude().MantExp(nil)+1+int(math.Sqrt(float64(precision))))
	working := precision + uint(halvings) + 16
	x := b.Mul(point(new(big.Float).SetMantExp(big.NewFloat(1), -halvings), working))
	sum, term := integer(1, working), x
	for k := 2; term.Bounded() && term.magnitude().Sign() > 0 && term.magnitude().MantExp(nil) > -int(working); k++ {
		sum, term = sum.Add(term), term.Mul(x).Quo(integer(k, radiusBits))
	}
	if !term.Bounded() {
		return Ball{}
	}
	// Since |x| ≤ 1/2, the rest of the series is at most twice its first term.
	sum = sum.widened(term.magnitude()).widened(term.magnitude())
	for range halvings {
		sum = sum.Mul(sum)
	}
	if !sum.Bounded() {
		return sum
	}
	return rounded(new(big.Float).SetPrec(precision).Set(sum.mid), upward().Set(sum.radius))
}

// bigfloat caches π without a lock.
var guessing sync.Mutex

// Log returns the natural logarithm of b, if b is positive.
//
// bigfloat supplies a guess y, with no bound on its error. Then log b = y + log t
// for t = b·e^−y, and log t lies between 1 − 1/t and t − 1. A poor guess therefore
// gives a wide ball, and never a wrong one.
func (b Ball) Log() Ball {
	if sign, _ := b.Sign(); sign <= 0 {
		return Ball{}
	}
	guessing.Lock()
	y := point(bigfloat.Log(b.Mid()), b.mid.Prec())
	guessing.Unlock()
	t := b.Mul(y.Neg().Exp())
	above := t.Sub(integer(1, radiusBits))
	below := above.Quo(t)
	if !below.Bounded() {
		return below
	}
	return y.widened(above.magnitude()).widened(below.magnitude())
}

// Pow returns b^r. Unless r is an integer, b must be positive.
func (b Ball) Pow(r *big.Rat) Ball {
	switch {
	case !b.Bounded():
		return b
	case r.Denom().Cmp(big.NewInt(2)) == 0:
		b = b.Sqrt()
	case !r.IsInt():
		return b.Log().Mul(FromRat(r, b.mid.Prec())).Exp()
	}
	power, k := integer(1, radiusBits), new(big.Int).Abs(r.Num())
	for bit := k.BitLen() - 1; bit >= 0; bit-- {
		if power = power.Mul(power); k.Bit(bit) == 1 {
			power = power.Mul(b)
		}
	}
	if r.Sign() < 0 {
		return integer(1, radiusBits).Quo(power)
	}
	return power
}
