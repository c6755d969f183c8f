// Package residue provides arithmetic modulo small primes, and the recovery of
// integers from their residues.
//
// The primes are below 2²⁶. So a float64 holds a sum of five products of centred
// residues exactly, and a uint64 holds a sum of [MaxTerms] products unreduced.
package residue

import (
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/exact"
)

// Limit is above every modulus.
const Limit = 1 << 26

// MaxTerms is how many products of residues can be added before reducing.
const MaxTerms = 1<<12 - 1

// A Field is the integers modulo a prime, as values from 0 to P−1.
type Field struct {
	P          uint64
	reciprocal uint64
}

// NewField returns the field of a prime below [Limit].
func NewField(p int) (Field, error) {
	if p < 2 || p >= Limit || !isPrime(uint32(p)) {
		return Field{}, fmt.Errorf("%d is not a prime below 2^26", p)
	}
	return Field{uint64(p), ^uint64(0) / uint64(p)}, nil
}

func isPrime(p uint32) bool {
	for d := uint32(2); d*d <= p; d += 1 + d%2 {
		if p%d == 0 {
			return false
		}
	}
	return true
}

// Fields yields the fields of the primes from 2²⁶ down to 2¹⁶. Together they hold
// over 9·10⁷ bits, which is more than any job within the limits needs.
func Fields() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for p := Limit - 1; p > 1<<16; p -= 2 {
			if isPrime(uint32(p)) && !yield(Field{uint64(p), ^uint64(0) / uint64(p)}) {
				return
			}
		}
		panic("residue: out of primes")
	}
}

// Reduce returns x mod P, by Barrett's method.
func (f Field) Reduce(x uint64) uint64 {
	quotient, _ := bits.Mul64(x, f.reciprocal)
	x -= quotient * f.P
	return min(x, x-f.P)
}

// Add, Sub and Mul take and return reduced values.
func (f Field) Add(a, b uint64) uint64 { return min(a+b, a+b-f.P) }
func (f Field) Sub(a, b uint64) uint64 { return min(a-b, a-b+f.P) }
func (f Field) Mul(a, b uint64) uint64 { return f.Reduce(a * b) }

// Pow returns a^k.
func (f Field) Pow(a, k uint64) uint64 {
	power := uint64(1)
	for ; k > 0; k, a = k/2, f.Mul(a, a) {
		if k%2 == 1 {
			power = f.Mul(power, a)
		}
	}
	return power
}

// Inverse returns 1/a, for a ≠ 0.
func (f Field) Inverse(a uint64) uint64 { return f.Pow(a, f.P-2) }

// Int returns the residue of x.
func (f Field) Int(x int) uint64 {
	if x < 0 {
		return f.Sub(0, f.Reduce(uint64(-x)))
	}
	return f.Reduce(uint64(x))
}

// Big returns the residue of x.
func (f Field) Big(x *big.Int) (r uint64) {
	for _, word := range slices.Backward(x.Bits()) {
		r = f.Reduce(f.Reduce(r<<32|uint64(word>>32))<<32 | uint64(uint32(word)))
	}
	if x.Sign() < 0 {
		return f.Sub(0, r)
	}
	return r
}

// Entry returns the residue of v[i].
func (f Field) Entry(v exact.Ints, i int) uint64 { return f.Int(int(v.Remainder(i, int64(f.P)))) }

// Centred returns the representative of a that is nearest to 0.
func (f Field) Centred(a uint64) int {
	if 2*a > f.P {
		return int(a) - int(f.P)
	}
	return int(a)
}

// AddScaled adds c times each of x to sums, without reducing.
func AddScaled(sums []uint64, c uint64, x []uint64) {
	for len(x) >= 4 && len(sums) >= 4 {
		sums[0], sums[1], sums[2], sums[3] = sums[0]+c*x[0], sums[1]+c*x[1], sums[2]+c*x[2], sums[3]+c*x[3]
		sums, x = sums[4:], x[4:]
	}
	for i, value := range x {
		sums[i] += c * value
	}
}

// ReduceAll reduces each of x.
func (f Field) ReduceAll(x []uint64) {
	for i := range x {
		x[i] = f.Reduce(x[i])
	}
}

// Scale multiplies each of x by c. They need not be reduced before.
func (f Field) Scale(x []uint64, c uint64) {
	for i := range x {
		x[i] = f.Mul(f.Reduce(x[i]), c)
	}
}
