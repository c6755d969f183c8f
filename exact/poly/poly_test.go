package poly

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// Each is irreducible. The last splits modulo every prime.
var irreducible = []Poly{New(0, 1), New(-1, 3), New(7, 2), New(-2, 0, 1), New(1, 1, 1), New(-2, 0, 0, 5), New(-1, -1, 0, 0, 0, 1), New(1, 0, -10, 0, 1)}

func TestFactorRecoversAProduct(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		product, want := New(-6), []Power(nil)
		for _, p := range irreducible {
			if times := source.IntN(4); times > 0 {
				want = append(want, Power{p, times})
				for range times {
					product = product.Mul(p)
				}
			}
		}
		slices.SortFunc(want, func(a, b Power) int { return a.Compare(b.Poly) })
		got, err := product.Factor(t.Context())
		if err != nil || !slices.EqualFunc(got, want, func(a, b Power) bool { return a.Compare(b.Poly) == 0 && a.Times == b.Times }) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestRootsComeInOrderWithMultiplicities(t *testing.T) {
	near := New(-1414213562373095049, 1e18) // within 10⁻¹⁸ above √2
	p := New(-2, 0, 1).Mul(near).Mul(New(0, 0, 0, 1)).Mul(New(1, 1, 1)).Mul(New(-1, 2)).Mul(New(-9, 1))
	roots, err := p.Roots(t.Context(), big.NewRat(-9, 1), big.NewRat(9, 1))
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	var times []int
	for _, r := range roots {
		if err := r.Simplify(t.Context()); err != nil {
			t.Fatal(err)
		}
		texts, times = append(texts, r.Text("x")), append(times, r.Times)
	}
	if !slices.Equal(texts, []string{"-sqrt(2)", "0", "1/2", "sqrt(2)", "1414213562373095049/1000000000000000000"}) || !slices.Equal(times, []int{1, 3, 1, 1, 1}) {
		t.Fatalf("got %v with the multiplicities %v", texts, times)
	}
	if root := roots[3]; root.SignOf(near) != -1 || root.SignOf(New(-4, 0, 0, 0, 1)) != 0 || math.Abs(root.Float64()-math.Sqrt2) > 3e-16 {
		t.Errorf("√2 has the signs %d and %d, and the value %v", root.SignOf(near), root.SignOf(New(-4, 0, 0, 0, 1)), root.Float64())
	}
}

func TestBivariateFactorRecoversAProduct(t *testing.T) {
	// x² − q + 2 splits at q = 3, which is the first value tried.
	linear, quadratic := Bivariate{New(1, 0, -5), New(1)}, Bivariate{New(2, -1), nil, New(1)}
	product := Bivariate{New(1)}
	for _, factor := range []Bivariate{linear, linear, quadratic, {nil, New(1)}} {
		next := make(Bivariate, len(product)+len(factor)-1)
		for i, a := range product {
			for j, b := range factor {
				next[i+j] = next[i+j].Add(a.Mul(b))
			}
		}
		product = next
	}
	factors, err := product.Factor(t.Context())
	if got := (Product{big.NewRat(1, 1), factors}).Text("x", "q"); err != nil || got != "x*(x - 5*q^2 + 1)^2*(x^2 - q + 2)" {
		t.Errorf("got %s (%v)", got, err)
	}
}
