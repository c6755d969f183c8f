package irreps

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// ClebschGordan returns a matrix C for each copy of ν in λ ⊗ μ, with
// (ρ_λ(σ) ⊗ ρ_μ(σ))·C = C·ρ_ν(σ) in the orthogonal form. Together, and over all ν, their
// columns are an orthonormal basis. Row i·d_μ + j belongs to the tableaux i and j. The
// choice among the copies is arbitrary, but the same on every run.
func ClebschGordan(ctx context.Context, lambda, mu, nu young.Partition) ([]mat.Matrix, error) {
	multiplicity, err := characters.Kronecker(ctx, lambda, mu, nu)
	if err != nil || multiplicity.Sign() == 0 {
		return nil, err
	}
	for _, shape := range []young.Partition{lambda, mu, nu} {
		multiplicity = new(big.Int).Mul(multiplicity, shape.Dimension())
	}
	entries, _ := new(big.Float).SetInt(multiplicity).Float64()
	if err := job.CheckMemory(fmt.Sprintf("the copies of %s in %s ⊗ %s", nu.Compact(), lambda.Compact(), mu.Compact()), 32*entries); err != nil {
		return nil, err
	}
	left, leftErr := New(lambda)
	right, rightErr := New(mu)
	summand, err := New(nu)
	if err = cmp.Or(leftErr, rightErr, err); err != nil {
		return nil, err
	}
	t, length := tensor{left, right}, left.dimension*right.dimension
	var copies []mat.Matrix
	var firsts [][]float64
	source := rand.New(rand.NewPCG(1, 1))
	for len(copies) < int(entries)/length/summand.dimension && ctx.Err() == nil {
		v := make([]float64, length)
		for i := range v {
			v[i] = source.NormFloat64()
		}
		for range 2 { // the second round removes what rounding left in the first
			t.project(v, nu)
			for _, earlier := range firsts {
				floats.AddScaled(v, -floats.Dot(v, earlier), earlier)
			}
			floats.Scale(1/floats.Norm(v, 2), v)
		}
		firsts, copies = append(firsts, v), append(copies, t.generate(v, summand).T())
	}
	return copies, ctx.Err()
}

// A tensor is a product of two irreps. Its vectors are matrices, row after row.
type tensor struct{ left, right *Irrep }

// swap applies s_i, in place.
func (t tensor) swap(i int, v []float64) {
	t.left.applyToColumns(t.left.generators[i-1:i], v, t.right.dimension)
	m := mat.NewDense(t.left.dimension, t.right.dimension, v)
	transposed := mat.DenseCopyOf(m.T())
	t.right.applyToColumns(t.right.generators[i-1:i], transposed.RawMatrix().Data, t.left.dimension)
	m.Copy(transposed.T())
}

// jucysMurphy returns X_k v, where X_k is the sum of the (i k) with i < k. So X_1 = 0 and
// X_k = s X_{k−1} s + s, with s = s_{k−1}.
func (t tensor) jucysMurphy(k int, v []float64) []float64 {
	if k == 1 {
		return make([]float64, len(v))
	}
	swapped := slices.Clone(v)
	t.swap(k-1, swapped)
	sum := t.jucysMurphy(k-1, swapped)
	floats.Add(sum, v)
	t.swap(k-1, sum)
	return sum
}

// project keeps the part of v that belongs to the first tableau of ν. There X_k is the
// content of the box of k, so it removes each other content that k could have had.
func (t tensor) project(v []float64, nu young.Partition) {
	var shape young.Partition
	for box := range nu.Boxes() {
		next := shape
		for larger, other := range shape.Above() {
			if other == box {
				next = larger
				continue
			}
			image := t.jucysMurphy(shape.Size()+1, v)
			floats.AddScaled(image, -float64(other.Content()), v)
			floats.ScaleTo(v, 1/float64(box.Content()-other.Content()), image)
		}
		shape = next
	}
}

// generate returns the vectors of all tableaux, as rows, from that of the first. Each
// follows from an earlier one, by s·v_T = v_T/a + √(1 − 1/a²)·v_T′.
func (t tensor) generate(first []float64, summand *Irrep) *mat.Dense {
	vectors := mat.NewDense(summand.dimension, len(first), nil)
	vectors.SetRow(0, first)
	for tableau := 1; tableau < summand.dimension; tableau++ {
		i := slices.IndexFunc(summand.generators, func(rows []row) bool { return int(rows[tableau].partner) < tableau })
		earlier := int(summand.generators[i][tableau].partner)
		v, a := vectors.RawRowView(tableau), float64(summand.generators[i][earlier].axial)
		copy(v, vectors.RawRowView(earlier))
		t.swap(i+1, v)
		floats.AddScaled(v, -1/a, vectors.RawRowView(earlier))
		floats.Scale(1/math.Sqrt(1-1/(a*a)), v)
	}
	return vectors
}
