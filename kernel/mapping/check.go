package mapping

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/posdef"
)

// A Place is a part of an object in a sample, by their positions from 0.
type Place struct{ Object, Part int }

// A Violation refutes a mapping. The underlying kernel k(u, v) = g(u)·g(v), where g is 0 at all
// other parts, is PSD. If the mapping is symmetric, the entries of the Gram matrix on the objects
// add up to below 0.
type Violation struct {
	// Places are u ~ v ~ w without u ~ w; u ~ v without u ~ u; u ~ v without v ~ u; or, for
	// weights, those where g is not 0.
	Places              []Place
	Symmetric, Weighted bool
	G                   []*big.Int
	Objects             []int
	Gram                posdef.Matrix
}

// Reason says what fails, after "the mapping".
func (v *Violation) Reason() string {
	switch {
	case !v.Symmetric:
		return "is not symmetric"
	case v.Weighted:
		return "has weights whose matrix is not PSD"
	}
	return "is not transitive"
}

// MaxChecked is the most parts that a sample may have.
const MaxChecked = 20_000

// Check decides the mapping on a sample. It returns nil if that has no violation.
func (m Mapping[O, P]) Check(ctx context.Context, sample []O) (*Violation, error) {
	var places []Place
	var parts []P
	for i, x := range sample {
		for j, u := range m.Parts(x) {
			places, parts = append(places, Place{i, j}), append(parts, u)
		}
	}
	if len(parts) > MaxChecked {
		return nil, fmt.Errorf("%w: the sample has %d parts, and the limit is %d", job.ErrTooLarge, len(parts), MaxChecked)
	}
	weight := func(a, b int) float64 {
		return m.Weight(sample[places[a].Object], parts[a], sample[places[b].Object], parts[b])
	}
	v, at, err := check(ctx, len(parts), weight, nil)
	if v == nil {
		return nil, err
	}
	for _, a := range at {
		if v.Places = append(v.Places, places[a]); !slices.Contains(v.Objects, places[a].Object) {
			v.Objects = append(v.Objects, places[a].Object)
		}
	}
	entries := make([]*big.Rat, len(v.Objects)*len(v.Objects))
	for i := range entries {
		entries[i] = new(big.Rat)
	}
	for i, a := range at {
		for j, b := range at {
			entry := entries[slices.Index(v.Objects, places[a].Object)*len(v.Objects)+slices.Index(v.Objects, places[b].Object)]
			term := new(big.Rat).SetInt(new(big.Int).Mul(v.G[i], v.G[j]))
			entry.Add(entry, term.Mul(term, new(big.Rat).SetFloat64(weight(a, b))))
		}
	}
	v.Gram, err = posdef.NewMatrix(entries)
	return v, err
}

// check decides weights on some numbered parts, and returns the parts of a violation too. It finds
// that among the first parts that have one. matrix, unless nil, gives the leading weights exactly.
func check(ctx context.Context, count int, weight func(a, b int) float64, matrix func(size int) (posdef.Matrix, error)) (v *Violation, at []int, err error) {
	ones := func(values ...int64) (g []*big.Int) {
		for _, x := range values {
			g = append(g, big.NewInt(x))
		}
		return g
	}
	// While it is transitive, each part is related to just one of the classes so far, and to all of that.
	class, weighted := make([]int, count), false
	for b := 0; b < count && ctx.Err() == nil; b++ {
		class[b] = -1
		for a := b; a >= 0; a-- {
			w := weight(a, b)
			if w-w != 0 {
				return nil, nil, errors.New("a weight is not finite")
			}
			if w != weight(b, a) {
				return &Violation{G: ones(1, 1)}, []int{a, b}, nil
			}
			if weighted = weighted || w != 0 && w != 1; w != 0 {
				class[b] = a
			}
		}
		for a, first := 0, class[b]; a <= b && first >= 0 && v == nil; a++ {
			switch related := weight(a, b) != 0; {
			case weight(b, b) == 0:
				v, at = &Violation{Symmetric: true, G: ones(-2, 1)}, []int{b, first}
			case related && weight(a, a) == 0:
				v, at = &Violation{Symmetric: true, G: ones(-2, 1)}, []int{a, b}
			case related && weight(a, first) == 0:
				v, at = &Violation{Symmetric: true, G: ones(1, -1, 1)}, []int{first, b, a}
			case !related && weight(a, first) != 0:
				v, at = &Violation{Symmetric: true, G: ones(1, -1, 1)}, []int{a, first, b}
			}
		}
	}
	if !weighted || ctx.Err() != nil {
		return v, at, ctx.Err()
	}
	if matrix == nil {
		matrix = func(size int) (posdef.Matrix, error) {
			var entries []float64
			for i := range size * size {
				entries = append(entries, weight(i/size, i%size))
			}
			return posdef.MatrixOfFloats(entries, 0)
		}
	}
	return checkWeights(ctx, count, matrix)
}

func checkWeights(ctx context.Context, count int, matrix func(size int) (posdef.Matrix, error)) (v *Violation, at []int, err error) {
	for size := 1; ; size = min(count, size+1+size/3) {
		if size > 64 {
			size = count
		}
		m, err := matrix(min(size, posdef.MaxMatrix+1))
		if err != nil {
			return nil, nil, err
		}
		r, err := posdef.DecideMatrix(ctx, m)
		switch {
		case err != nil:
			return nil, nil, err
		case r.Verdict == posdef.Undecided || r.Rounding != nil && r.Rounding.Sensitive:
			return nil, nil, fmt.Errorf("%w beyond %d parts", symbolic.ErrUndecided, size-1)
		case r.Verdict == posdef.NotPSD:
			v = &Violation{Symmetric: true, Weighted: true}
			for i, g := range r.Vector {
				if g.Sign() != 0 {
					v.G, at = append(v.G, g), append(at, i)
				}
			}
			return v, at, nil
		case size == count:
			return nil, nil, nil
		}
	}
}

// Repair returns the PSD matrix of weights that is nearest to a symmetric one.
func Repair(weights *mat.SymDense) (*mat.Dense, error) {
	var solver mat.EigenSym
	if !solver.Factorize(weights, true) {
		return nil, errors.New("the eigenvalues did not converge")
	}
	var root, repaired mat.Dense
	solver.VectorsTo(&root)
	values := solver.Values(nil)
	root.Apply(func(_, j int, x float64) float64 { return x * math.Sqrt(max(values[j], 0)) }, &root)
	repaired.Mul(&root, root.T())
	margin := float64(len(values)+2) * 0x1p-52 * repaired.Trace() // above the rounding of that product
	for i := range values {
		repaired.Set(i, i, repaired.At(i, i)+margin)
	}
	return &repaired, nil
}
