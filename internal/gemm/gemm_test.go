package gemm

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/simd"
)

// Small integers keep every sum exact. The matrix is a view into a larger one.
func integers(source *rand.Rand, rows, columns int) *mat.Dense {
	m := mat.NewDense(rows, columns+1, nil)
	m.Apply(func(int, int, float64) float64 { return float64(source.IntN(9) - 4) }, m)
	return m.Slice(0, rows, 1, columns+1).(*mat.Dense)
}

func TestEveryKernelAgreesWithGonum(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	operand := func(rows, columns int) mat.Matrix {
		if source.IntN(2) == 0 {
			return integers(source, columns, rows).T()
		}
		return integers(source, rows, columns)
	}
	for trial := range 60 {
		size := func() int { return 1 + source.IntN([]int{3, 30, 2 * slabDepth}[source.IntN(3)]) }
		rows, depth, columns, scale := size(), size(), size(), float64(1-3*(trial%2))
		a, b, before := operand(rows, depth), operand(depth, columns), integers(source, rows, columns)
		var want mat.Dense
		want.Mul(a, b)
		want.Scale(scale, &want)
		want.Add(&want, before)
		for _, set := range simd.Available() {
			got := mat.DenseCopyOf(before)
			if err := (product{set, stride(a), stride(b), stride(got), scale}).add(t.Context()); err != nil || !mat.Equal(got, &want) {
				t.Errorf("%v is wrong at %d × %d × %d (%v)", set, rows, depth, columns, err)
			}
		}
	}
}

func BenchmarkAdd(b *testing.B) {
	for _, d := range []int{90, 450, 768, 2310} {
		b.Run(fmt.Sprint(d), func(b *testing.B) {
			x, c := integers(rand.New(rand.NewPCG(1, 1)), d, d), mat.NewDense(d, d, nil)
			for range b.N {
				Add(b.Context(), c, 1, x, x)
			}
			b.ReportMetric(2*float64(b.N*d*d*d)/float64(b.Elapsed()), "GFLOP/s")
		})
	}
}
