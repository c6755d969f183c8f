package ranking

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestCountsSpreadEachBallotOverItsCompletions(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for n, order := 1, 1; n <= 6; n, order = n+1, order*(n+1) {
		var ballots []Ballot
		want := make([]big.Rat, order)
		for range 40 {
			scores, r := make([]int, n), make(Ranking, n)
			for i := range scores {
				scores[i] = source.IntN(n+2) - 2 // unknown if it is negative
			}
			for i, score := range scores {
				for _, other := range scores {
					if other > score {
						r[i]++
					}
				}
				if score < 0 {
					r[i] = Unknown
				}
			}
			b := Ballot{r, source.IntN(5)}
			ballots = append(ballots, b)
			for sigma := range r.Complete() {
				want[sigma.Index()].Add(&want[sigma.Index()], big.NewRat(int64(b.Votes), int64(r.Completions())))
			}
		}
		got, err := Counts(t.Context(), ballots)
		for i := range want {
			if err != nil || got.At(i).Cmp(&want[i]) != 0 {
				t.Fatalf("n = %d: permutation %d does not have %v votes (%v)", n, i, &want[i], err)
			}
		}
	}
}
