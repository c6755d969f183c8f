package young

import (
	"math/big"

	"github.com/symtool/symtool/exact"
)

// Dimension returns the number of standard tableaux of shape p, which is the
// dimension of its irrep: n! over the product of the hook lengths.
func (p Partition) Dimension() *big.Int { return p.RibbonTableaux(1) }

// RibbonTableaux returns the number of ways to remove rim hooks of size k from
// p, one at a time, until none is left to remove. If w hook lengths of p are
// multiples of k, that is w! over the product of their quotients by k.
func (p Partition) RibbonTableaux(k int) *big.Int {
	powers := make(exact.Powers, p.Size()/k+1)
	columns := p.AppendConjugate(make(Partition, 0, 64))
	w := 0
	for row, part := range p {
		for column, height := range columns[:part] {
			if hook := part - column + height - row - 1; k == 1 || hook%k == 0 {
				w++
				powers[w]++
				powers[hook/k]--
			}
		}
	}
	return powers.Int()
}

// CentralizerOrder returns z = Π k^m m!, over the parts k with multiplicities
// m: the number of permutations that commute with one of cycle type p.
func (p Partition) CentralizerOrder() *big.Int {
	factors := make([]int, 0, 64)
	for part, times := range p.Multiplicities() {
		for i := 1; i <= times; i++ {
			factors = append(factors, part*i)
		}
	}
	return exact.Product(factors)
}

// ClassSize returns n!/z, the number of permutations of cycle type p.
func (p Partition) ClassSize() *big.Int {
	powers := make(exact.Powers, p.Size()+1)
	for k := range powers {
		powers[k] = 1
	}
	for part, times := range p.Multiplicities() {
		for i := 1; i <= times; i++ {
			powers[part*i]--
		}
	}
	return powers.Int()
}

// Sign returns the sign of the permutations of cycle type p.
func (p Partition) Sign() int { return 1 - 2*((p.Size()-len(p))%2) }

// Order returns the order of the permutations of cycle type p: the least common
// multiple of its parts.
func (p Partition) Order() *big.Int {
	order := big.NewInt(1)
	var k, gcd big.Int
	for part := range p.Multiplicities() {
		k.SetInt64(int64(part))
		order.Mul(order, k.Quo(&k, gcd.GCD(nil, nil, order, &k)))
	}
	return order
}

// SquareRoots returns the number of permutations whose square is a given one of
// cycle type p. A root interleaves pairs of equal cycles, in k ways for length
// k, and can leave a cycle unpaired only if its length is odd.
func (p Partition) SquareRoots() *big.Int {
	roots := big.NewInt(1)
	for k, times := range p.Multiplicities() {
		before, ways := new(big.Int), big.NewInt(1) // for m−1 and m cycles
		for m := range times {
			before.Mul(before, big.NewInt(int64(m*k)))
			if k%2 == 1 {
				before.Add(before, ways)
			}
			before, ways = ways, before
		}
		roots.Mul(roots, ways)
	}
	return roots
}
