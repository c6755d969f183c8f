package rankings

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
	"github.com/symtool/symtool/young"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(t testing.TB, n int, text string) Kernel {
	k, err := Vocabulary(t.Context(), n).Parse(text)
	if err != nil {
		t.Fatal(text, err)
	}
	return k
}

func gram(t testing.TB, k Kernel, rankings []ranking.Ranking) *mat.Dense {
	table := must(k.Prepare(t.Context(), rankings))
	return must(table.Matrix(t.Context(), table.All(), table.All()))
}

// random returns rankings in which a share of the places are tied, and of the items unknown.
func random(n, count int, tied, unknown float64) (rankings []ranking.Ranking) {
	source := rand.New(rand.NewPCG(uint64(n), 1))
	for range count {
		r, above, known := make(ranking.Ranking, n), 0, 0
		for _, item := range source.Perm(n) {
			if r[item] = ranking.Unknown; source.Float64() >= unknown {
				if source.Float64() >= tied {
					above = known
				}
				r[item], known = above, known+1
			}
		}
		rankings = append(rankings, r)
	}
	return rankings
}

func near(got, want, accuracy float64) bool { return math.Abs(got-want) <= accuracy*math.Abs(want) }

func definitions(n int) map[string]func(x, y perm.Perm) float64 {
	size := float64(n)
	decay := func(d func(x, y perm.Perm) int, t float64) func(x, y perm.Perm) float64 {
		return func(x, y perm.Perm) float64 { return math.Exp(-t * float64(d(x, y))) }
	}
	tau := func(x, y perm.Perm) float64 { return 1 - 4*float64(perm.Kendall(x, y))/size/(size-1) }
	return map[string]func(x, y perm.Perm) float64{
		"kendall_tau":                            tau,
		"spearman_rho":                           func(x, y perm.Perm) float64 { return 1 - 6*float64(perm.Spearman(x, y))/size/(size*size-1) },
		"mallows(0.01)":                          decay(perm.Kendall, 0.01),
		"mallows(t=0.1, distance=hamming)":       decay(perm.Hamming, 0.1),
		"mallows(t=0.01, distance=footrule)":     decay(perm.Footrule, 0.01),
		"mallows(t=1e-4, distance=spearman)":     decay(perm.Spearman, 1e-4),
		"exp(-0.01*footrule)":                    decay(perm.Footrule, 0.01),
		"exp(-ulam/10)":                          decay(perm.Ulam, 0.1),
		"exp(-cayley/10)":                        decay(perm.Cayley, 0.1),
		"power_sum(1, 1)/2^0":                    func(x, y perm.Perm) float64 { return math.Exp2(size - float64(perm.Cayley(x, y))) },
		fmt.Sprintf(`characters("2*%d,1")`, n-1): func(x, y perm.Perm) float64 { return 2 * (size - 1 - float64(perm.Hamming(x, y))) },
		"weighted_kendall(i + j/n)": func(x, y perm.Perm) (sum float64) {
			for a := range x {
				for b := range x {
					if x[a] < x[b] && y[a] < y[b] {
						sum += (float64(x[a]+1) + float64(x[b]+1)/size) * (float64(y[a]+1) + float64(y[b]+1)/size)
					}
				}
			}
			return sum
		},
	}
}

func TestKernelsMatchTheirDefinitionsOverCompletions(t *testing.T) {
	for _, c := range []struct {
		n, count      int
		tied, unknown float64
	}{{2, 3, 0, 0}, {5, 12, 0.4, 0}, {5, 8, 0.3, 0.3}, {12, 37, 0, 0}, {33, 29, 0, 0}, {70, 75, 0, 0}, {130, 4, 0, 0}} {
		rankings := random(c.n, c.count, c.tied, c.unknown)
		for text, f := range definitions(c.n) {
			k := parse(t, c.n, text)
			got, cross := gram(t, k, rankings), must(must(k.Prepare(t.Context(), rankings)).Matrix(t.Context(), kernel.Range{To: 2}, kernel.Range{From: 1, To: c.count}))
			for i, x := range rankings[:min(c.count, 5)] {
				for j, y := range rankings {
					want := 0.0
					for sigma := range x.Complete() {
						for tau := range y.Complete() {
							want += f(sigma, tau) / x.Completions() / y.Completions()
						}
					}
					if math.Abs(got.At(j, i)-want) > 1e-12*got.At(0, 0) || i < 2 && j > 0 && math.Abs(cross.At(i, j-1)-want) > 1e-12*got.At(0, 0) {
						t.Fatalf("%s at %v and %v: got %g, want %g", text, x, y, got.At(j, i), want)
					}
				}
			}
			if featured, ok := k.(kernel.Featured[ranking.Ranking]); ok && c.n < 20 {
				var products mat.Dense
				features := must(featured.Features(t.Context(), rankings))
				if products.Mul(features, features.T()); !mat.EqualApprox(&products, got, 1e-11) {
					t.Errorf("the features of %s are wrong", text)
				}
			}
		}
	}
}

