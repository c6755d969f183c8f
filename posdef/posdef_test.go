package posdef_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ALTree/bigfloat"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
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

func decide(f *posdef.Function) *posdef.Result { return must(posdef.Decide(context.Background(), f)) }

func rat(text string) *big.Rat { return must(exact.ParseRat(text)) }

func contains(i posdef.Interval, x *big.Rat) bool { return i.Lower.Cmp(x) <= 0 && x.Cmp(i.Upper) <= 0 }

func float(x *big.Rat) float64 {
	f, _ := x.Float64()
	return f
}

const kendallKernel = "1 - 4*kendall/(n*(n-1))"

func TestKnownVerdicts(t *testing.T) {
	powerSum := "1"
	for k := 1; k <= 6; k++ {
		powerSum += fmt.Sprintf(" * (0.5^%[1]d + 0.3^%[1]d + 0.2^%[1]d)^m(%[1]d)", k)
	}
	for _, c := range []struct {
		n       int
		formula string
		verdict posdef.Verdict
		rank    int64
	}{
		{0, "1", posdef.Definite, 1},
		{1, "-1", posdef.NotPSD, 1},
		{2, "kendall", posdef.NotPSD, 2},
		{4, "0", posdef.Semidefinite, 0},
		{4, "0*kendall", posdef.Semidefinite, 0},
		{5, kendallKernel, posdef.Semidefinite, 10},
		{8, kendallKernel, posdef.Semidefinite, 28},
		{8, "0.5^kendall", posdef.Definite, 40320},
		{6, "exp(-0.001*kendall)", posdef.Definite, 720},
		{6, "0.999999999^kendall", posdef.Definite, 720},
		{5, "1.000000001^kendall", posdef.NotPSD, 120},
		{4, "0.41^ulam", posdef.Definite, 24},
		{4, "0.42^ulam", posdef.NotPSD, 24},
		{4, "(sqrt(2) - 1)^ulam", posdef.Semidefinite, 22},
		{7, "0.23365^ulam", posdef.Definite, 5040},
		{7, "0.233651^ulam", posdef.NotPSD, 5040},
		{4, powerSum, posdef.Semidefinite, 23},
		{5, powerSum, posdef.Semidefinite, 103},
		{6, powerSum, posdef.Semidefinite, 513},
		{12, "exp(-1) * (fixed - 1)", posdef.Semidefinite, 121},
		{6, "log(3) * (" + kendallKernel + ") + sqrt(2)", posdef.Semidefinite, 16},
		{6, "n*(n^2 - 1)/6 - spearman", posdef.Semidefinite, 5},
		{5, "exp(-log(3)*cayley)", posdef.Semidefinite, 103},
		{5, "1 - 1e-300*(cayley == 0)", posdef.NotPSD, 120},
	} {
		if r := decide(function(c.n, c.formula)); r.Verdict != c.verdict || r.Rank == nil || r.Rank.Int64() != c.rank {
			t.Errorf("%s on S_%d is %s of rank %v (%s), want %s of rank %d", c.formula, c.n, r.Verdict, r.Rank, r.Reason, c.verdict, c.rank)
		}
	}
}

// The eigenvalue of q^cayley is Π(1 + qc) over the contents c.
func TestCayleyKernelHasItsProductFormula(t *testing.T) {
	for _, q := range []string{"3/10", "1/9", "-1/4", "7"} {
		r := decide(function(10, "("+q+")^cayley"))
		for rank := range r.Blocks {
			block, want := r.Block(rank), big.NewRat(1, 1)
			for box := range block.Shape.Boxes() {
				factor := new(big.Rat).Mul(rat(q), big.NewRat(int64(box.Content()), 1))
				want.Mul(want, factor.Add(factor, big.NewRat(1, 1)))
			}
			if got, known := block.Least.Exact(); !known || got.Cmp(want) != 0 {
				t.Errorf("q = %s: the eigenvalue at %v is %v, want %v", q, block.Shape, block.Least, want)
			}
		}
	}
}

func TestRealEigenvaluesHoldAnIndependentApproximation(t *testing.T) {
	const bits = 2000
	q := bigfloat.Exp(big.NewFloat(-0.5).SetPrec(bits))
	r := decide(function(24, "exp(-0.5*cayley)"))
	for rank := range r.Blocks {
		block, product := r.Block(rank), big.NewFloat(1).SetPrec(bits)
		for box := range block.Shape.Boxes() {
			factor := new(big.Float).Mul(q, big.NewFloat(float64(box.Content())))
			product.Mul(product, factor.Add(factor, big.NewFloat(1)))
		}
		want, _ := product.Rat(nil)
		if width := new(big.Rat).Sub(block.Least.Upper, block.Least.Lower); !contains(block.Least, want) || float(width) > 1e-15*math.Abs(float(want)) {
			t.Fatalf("the eigenvalue at %v is %v, but the enclosure is %v", block.Shape, float(want), block.Least)
		}
	}
}

