package fixed

import (
	"math/big"
	"testing"
)

// nearSingular returns 2¹⁰⁰·[[4, 2], [2, 1]] with shift added to its last entry. Its
// least eigenvalue is about 4·shift/5.
func nearSingular(shift, inexact int64) Matrix {
	m := Matrix{Rows: [][]big.Int{make([]big.Int, 1), make([]big.Int, 2)}, Error: big.NewInt(inexact)}
	m.Rows[0][0].Lsh(big.NewInt(4), 100)
	m.Rows[1][0].Lsh(big.NewInt(2), 100)
	m.Rows[1][1].Lsh(big.NewInt(1), 100).Add(&m.Rows[1][1], big.NewInt(shift))
	return m
}

func TestOnlySignsBeyondTheErrorAreProved(t *testing.T) {
	const large = 1 << 62
	for _, c := range []struct {
		shift, inexact     int64
		positive, negative int
	}{{large, 0, 2, 0}, {-large, 0, 1, 1}, {0, 0, 1, 0}, {large, large, 1, 0}, {-large, large, 1, 0}} {
		m := nearSingular(c.shift, c.inexact)
		above, _, _ := m.Clear(t.Context(), 1)
		below, _, _ := m.Clear(t.Context(), -1)
		if positive := 2 - above.Negatives; positive != c.positive || below.Negatives != c.negative {
			t.Errorf("%+v: got %d positive and %d negative", c, positive, below.Negatives)
		}
		if got := m.IsNegativeOn([]big.Int{*big.NewInt(1), *big.NewInt(-2)}); got != (c.negative > 0) {
			t.Errorf("%+v: negative on the vector is %v", c, got)
		}
		factor := [][]*big.Int{{&above.Rows[0][0]}, {&above.Rows[1][0], &above.Rows[1][1]}}
		if got := m.IsDefiniteBy(factor); got != (c.positive == 2) {
			t.Errorf("%+v: definite by the factor is %v", c, got)
		}
	}
}
