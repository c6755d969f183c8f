package exact

import (
	"fmt"
	"math/big"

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
