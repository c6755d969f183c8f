package perm

import (
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"
)

// MaxIndexed is the largest degree whose permutations an int can number.
const MaxIndexed = 20

// All yields the permutations of degree n in lexicographic order of one-line
// notation. Each is a new slice.
func All(n int) iter.Seq[Perm] {
	return func(yield func(Perm) bool) {
		for p := Identity(n); yield(slices.Clone(p)) && Advance(p); {
		}
	}
}

// Advance overwrites p with its successor in lexicographic order, and reports
// whether there was one. It enumerates without allocating.
func Advance(p Perm) bool {
	i := len(p) - 2
	for i >= 0 && p[i] > p[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(p) - 1
	for p[j] < p[i] {
		j--
	}
	p[i], p[j] = p[j], p[i]
	slices.Reverse(p[i+1:])
	return true
}

// Index is [Perm.Rank] as an int: the position of p in a dense function. It
// panics if the degree exceeds [MaxIndexed].
func (p Perm) Index() int {
	if len(p) > MaxIndexed {
		panic(fmt.Sprintf("perm: the index of a permutation of degree %d overflows; use Rank", len(p)))
	}
	index, used := 0, uint(0)
	for i, image := range p {
		index = index*(len(p)-i) + image - bits.OnesCount(used&(1<<(image&31)-1))
		used |= 1 << (image & 31)
	}
	return index
}

// Rank returns the position of p, from 0, in the order of [All].
func (p Perm) Rank() *big.Int {
	rank, _ := fromDigits(p.Lehmer(), len(p))
	return rank
}

// Unrank returns the permutation of degree n that has the given rank.
func Unrank(n int, rank *big.Int) (Perm, error) {
	if n < 0 || n > MaxDegree {
		return nil, fmt.Errorf("the degree %d is outside 0 … %d", n, MaxDegree)
	}
	digits := make([]int, n)
	if rank.Sign() < 0 || !toDigits(digits, n, rank) {
		return nil, fmt.Errorf("the rank is outside 0 … %d! − 1", n)
	}
	unused := fullCounter(n)
	for i, digit := range digits {
		digits[i] = unused.take(digit)
	}
	return digits, nil
}

// Lehmer returns the Lehmer code of p: entry i counts the later, smaller images.
func (p Perm) Lehmer() []int {
	code := make([]int, len(p))
	used := newCounter(len(p))
	for i, image := range p {
		code[i] = image - used.insert(image)
	}
	return code
}

// fromDigits returns the value of digits in the falling bases radix, radix−1, …
// and the product of those bases. Halving keeps the operands balanced, so it is
// as fast as multiplication.
func fromDigits(digits []int, radix int) (value, scale *big.Int) {
	if len(digits)*bits.Len(uint(radix)) < 63 {
		v, s := int64(0), int64(1)
		for i, digit := range digits {
			v, s = v*int64(radix-i)+int64(digit), s*int64(radix-i)
		}
		return big.NewInt(v), big.NewInt(s)
	}
	half := len(digits) / 2
	value, scale = fromDigits(digits[:half], radix)
	low, lowScale := fromDigits(digits[half:], radix-half)
	return value.Add(value.Mul(value, lowScale), low), scale.Mul(scale, lowScale)
}

// toDigits inverts fromDigits, and reports whether the value fits.
func toDigits(digits []int, radix int, value *big.Int) bool {
	if value.IsInt64() {
		v := int(value.Int64())
		for i := len(digits) - 1; i >= 0 && v > 0; i-- {
			v, digits[i] = v/(radix-i), v%(radix-i)
		}
		return v == 0
	}
	if len(digits) < 2 {
		return false
	}
	half := len(digits) / 2
	low := new(big.Int).MulRange(int64(radix-len(digits)+1), int64(radix-half))
	high, low := new(big.Int).QuoRem(value, low, new(big.Int))
	return toDigits(digits[:half], radix, high) && toDigits(digits[half:], radix-half, low)
}

// AtIndex inverts [Perm.Index]. The index must be below n!, and n at most [MaxIndexed].
func AtIndex(n, index int) Perm {
	p := make(Perm, n)
	for i := n - 1; i >= 0; i-- {
		p[i], index = index%(n-i), index/(n-i)
		for j := i + 1; j < n; j++ {
			if p[j] >= p[i] {
				p[j]++
			}
		}
	}
	return p
}
