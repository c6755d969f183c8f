package fourier

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/irreps"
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

func mustPlan(t testing.TB, n int) *Plan {
	t.Helper()
	plan, err := NewPlan(n)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func randomFunction(plan *Plan, seed uint64) []float64 {
	f, source := plan.NewFunction(), rand.New(rand.NewPCG(seed, 0))
	for i := range f {
		f[i] = 2*source.Float64() - 1
	}
	return f
}

func distance(a, b []float64) float64 { return floats.Distance(a, b, math.Inf(1)) }

func TestForwardMatchesTheDefinition(t *testing.T) {
	for n := range 7 {
		plans := []*Plan{newPlan(n, 0)}
		if n > suffixLength {
			plans = append(plans, newPlan(n, n-suffixLength))
		}
		f, want := randomFunction(plans[0], 1), plans[0].NewSpectrum()
		for lambda := range want.Blocks() {
			rho, sum := must(irreps.New(lambda)), want.Columns(lambda)
			for sigma := range perm.All(n) {
				term := rho.Matrix(sigma)
				term.Scale(f[sigma.Index()], term)
				sum.Add(sum, term.T())
			}
		}
		for _, plan := range plans {
			for _, plan.kernels = range simd.Available() {
				if got := must(plan.Forward(t.Context(), nil, f)); distance(got.data, want.data) > 1e-12 {
					t.Errorf("S_%d, %v: forward is off by %g", n, plan.kernels, distance(got.data, want.data))
				}
				if got := must(plan.Inverse(t.Context(), nil, want)); distance(got, f) > 1e-13 {
					t.Errorf("S_%d, %v: inverse is off by %g", n, plan.kernels, distance(got, f))
				}
			}
			plan.kernels = simd.Best()
		}
	}
}

// checkImpulses holds a large transform against the definition, applied to a
// random vector in each block, for a function with a few non-zero values.
func checkImpulses(t *testing.T, plan *Plan) {
	source := rand.New(rand.NewPCG(uint64(plan.n), 2))
	f, support := plan.NewFunction(), make([]perm.Perm, 5)
	for i := range support {
		support[i] = perm.Random(plan.n, source)
		f[support[i].Index()] += float64(i + 1)
	}
	for lambda, block := range must(plan.ForwardInPlace(t.Context(), f)).Blocks() {
		rho := must(irreps.New(lambda))
		v, want := make([]float64, rho.Dimension()), make([]float64, rho.Dimension())
		for i := range v {
			v[i] = source.NormFloat64()
		}
		for i, sigma := range support {
			floats.AddScaled(want, float64(i+1), rho.Apply(nil, sigma, v))
		}
		var got mat.VecDense
		got.MulVec(block, mat.NewVecDense(len(v), v))
		if off := distance(got.RawVector().Data, want); !(off < 1e-11) {
			t.Errorf("S_%d, %v: block %v is off by %g", plan.n, plan.kernels, lambda, off)
		}
	}
}

func TestLargeTransformsOnEveryKernel(t *testing.T) {
	for n := 7; n <= 10; n++ {
		if n == 10 && testing.Short() {
			break
		}
		plan := mustPlan(t, n)
		f := randomFunction(plan, 3)
		for _, set := range simd.Available() {
			plan.kernels = set
			checkImpulses(t, plan)
			back := must(plan.InverseInPlace(t.Context(), must(plan.Forward(t.Context(), nil, f))))
			if off := floats.Distance(back, f, 2) / floats.Norm(f, 2); !(off < 2*plan.RoundingBound()) {
				t.Errorf("S_%d, %v: the round trip is off by %g", n, set, off)
			}
		}
	}
}

func TestLargestTransforms(t *testing.T) {
	if os.Getenv("SYMTOOL_SLOW") == "" {
		t.Skip("needs 8 GB; set SYMTOOL_SLOW=1")
	}
	checkImpulses(t, mustPlan(t, 11))
	plan := mustPlan(t, 12)
	f := must(plan.InverseInPlace(t.Context(), must(plan.ForwardInPlace(t.Context(), randomFunction(plan, 4)))))
	off, source := 0.0, rand.New(rand.NewPCG(4, 0))
	for _, value := range f {
		off = max(off, math.Abs(value-(2*source.Float64()-1)))
	}
	if t.Logf("S_12: the round trip is off by %.2g", off); !(off < 1e-12) {
		t.Fail()
	}
}

func TestExactTransformMatchesTheDefinition(t *testing.T) {
	source := rand.New(rand.NewPCG(8, 8))
	for _, n := range []int{0, 1, 2, 3, 4, 5, 6, 7, largeDegree} {
		plan, shapes := mustPlan(t, n), slices.Collect(young.Partitions(n))
		if n == largeDegree {
			shapes = []young.Partition{{7, 1, 1}, {3, 3, 3}, {2, 2, 2, 2, 1}}
		}
		f := exact.Rats{Num: exact.NewInts(plan.length, 3), Den: big.NewInt(7)}
		support := map[int]perm.Perm{}
		for range 12 {
			sigma := perm.Random(n, source)
			support[sigma.Index()] = sigma
			f.Num.Set(sigma.Index(), new(big.Int).Lsh(big.NewInt(source.Int64()-1<<62), 70))
		}
		want := make([][]big.Rat, len(shapes))
		for i, lambda := range shapes {
			rho := must(irreps.New(lambda))
			want[i] = make([]big.Rat, rho.Dimension()*rho.Dimension())
			for index, sigma := range support {
				for j, entry := range slices.Concat(rho.Seminormal(sigma)...) {
					want[i][j].Add(&want[i][j], entry.Mul(entry, f.At(index)))
				}
			}
		}
		for _, plan.kernels = range simd.Available() {
			for i, block := range must(plan.ForwardExact(t.Context(), f, shapes)) {
				for j := range want[i] {
					if block.At(j).Cmp(&want[i][j]) != 0 {
						t.Fatalf("%v: entry %d of block %v is %v, want %v", plan.kernels, j, shapes[i], block.At(j), &want[i][j])
					}
				}
			}
		}
	}
}

func TestConcurrentCallsAndThreadCountsAgreeExactly(t *testing.T) {
	plan := mustPlan(t, largeDegree)
	f := slices.Insert(randomFunction(plan, 7), 0, 0)[1:] // not aligned
	want := must(plan.Forward(job.WithThreads(t.Context(), 1), nil, f))
	wantBack := must(plan.Inverse(job.WithThreads(t.Context(), 1), nil, want))
	var calls sync.WaitGroup
	for _, threads := range []int{2, 3, 7} {
		calls.Go(func() {
			ctx := job.WithThreads(t.Context(), threads)
			if got := must(plan.Forward(ctx, nil, f)); !slices.Equal(got.data, want.data) || !slices.Equal(must(plan.Inverse(ctx, nil, got)), wantBack) {
				t.Errorf("%d threads give another result", threads)
			}
		})
	}
	calls.Wait()
}

func TestRepeatedTransformDoesNotAllocate(t *testing.T) {
	ctx := job.WithThreads(t.Context(), 2)
	for _, n := range []int{5, largeDegree} {
		plan := mustPlan(t, n)
		f, s := plan.NewFunction(), plan.NewSpectrum()
		if allocs := testing.AllocsPerRun(20, func() { must(plan.Inverse(ctx, f, must(plan.Forward(ctx, s, f)))) }); allocs > 0 {
			t.Errorf("S_%d: %v allocations", n, allocs)
		}
	}
}

func TestRefusals(t *testing.T) {
	if _, err := NewPlan(20); !errors.Is(err, job.ErrTooLarge) || !strings.Contains(err.Error(), "38.9 EB") {
		t.Errorf("S_20: %v", err)
	}
	for _, n := range []int{-1, 14, 1 << 40} {
		if _, err := NewPlan(n); err == nil {
			t.Errorf("planned S_%d", n)
		}
	}
	for _, length := range []int{-1, 0, 3, 119, math.MaxInt} {
		if n, err := Degree(length); err == nil {
			t.Errorf("%d is not %d!", length, n)
		}
	}
	plan := mustPlan(t, largeDegree)
	if _, err := plan.Forward(t.Context(), nil, make([]float64, 7)); err == nil {
		t.Error("took a function of the wrong length")
	}
	if _, err := plan.Inverse(t.Context(), nil, mustPlan(t, 3).NewSpectrum()); err == nil {
		t.Error("took a spectrum of the wrong degree")
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := plan.Forward(job.WithProgress(ctx, func(string, int, int) { cancel() }), nil, plan.NewFunction()); err != context.Canceled {
		t.Errorf("cancelled: %v", err)
	}
}