func TestLeastEigenvalues(t *testing.T) {
	if least := decide(function(7, "exp(-0.5*kendall)")).Least.Least; math.Abs(float(least.Lower)-0.0231224046) > 1e-9 || math.Abs(float(least.Upper)-0.0231224046) > 1e-9 {
		t.Errorf("Mallows's least eigenvalue is in %v", least)
	}
	for formula, n := range map[string]int{"0.42^ulam": 4, "0.233651^ulam": 7} {
		if got, want := decide(function(n, formula)).Least.Shape.String(), map[int]string{4: "2,2", 7: "3,3,1"}[n]; got != want {
			t.Errorf("%s fails at %s, want %s", formula, got, want)
		}
	}
	// The sign block of q^kendall is Π (1 − (−q)^k)/(1 + q), far below what floats resolve.
	want, power := big.NewRat(1, 1), big.NewRat(1, 1)
	for range 6 {
		factor := new(big.Rat).Sub(big.NewRat(1, 1), power.Mul(power, rat("-0.99999999")))
		want.Mul(want, factor.Quo(factor, rat("1.99999999")))
	}
	r := decide(function(6, "0.99999999^kendall"))
	if got := r.Block(r.Blocks - 1).Least; !contains(got, want) || float(got.Upper) > 1.0001*float(got.Lower) {
		t.Errorf("the sign block is %g, but the enclosure is [%g, %g]", float(want), float(got.Lower), float(got.Upper))
	}
}

func TestKendallKernelHasTwoBlocksOfRankOne(t *testing.T) {
	r := decide(function(6, kendallKernel))
	for rank := range r.Blocks {
		b, want := r.Block(rank), int64(0)
		if s := b.Shape.String(); s == "5,1" || s == "4,1,1" {
			want = 1
		}
		if b.Inertia.Positive.Int64() != want || b.Inertia.Zero.Int64() != b.Dimension.Int64()-want || !contains(b.Least, new(big.Rat)) {
			t.Errorf("the block %v has the inertia %v and the least eigenvalue %v", b.Shape, b.Inertia, b.Least)
		}
	}
}

func TestAClassFunctionIsRecognised(t *testing.T) {
	r := decide(must(posdef.FromFunc(5, func(sigma perm.Perm) symbolic.Expr { return symbolic.Int(1 - 2*(sigma.Kendall()%2)) })))
	if !r.IsClassFunction || r.Decomposition.At(young.MustParse("1^5")).RatString() != "1" || r.Rank.Int64() != 1 {
		t.Errorf("the sign is not recognised: %+v", r)
	}
}

func TestAsymmetryHasAWitness(t *testing.T) {
	f := function(4, "exp(at(1))")
	r := decide(f)
	if r.Verdict != posdef.NotSymmetric || r.Asymmetric[0] == r.Asymmetric.Inverse()[0] {
		t.Errorf("got %s with the witness %v", r.Verdict, r.Asymmetric)
	}
	if got := decide(must(f.Symmetrize())).Verdict; got == posdef.NotSymmetric || got == posdef.Undecided {
		t.Errorf("the symmetric part is %s", got)
	}
}

func TestAHiddenZeroIsUndecidedAndNeverGuessed(t *testing.T) {
	const zero = "(sqrt(3 + 2*sqrt(2)) - 1 - sqrt(2))"
	for _, text := range []string{"1 + " + zero + "*(cayley == 0)", "1 + " + zero + "*0.5^kendall"} {
		if r := decide(function(3, text)); r.Verdict != posdef.Undecided || r.Rank != nil || !strings.Contains(r.Reason, "cannot be told from 0") {
			t.Errorf("%s is %s: %s", text, r.Verdict, r.Reason)
		}
	}
}

func floatsOf(n int, value func(sigma perm.Perm) float64) (values []float64) {
	for sigma := range perm.All(n) {
		values = append(values, value(sigma))
	}
	return values
}

func TestRoundingIsReportedWhereItMatters(t *testing.T) {
	kendall := floatsOf(6, func(p perm.Perm) float64 { return 1 - 4*float64(p.Kendall())/30 })
	skewed := slices.Clone(kendall)
	skewed[3] = math.Nextafter(skewed[3], 2)
	for name, c := range map[string]struct {
		values    []float64
		verdict   posdef.Verdict
		sensitive bool
	}{
		"Kendall":           {kendall, posdef.NotPSD, true},
		"Kendall, skewed":   {skewed, posdef.NotSymmetric, true},
		"Mallows":           {floatsOf(6, func(p perm.Perm) float64 { return math.Exp(-float64(p.Kendall())) }), posdef.Definite, false},
		"Ulam":              {floatsOf(5, func(p perm.Perm) float64 { return math.Pow(0.6, float64(p.Ulam())) }), posdef.NotPSD, false},
		"plainly not equal": {floatsOf(4, func(p perm.Perm) float64 { return float64(p[0]) / 3 }), posdef.NotSymmetric, false},
	} {
		r := decide(must(posdef.FromFloats(c.values, 53)))
		if margin := float(r.Rounding.Margin); r.Verdict != c.verdict || r.Rounding.Sensitive != c.sensitive || margin <= 0 || margin > 1e-12 {
			t.Errorf("%s is %s, sensitive %v, with the margin %g", name, r.Verdict, r.Rounding.Sensitive, margin)
		}
	}
}

