package exact

import (
	"math"
	"math/big"
	"math/bits"
)

// Factorial returns n!.
func Factorial(n int) *big.Int { return new(big.Int).MulRange(1, int64(n)) }

// Log2Factorial approximates the binary logarithm of n!, for estimates of size.
func Log2Factorial(n int) float64 {
	log, _ := math.Lgamma(float64(n) + 1)
	return log / math.Ln2
}

// Product multiplies non-negative integers, filling a machine word before each
// long multiplication and splitting long lists so that operands stay balanced.
func Product(factors []int) *big.Int {
	if half := len(factors) / 2; half > 128 {
		left := Product(factors[:half])
		return left.Mul(left, Product(factors[half:]))
	}
	product, word := big.NewInt(1), uint64(1)
	var long big.Int
	for _, factor := range factors {
		high, low := bits.Mul64(word, uint64(factor))
		if high != 0 {
			product.Mul(product, long.SetUint64(word))
			low = uint64(factor)
		}
		word = low
	}
	return product.Mul(product, long.SetUint64(word))
}

// Powers is a product of powers of small integers: entry k is the exponent of
// k, and may be negative. It gives quotients of factorials and hook lengths
// without long division.
type Powers []int

// Int returns the product, which must be an integer. It overwrites p with the
// product's prime factorisation.
func (p Powers) Int() *big.Int {
	factors := make([]int, 0, 128)
	for k := len(p) - 1; k > 1; k-- {
		if p[k] == 0 {
			continue
		}
		if d := leastFactor(k); d < k {
			p[d] += p[k]
			p[k/d] += p[k]
			p[k] = 0
		}
		if p[k] < 0 {
			panic("exact: the product of powers is not an integer")
		}
		for range p[k] {
			factors = append(factors, k)
		}
	}
	return Product(factors)
}

func leastFactor(k int) int {
	if k%2 == 0 {
		return 2
	}
	for d := 3; d*d <= k; d += 2 {
		if k%d == 0 {
			return d
		}
	}
	return k
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// LCM returns the least common multiple of two positive numbers.
func LCM(a, b *big.Int) *big.Int {
	z := new(big.Int).GCD(nil, nil, a, b)
	return z.Mul(a, z.Quo(b, z))
}