func TestKendallOnManyPartialItems(t *testing.T) {
	for _, unknown := range []float64{0, 0.6} {
		rankings := random(500, 3, 0.5, unknown)
		var want mat.Dense
		features := must(KendallTau(500).Features(t.Context(), rankings))
		if want.Mul(features, features.T()); !mat.EqualApprox(gram(t, KendallTau(500), rankings), &want, 1e-10) {
			t.Errorf("it is wrong with a share %g unknown", unknown)
		}
	}
	for _, k := range []Kernel{KendallTau(100_000), SpearmanRho(100_000)} {
		if got := gram(t, k, random(100_000, 2, 0, 0)); got.At(1, 1) != 1 || math.Abs(got.At(0, 1)) > 0.02 {
			t.Error(mat.Formatted(got))
		}
	}
}

func TestCombinations(t *testing.T) {
	rankings := random(6, 9, 0, 0)
	tau, heat := gram(t, KendallTau(6), rankings), gram(t, parse(t, 6, "heat(0.2)"), rankings)
	got := gram(t, parse(t, 6, "(1 + kendall_tau)^3/4 + 2*normalize(heat(0.2))*exp(kendall_tau)"), rankings)
	for i := range rankings {
		x := tau.At(i, 2)
		if want := math.Pow(1+x, 3)/4 + 2*heat.At(i, 2)/heat.At(0, 0)*math.Exp(x); !near(got.At(i, 2), want, 1e-13) {
			t.Errorf("got %g, want %g", got.At(i, 2), want)
		}
	}
}

func TestTinyValuesAreRelativelyAccurate(t *testing.T) {
	heat := must(OnClasses(t.Context(), 20, parse(t, 20, "heat(beta=0.01)")))
	if ratio := heat[0] / heat[len(heat)-1]; !near(ratio, 2.2033e-32, 1e-4) || slices.Min(heat) <= 0 {
		t.Errorf("the 20-cycle has %g of the identity's value", ratio)
	}
	adjacent := must(OnGroup(t.Context(), 7, parse(t, 7, "heat(beta=0.1, generators=adjacent)")))
	if !near(adjacent[5039], 1.19e-32, 5e-3) {
		t.Errorf("the reversal has %g", adjacent[5039])
	}
	// Characters and the series are independent routes to one kernel.
	var list []string
	for sigma := range perm.All(6) {
		if class := sigma.CycleType().String(); class == "2,1,1,1,1" || class == "3,1,1,1" {
			list = append(list, map[bool]string{true: "0.5*"}[class[0] == '3']+sigma.String())
		}
	}
	for _, beta := range []float64{0, 1e-6, 0.3, 40} {
		want := must(OnGroup(t.Context(), 6, parse(t, 6, fmt.Sprintf(`heat(%g, classes="2; 0.5*3")`, beta))))
		for i, got := range must(OnGroup(t.Context(), 6, parse(t, 6, fmt.Sprintf("heat(%g, generators=%q)", beta, strings.Join(list, ";"))))) {
			if !near(got, want[i], 1e-13) {
				t.Fatalf("β = %g: got %g, want %g", beta, got, want[i])
			}
		}
	}
}

func TestSpectraAndRanks(t *testing.T) {
	for _, c := range []struct {
		n            int
		text, rank   string
		second, last float64 // the largest eigenvalue of the second block that is listed, and the last one
	}{
		{5, "kendall_tau", "10", 24, 0},
		{5, "3*normalize(heat(0.1))", "120", math.NaN(), math.NaN()},
		{7, "heat(1, generators=adjacent)", "5040", math.Exp(2*math.Cos(math.Pi/7) - 2), math.Exp(-12)},
		{6, "matern(nu=3/2, kappa=2)", "720", math.Pow(0.75+6, -1.5), math.Pow(0.75+30, -1.5)},
		{6, "power_sum(0.5, 0.3, 0.2)", "513", math.NaN(), math.NaN()},
		{30, "band(order=1)", "842", math.Gamma(31) / 842, math.Gamma(31) / 842},
		{5, "characters(depth/dim)", "119", 120.0 / 16, 480},
		{5, "random(seed=3, order=2)", "78", math.NaN(), math.NaN()},
	} {
		s := must(SpectrumOf(t.Context(), c.n, parse(t, c.n, c.text)))
		second, last := s.Blocks[1].Eigenvalues[0], slices.Min(s.Blocks[len(s.Blocks)-1].Eigenvalues)
		if c.text[0] == 'c' {
			second = s.Blocks[0].Eigenvalues[0]
		}
		if s.Rank.String() != c.rank || !math.IsNaN(c.last) && (!near(second, c.second, 1e-9) || !near(last, c.last, 1e-9)) {
			t.Errorf("%s: the rank is %v, with the eigenvalues %g and %g", c.text, s.Rank, second, last)
		}
		trace := 0.0
		for _, b := range s.Blocks {
			count, _ := new(big.Float).SetInt(b.Multiplicity).Float64()
			trace += count * floats.Sum(b.Eigenvalues)
		}
		if diagonal := gram(t, parse(t, c.n, c.text), random(c.n, 1, 0, 0)).At(0, 0); !near(trace/math.Gamma(float64(c.n+1)), diagonal, 1e-12) {
			t.Errorf("%s: the trace is %g", c.text, trace)
		}
	}
}

