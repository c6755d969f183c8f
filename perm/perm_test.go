package perm

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/symtool/symtool/exact"
)

func draw(t *rapid.T, most int) Perm {
	return Random(rapid.IntRange(0, most).Draw(t, "n"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
}

func TestConventions(t *testing.T) {
	if got := string(Apply(MustParse("(3 2 4)"), []byte("ABCDE"))); got != "ACDBE" {
		t.Errorf("(3 2 4) gives %s", got)
	}
	if got := MustParse("(1 2)").Mul(MustParse("(2 3)")).String(); got != "(1 2 3)" {
		t.Errorf("(1 2)(2 3) = %s", got)
	}
	for _, text := range []string{"(1 2)(3 4 5)", " (1,2) (4, 5, 3) ", "[2,1,4,5,3]", "2 1 4 5 3", "[ 2, 1 4,5 ,3 ]"} {
		if got := MustParse(text).OneLineString(); got != "[2,1,4,5,3]" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
	for _, c := range [][2]int{
		{Kendall(MustParse("5 4 1 2 6 3").Inverse(), MustParse("5 1 2 3 4 6").Inverse()), 4},
		{Ulam(MustParse("2 3 1 5 4 6"), MustParse("1 5 2 3 6 4")), 3},
		{Ulam(MustParse("1 2 4 3"), MustParse("1 3 4 2")), 1},
		{MustParse("3 1 4 2").Descents(), 2},
	} {
		if c[0] != c[1] {
			t.Errorf("got %d, want %d", c[0], c[1])
		}
	}
}

func TestParseNamesThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"(1 2)(2 3)": "2 is repeated at column 7", "[1,2,2]": "2 is repeated, at positions 2 and 3", "[1,4,2]": "4, at position 2",
		"(0 1)": "column 2 is outside", "(1 2": "ends where a point or )", "(1 x)": "column 4 has 'x'", "": "ends where",
		"[1,,2]": "column 4", "(1 99999999999999999999999)": "outside 1 … 3000000", "[1] 2": "column 5",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"(1 2)(3,4,5)", "[2,1,3]", "()", "2 1", "(7)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := Parse(text); err == nil && (p.Validate() != nil || !MustParse(p.String()).Equal(p)) {
			t.Errorf("%q reads as %v", text, []int(p))
		}
	})
}

func TestGroupLaws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, q, k := draw(t, 12), draw(t, 12), rapid.IntRange(0, 30).Draw(t, "k")
		power, word, length := Perm{}, Perm{}, 0
		for range k {
			power = power.Mul(p)
		}
		for i := range p.ReducedWord() {
			s := Identity(i + 1)
			s[i-1], s[i] = i, i-1
			word, length = word.Mul(s), length+1
		}
		items, order := []byte("abcdefghijkl"), int(p.Order().Int64())
		for name, holds := range map[string]bool{
			"inverse":   p.Mul(p.Inverse()).Equal(nil),
			"power":     p.Pow(k).Equal(power) && p.Pow(-k).Equal(power.Inverse()),
			"order":     p.Pow(k).Equal(nil) == (k%order == 0),
			"sign":      p.Sign() == 1-2*(p.Kendall()%2) && p.Sign() == p.CycleType().Sign(),
			"conjugate": p.Conjugate(q).Mul(q).Equal(q.Mul(p)),
			"action":    slices.Equal(Apply(p.Mul(q), items), Apply(p, Apply(q, items))),
			"word":      word.Equal(p) && length == p.Kendall(),
			"type":      slices.Equal(OfCycleType(p.CycleType()).CycleType(), p.CycleType()),
			"notation":  MustParse(p.String()).Equal(p) && slices.Equal(MustParse(p.OneLineString()), p),
		} {
			if !holds {
				t.Errorf("%s fails for %v and %v", name, p, q)
			}
		}
	})
}

func TestRanksFollowTheEnumeration(t *testing.T) {
	for n := range 7 {
		all := slices.Collect(All(n))
		if !slices.IsSortedFunc(all, slices.Compare) || int64(len(all)) != exact.Factorial(n).Int64() {
			t.Fatalf("S_%d is listed wrongly", n)
		}
		for i, p := range all {
			if q, _ := Unrank(n, big.NewInt(int64(i))); p.Index() != i || p.Rank().Int64() != int64(i) || !slices.Equal(p, q) {
				t.Fatalf("%v should have rank %d", p, i)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p := draw(t, 400)
		if q, err := Unrank(len(p), p.Rank()); err != nil || !slices.Equal(p, q) {
			t.Errorf("%v comes back as %v, %v", p, q, err)
		}
		if _, err := Unrank(len(p), exact.Factorial(len(p))); err == nil {
			t.Error("n! is not a rank")
		}
		if rank := p.Rank(); Advance(p) && rank.Sub(p.Rank(), rank).Cmp(big.NewInt(1)) != 0 {
			t.Errorf("the successor is %v ranks on", rank)
		}
	})
}

// Three of the distances count moves, so breadth-first search defines them.
func TestDistancesCountMoves(t *testing.T) {
	const n = 5
	swap := func(order Perm, i, j int) Perm { order[i], order[j] = order[j], order[i]; return order }
	for name, c := range map[string]struct {
		distance func(p, q Perm) int
		move     func(order Perm, i, j int) Perm
	}{
		"kendall": {Kendall, func(order Perm, i, _ int) Perm { return swap(order, i, min(i+1, n-1)) }},
		"cayley":  {Cayley, swap},
		"ulam": {Ulam, func(order Perm, i, j int) Perm {
			item := order[i]
			return slices.Insert(slices.Delete(order, i, i+1), j, item)
		}},
	} {
		start := MustParse("(1 3)(2 5 4)")
		moves := map[int]int{start.Index(): 0}
		for queue := []Perm{start}; len(queue) > 0; queue = queue[1:] {
			p := queue[0]
			if got := c.distance(start, p); got != moves[p.Index()] {
				t.Fatalf("%s to %v is %d, want %d", name, p, got, moves[p.Index()])
			}
			for ij := range n * n {
				q := c.move(p.Inverse(), ij/n, ij%n).Inverse()
				if _, seen := moves[q.Index()]; !seen {
					moves[q.Index()], queue = moves[p.Index()]+1, append(queue, q)
				}
			}
		}
	}
}

func TestAMillionPoints(t *testing.T) {
	const n = 1_000_000
	p := Random(n, rand.New(rand.NewPCG(1, 1)))
	reversal := Identity(n)
	slices.Reverse(reversal)
	q := reversal.Mul(p)
	got := []int{Kendall(p, q), Cayley(p, q), Hamming(p, q), Footrule(p, q), Spearman(p, q), Ulam(p, q)}
	if want := []int{n * (n - 1) / 2, n / 2, n, n * n / 2, n * (n*n - 1) / 3, n - 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !MustParse(p.String()).Equal(p) {
		t.Error("the text does not read back")
	}
}

func TestRandomIsUniform(t *testing.T) {
	source, counts := rand.New(rand.NewPCG(2, 2)), [24]float64{}
	for range 24_000 {
		counts[Random(4, source).Index()]++
	}
	chiSquare := 0.0
	for _, count := range counts {
		chiSquare += (count - 1000) * (count - 1000) / 1000
	}
	if chiSquare > 50 { // the 99.9% point for 23 degrees of freedom
		t.Errorf("χ² = %g", chiSquare)
	}
}
