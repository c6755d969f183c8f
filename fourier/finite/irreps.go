package finite

import (
	"context"
	"errors"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/job"
)

// An irrep is found inside the regular representation. The character gives its isotypic part,
// which is d × d matrices. Multiplying from the right lowers the rank to 1, and the left
// translates of such a function span one copy of the irrep.
type finder struct {
	*Plan
	table      *group.Table
	values     []complex128 // of the table
	classes    []int32
	inverses   []uint32
	generators []int
	parents    []step // each element but the identity is a generator times an earlier one
}

type step struct{ generator, from int }

func (p *Plan) findIrreps(ctx context.Context, g *group.Group) (err error) {
	f := finder{Plan: p}
	if f.table, err = g.Table(ctx); err != nil {
		return err
	}
	if f.classes, err = f.table.OfEach(ctx); err != nil {
		return err
	}
	p.Elements, _ = g.Elements(ctx)
	p.products, _ = p.Elements.Products()
	f.inverses, f.parents = p.Elements.Inverses(), make([]step, p.Elements.Len())
	for _, x := range f.table.Values {
		f.values = append(f.values, x.Complex())
	}
	for _, s := range g.Generators() {
		i, _ := p.Elements.Index(s)
		f.generators = append(f.generators, i)
	}
	f.factorize(f.closure(f.generators, f.parents))
	start := 0
	for _, d := range f.table.Degrees {
		p.irreps, start = append(p.irreps, irrep{degree: d, start: start}), start+d*d
	}
	return job.Each(ctx, "finding irreps", len(p.irreps), func(_, task int) error {
		i := len(p.irreps) - 1 - task
		for attempt := range uint64(8) {
			if f.find(i, rand.New(rand.NewPCG(attempt, 1))) {
				return nil
			}
		}
		return errors.New("finite: an irrep was not found accurately; this is a fault in symtool")
	})
}

// closure lists a subgroup, nearest elements first, and notes how each was reached.
func (f *finder) closure(generators []int, parents []step) []uint16 {
	list, seen := []uint16{0}, make([]bool, len(f.products))
	seen[0] = true
	for i := 0; i < len(list); i++ {
		for k, s := range generators {
			if next := f.products[s][list[i]]; !seen[next] {
				if list, seen[next] = append(list, next), true; parents != nil {
					parents[next] = step{k, int(list[i])}
				}
			}
		}
	}
	return list
}

// factorize chooses, among some random subgroups, that whose order is nearest to its index.
func (f *finder) factorize(all []uint16) {
	source, cost := rand.New(rand.NewPCG(1, 1)), func(h []uint16) int { return len(h) + 2*len(all)/len(h) }
	f.subgroup = all[:1]
	for range 40 {
		var generators []int
		for h := all[:1]; len(h)*len(h) < 2*len(all); {
			generators = append(generators, source.IntN(len(all)))
			if h = f.closure(generators, nil); cost(h) < cost(f.subgroup) {
				f.subgroup = h
			}
		}
	}
	seen := make([]bool, len(all))
	for _, x := range all {
		if !seen[x] {
			f.cosets = append(f.cosets, x)
			for _, h := range f.subgroup {
				seen[f.products[x][h]] = true
			}
		}
	}
}

func (f *finder) character(i, element int) complex128 {
	return f.values[f.table.Index[i][f.classes[element]]]
}

// A term is a multiple of an element, in the group algebra.
type term struct {
	element     int
	coefficient complex128
}

// times returns x ↦ Σ c·w(x·element), which multiplies w from the right.
func (f *finder) times(w []complex128, terms []term) []complex128 {
	product := make([]complex128, len(w))
	for x, row := range f.products {
		for _, t := range terms {
			product[x] += t.coefficient * w[row[t.element]]
		}
	}
	return product
}

// narrowest returns the projection onto an eigenspace of one element, of the least dimension in the irrep.
func (f *finder) narrowest(i int) (projection []term, rank int) {
	const mostTried = 128 // of an element's eigenvalues
	rank = f.table.Degrees[i] + 1
	for c := len(f.table.List) - 1; c >= 0 && rank > 1; c-- {
		class := f.table.List[c]
		for k := 0; k < class.Order && rank > 1 && (k < mostTried || projection == nil); k++ {
			terms, trace := make([]term, class.Order), complex128(0)
			for j, power := range class.Powers {
				terms[j].coefficient = cmplx.Rect(1/float64(class.Order), 2*math.Pi*float64(j*k%class.Order)/float64(class.Order))
				trace += terms[j].coefficient * cmplx.Conj(f.values[f.table.Index[i][power]])
			}
			if m := int(math.Round(real(trace))); m > 0 && m < rank {
				x, _ := f.Elements.Index(class.Representative)
				for j := 1; j < len(terms); j++ {
					terms[j].element = int(f.products[x][terms[j-1].element])
				}
				projection, rank = terms, m
			}
		}
	}
	return projection, rank
}