func TestNegativeType(t *testing.T) {
	for distance, want := range map[string]bool{
		"kendall": true, "hamming": true, "footrule": true, "spearman": true, "sqrt(kendall)": true, "ulam": false, "cayley": false, "kendall^2": false,
	} {
		if got := decide(must(posdef.NegativeTypeTest(t.Context(), function(5, distance)))).Verdict; got == posdef.Undecided || got.IsPSD() != want {
			t.Errorf("the test of %s is %s", distance, got)
		}
	}
}

func TestInfiniteDivisibility(t *testing.T) {
	for text, want := range map[string]posdef.Obstacle{
		"0.5^kendall": "", "exp(-hamming)": "", "1/(1 + footrule)": "", "(at(4) == 4) * 0.5^kendall": "", "cayley == 0": "",
		"sign": posdef.NegativeValue, "fixed": posdef.Support, "(1/3)^cayley": posdef.Logarithm,
	} {
		test, obstacle, err := posdef.InfiniteDivisibilityTest(t.Context(), function(4, text))
		if err != nil {
			t.Fatal(err)
		}
		if got := decide(test).Verdict; got == posdef.Undecided || got.IsPSD() != (want == "") || want != "" && obstacle != want {
			t.Errorf("the test of %s is %s, with the obstacle %q", text, got, obstacle)
		}
	}
}

// g is the projection of f onto the cone exactly when g and g − f are both PSD and
// are orthogonal to each other.
func TestNearestIsTheProjection(t *testing.T) {
	for _, text := range []string{"0.6^cayley", "0.6^ulam", "exp(-0.1*cayley)", "1e40 * 0.6^ulam"} {
		f := function(5, text)
		g, distance, err := posdef.Nearest(t.Context(), f)
		if err != nil {
			t.Fatal(err)
		}
		var squares, inner, size float64
		excess := floatsOf(5, func(sigma perm.Perm) float64 {
			x, _ := f.At(sigma).Ball(64).Mid().Float64()
			y, _ := g.At(sigma).Ball(64).Mid().Float64()
			squares, inner, size = squares+(y-x)*(y-x), inner+y*(y-x), max(size, x)
			return y - x
		})
		excess[0] += 1e-9 * size
		want, _ := distance.Float64()
		if !decide(g).Verdict.IsPSD() || !decide(must(posdef.FromFloats(excess, 0))).Verdict.IsPSD() || math.Abs(inner) > 1e-9*size*size || math.Abs(math.Sqrt(squares)-want) > 1e-9*want {
			t.Errorf("%s: the inner product is %g, and the distance %g where %g is reported", text, inner, math.Sqrt(squares), want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, n := range map[string]int{"kendall": 20, "cayley": 500} {
		if _, err := posdef.FromFormula(t.Context(), formula.MustParse(text), n); !errors.Is(err, job.ErrTooLarge) {
			t.Errorf("%s on S_%d: got %v", text, n, err)
		}
	}
	if _, err := posdef.Decide(t.Context(), function(3, "q^cayley")); !errors.Is(err, posdef.ErrParameter) {
		t.Errorf("a free parameter gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{"0.5^kendall", "0.5^cayley"} {
		if _, err := posdef.Decide(ctx, function(6, text)); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelling %s gave %v", text, err)
		}
	}
}

func BenchmarkDecide(b *testing.B) {
	for _, c := range []struct {
		name, formula string
		degrees       []int
	}{
		{"definite", "0.5^kendall", []int{7, 9}},
		{"singular", kendallKernel, []int{7, 9}},
		{"indefinite", "0.5^ulam", []int{7, 9}},
		{"nearly singular", "exp(-0.001*kendall)", []int{7, 8}},
		{"class function", "0.3^cayley", []int{26, 40}},
		{"real class function", "exp(-0.5*cayley)", []int{26, 40}},
	} {
		for _, n := range c.degrees {
			b.Run(fmt.Sprintf("%s/n=%d", c.name, n), func(b *testing.B) {
				for b.Loop() {
					decide(function(n, c.formula))
				}
			})
		}
	}
}
