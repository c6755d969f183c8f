package fourier

import (
	"fmt"
	"testing"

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
	for set := range simd.Best() + 1 {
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
