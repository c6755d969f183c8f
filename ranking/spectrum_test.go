package ranking

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readFile(t *testing.T, path string, options Options) *Data {
	file := must(os.Open(path))
	defer file.Close()
	d, err := Read(file, options)
	if err != nil {
		t.Fatal(path, err)
	}
	return d
}

func TestTheAPAElection(t *testing.T) {
	s := must(Analyze(t.Context(), readFile(t, "../testdata/apa1980.csv", Options{}).Ballots, Automatic))
	for i, want := range []string{"8231161/30", "178953/5", "661181/12", "93849/10", "13057/4", "2459/3", "392/15"} {
		if got := s.Components[i].Energy.RatString(); got != want {
			t.Errorf("%v has the energy %s, not %s", s.Components[i].Shape, got, want)
		}
	}
	if got := fmt.Sprint(s.FirstOrder.Floats()[5:15]); got != "[775 1077 1415 1416 1055 1609 960 793 1050 1326]" {
		t.Error(got)
	}
	unordered, _ := s.LargestSecondOrder(2)
	if got := fmt.Sprintf("%v %v %.0f %v %v %.0f", unordered[0].Items, unordered[0].Ranks, unordered[0].Votes, unordered[1].Items, unordered[1].Ranks, unordered[1].Votes); got != "[0 2] [0 1] 476 [3 4] [0 1] 296" {
		t.Error(got)
	}
	// The components split Pearson's χ² over the 120 rankings.
	pearson, freedom := 0.0, 0.0
	for _, b := range readFile(t, "../testdata/apa1980.csv", Options{}).Ballots {
		pearson += math.Pow(float64(b.Votes)-5738.0/120, 2) / (5738.0 / 120)
	}
	for _, c := range s.Components[1:] {
		pearson, freedom = pearson-c.Test.Statistic, freedom+c.Test.Freedom
	}
	if math.Abs(pearson) > 1e-9 || math.Abs(freedom-119) > 1e-9 {
		t.Errorf("χ² is off by %g, with %g degrees of freedom", pearson, freedom)
	}
}

// coarsen hides some items of σ, and ties others.
func coarsen(sigma perm.Perm, hidden, tied func(int) bool) Ranking {
	r, above, known := make(Ranking, len(sigma)), 0, 0
	for _, item := range sigma.Inverse() {
		if r[item] = Unknown; !hidden(item) {
			if !tied(known) {
				above = known
			}
			r[item], known = above, known+1
		}
	}
	return r
}

func TestEveryMethodMatchesTheDefinition(t *testing.T) {
	for seed := range uint64(45) {
		source, n := rand.New(rand.NewPCG(seed, 1)), 1+int(seed%5)
		sometimes := func(when bool) func(int) bool { return func(int) bool { return when && source.IntN(3) == 0 } }
		f, ballots := map[int]*big.Rat{}, []Ballot(nil)
		for range 6 {
			b := Ballot{coarsen(perm.Random(n, source), sometimes(seed%3 == 2), sometimes(seed%3 > 0)), 1 + source.IntN(MaxVotes/6)}
			ballots = append(ballots, b)
			agree := slices.DeleteFunc(slices.Collect(perm.All(n)), func(sigma perm.Perm) bool {
				for i, x := range b.Ranking {
					for j, y := range b.Ranking {
						if x != Unknown && x < y && sigma[i] > sigma[j] {
							return true
						}
					}
				}
				return false
			})
			if count := len(slices.Collect(b.Ranking.Complete())); count != len(agree) || b.Ranking.Completions() != float64(count) {
				t.Fatalf("%v has %d completions, not %d", b.Ranking, len(agree), count)
			}
			for _, sigma := range agree {
				f[sigma.Index()] = new(big.Rat).Add(cmp.Or(f[sigma.Index()], new(big.Rat)), big.NewRat(int64(b.Votes), int64(len(agree))))
			}
		}
		all, p := slices.Collect(perm.All(n)), must(newProfile(ballots))
		byClass := map[string]*big.Rat{}
		for i, x := range f {
			for j, y := range f {
				class := all[i].Div(all[j]).CycleType().String()
				byClass[class] = new(big.Rat).Add(cmp.Or(byClass[class], new(big.Rat)), new(big.Rat).Mul(x, y))
			}
		}
		var want []*big.Rat
		for _, shape := range young.UpToOrder(n, n) {
			norm := new(big.Rat)
			for class, chi := range must(characters.Character(t.Context(), shape)).All() {
				norm.Add(norm, chi.Mul(chi, cmp.Or(byClass[class.String()], new(big.Rat))))
			}
			want = append(want, norm)
		}
		methods := map[string][]*big.Rat{"marginals": must(p.normsByMarginals(t.Context(), n-1, nil)), "transform": must(p.normsByTransform(t.Context()))}
		if seed%3 == 0 {
			methods["pairs"] = must(p.normsByPairs(t.Context()))
		}
		for name, got := range methods {
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%v by %s: got %v, want %v", ballots, name, got, want)
			}
		}
	}
}

// The squares of the effects add up to the energy, times how often the marginals hold it.
func TestEffectsHoldTheirEnergies(t *testing.T) {
	s := must(Analyze(t.Context(), readFile(t, "../testdata/apa1980_all_ballots.csv", Options{Unranked: Last}).Ballots, 2))
	for i, m := range []*mat.Dense{s.FirstOrderEffects(), s.SecondOrder.Unordered, s.SecondOrder.Ordered} {
		c := s.Components[i+1]
		energy, _ := c.Energy.Float64()
		if got, want := math.Pow(mat.Norm(m, 2), 2), energy*120/float64(c.Dimension.Int64())/[]float64{1, 1, 4}[i]; math.Abs(got/want-1) > 1e-12 {
			t.Errorf("%v: got %g, want %g", c.Shape, got, want)
		}
	}
}

func TestUniformVotersAreRejectedAtAboutTheStatedRate(t *testing.T) {
	const n, trials = 5, 200
	source := rand.New(rand.NewPCG(3, 3))
	for kind := range 3 {
		rejected := 0
		for range trials {
			var ballots []Ballot
			for i := range 200 {
				hidden := source.Perm(n)[:i%3]
				ballots = append(ballots, Ballot{coarsen(perm.Random(n, source), func(item int) bool { return kind == 2 && slices.Contains(hidden, item) }, func(place int) bool { return kind == 1 && place > 1+i%4 }), 1})
			}
			for _, c := range must(Analyze(t.Context(), ballots, 2)).Components[1:] {
				if c.Test.P < 0.1 {
					rejected++
				}
			}
		}
		if rate := float64(rejected) / (3 * trials); rate > 0.14 || kind < 2 && rate < 0.06 {
			t.Errorf("ballots of kind %d are rejected at the rate %.3f", kind, rate)
		}
	}
}

func BenchmarkOrderTwo(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		source, ballots := rand.New(rand.NewPCG(1, 1)), make([]Ballot, rows)
		for i := range ballots {
			ballots[i] = Ballot{Ranking(perm.Random(30, source)), 1}
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				must(Analyze(job.WithThreads(b.Context(), 1), ballots, 2))
			}
		})
	}
}
