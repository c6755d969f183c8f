package groups

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/kernel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKernelsAgainstTheCayleyGraph(t *testing.T) {
	g := must(group.Parse(t.Context(), "D14"))
	elements := slices.Collect(must(g.All(t.Context())))
	laplacian := mat.NewDense(14, 14, nil)
	for i, x := range elements {
		for j, y := range elements {
			if q := y.Div(x); q.Order().Int64() == 2 || q[0] == 1 || q[0] == 6 {
				laplacian.Set(i, j, -1)
			}
		}
		laplacian.Set(i, i, 9)
	}
	var heat, matern mat.Dense
	heat.Scale(-0.3, laplacian)
	heat.Exp(&heat)
	matern.Apply(func(i, j int, x float64) float64 { return x + map[bool]float64{true: 0.5}[i == j] }, laplacian)
	matern.Inverse(&matern)
	list := "(1 2 3 4 5 6 7)"
	for _, x := range elements {
		if x.Order().Int64() == 2 {
			list += ";" + x.String()
		}
	}
	for text, want := range map[string]mat.Matrix{
		`heat(0.3, generators="` + list + `")`:                     &heat,
		`heat(0.3, classes="(1 2 3 4 5 6 7); (2 7)(3 6)(4 5)")`:    &heat,
		`matern(1, 2, classes="(1 2 3 4 5 6 7); (2 7)(3 6)(4 5)")`: &matern,
		`characters(dim/14)`:                                       mat.NewDiagDense(14, slices.Repeat([]float64{1}, 14)),
		`kendall == 0`:                                             mat.NewDiagDense(14, slices.Repeat([]float64{1}, 14)),
	} {
		if got := must(kernel.Gram(t.Context(), must(Vocabulary(t.Context(), g).Parse(text)), elements)); !mat.EqualApprox(got, want, 1e-12) {
			t.Errorf("%.40s is wrong", text)
		}
	}
}

func TestFarValuesAreRelativelyAccurate(t *testing.T) {
	g := must(group.Cyclic(t.Context(), 61))
	_, series, _, err := Values(t.Context(), g, must(Vocabulary(t.Context(), g).Parse("heat(0.01)")))
	_, sums, _, _ := Values(t.Context(), g, must(Vocabulary(t.Context(), g).Parse(`heat(0.01, classes="`+g.Generators()[0].String()+`")`)))
	if err != nil || math.Abs(series[30]/sums[30]-1) > 1e-12 || !(sums[30] < 1e-90) {
		t.Error(series[30], sums[30], err)
	}
}
