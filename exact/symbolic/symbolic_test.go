package symbolic_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
)

func TestLawsCancelExactly(t *testing.T) {
	for _, text := range []string{
		"sqrt(2)*sqrt(6) - 2*sqrt(3)", "exp(1/3)^3*exp(-1) - 1", "log(12) - 2*log(2) - log(3)", "exp(log(5)/2) - sqrt(5)",
		"1/(sqrt(2) + sqrt(3)) - sqrt(3) + sqrt(2)", "log(exp(7/2)) - 3.5", "8^(2/3) - 4", "sqrt(1 + exp(1))^2 - 1 - exp(1)", "2^sqrt(2)*2^sqrt(2) - 4^sqrt(2)",
	} {
		if x, err := formula.Constant(text); err != nil || !x.IsZero() {
			t.Errorf("%s is %v (%v)", text, x, err)
		}
	}
}

func TestSignsAreProvedOrUndecided(t *testing.T) {
	for text, want := range map[string]int{
		"exp(1e-500) - 1": 1, "log(1 + 1e-500) - 1e-500": -1, "exp(-740) - 4.1887e-322": 1, "sqrt(1e600 + 1) - 1e300": 1, "-log(1/2)": 1, "log(1/2)^3": -1,
	} {
		x, _ := formula.Constant(text)
		if got, err := x.Sign(); got != want || err != nil {
			t.Errorf("the sign of %s is %d (%v)", text, got, err)
		}
	}
	x, _ := formula.Constant("sqrt(5 + 2*sqrt(6)) - sqrt(2) - sqrt(3)")
	if _, err := x.Sign(); !errors.Is(err, symbolic.ErrUndecided) {
		t.Errorf("a hidden zero gave %v", err)
	}
}

// random returns a formula with its value in floats.
func random(source *rand.Rand, depth int) (string, float64) {
	if depth == 0 {
		p, q := source.IntN(13)-4, 1+source.IntN(4)
		return fmt.Sprintf("(%d/%d)", p, q), float64(p) / float64(q)
	}
	a, x := random(source, depth-1)
	b, y := random(source, source.IntN(depth))
	switch kind := source.IntN(7); {
	case kind == 0 && math.Abs(x) < 3:
		return "exp(" + a + ")", math.Exp(x)
	case kind == 1 && x > 0.01:
		return "log(" + a + ")", math.Log(x)
	case kind == 2 && x > 0.01 && math.Abs(y) < 3:
		return "(" + a + "^" + b + ")", math.Pow(x, y)
	case kind == 3 && math.Abs(y) > 0.01:
		return "(" + a + "/" + b + ")", x / y
	case kind == 4:
		return "(" + a + "*" + b + ")", x * y
	case kind == 5 && x > 0.01:
		return "sqrt(" + a + ")", math.Sqrt(x)
	}
	return "(" + a + "-" + b + ")", x - y
}

func TestTheNormalFormKeepsTheValue(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		text, want := random(source, 1+source.IntN(4))
		x, err := formula.Constant(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		reread, err := formula.Constant(x.String())
		if err != nil {
			t.Fatalf("%s is written %v: %v", text, x, err)
		}
		for _, x := range []symbolic.Expr{x, reread} {
			whole, err := x.Fixed(60)
			if got, _ := new(big.Rat).SetFrac(whole, big.NewInt(1<<60)).Float64(); err != nil || math.Abs(got-want) > 1e-9*(1+math.Abs(want)) {
				t.Fatalf("%s is %v, but became %v, which is %v (%v)", text, want, x, got, err)
			}
		}
	}
}
