package kernel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDiffusionAlongAPathIsRelativelyAccurate(t *testing.T) {
	// On a long cycle it is exp(−2β)·I_k(2β), with I the Bessel function.
	const size, beta = 200, 0.5
	var text strings.Builder
	for i := range size {
		fmt.Fprintf(&text, "v%d v%d\nv%[2]d v%[1]d\n", i, (i+1)%size)
	}
	k := must(Exponential(t.Context(), must(must(ReadGraph(strings.NewReader(text.String()))).Generator()), beta))
	for _, steps := range []float64{0, 1, 30, 90} {
		want := 0.0
		for m := 0.0; m < 20; m++ {
			want += math.Exp(-2*beta) * math.Pow(beta, 2*m+steps) / math.Gamma(m+1) / math.Gamma(m+steps+1)
		}
		if got := k.At(0, int(steps)); math.Abs(got/want-1) > 1e-11 {
			t.Errorf("%g steps away: got %g, want %g", steps, got, want)
		}
	}
	if got := must(Exponential(t.Context(), mat.NewDense(2, 2, []float64{-1, 1, 1, -1}), 1e12)); got.At(0, 1) != 0.5 {
		t.Errorf("the limit is %g", got.At(0, 1))
	}
}

func TestTheExponentialOfAnySymmetricMatrix(t *testing.T) {
	h := mat.NewDense(3, 3, []float64{1, -2, 0.5, -2, -3, 1, 0.5, 1, 0})
	var want mat.Dense
	if want.Exp(h); !mat.EqualApprox(must(Exponential(t.Context(), h, 1)), &want, 1e-12) {
		t.Error("it differs from gonum's")
	}
	if _, err := Exponential(t.Context(), h, 1e4); !errors.Is(err, ErrOverflow) {
		t.Errorf("an overflow gave %v", err)
	}
}

func TestExponentsKeepHugeValuesInRange(t *testing.T) {
	// k(x, y) = 2^(x+y), halved off the diagonal.
	huge := New(Theorem(""), func(_ context.Context, objects []int) (*Table, error) {
		t := Pairwise(len(objects), func() func(i, j int) float64 {
			return func(i, j int) float64 { return map[bool]float64{true: 1, false: 0.5}[i == j] }
		})
		t.Exponents = objects
		return t, nil
	})
	if _, err := Gram(t.Context(), huge, []int{1, 5000}); !errors.Is(err, ErrOverflow) {
		t.Errorf("got %v", err)
	}
	if got := must(Gram(t.Context(), Normalize(Polynomial(huge, 1, 0, 3)), []int{4000, 5000})); math.Abs(got.At(0, 1)-0.25) > 1e-15 || got.At(1, 1) != 1 {
		t.Error(mat.Formatted(got))
	}
	if got := must(Cross(t.Context(), Polynomial(huge, 1, 0, 3), []int{1}, []int{2, 3})); got.At(0, 1) != 1+3*64 {
		t.Error(mat.Formatted(got))
	}
}

func FuzzReadGraph(f *testing.F) {
	f.Add("From;To;Weight\na;b;0,5\nc\n")
	f.Fuzz(func(t *testing.T, text string) {
		g, err := ReadGraph(strings.NewReader(text))
		for i := 0; err == nil && i < len(g.Edges); i++ {
			if e := g.Edges[i]; e.To >= len(g.Vertices) || !(e.Weight >= 0) {
				t.Error(e)
			}
		}
	})
}
