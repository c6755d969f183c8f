package exact

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"github.com/symtool/symtool/job"
)

// Rats is a vector of rationals over one positive denominator, not necessarily
// the least.
type Rats struct {
	Num Ints
	Den *big.Int
}

// NewRats puts values over their least common denominator. It refuses if that
// is so long that the numerators would not fit in memory.
func NewRats(values []*big.Rat) (Rats, error) {
	den, checked := big.NewInt(1), 0
	excess := 0 // the most bits by which a numerator is longer than its denominator
	var scale, gcd big.Int
	check := func() error {
		what := fmt.Sprintf("holding %d values over their common denominator of %d bits or more", len(values), den.BitLen())
		checked = den.BitLen()
		return job.CheckMemory(what, float64(len(values))*float64(checked+excess)/8)
	}
	for _, x := range values {
		if excess = max(excess, x.Num().BitLen()-x.Denom().BitLen()); x.IsInt() {
			continue
		}
		if scale.QuoRem(den, x.Denom(), &gcd); gcd.Sign() == 0 {
			continue
		}
		den.Mul(den, scale.Quo(x.Denom(), gcd.GCD(nil, nil, &gcd, x.Denom())))
		if den.BitLen() > 2*checked {
			if err := check(); err != nil {
				return Rats{}, err
			}
		}
	}
	if err := check(); err != nil {
		return Rats{}, err
	}
	r := Rats{NewInts(len(values), WidthFor(den.BitLen()+excess+1)), den}
	for i, x := range values {
		scale.QuoRem(den, x.Denom(), &gcd)
		r.Num.Set(i, gcd.Mul(&scale, x.Num()))
	}
	return r, nil
}

// At returns entry i in lowest terms.
func (r Rats) At(i int) *big.Rat { return new(big.Rat).SetFrac(r.Num.At(i), r.Den) }

// Scale returns the vector times c.
func (r Rats) Scale(c *big.Rat) Rats {
	scaled := Rats{NewInts(r.Num.Len(), WidthFor(r.Num.BitLen()+c.Num().BitLen())), new(big.Int).Mul(r.Den, c.Denom())}
	var x, product big.Int
	for i := range r.Num.Len() {
		scaled.Num.Set(i, product.Mul(r.Num.Get(&x, i), c.Num()))
	}
	return scaled
}

// FromFloats returns the exact values of finite floats.
func FromFloats(values []float64) (Rats, error) {
	split := func(x float64) (mantissa int64, exponent int) {
		fraction, exponent := math.Frexp(x)
		mantissa = int64(fraction * (1 << 53))
		zeros := bits.TrailingZeros64(uint64(mantissa) | 1<<53)
		return mantissa >> zeros, exponent - 53 + zeros
	}
	least, largest := 0, 0.0
	for i, x := range values {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return Rats{}, fmt.Errorf("the value at index %d is %v", i, x)
		}
		_, exponent := split(x)
		least, largest = min(least, exponent), max(largest, math.Abs(x))
	}
	_, most := math.Frexp(largest)
	width := WidthFor(most - least)
	if err := job.CheckMemory("holding the floats as exact numbers", 8*float64(width*len(values))); err != nil {
		return Rats{}, err
	}
	r := Rats{NewInts(len(values), width), new(big.Int).Lsh(big.NewInt(1), uint(-least))}
	var z big.Int
	for i, x := range values {
		mantissa, exponent := split(x)
		r.Num.Set(i, z.Lsh(z.SetInt64(mantissa), uint(exponent-least)))
	}
	return r, nil
}

// Pow2 returns 2^k.
func Pow2(k int) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(max(k, -k))))
	if k < 0 {
		power.Inv(power)
	}
	return power
}

// Log2 returns a k for which |x| < 2^k, and |x| > 2^(k−2) unless x is 0.
func Log2(x *big.Rat) int { return x.Num().BitLen() - x.Denom().BitLen() + 1 }

// Floats returns the nearest float to each entry.
func (r Rats) Floats() []float64 {
	const exactBits = 53
	values, den := make([]float64, r.Num.Len()), new(big.Float).SetInt(r.Den)
	shortDen, _ := den.Float64()
	var x big.Int
	var num, quotient big.Float
	for i := range values {
		if short, fits := r.Num.Int64(i); fits && max(short, -short) < 1<<exactBits && short != math.MinInt64 && r.Den.BitLen() <= exactBits {
			values[i] = float64(short) / shortDen
		} else {
			values[i], _ = quotient.SetPrec(exactBits).Quo(num.SetPrec(0).SetInt(r.Num.Get(&x, i)), den).Float64()
		}
	}
	return values
}
