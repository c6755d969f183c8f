package ball

import (
	"math/big"
	"sync"
)

// The series here are summed in integers, in units of 2^−bits. Each step is off by under
// two units, and the terms alternate and fall, so the rest is below the last term.

// arcCotangent returns atan(1/x), to within two units for each of its fewer than bits terms.
func arcCotangent(x int64, bits uint) *big.Int {
	sum, power := new(big.Int), new(big.Int).Lsh(big.NewInt(1), bits)
	power.Quo(power, big.NewInt(x))
	for k := int64(1); power.Sign() != 0; k += 2 {
		sum.Add(sum, new(big.Int).Quo(power, big.NewInt(k)))
		power.Quo(power, big.NewInt(-x*x))
	}
	return sum
}

type turn struct {
	k, n      int
	precision uint
}

// cosines is only a cache: characters use the same few roots of unity many times.
var cosines sync.Map

// CosTurn encloses cos(2πk/n).
func CosTurn(k, n int, precision uint) Ball {
	k = (k%n + n) % n
	if k = min(k, n-k); k == 0 {
		return FromRat(big.NewRat(1, 1), precision)
	}
	if 4*k > n { // so that the angle is at most π/2
		return CosTurn(n-2*k, 2*n, precision).Neg()
	}
	if known, found := cosines.Load(turn{k, n, precision}); found {
		return known.(Ball)
	}
	const guard = 40 // bits; the errors add up to under 200 units for each bit, and so to under 2^guard
	bits := precision + guard
	angle := new(big.Int).Lsh(arcCotangent(5, bits), 2) // π/4, by Machin's formula
	angle.Sub(angle, arcCotangent(239, bits))
	angle.Quo(angle.Mul(angle, big.NewInt(8*int64(k))), big.NewInt(int64(n)))
	square := angle.Rsh(angle.Mul(angle, angle), bits)
	sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), bits)
	for i := int64(2); term.Sign() != 0; i += 2 {
		sum.Add(sum, term)
		term.Quo(term.Rsh(term.Mul(term, square), bits), big.NewInt(-i*(i-1)))
	}
	b := FromRat(new(big.Rat).SetFrac(sum, new(big.Int).Lsh(big.NewInt(1), bits)), precision).widened(new(big.Float).SetMantExp(big.NewFloat(1), -int(precision)))
	cosines.Store(turn{k, n, precision}, b)
	return b
}
