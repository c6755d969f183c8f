package ball

import (
	"math/big"
	"testing"

	"github.com/ALTree/bigfloat"
	"pgregory.net/rapid"
)

func contains(b Ball, x *big.Rat) bool {
	if !b.Bounded() {
		return true
	}
	lower, upper := b.Bounds()
	return lower.Cmp(x) <= 0 && x.Cmp(upper) <= 0
}

// draw returns a coarse ball and a number at one of its ends or its middle.
func draw(t *rapid.T) (Ball, *big.Rat) {
	x := big.NewRat(rapid.Int64Range(-5000, 5000).Draw(t, "num"), rapid.Int64Range(30, 5000).Draw(t, "den"))
	b := FromRat(x, rapid.UintRange(4, 120).Draw(t, "precision"))
	if !contains(b, x) {
		t.Fatalf("%v is outside its ball", x)
	}
	b = b.widened(big.NewFloat(rapid.SampledFrom([]float64{0, 1e-9, 0.01}).Draw(t, "radius")))
	lower, upper := b.Bounds()
	return b, rapid.SampledFrom([]*big.Rat{lower, x, upper}).Draw(t, "point")
}

func TestResultsAreInsideTheirBalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, x := draw(t)
		c, y := draw(t)
		if !contains(b.Sub(c), new(big.Rat).Sub(x, y)) || !contains(b.Mul(c), new(big.Rat).Mul(x, y)) || y.Sign() != 0 && !contains(b.Quo(c), new(big.Rat).Quo(x, y)) {
			t.Errorf("arithmetic on %v and %v", x, y)
		}
		fine := new(big.Float).SetPrec(600).SetRat(x)
		check := func(name string, b Ball, want *big.Float) {
			if exact, _ := want.Rat(nil); !contains(b, exact) {
				t.Errorf("%s(%v) is outside its ball", name, x)
			}
		}
		check("exp", b.Exp(), bigfloat.Exp(fine))
		if x.Sign() > 0 && x.Cmp(big.NewRat(1, 1)) != 0 {
			check("log", b.Log(), bigfloat.Log(fine))
			check("sqrt", b.Sqrt(), new(big.Float).Sqrt(fine))
			for _, r := range []*big.Rat{big.NewRat(-7, 3), big.NewRat(-5, 2)} {
				if power := b.Pow(r); power.Bounded() && power.radius.Sign() > 0 {
					check("pow", power, bigfloat.Pow(fine, new(big.Float).SetPrec(600).SetRat(r)))
				}
			}
		}
	})
}

// These include the arguments at which bigfloat itself loses most of its bits.
func TestBallsAreTight(t *testing.T) {
	for _, text := range []string{"1", "-720", "-1450", "1e-25", "100000", "1/3"} {
		x, _ := new(big.Rat).SetString(text)
		b := FromRat(x, 2000).Exp().Log()
		if !b.Bounded() || !contains(b, x) || b.radius.MantExp(nil) > -1800 {
			t.Errorf("log(exp(%s)) is %v ± %v", text, b.mid, b.radius)
		}
	}
}

func TestWhatCannotBeBoundedIsTheWholeLine(t *testing.T) {
	one := integer(1, 64)
	for i, b := range []Ball{one.Quo(integer(0, 64)), one.Neg().Log(), one.Neg().Sqrt(), integer(1e12, 64).Exp(), integer(-1e12, 64).Exp(), integer(2, 64).Pow(big.NewRat(-1e12, 1))} {
		if _, known := b.Add(one).Sign(); b.Bounded() || known {
			t.Errorf("case %d is bounded", i)
		}
	}
}
