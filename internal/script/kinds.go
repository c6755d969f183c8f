package script

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// Points count from 1 in scripts, as in all text.
func fromOne(sets [][]int) (shifted [][]int) {
	for _, points := range sets {
		shifted = append(shifted, perm.Perm(points).OneLine())
	}
	return shifted
}

func tupleOf[S ~[]T, T any](items S) starlark.Tuple {
	list, _ := lists.Map(items, func(item T) (starlark.Value, error) { return fromGo(item) })
	return list
}

// inOrder returns the operands of a binary operator, if both have one type.
func inOrder[T any](x T, y starlark.Value, side starlark.Side) (a, b T, ok bool) {
	if b, ok = as[T](y); side == starlark.Right {
		return b, x, ok
	}
	return x, b, ok
}

var (
	permKind      kind[perm.Perm]
	partitionKind kind[young.Partition]
	tableauKind   kind[young.Tableau]
	groupKind     kind[*group.Group]
	functionKind  kind[*posdef.Function]
	spectrumKind  kind[*fourier.Spectrum]
	kernelKind    kind[kernelText]
)

// The kinds refer to one another, so they cannot be initialised where they are declared.
func init() {
	permKind = kind[perm.Perm]{
		name: "permutation", text: perm.Perm.String, binary: permOperator,
		compare: func(p, q perm.Perm) int {
			if p.Equal(q) {
				return 0
			}
			return slices.Compare(p.Extend(len(q)), q.Extend(len(p)))
		},
		length: func(p perm.Perm) int { return len(p) },
		item:   func(p perm.Perm, i int) starlark.Value { return starlark.MakeInt(p[i] + 1) },
		call:   func(p perm.Perm, point int) int { return p.At(point-1) + 1 },
		methods: map[string]goFunc{
			"inverse": perm.Perm.Inverse, "conjugate": perm.Perm.Conjugate, "sign": perm.Perm.Sign, "order": perm.Perm.Order, "rank": perm.Perm.Rank,
			"cycle_type": perm.Perm.CycleType, "one_line": perm.Perm.OneLine, "reduced_word": perm.Perm.ReducedWord, "descents": perm.Perm.Descents,
			"kendall": perm.Perm.Kendall, "cayley": perm.Perm.Cayley, "ulam": perm.Perm.Ulam,
			"hamming":  func(p perm.Perm) int { return perm.Hamming(nil, p) },
			"footrule": func(p perm.Perm) int { return perm.Footrule(nil, p) },
			"spearman": func(p perm.Perm) int { return perm.Spearman(nil, p) },
			"cycles":   func(p perm.Perm) [][]int { return fromOne(p.Cycles()) },
			"apply": func(p perm.Perm, items starlark.Value) ([]starlark.Value, error) {
				list, err := elements(items)
				return perm.Apply(p, list), err
			},
		},
	}
	partitionKind = kind[young.Partition]{
		name: "partition", text: young.Partition.Compact,
		length:  func(p young.Partition) int { return len(p) },
		item:    func(p young.Partition, i int) starlark.Value { return starlark.MakeInt(p[i]) },
		compare: func(p, q young.Partition) int { return slices.Compare(p, q) },
		methods: map[string]goFunc{
			"size": young.Partition.Size, "conjugate": young.Partition.Conjugate, "dimension": young.Partition.Dimension, "class_size": young.Partition.ClassSize,
			"sign": young.Partition.Sign, "order": young.Partition.Order, "hooks": young.Partition.Hooks, "contents": young.Partition.Contents, "diagram": young.Partition.Diagram,
			"dominates": young.Partition.Dominates, "contains": young.Partition.Contains, "multiplicity": young.Partition.Multiplicity,
			"tableaux": func(p young.Partition) (iter.Seq[young.Tableau], error) {
				return p.StandardTableaux(), listable(p.Dimension(), 3*p.Size())
			},
			"character": func(p young.Partition, ctx context.Context, class young.Partition) (*big.Int, error) {
				return characters.Value(ctx, p, class)
			},
		},
	}
	tableauKind = kind[young.Tableau]{
		name: "tableau", text: young.Tableau.String,
		length:  func(t young.Tableau) int { return len(t) },
		item:    func(t young.Tableau, i int) starlark.Value { return starlark.NewList(tupleOf(t[i])) },
		compare: func(s, t young.Tableau) int { return slices.CompareFunc(s, t, slices.Compare) },
		methods: map[string]goFunc{
			"shape": young.Tableau.Shape, "transpose": young.Tableau.Transpose, "diagram": young.Tableau.Diagram,
			"is_standard": young.Tableau.IsStandard, "is_semistandard": young.Tableau.IsSemistandard,
		},
	}
	groupKind = kind[*group.Group]{
		name: "group", text: (*group.Group).String, binary: groupOperator,
		methods: map[string]goFunc{
			"order": (*group.Group).Order, "degree": (*group.Group).Degree, "generators": (*group.Group).Generators, "random": (*group.Group).Random,
			"is_abelian": (*group.Group).IsAbelian,
			"elements": func(g *group.Group, ctx context.Context) (iter.Seq[perm.Perm], error) {
				all, err := g.All(ctx)
				return all, cmp.Or(err, listable(g.Order(), g.Degree()))
			},
			"orbits": func(g *group.Group) [][]int { return fromOne(g.Orbits()) },
			"stabilizer": func(g *group.Group, ctx context.Context, point int) (*group.Group, error) {
				return g.Stabilizer(ctx, point-1)
			},
			"wreath": func(g *group.Group, ctx context.Context, h *group.Group) (*group.Group, error) {
				return group.Wreath(ctx, g, h)
			},
		},
	}
	functionKind = kind[*posdef.Function]{
		name: "function on a group", binary: functionOperator, call: (*posdef.Function).At,
		text:    func(f *posdef.Function) string { return fmt.Sprintf("<function on a group of order %v>", f.Order()) },
		compare: func(f, g *posdef.Function) int { return map[bool]int{false: 1}[f.Equal(g)] },
		methods: map[string]goFunc{"n": (*posdef.Function).N, "floats": (*posdef.Function).Floats, "symmetrize": (*posdef.Function).Symmetrize},
	}
	spectrumKind = kind[*fourier.Spectrum]{
		name: "spectrum", binary: spectrumOperator, call: (*fourier.Spectrum).Block,
		text: func(s *fourier.Spectrum) string {
			return fmt.Sprintf("<spectrum on S_%d with %d blocks>", s.N(), len(s.Shapes()))
		},
		methods: map[string]goFunc{
			"shapes": (*fourier.Spectrum).Shapes, "block": (*fourier.Spectrum).Block, "energies": (*fourier.Spectrum).Energies,
			"correlate": (*fourier.Spectrum).Correlate, "translate": (*fourier.Spectrum).Translate, "marginals": (*fourier.Spectrum).Marginals,
		},
	}
	kernelKind = kind[kernelText]{name: "kernel", text: func(k kernelText) string { return k.text }, binary: kernelOperator}
}
