package irreps

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ALTree/bigfloat"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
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

func TestMatricesMatchSageMath(t *testing.T) {
	for _, c := range [][3]string{
		{"2,1", "(1 2)", "[[1 0] [0 -1]]"},
		{"2,1", "(2 3)", "[[-1/2 √3/2] [√3/2 1/2]]"},
		{"3,2", "(1 2)", "[[1 0 0 0 0] [0 1 0 0 0] [0 0 -1 0 0] [0 0 0 1 0] [0 0 0 0 -1]]"},
		{"3,2", "(2 3)", "[[1 0 0 0 0] [0 -1/2 √3/2 0 0] [0 √3/2 1/2 0 0] [0 0 0 -1/2 √3/2] [0 0 0 √3/2 1/2]]"},
		{"3,2", "(3 4)", "[[-1/3 2√2/3 0 0 0] [2√2/3 1/3 0 0 0] [0 0 1 0 0] [0 0 0 1 0] [0 0 0 0 -1]]"},
	} {
		if got := fmt.Sprint(must(New(young.MustParse(c[0]))).Exact(perm.MustParse(c[1]))); got != c[2] {
			t.Errorf("%s at %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
	if got := fmt.Sprint(must(New(young.Partition{2, 1})).Seminormal(perm.MustParse("(2 3)"))); got != "[[-1/2 3/2] [1/2 1/2]]" {
		t.Errorf("the seminormal s₂ is %s", got)
	}
}

func TestEveryFormIsTheSameRepresentation(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for n := range 8 {
		for shape := range young.Partitions(n) {
			rho, p, q := must(New(shape)), perm.Random(n, source), perm.Random(n, source)
			d, m := rho.Dimension(), rho.Matrix(p)
			var product mat.Dense
			if product.Mul(m, rho.Matrix(q)); !mat.EqualApprox(&product, rho.Matrix(p.Mul(q)), 1e-13) || !mat.EqualApprox(m.T(), rho.Matrix(p.Inverse()), 1e-13) {
				t.Errorf("%v is not an orthogonal homomorphism", shape)
			}
			if v := mat.Col(nil, d-1, rho.Matrix(q)); !floats.EqualApprox(rho.Apply(v, p, v), mat.Col(nil, d-1, &product), 1e-13) {
				t.Errorf("%v: Apply differs from Matrix", shape)
			}
			a, b, ab, trace := rho.Seminormal(p), rho.Seminormal(q), rho.Seminormal(p.Mul(q)), new(big.Rat)
			for i, row := range rho.Exact(p) {
				trace.Add(trace, a[i][i])
				for j, entry := range row {
					sum := new(big.Rat)
					for k := range d {
						sum.Add(sum, new(big.Rat).Mul(a[i][k], b[k][j]))
					}
					c, r := entry.Parts()
					root := bigfloat.Pow(new(big.Float).SetPrec(100).SetInt(r), big.NewFloat(0.5).SetPrec(100))
					value, _ := root.Mul(root, new(big.Float).SetRat(c)).Float64()
					if sum.Cmp(ab[i][j]) != 0 || !floats.EqualApprox([]float64{value, entry.Float64()}, []float64{m.At(i, j), m.At(i, j)}, 1e-13) {
						t.Fatalf("%v: entry %d, %d is wrong in an exact form", shape, i, j)
					}
				}
			}
			if want := must(characters.Value(t.Context(), shape, p.CycleType())); trace.RatString() != want.String() {
				t.Errorf("%v has the trace %v at %v, want %v", shape, trace, p, want)
			}
		}
	}
}

// The Jucys–Murphy element (1 k) + … + (k−1 k) scales each tableau by the
// content of k, which ties the matrices to the order of Tableaux.
func TestBasisIsTheTableaux(t *testing.T) {
	rho := must(New(young.MustParse("4,2,1")))
	for k := range 7 {
		sum, want := mat.NewDense(35, 35, nil), mat.NewDiagDense(35, nil)
		for i := range k {
			sum.Add(sum, rho.Matrix(perm.MustParse(fmt.Sprintf("(%d %d)", i+1, k+1))))
		}
		for i, tableau := range rho.Tableaux() {
			want.SetDiag(i, float64(tableau.Path()[k].Content()))
		}
		if !mat.EqualApprox(sum, want, 1e-13) {
			t.Errorf("k = %d", k+1)
		}
	}
}

func TestReduciblesSplit(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	for n := 1; n <= 5; n++ {
		for _, r := range []*Reducible{must(Defining(n)), must(Regular(n))} {
			sigma := perm.Random(n, source)
			size, _ := r.Basis.Dims()
			want, at := mat.NewDense(size, size, nil), 0
			for _, shape := range r.Summands {
				rho := must(New(shape))
				want.Slice(at, size, at, size).(*mat.Dense).Copy(rho.Matrix(sigma))
				at += rho.Dimension()
			}
			var got mat.Dense
			if got.Product(r.Basis.T(), r.Matrix(sigma), r.Basis); at != size || !mat.EqualApprox(&got, want, 1e-13) {
				t.Errorf("S_%d: the representation of dimension %d does not split", n, size)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	if _, err := New(young.MustParse("10^10")); !errors.Is(err, job.ErrTooLarge) {
		t.Error(err)
	}
	if _, err := Regular(12); !errors.Is(err, job.ErrTooLarge) {
		t.Error(err)
	}
	// A thin shape is cheap at large n.
	rho, v := must(New(young.Partition{299, 1})), slices.Repeat([]float64{1}, 299)
	cycle := perm.OfCycleType(young.Partition{300})
	if back := rho.Apply(nil, cycle.Inverse(), rho.Apply(nil, cycle, v)); !floats.EqualApprox(back, v, 1e-12) {
		t.Error("σ⁻¹σ moves a vector")
	}
}
