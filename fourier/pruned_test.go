package fourier

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func randomSparse(n, terms int) Sparse {
	f, source := Sparse{N: n}, rand.New(rand.NewPCG(uint64(n), uint64(terms)))
	for range terms {
		f.Terms = append(f.Terms, Term{perm.Random(n, source), source.NormFloat64()})
	}
	return f
}

// byDefinition returns some blocks of Σ f(σ) ρ(σ).
func byDefinition(f Sparse, shapes []young.Partition) *Spectrum {
	s := must(NewSpectrum(f.N, shapes))
	for _, shape := range s.Shapes() {
		rho, sum := must(irreps.New(shape)), s.Columns(shape)
		for _, term := range f.Terms {
			m := rho.Matrix(term.Perm)
			m.Scale(term.Value, m)
			sum.Add(sum, m.T())
		}
	}
	return s
}

func near(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if len(got) != len(want) || len(got) > 0 && !(distance(got, want) <= 1e-10*floats.Norm(want, math.Inf(1))) {
		t.Errorf("%s: got %.4g, want %.4g", what, got[:min(len(got), 12)], want[:min(len(want), 12)])
	}
}

func TestBothSparseRoutesMatchTheDefinition(t *testing.T) {
	defer func(words int) { treeWords = words }(treeWords)
	treeWords = 100
	for _, c := range []struct{ n, order int }{{1, 1}, {2, 2}, {4, 4}, {5, 0}, {6, 3}, {9, 3}, {12, 2}, {40, 1}} {
		f, shapes := randomSparse(c.n, 9), must(Band(c.n, c.order))
		for _, shapes := range [][]young.Partition{shapes, shapes[len(shapes)-1:]} {
			want := byDefinition(f, shapes)
			near(t, "Forward", must(f.Forward(t.Context(), shapes)).data, want.data)
			byCosets, byMarginals := must(NewSpectrum(c.n, shapes)), must(NewSpectrum(c.n, shapes))
			if err := errors.Join(f.forwardByCosets(t.Context(), byCosets), byMarginals.fillFromMarginals(t.Context(), must(f.Marginals(t.Context(), c.order)), c.order)); err != nil {
				t.Fatal(err)
			}
			near(t, "by cosets", byCosets.data, want.data)
			near(t, "by marginals", byMarginals.data, want.data)

			at, values := randomSparse(c.n, 5).support(), make([]float64, 5)
			for i, sigma := range at {
				delta := byDefinition(Sparse{c.n, []Term{{sigma, 1}}}, shapes)
				for _, b := range want.list {
					values[i] += float64(b.rows) * floats.Dot(want.values(b), delta.values(b)) / falling(c.n, 0)
				}
			}
			near(t, "Evaluate", must(want.Evaluate(t.Context(), at)), values)
			near(t, "evaluated by cosets", must(want.evaluateByCosets(t.Context(), at)), values)
			near(t, "evaluated by marginals", must(want.evaluateByMarginals(t.Context(), at, c.order)), values)
		}
	}
}

func TestMarginalsCountWhatListsMapTo(t *testing.T) {
	const n = 6
	f := randomSparse(n, 30)
	for k := range 4 {
		lists := int(falling(n, n-k))
		want := mat.NewDense(lists, lists, nil)
		for list := range Lists(n, k) {
			for _, term := range f.Terms {
				i, j := ListIndex(n, list), ListIndex(n, images(term.Perm, list))
				want.Set(i, j, want.At(i, j)+term.Value)
			}
		}
		near(t, "of a function", must(f.Marginals(t.Context(), k)).RawMatrix().Data, want.RawMatrix().Data)
		near(t, "of a spectrum", must(must(f.Forward(t.Context(), must(Band(n, n)))).Marginals(t.Context(), k)).RawMatrix().Data, want.RawMatrix().Data)
	}
}

func TestQuotientsAgreeWithTheWholeTransform(t *testing.T) {
	for _, sizes := range [][]int{{1}, {4}, {1, 1, 1, 1}, {1, 1, 4}, {2, 2}, {3, 3}, {2, 1, 3}, {2, 2, 2}, {3, 1, 3}} {
		q := must(NewQuotient(sizes))
		plan := mustPlan(t, q.N())
		f, spread := randomFunction(plan, 1)[:q.Len()], plan.NewFunction()
		for sigma := range perm.All(q.n) {
			groups, point := make([]int, q.n), q.n
			for _, group := range q.order {
				for range sizes[group] {
					point--
					groups[sigma[point]] = group
				}
			}
			spread[sigma.Index()] = f[must(q.Index(groups))] * float64(q.Len()) / float64(len(spread))
		}
		s := must(q.Forward(t.Context(), f))
		// f̂ = B Vᵀ with orthonormal V, so f̂f̂ᵀ = BBᵀ.
		for shape, whole := range must(plan.Forward(t.Context(), nil, spread)).Blocks() {
			var got, want mat.Dense
			want.Mul(whole, whole.T())
			if got.Scale(0, &want); s.Has(shape) {
				got.Mul(s.Block(shape), s.Block(shape).T())
				if _, columns := s.Block(shape).Dims(); columns != len(q.Tableaux(shape)) || !q.Tableaux(shape)[columns-1].IsSemistandard() {
					t.Errorf("%v, %v: the columns are named %v", sizes, shape, q.Tableaux(shape))
				}
			}
			if !mat.EqualApprox(&got, &want, 1e-10) {
				t.Errorf("%v: the block %v is wrong", sizes, shape)
			}
		}
		near(t, "the inverse", must(q.Inverse(t.Context(), s)), f)
		i := 0
		for groups := range q.Rankings() {
			if i++; must(q.Index(groups)) != i-1 {
				t.Fatalf("%v: %v is not at %d", sizes, groups, i-1)
			}
		}
	}
}

func TestTopListsOnManyItems(t *testing.T) {
	const n = 14
	q, list := must(NewTopK(n, 3)), []int{9, 2, 13}
	f := make([]float64, q.Len())
	f[ListIndex(n, list)] = 1
	s := must(q.Forward(t.Context(), f))
	sigma := slices.DeleteFunc(perm.Identity(n), func(x int) bool { return slices.Contains(list, x) })
	sigma = append(sigma, list[2], list[1], list[0])
	for shape, block := range s.Blocks() {
		rho := must(irreps.New(shape))
		// The fixed vectors are the tableaux with 1 … n−3 in the first row.
		var fixed []int
		for i, tableau := range rho.Tableaux() {
			if tableau[0][n-4] == n-3 {
				fixed = append(fixed, i)
			}
		}
		for j, i := range fixed {
			v := make([]float64, rho.Dimension())
			v[i] = 1
			near(t, shape.String(), mat.Col(nil, j, block), rho.Apply(nil, sigma, v))
		}
	}
	near(t, "the inverse", must(q.Inverse(t.Context(), s)), f)
}

func TestPrunedTransformsRefuseWhatIsTooLarge(t *testing.T) {
	_, band := Band(100, 9)
	_, top := NewTopK(100, 9)
	_, tied := NewQuotient([]int{40, 40})
	for _, err := range []error{band, top, tied} {
		if !errors.Is(err, job.ErrTooLarge) {
			t.Errorf("got %v", err)
		}
	}
}

func images(sigma perm.Perm, points []int) (images []int) {
	for _, point := range points {
		images = append(images, sigma[point])
	}
	return images
}
