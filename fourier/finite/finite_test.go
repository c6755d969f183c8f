package finite

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"github.com/symtool/symtool/group"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func random(length int, source *rand.Rand) (f []complex128) {
	for range length {
		f = append(f, complex(source.NormFloat64(), source.NormFloat64()))
	}
	return f
}

func TestTransformsMatchTheDefinitions(t *testing.T) {
	texts := []string{"()", "C6 x C4", "(1 2 3 4)(5 6); (1 3)(2 4)(7 8 9)", "C131 x C2", "S3", "(1,2,3,4)(5,6,7,8); (1,5,3,7)(2,8,4,6)", "A5", "D200", "C2 wr (C2^2) x C3", "S4 wr S2"}
	if os.Getenv("SYMTOOL_SLOW") != "" {
		texts = append(texts, "S7", "D5000", "D8 x D8 x D8 x D8", "C2 wr (C2^3)", "(1,2,3,4,5,6,7,8,9,10,11);(3,7,11,8)(4,10,5,6)")
	}
	for _, text := range texts {
		ctx, source := t.Context(), rand.New(rand.NewPCG(1, 1))
		g := must(group.Parse(ctx, text))
		plan, table := must(NewPlan(ctx, g)), must(g.Table(ctx))
		f, h, want := random(plan.Elements.Len(), source), random(plan.Elements.Len(), source), make([]complex128, plan.Elements.Len())
		for x, row := range must(plan.Elements.Products()) {
			for y, xy := range row {
				want[xy] += f[x] * h[y]
			}
		}
		if off := cmplxs.Distance(must(plan.Convolve(ctx, f, h)), want, math.Inf(1)); !(off < 1e-8) {
			t.Errorf("%s: the convolution is off by %g", text, off)
		}
		if off := cmplxs.Distance(must(plan.Inverse(ctx, must(plan.Forward(ctx, f)))), f, math.Inf(1)); !(off < 1e-10) {
			t.Errorf("%s: the round trip is off by %g", text, off)
		}
		sigma := g.Random(source)
		matrices, inverses := must(plan.Matrices(ctx, sigma)), must(plan.Matrices(ctx, sigma.Inverse()))
		for i, d := range table.Degrees {
			m, off := plan.Block(matrices, i), -table.At(i, must(table.Of(sigma))).Complex()
			for j := range d {
				off += m.At(j, j)
			}
			if cmplx.Abs(off)+cmplx.Abs(m.At(0, d-1)-cmplx.Conj(plan.Block(inverses, i).At(d-1, 0))) > 1e-10 {
				t.Errorf("%s: irrep %d is not unitary, or has another character", text, i)
			}
		}
	}
}

func BenchmarkPlanAndForward(b *testing.B) {
	for _, text := range []string{"S7", "D5000", "C1000003", "C1024 x C1024"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				plan := must(NewPlan(b.Context(), must(group.Parse(b.Context(), text))))
				must(plan.Forward(b.Context(), make([]complex128, plan.Elements.Len())))
			}
		})
	}
}
