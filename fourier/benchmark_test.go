package fourier

import (
	"fmt"
	"testing"

	"math/rand/v2"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/simd"
)

// These use every thread; run them with -cpu 1,2 to compare.

func BenchmarkForward(b *testing.B) { benchmarkDegrees(b, false) }
func BenchmarkInverse(b *testing.B) { benchmarkDegrees(b, true) }

func benchmarkDegrees(b *testing.B, inverse bool) {
	for n := 5; n <= 11; n++ {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) { benchmarkTransform(b, mustPlan(b, n), inverse) })
	}
}

func BenchmarkKernels(b *testing.B) {
	for _, set := range simd.Available() {
		b.Run(set.String(), func(b *testing.B) {
			plan := mustPlan(b, 10)
			plan.kernels = set
			benchmarkTransform(b, plan, false)
		})
	}
}

func benchmarkTransform(b *testing.B, plan *Plan, inverse bool) {
	ctx, f := b.Context(), randomFunction(plan, 1)
	s := must(plan.Forward(ctx, nil, f))
	b.ReportAllocs()
	b.ResetTimer()
	for range b.N { // b.Loop would time the first value of -cpu before GOMAXPROCS is set to it
		if inverse {
			must(plan.Inverse(ctx, f, s))
		} else {
			must(plan.Forward(ctx, s, f))
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(f)), "ns/value")
}

func BenchmarkPlan(b *testing.B) {
	for n := 5; n <= 11; n++ {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for b.Loop() {
				mustPlan(b, n)
			}
		})
	}
}

func BenchmarkTopK(b *testing.B) {
	q := must(NewTopK(20, 4))
	f := randomFunction(mustPlan(b, 9), 1)[:q.Len()]
	for b.Loop() {
		must(q.Forward(b.Context(), f))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(f)), "ns/value")
}

func BenchmarkModular(b *testing.B) {
	plan := mustPlan(b, 10)
	f := exact.IntsOf(rand.New(rand.NewPCG(1, 1)).Perm(plan.length))
	for _, prime := range []int{65537, 1<<31 - 1} {
		r := must(plan.NewResidues(prime))
		b.Run(fmt.Sprint(prime), func(b *testing.B) {
			for b.Loop() {
				must(plan.ForwardModulo(b.Context(), r, f, prime))
			}
		})
	}
}

func BenchmarkSparse(b *testing.B) {
	for _, c := range []struct{ n, order, terms int }{{30, 2, 100_000}, {12, 5, 100}, {100, 1, 10_000}} {
		f, shapes := randomSparse(c.n, c.terms), must(Band(c.n, c.order))
		b.Run(fmt.Sprintf("n=%d/order=%d/terms=%d", c.n, c.order, c.terms), func(b *testing.B) {
			for b.Loop() {
				must(f.Forward(b.Context(), shapes))
			}
		})
	}
}

func BenchmarkBatch(b *testing.B) {
	for n := 4; n <= 7; n++ {
		plan, f := mustPlan(b, n), make([]float64, 40320*4)
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for b.Loop() {
				must(plan.ForwardBatch(b.Context(), f))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(f)), "ns/value")
		})
	}
}
