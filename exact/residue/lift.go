package residue

import (
	"math/big"

	"github.com/symtool/symtool/exact"
)

// A Lift recovers a vector of integers from its residues, by the Chinese
// remainder theorem. Its zero value knows no residue.
type Lift struct {
	values  []big.Int // nearest to 0 for the modulus so far
	modulus big.Int
}

// Add takes the residues modulo one more prime, and reports whether the integers
// known so far already had them.
func (l *Lift) Add(f Field, residues []uint64) (stable bool) {
	if stable = l.modulus.Sign() != 0; !stable {
		l.values = make([]big.Int, len(residues))
		l.modulus.SetInt64(1)
	}
	inverse := f.Inverse(f.Big(&l.modulus))
	var digit, step big.Int
	for i, r := range residues {
		if gap := f.Sub(r, f.Big(&l.values[i])); gap != 0 {
			stable = false
			l.values[i].Add(&l.values[i], step.Mul(&l.modulus, digit.SetInt64(int64(f.Centred(f.Mul(gap, inverse))))))
		}
	}
	l.modulus.Mul(&l.modulus, digit.SetUint64(f.P))
	return stable
}

// Covers reports whether every integer of the given bit length is now recovered.
// The primes must have been odd.
func (l *Lift) Covers(bitLen int) bool { return l.modulus.BitLen() > bitLen+1 }

// Values returns the integers. The next Add changes them.
func (l *Lift) Values() []big.Int { return l.values }

// Ints returns a copy of the integers.
func (l *Lift) Ints() exact.Ints {
	bitLen := 0
	for i := range l.values {
		bitLen = max(bitLen, l.values[i].BitLen())
	}
	v := exact.NewInts(len(l.values), exact.WidthFor(bitLen))
	for i := range l.values {
		v.Set(i, &l.values[i])
	}
	return v
}
