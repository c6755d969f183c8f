package learn

import (
	"math"
	"testing"
)

func TestMaximizeFindsPeaksKinksAndEnds(t *testing.T) {
	for _, c := range []struct {
		want  float64
		calls int
		f     func(x float64) float64
	}{
		{3, 20, func(x float64) float64 { return 3*math.Log(x) - x }},
		{0.02, 60, func(x float64) float64 { return -math.Abs(x - 0.02) }},
		{100, 16, func(x float64) float64 { return x }},
		{0.5, 60, func(x float64) float64 { return math.Log(max(0, x-0.4)) - 10*x }},
	} {
		calls := 0
		got, err := maximize(t.Context(), "", 1e-5, 100, 8, 1e-5, func(x float64) (float64, error) { calls++; return c.f(x), nil })
		if err != nil || math.Abs(got/c.want-1) > 1e-5 || calls > c.calls {
			t.Errorf("got %v after %d calls, want %v", got, calls, c.want)
		}
	}
}
