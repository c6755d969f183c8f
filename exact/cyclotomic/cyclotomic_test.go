package cyclotomic

import (
	"math"
	"math/big"
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

func TestEqualNumbersAreWrittenAlike(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	random := func() (x Number, z complex128) {
		for range 3 {
			n, k, c := 1+source.IntN(18), source.IntN(100), source.Int64N(7)-3
			x, z = x.Add(Root(n, k).Scale(big.NewRat(c, 2))), z+cmplx.Rect(float64(c)/2, 2*math.Pi*float64(k)/float64(n))
		}
		return x, z
	}
	for range 200 {
		x, z := random()
		y, w := random()
		if cmplx.Abs(x.Mul(y.Conjugate()).Complex()-z*cmplx.Conj(w)) > 1e-9 || !x.Add(y).Sub(y).Equal(x) || !x.Mul(y.Add(Int(1))).Sub(x.Mul(y)).Equal(x) {
			t.Fatalf("%v and %v", x, y)
		}
		if got, _ := x.Real(200).Float64(); math.Abs(got-real(z)) > 1e-12 {
			t.Fatalf("the real part of %v is not %g", x, got)
		}
	}
}

func TestTextAndSigns(t *testing.T) {
	golden := Root(5, 1).Add(Root(5, 4))
	// This ratio of Fibonacci numbers differs from (√5 − 1)/2 by under 10⁻³⁶.
	gap := golden.Sub(Rat(big.NewRat(679891637638612258, 1100087778366101931)))
	if got := golden.String() + " " + golden.Pretty() + " " + Root(9, 1).String() + " " + Root(6, 1).Pretty() + " " + Root(8, 1).Add(Root(8, 3)).Pretty(); got != "E(5)+E(5)^4 (-1+√5)/2 E(9) -E(3)^2 √-2" {
		t.Error(got)
	}
	want := new(big.Float).SetPrec(300).Sqrt(big.NewFloat(5))
	r, _ := want.Rat(nil)
	if sign := r.Sub(r, big.NewRat(1100087778366101931+2*679891637638612258, 1100087778366101931)).Sign(); gap.Sign() != sign {
		t.Errorf("the sign is %d", gap.Sign())
	}
}