// extend makes v orthogonal to the basis, twice over, and then of length 1 unless little is left.
// It returns what it took away, and the length that was left.
func extend(basis [][]complex128, v []complex128) (parts []complex128, length float64) {
	parts = make([]complex128, len(basis))
	for range 2 {
		for k, b := range basis {
			c := cmplxs.Dot(b, v)
			cmplxs.AddScaled(v, -c, b)
			parts[k] += c
		}
	}
	if length = cmplxs.Norm(v, 2); length > 1e-9 {
		cmplxs.ScaleReal(1/length, v)
	}
	return parts, length
}

// rankOne runs Lanczos's method on a random Hermitian element, within the narrowest eigenspace.
func (f *finder) rankOne(i int, source *rand.Rand) []complex128 {
	w := make([]complex128, len(f.products))
	var isotypic, random []term
	for x := range w {
		if w[x] = cmplx.Conj(f.character(i, x)); w[x] != 0 {
			isotypic = append(isotypic, term{x, f.character(i, x) * complex(float64(f.table.Degrees[i])/float64(len(w)), 0)})
		}
	}
	projection, rank := f.narrowest(i)
	for range 8 * rank {
		x, c := source.IntN(len(w)), complex(source.NormFloat64(), source.NormFloat64())
		random = append(random, term{x, c}, term{int(f.inverses[x]), cmplx.Conj(c)})
	}
	basis, tridiagonal := [][]complex128{f.times(w, projection)}, mat.NewSymDense(rank, nil)
	if extend(nil, basis[0]); rank == 1 {
		return basis[0]
	}
	for k := range rank {
		next := f.times(f.times(basis[k], random), projection)
		if k%3 == 2 { // before rounding has grown in the other isotypic parts
			next = f.times(next, isotypic)
		}
		parts, length := extend(basis, next)
		if tridiagonal.SetSym(k, k, real(parts[k])); k+1 < rank {
			tridiagonal.SetSym(k, k+1, length)
			basis = append(basis, next)
		}
	}
	var solver mat.EigenSym
	var vectors mat.Dense
	if clear(w); solver.Factorize(tridiagonal, true) {
		solver.VectorsTo(&vectors)
		for k, b := range basis {
			cmplxs.AddScaled(w, complex(vectors.At(k, 0), 0), b)
		}
	}
	return w
}

func (f *finder) translate(x int, w []complex128) []complex128 {
	moved := make([]complex128, len(w))
	for y, xy := range f.products[x] {
		moved[xy] = w[y]
	}
	return moved
}

// find reports whether it found an invariant space of the irrep's degree, with its character.
func (f *finder) find(i int, source *rand.Rand) bool {
	const accuracy = 1e-11
	r, d := &f.irreps[i], f.irreps[i].degree
	generators := make([][]complex128, len(f.generators))
	if d == 1 {
		for k, s := range f.generators {
			generators[k] = []complex128{f.character(i, s)}
		}
	} else {
		w, basis := f.rankOne(i, source), [][]complex128(nil)
		for tries := 0; len(basis) < d; tries++ {
			v := f.translate(source.IntN(len(w)), w)
			if _, length := extend(basis, v); length > 0.5/math.Sqrt(float64(d)) {
				basis = append(basis, v)
			} else if tries > 50*d+1000 {
				return false
			}
		}
		for k, s := range f.generators {
			generators[k] = make([]complex128, d*d)
			for column, b := range basis {
				parts, left := extend(basis, f.translate(s, b))
				for row, c := range parts {
					generators[k][row*d+column] = c
				}
				if left > accuracy {
					return false
				}
			}
		}
	}
	made := map[int][]complex128{0: make([]complex128, d*d)}
	for k := range d {
		made[0][k*d+k] = 1
	}
	var matrix func(x int) []complex128
	matrix = func(x int) []complex128 {
		if made[x] == nil {
			made[x] = make([]complex128, d*d)
			multiply(made[x], generators[f.parents[x].generator], matrix(f.parents[x].from), d, d, d, blas.NoTrans, blas.NoTrans)
		}
		return made[x]
	}
	r.cosets, r.subgroup = nil, nil
	for k, x := range slices.Concat(f.cosets, f.subgroup) {
		m, trace := matrix(int(x)), complex128(0)
		for j := range d {
			trace += m[j*d+j]
		}
		if cmplx.Abs(trace-f.character(i, int(x))) > 1e3*accuracy {
			return false
		}
		if k < len(f.cosets) {
			r.cosets = append(r.cosets, m...)
		} else {
			r.subgroup = append(r.subgroup, m...)
		}
	}
	return true
}
