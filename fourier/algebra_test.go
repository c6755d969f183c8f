package fourier

import (
	"errors"
	"math"
	"math/big"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func TestTheAlgebraMatchesItsDefinitions(t *testing.T) {
	const n = 5
	ctx, plan := t.Context(), mustPlan(t, n)
	f, g := randomFunction(plan, 1), randomFunction(plan, 2)
	s, u := must(plan.Forward(ctx, nil, f)), must(plan.Forward(ctx, nil, g))
	left, right := perm.MustParse("(1 2 3)"), perm.MustParse("(2 5 4 3)")
	convolution, correlation, moved := plan.NewFunction(), plan.NewFunction(), plan.NewFunction()
	for x := range perm.All(n) {
		moved[left.Mul(x).Mul(right).Index()] = f[x.Index()]
		for y := range perm.All(n) {
			convolution[x.Index()] += f[x.Div(y).Index()] * g[y.Index()]
			correlation[x.Index()] += f[x.Mul(y).Index()] * g[y.Index()]
		}
	}
	back := func(s *Spectrum, err error) []float64 { return must(plan.Inverse(ctx, nil, must(s, err))) }
	near(t, "convolution", must(plan.Convolve(ctx, f, g)), convolution)
	near(t, "correlation", back(s.Correlate(ctx, u)), correlation)
	near(t, "translation", back(s.Translate(ctx, left, right)), moved)
	near(t, "sum", back(s.Add(2, u)), floats.AddScaledTo(plan.NewFunction(), f, 2, g))
	power, delta := plan.NewFunction(), plan.NewFunction()
	power[0], delta[0] = 1, 1
	for k := range 7 {
		near(t, "power", back(s.Power(ctx, k)), power)
		power = must(plan.Convolve(ctx, power, f))
	}
	near(t, "inverse", back(must(s.Power(ctx, -1)).Convolve(ctx, s)), delta)
	constant := must(plan.Forward(ctx, nil, slices.Repeat([]float64{0.1}, len(f))))
	if _, err := constant.Power(ctx, -1); !errors.Is(err, ErrSingular) {
		t.Errorf("a constant has an inverse: %v", err)
	}
	var lengths []float64
	for _, shape := range s.Shapes() {
		projection := back(s.Keep([]young.Partition{shape}))
		lengths = append(lengths, floats.Dot(projection, f))
	}
	near(t, "energies", must(s.Energies()), lengths)
}

func TestCouplingGivesThePointwiseProduct(t *testing.T) {
	for _, c := range []struct{ n, order int }{{4, 3}, {5, 2}, {7, 2}} {
		ctx, plan := t.Context(), mustPlan(t, c.n)
		s, u := must(randomSparse(c.n, 5).Forward(ctx, must(Band(c.n, c.order)))), must(randomSparse(c.n, 6).Forward(ctx, must(Band(c.n, 2))))
		f, g := must(plan.Inverse(ctx, nil, s)), must(plan.Inverse(ctx, nil, u))
		floats.Mul(f, g)
		shapes := must(Band(c.n, c.order+2))
		near(t, "by values", must(plan.Inverse(ctx, nil, must(s.Pointwise(ctx, u, shapes)))), f)
		product := must(NewSpectrum(c.n, shapes))
		if err := multiplyByCoupling(ctx, product, s, u); err != nil {
			t.Fatal(err)
		}
		near(t, "by coupling", must(plan.Inverse(ctx, nil, product)), f)
	}
	const n = 16
	ctx, at := t.Context(), randomSparse(n, 3).support()
	s := must(randomSparse(n, 5).Forward(ctx, must(Band(n, 1))))
	values := must(s.Evaluate(ctx, at))
	near(t, "on S_16", must(must(s.Pointwise(ctx, s, must(Band(n, 2)))).Evaluate(ctx, at)), floats.MulTo(values, values, values))
}

func TestComplexFunctions(t *testing.T) {
	const n = 4
	ctx, plan := t.Context(), mustPlan(t, n)
	var f, g []complex128
	for i := range 24 {
		f, g = append(f, cmplx.Rect(1, float64(i*i))), append(g, cmplx.Rect(float64(i), float64(i)))
	}
	s, u := must(plan.ForwardComplex(ctx, f)), must(plan.ForwardComplex(ctx, g))
	convolution, correlation := must(plan.InverseComplex(ctx, must(s.Convolve(ctx, u)))), must(plan.InverseComplex(ctx, must(s.Correlate(ctx, u))))
	total := s.Block(young.Partition{n}).At(0, 0)
	for x := range perm.All(n) {
		total -= f[x.Index()]
		for y := range perm.All(n) {
			convolution[x.Index()] -= f[x.Div(y).Index()] * g[y.Index()]
			correlation[x.Index()] -= f[x.Mul(y).Index()] * cmplx.Conj(g[y.Index()])
		}
	}
	if slices.ContainsFunc(slices.Concat(convolution, correlation, []complex128{total}), func(z complex128) bool { return cmplx.Abs(z) > 1e-11 }) {
		t.Error("the differences are", convolution, correlation, total)
	}
}

func TestBatchesEqualSingleTransforms(t *testing.T) {
	for n := range 9 {
		plan := mustPlan(t, n)
		for _, count := range []int{1, 11} {
			var all, want []float64
			for i := range count {
				f := randomFunction(plan, uint64(i))
				all, want = append(all, f...), append(want, must(plan.Forward(t.Context(), nil, f)).data...)
			}
			b := must(plan.ForwardBatch(t.Context(), slices.Clone(all)))
			near(t, "forward", b.data, want)
			near(t, "inverse", must(b.Inverse(t.Context())), all)
		}
	}
}

func TestExactAndModularRoundTrips(t *testing.T) {
	const n = 5
	ctx, plan, shapes := t.Context(), mustPlan(t, n), slices.Collect(young.Partitions(n))
	var values []int
	for i := range 120 {
		values = append(values, i*i*i*i*i*i*i*i%1e17-5e15)
	}
	f := exact.Rats{Num: exact.IntsOf(values), Den: big.NewInt(21)}
	blocks := must(plan.ForwardExact(ctx, f, shapes))
	back := must(plan.InverseExact(ctx, shapes, blocks))
	for i := range values {
		if back.At(i).Cmp(f.At(i)) != 0 {
			t.Fatalf("value %d came back as %v", i, back.At(i))
		}
	}
	for _, prime := range []int{7, 65537, 1<<31 - 1, 1<<50 - 27} {
		r, p := must(plan.ForwardModulo(ctx, nil, f.Num, prime)), big.NewInt(int64(prime))
		for i, x := range must(plan.InverseModulo(ctx, r)) {
			if int(x) != (values[i]%prime+prime)%prime {
				t.Fatalf("modulo %d, value %d came back as %d", prime, i, x)
			}
		}
		for row, x := range r.Column(nil, shapes[2], 3) {
			want := blocks[2].At(row*5 + 3)
			want.Mul(want, big.NewRat(21, 1))
			if difference := new(big.Int).Mul(want.Denom(), new(big.Int).SetUint64(x)); difference.Mod(difference.Sub(difference, want.Num()), p).Sign() != 0 {
				t.Errorf("%d is not %v modulo %d", x, want, prime)
			}
		}
	}
	for _, modulus := range []int{5, 9, 1 << 61} {
		if _, err := plan.ForwardModulo(ctx, nil, f.Num, modulus); err == nil {
			t.Errorf("the modulus %d was taken", modulus)
		}
	}
}

// After t riffles, σ has the probability C(2^t + n − r, n)/2^tn, with r − 1 descents.
func TestTheRiffleShuffleFollowsBayerAndDiaconis(t *testing.T) {
	const n = 6
	plan := mustPlan(t, n)
	after := func(steps int) (p []float64) {
		for sigma := range perm.All(n) {
			p = append(p, choose(1<<steps+n-1-sigma.Descents(), n)/math.Exp2(float64(steps*n)))
		}
		return p
	}
	for i, d := range must(plan.Walk(t.Context(), after(1), []int{2, 4, 5})) {
		p := after([]int{2, 4, 5}[i])
		floats.AddConst(-1.0/720, p)
		near(t, "distances", []float64{d.TotalVariation, d.Separation, d.ChiSquare}, []float64{floats.Norm(p, 1) / 2, -720 * slices.Min(p), 720 * floats.Dot(p, p)})
	}
}

func TestAWalkOnClassesEqualsTheDenseOne(t *testing.T) {
	const n = 7
	weight := func(class young.Partition) float64 { return []float64{n, 2, 0, 0, 0, 0, 0}[n-len(class)] }
	var dense []float64
	for sigma := range perm.All(n) {
		dense = append(dense, weight(sigma.CycleType()))
	}
	f, steps := must(characters.FunctionOf(t.Context(), n, func(class young.Partition) *big.Rat { return new(big.Rat).SetFloat64(weight(class)) })), []int{1, 7, 300}
	got := must(ClassWalk(t.Context(), f, steps))
	for i, want := range must(mustPlan(t, n).Walk(t.Context(), dense, steps)) {
		near(t, "distances", []float64{got[i].TotalVariation, got[i].Separation, got[i].ChiSquare}, []float64{want.TotalVariation, want.Separation, want.ChiSquare})
	}
}