func TestATruncationKeepsItsBound(t *testing.T) {
	whole, cut := parse(t, 12, "heat(0.4)").(*Class), parse(t, 12, "heat(0.4, order=3)").(*Class)
	if off := floats.Distance(must(whole.Values(t.Context())), must(cut.Values(t.Context())), math.Inf(1)); off > cut.Dropped || !near(off, cut.Dropped, 1e-6) {
		t.Errorf("the error is %g, and its bound %g", off, cut.Dropped)
	}
	shape := young.MustParse("9,2,1")
	want := must(characters.Character(t.Context(), shape)).Values().Floats()
	if got := must(OnClasses(t.Context(), 12, parse(t, 12, "characters(row1 == 9 and rows == 3)"))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyProvedKernelsAreTaken(t *testing.T) {
	for _, c := range []struct {
		n    int
		text string
		want kernel.Status
	}{
		{4, "0.4^ulam", kernel.Proved}, {4, "0.5^ulam", kernel.Refuted}, {40, "0.5^ulam", kernel.Refuted}, {40, "0.01^ulam", kernel.Unproved},
		{10, "0.3^cayley", kernel.Refuted}, {40, "0.5^kendall", kernel.Proved}, {12, "2^kendall", kernel.Refuted},
		{5, "kendall_tau - 1", kernel.Unproved}, {5, "kendall_tau + 0.5^ulam", kernel.Unproved}, {5, "-kendall_tau", kernel.Unproved},
	} {
		k := parse(t, c.n, c.text)
		_, err := kernel.Gram(t.Context(), k, random(c.n, 2, 0, 0))
		if v := must(k.Validity(t.Context())); v.Status != c.want || errors.Is(err, kernel.ErrInvalid) == (c.want == kernel.Proved) {
			t.Errorf("%s on S_%d: %v, %v", c.text, c.n, v, err)
		}
	}
	for text, want := range map[string]string{
		"heat(beta=-1)": "must not be negative", "heat(-1, generators=adjacent)": "must not be negative", "mallows(t=-1)": "must not be negative",
		"mallows": "needs the argument t", "mallows(t=1, s=2)": "column 16", "characters(depth - 1)": "must not be negative",
		"kendal_tau": "is not a kernel", "kendall_tau^0.5": "whole number", "log(kendall_tau)": "combined only", "power_sum(-1)": "must not be negative",
		"power_sum(1, -10^-400)": "must not be negative",
	} {
		if _, err := Vocabulary(t.Context(), 5).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestSamplesHaveTheKernelAsCovariance(t *testing.T) {
	const count = 20_000
	k := parse(t, 4, "kendall_tau + mallows(1)")
	draws := mat.NewDense(count, 24, must(Sample(t.Context(), 4, k, count, rand.New(rand.NewPCG(1, 1)))))
	var all []ranking.Ranking
	for sigma := range perm.All(4) {
		all = append(all, ranking.Ranking(sigma))
	}
	var off mat.Dense
	off.Mul(draws.T(), draws)
	off.Scale(1.0/count, &off)
	if off.Sub(&off, gram(t, k, all)); max(mat.Max(&off), -mat.Min(&off)) > 0.08 {
		t.Errorf("the covariance is off by %g", mat.Max(&off))
	}
}

func BenchmarkGram(b *testing.B) {
	for _, c := range []struct {
		text     string
		n, count int
	}{{"kendall_tau", 10, 5000}, {"kendall_tau", 100, 2000}, {"kendall_tau", 5000, 200}, {"heat(0.01)", 20, 5000}, {"mallows(0.01, distance=spearman)", 30, 2000}, {"weighted_kendall", 30, 2000}} {
		rankings, ctx := random(c.n, c.count, 0, 0), job.WithThreads(b.Context(), 1)
		b.Run(fmt.Sprintf("%s/n=%d", c.text, c.n), func(b *testing.B) {
			for b.Loop() {
				must(kernel.Gram(ctx, parse(b, c.n, c.text), rankings))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*c.count*c.count), "ns/entry")
		})
	}
}

func BenchmarkDiffusion(b *testing.B) {
	for n := 7; n <= 10; n++ {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for b.Loop() {
				must(must(NewDiffusion(n, Adjacent(n), 0.1)).Values(job.WithThreads(b.Context(), 1)))
			}
		})
	}
}
