package learn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"

	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/ranking"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mallows(t *testing.T, rate float64, objects []ranking.Ranking) *kernel.Table {
	return must(must(rankings.Mallows(len(objects[0]), rate, rankings.Kendall)).Prepare(t.Context(), objects))
}

func randomRankings(source *rand.Rand, n, count int) (objects []ranking.Ranking) {
	for range count {
		objects = append(objects, source.Perm(n))
	}
	return objects
}

// observed returns a draw from the process with t = 0.2, with noise of variance 0.01.
func observed(t *testing.T, count int) (objects []ranking.Ranking, y []float64) {
	source := rand.New(rand.NewPCG(1, 2))
	objects = randomRankings(source, 5, count)
	y = must(Sample(t.Context(), mallows(t, 0.2, objects), 1, source)).RawRowView(0)
	for i := range y {
		y[i] += 3 + 0.1*source.NormFloat64()
	}
	return objects, y
}

func TestRegressionMatchesTheTextbook(t *testing.T) {
	const count, ridge = 101, 0.3
	objects, y := observed(t, count+2)
	table := mallows(t, 0.2, objects)
	m, k := must(Fit(t.Context(), table, y[:count], ridge)), must(table.Matrix(t.Context(), table.All(), table.All()))
	covariance := mat.NewSymDense(count+2, nil)
	for i := range count + 2 {
		for j := range i + 1 {
			covariance.SetSym(i, j, m.Scale*(k.At(i, j)+map[bool]float64{true: ridge}[i == j]))
		}
	}
	joint, _ := distmv.NewNormal(slices.Repeat([]float64{m.Mean}, count+2), covariance, nil)
	train := make([]int, count)
	for i := range train {
		train[i] = i
	}
	if marginal, _ := joint.MarginalNormal(train, nil); math.Abs(marginal.LogProb(y[:count])-m.LogLikelihood) > 1e-9 {
		t.Errorf("the likelihood is %g, not %g", m.LogLikelihood, marginal.LogProb(y[:count]))
	}
	check := func(got Prediction, given []int, values []float64, at int) {
		posterior, _ := joint.ConditionNormal(given, values, nil)
		if want := posterior.MarginalNormalSingle(at, nil); math.Abs(got.Mean-want.Mu) > 1e-9 || math.Abs(got.Variance+m.Scale*ridge-want.Variance()) > 1e-9 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	check(must(m.Predict(t.Context(), kernel.Range{From: count, To: count + 2}))[1], train, y[:count], 1)
	check(must(m.LeaveOneOut(t.Context()))[0], train[1:], y[1:count], 0)
	if _, err := Fit(t.Context(), table, y, 0); !errors.Is(err, ErrSingular) {
		t.Errorf("repeated rankings without a ridge gave %v", err)
	}
}

func TestTuningFindsTheProcess(t *testing.T) {
	objects, y := observed(t, 300)
	rate, m, err := Tune(t.Context(), []float64{3}, func(p []float64) (*kernel.Table, error) { return mallows(t, p[0], objects), nil }, y, Chosen)
	if err != nil || rate[0] < 0.1 || rate[0] > 0.4 || math.Abs(m.Scale*m.Ridge/0.01-1) > 0.3 {
		t.Errorf("t = %v with the noise %g (%v)", rate, m.Scale*m.Ridge, err)
	}
}

func TestTheTwoSampleTest(t *testing.T) {
	source, rejected := rand.New(rand.NewPCG(4, 4)), 0
	first, second := slices.Repeat([]int{1, 0}, 15), slices.Repeat([]int{0, 1}, 15)
	for range 200 {
		if must(TwoSample(t.Context(), mallows(t, 0.3, randomRankings(source, 5, 30)), first, second, 99, source)).P <= 0.1 {
			rejected++
		}
	}
	if rejected < 10 || rejected > 32 {
		t.Errorf("equal distributions were rejected %d times in 200", rejected)
	}
	// Within each sample the kernel is 1, and between them exp(−3t).
	d := must(TwoSample(t.Context(), mallows(t, 1, []ranking.Ranking{{0, 1, 2}, {2, 1, 0}}), []int{20, 0}, []int{0, 30}, 99, source))
	if math.Abs(d.Squared-2+2*math.Exp(-3)) > 1e-12 || d.P != 0.01 {
		t.Error(d)
	}
}

func TestSmoothingTheAPAVotes(t *testing.T) {
	file := must(os.Open("../testdata/apa1980.csv"))
	defer file.Close()
	ballots := must(ranking.Read(file, ranking.Options{})).Ballots
	for generators, want := range map[string]string{"adjacent": "0.08689 -4.655383 -4.658856 42.2552798206", "transpositions": "0.01658 -4.656887 -4.658856 43.8745673665"} {
		s := Smoother{ballots, func(beta float64) (rankings.Kernel, error) {
			return rankings.Vocabulary(t.Context(), 5).Parse(fmt.Sprintf("heat(%g, %s)", beta, generators))
		}}
		beta := must(s.Best(t.Context()))
		if got := fmt.Sprintf("%.5f %.6f %.6f %.10f", beta, must(s.LogLikelihood(t.Context(), beta)), must(s.LogLikelihood(t.Context(), 0)), must(s.Votes(t.Context(), 0.25, []ranking.Ranking{{0, 1, 2, 3, 4}}))[0]); got != want {
			t.Errorf("%s: got %s, want %s", generators, got, want)
		}
	}
}
