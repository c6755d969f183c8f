package mapping

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestScaledColumnsAgreeWithWideNumbers(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for _, beta := range []float64{0, 1, 20, 150} {
		words := [][]uint32{make([]uint32, 700), make([]uint32, 450)}
		for _, word := range words {
			for i := range word {
				word[i] = source.Uint32N(4)
			}
		}
		weight := Costs{Beta: beta, Deletion: 1, Substitution: 1.5}.pairWeight(alphabet{size: 4})
		single, several := align(700, 450, func(i, j int) wide { return weight(words[0][i], words[1][j]) })
		weights, rows := tabulate(4, weight, words)
		want := one.plus(single).plus(several)
		if got := matchings(words[0], words[1], weights, rows); !(math.Abs(got.over(want.exponent)/want.mantissa-1) < 1e-11) {
			t.Errorf("β = %g: got %v, want %v", beta, got, want)
		}
	}
}
