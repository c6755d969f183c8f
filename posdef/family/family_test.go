package family_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/posdef/family"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func function(n int, text string) *posdef.Function {
	return must(posdef.FromFormula(context.Background(), formula.MustParse(text), n))
}

func solve(n int, text string) []family.Interval {
	return must(must(family.New(context.Background(), function(n, text))).Solve(context.Background()))
}

func describe(set []family.Interval) string {
	var parts []string
	end := func(e *family.Endpoint) string {
		if e == nil {
			return "∞"
		}
		return e.Exact
	}
	for _, i := range set {
		if i.From != nil && i.From == i.To {
			parts = append(parts, i.From.Exact)
		} else {
			parts = append(parts, "["+end(i.From)+", "+end(i.To)+"]")
		}
	}
	return strings.Join(parts, "; ")
}

func Example() {
	ctx := context.Background()
	f, _ := posdef.FromFormula(ctx, formula.MustParse("q^cayley"), 3)
	fam, _ := family.New(ctx, f)
	blocks, _ := fam.Blocks(ctx)
	for _, b := range blocks {
		fmt.Println(b.Shape, b.Text("x", "q"))
	}
	set, _ := fam.Solve(ctx)
	for _, i := range set {
		fmt.Println(i.From.Exact, i.To.Exact)
	}
	// Output:
	// 3 (q + 1)*(2*q + 1)
	// 2,1 -(q - 1)*(q + 1)
	// 1,1,1 (q - 1)*(2*q - 1)
	// -1 -1
	// -1/2 1/2
	// 1 1
}

func TestKnownSets(t *testing.T) {
	for _, c := range []struct {
		n             int
		formula, want string
	}{
		{6, "q^cayley", "-1; -1/2; -1/3; -1/4; [-1/5, 1/5]; 1/4; 1/3; 1/2; 1"},
		{5, "q^kendall", "[-1, 1]"},
		{4, "exp(-t*kendall)", "[0, ∞]"},
		{4, "exp(t*kendall)", "[∞, 0]"},
		{3, "exp(-t*cayley)", "0; [-log(1/2), ∞]"},
		{4, "q - kendall", "[3, ∞]"},
		{4, "q^2*fixed", "[∞, ∞]"},
		{4, "-1 - q^2", ""},
		{3, "-(q^2 - 2)^2 * 0.5^kendall", "-sqrt(2); sqrt(2)"},
		{3, "0.5^kendall + (q - 7)*(at(1) == 2)", "7"},
	} {
		if got := describe(solve(c.n, c.formula)); got != c.want {
			t.Errorf("%s on S_%d is PSD on %q, want %q", c.formula, c.n, got, c.want)
		}
	}
}

func TestUlamThresholds(t *testing.T) {
	threshold := func(n int) *family.Endpoint {
		set := solve(n, "q^ulam")
		return set[slices.IndexFunc(set, func(i family.Interval) bool { return i.To.Approximation.Sign() > 0 })].To
	}
	if got := threshold(4).Exact; got != "-1 + sqrt(2)" {
		t.Errorf("on S_4 the threshold is %s", got)
	}
	if got, _ := threshold(7).Approximation.Float64(); math.Abs(got-0.2336502) > 1e-7 {
		t.Errorf("on S_7 the threshold is %v", got)
	}
	set := solve(4, "exp(-t*ulam)")
	if got, _ := set[len(set)-1].From.Approximation.Float64(); math.Abs(got+math.Log(math.Sqrt2-1)) > 1e-15 {
		t.Errorf("on S_4 the threshold for t is %v", got)
	}
}

// Each set is held against separate verdicts: at its rational ends, just beside every
// end, and on a grid.
func TestSetsAgreeWithVerdicts(t *testing.T) {
	statistics := []string{"kendall", "ulam", "cayley", "hamming", "footrule", "fixed"}
	for trial := range 40 {
		source, n := rand.New(rand.NewPCG(uint64(trial), 6)), 3+trial%2
		pick := func() string { return statistics[source.IntN(len(statistics))] }
		text := fmt.Sprintf("q^%s + %d*q^%d*(%s == %d)", pick(), source.IntN(5)-2, source.IntN(3), pick(), source.IntN(3))
		set := solve(n, text)
		var samples []*big.Rat
		for k := range int64(17) {
			samples = append(samples, big.NewRat(k-8, 4))
		}
		value := func(e *family.Endpoint) *big.Rat {
			if x, ok := new(big.Rat).SetString(e.Exact); ok {
				return x
			}
			return e.Approximation
		}
		for _, i := range set {
			for _, e := range slices.DeleteFunc([]*family.Endpoint{i.From, i.To}, func(e *family.Endpoint) bool { return e == nil }) {
				samples = append(samples, new(big.Rat).Add(value(e), big.NewRat(1, 1e12)), new(big.Rat).Sub(value(e), big.NewRat(1, 1e12)))
				if value(e) != e.Approximation {
					samples = append(samples, value(e))
				}
			}
		}
		for _, q := range samples {
			inside := slices.ContainsFunc(set, func(i family.Interval) bool {
				return (i.From == nil || value(i.From).Cmp(q) <= 0) && (i.To == nil || q.Cmp(value(i.To)) <= 0)
			})
			if r := must(posdef.Decide(t.Context(), function(n, strings.ReplaceAll(text, "q", "("+q.RatString()+")")))); r.Verdict.IsPSD() != inside {
				t.Fatalf("%s on S_%d is %s at %v, but its set is %s", text, n, r.Verdict, q, describe(set))
			}
		}
	}
}

// det K = Π_k (1 − q^(k²+k))^(n!(n−k)/(k²+k)) for q^kendall, by Zagier's theorem.
func TestCharacteristicPolynomialsGiveZagiersDeterminant(t *testing.T) {
	const n, order = 5, 120
	product := "1"
	for _, b := range must(must(family.New(t.Context(), function(n, "(q/3)^kendall"))).Blocks(t.Context())) {
		product += fmt.Sprintf(" * (%s)^%v", b.Text("0", "2"), b.Shape.Dimension())
	}
	want := "1"
	for k := 1; k < n; k++ {
		want += fmt.Sprintf(" * (1 - (2/3)^%d)^%d", k*k+k, order*(n-k)/(k*k+k))
	}
	if !must(formula.Constant(product + " - " + want)).IsZero() {
		t.Errorf("the determinant at 2/3 is %s", product)
	}
}

func TestOtherDependencesAreRefused(t *testing.T) {
	for _, text := range []string{"p*q^cayley", "q*exp(q*cayley)", "exp(q^2*cayley)", "sqrt(2)*q", "q^20000"} {
		if _, err := family.New(t.Context(), function(3, text)); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}
