package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// Points count from 1 in scripts, as in all text.
func fromOne(lists [][]int) (shifted [][]int) {
	for _, points := range lists {
		shifted = append(shifted, perm.Perm(points).OneLine())
	}
	return shifted
}

func tupleOf[S ~[]T, T any](items S) starlark.Tuple {
	list, _ := convertAll(items, func(item T) (starlark.Value, error) { return fromGo(item) })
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

func permOperator(op syntax.Token, p perm.Perm, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	switch a, b, both := inOrder(p, y, side); {
	case both && op == syntax.STAR:
		return permKind.of(a.Mul(b)), nil
	case both && op == syntax.SLASH:
		return permKind.of(a.Div(b)), nil
	case op == syntax.CIRCUMFLEX && side == starlark.Left && !both:
		var k int
		err := starlark.AsInt(y, &k)
		return permKind.of(p.Pow(k)), err
	}
	return nil, nil
}

func groupOperator(op syntax.Token, g *group.Group, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if sigma, ok := as[perm.Perm](y); ok && op == syntax.IN {
		return starlark.Bool(g.Contains(sigma)), nil
	}
	if a, b, both := inOrder(g, y, side); both && op == syntax.STAR {
		product, err := group.Direct(context.Background(), a, b)
		return groupKind.of(product), err
	}
	return nil, nil
}

func functionOperator(op syntax.Token, f *posdef.Function, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	apply := func(a, b symbolic.Expr) (symbolic.Expr, error) {
		if side == starlark.Right {
			a, b = b, a
		}
		return formula.Operate(op.String(), a, b)
	}
	if g, ok := as[*posdef.Function](y); ok {
		h, err := f.Combine(g, apply)
		return functionKind.of(h), err
	}
	c, err := toExpr(y)
	if err == nil {
		f, err = f.Map(func(x symbolic.Expr) (symbolic.Expr, error) { return apply(x, c) })
	}
	return functionKind.of(f), err
}

func spectrumOperator(op syntax.Token, s *fourier.Spectrum, y starlark.Value, side starlark.Side) (_ starlark.Value, err error) {
	switch a, b, both := inOrder(s, y, side); {
	case both && op == syntax.STAR:
		s, err = a.Convolve(context.Background(), b)
	case both && (op == syntax.PLUS || op == syntax.MINUS):
		s, err = a.Add(map[syntax.Token]float64{syntax.PLUS: 1, syntax.MINUS: -1}[op], b)
	case op == syntax.STAR && isNumeric(y):
		c, fault := toFloat(y)
		zero, _ := s.Keep(nil)
		if s, err = zero.Add(c, s); fault != nil {
			err = fault
		}
	case op == syntax.CIRCUMFLEX && side == starlark.Left:
		var k int
		if err = starlark.AsInt(y, &k); err == nil {
			s, err = s.Power(context.Background(), k)
		}
	default:
		return nil, nil
	}
	return spectrumKind.of(s), err
}

// A kernelText is a formula, which gets its objects only from the command that it is given to.
type kernelText struct {
	text      string
	functions map[string]*formula.Syntax
}

func kernelOperator(op syntax.Token, k kernelText, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	other, ok := as[kernelText](y)
	if !ok && !isNumeric(y) {
		return nil, nil
	} else if !ok {
		other.text = y.String()
	}
	if side == starlark.Right {
		k, other = other, k
	}
	functions := map[string]*formula.Syntax{}
	maps.Copy(functions, k.functions)
	maps.Copy(functions, other.functions)
	return kernelKind.of(kernelText{fmt.Sprintf("(%s) %v (%s)", k.text, op, other.text), functions}), nil
}

func (s *Session) defineConstructors() {
	s.random = rand.New(rand.NewPCG(1, 0))
	for name, c := range map[string]struct {
		doc string
		f   goFunc
	}{
		"Perm":      {`Perm("(1 2 3)") or Perm([2, 3, 1]). p*q applies q first, p^k is a power, and p(i) is an image.`, func(p perm.Perm) perm.Perm { return p }},
		"Partition": {`Partition("3,1^2") or Partition([3, 1, 1]).`, func(p young.Partition) young.Partition { return p }},
		"Tableau":   {`Tableau("124/35").`, func(v starlark.Value) (young.Tableau, error) { return young.ParseTableau(textOf(v)) }},
		"Group": {`Group("A5"), Group("(1 2 3); (1 2)") or Group([p, q]). g*h is a direct product, and "p in g" tests membership.`, func(ctx context.Context, v starlark.Value) (*group.Group, error) {
			return group.Parse(ctx, textOf(v))
		}},
		"Symbol":     {`Symbol("q") is the variable of a polynomial.`, func(v starlark.Value) (starlark.Value, error) { return parseNumber(textOf(v)) }},
		"Perms":      {"Perms(n) lists S_n, in lexicographic order.", func(n int) (iter.Seq[perm.Perm], error) { return perm.All(n), within(n, 10) }},
		"Partitions": {"Partitions(n) lists them, from (n).", func(n int) (iter.Seq[young.Partition], error) { return young.Partitions(n), within(n, 75) }},
		"random_perm": {"random_perm(n) is uniform. A script gets the same ones on each run, unless it calls seed.", func(n int, source *rand.Rand) (perm.Perm, error) {
			return perm.Random(min(n, perm.MaxDegree), source), within(n, perm.MaxDegree)
		}},
		"seed": {"seed(s) starts the random numbers afresh.", func(seed int) starlark.Value { s.random = rand.New(rand.NewPCG(uint64(seed), 0)); return starlark.None }},
	} {
		s.define(name, c.doc, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return invoke(thread, name, c.f, reflect.Value{}, args, kwargs)
		})
	}
	s.define("Kernel", `Kernel("mallows(t=a)", a=1/2). Kernels combine by +, * and ^, and go to gram, kernel and the learners.`, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(args) != 1 {
			return nil, errors.New("a kernel is made from one formula or function")
		}
		b := new(binding)
		text, err := b.argument(thread, args[0])
		if err == nil {
			text, err = b.substitute(thread, text, kwargs)
		}
		return kernelKind.of(kernelText{text, b.Functions}), err
	})
	s.define("Function", `Function(f, n) or Function(f, group) is an exact function, from a formula or a function of a permutation. Functions combine pointwise, and f(p) is a value.`, newFunction)
	s.define("ClassFunction", "ClassFunction(f, n) is an exact class function on S_n, from a function of a cycle type.", simple(2, 2, newClassFunction))
}

// listable refuses a list of so many values of some words each, if memory cannot hold it.
func listable(count *big.Int, words int) error {
	x, _ := count.Float64()
	return job.CheckMemory(fmt.Sprintf("a list of %.4g values", x), 16*x*float64(words+10))
}

func within(n, most int) error {
	if n < 0 || n > most {
		return fmt.Errorf("n must be from 0 to %d", most)
	}
	return nil
}

func newFunction(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) != 2 {
		return nil, errors.New("a function is made from a formula or a function, and then n or a group")
	}
	b := new(binding)
	text, err := b.argument(thread, args[0])
	if err == nil {
		text, err = b.substitute(thread, text, kwargs)
	}
	if err != nil {
		return nil, err
	}
	parsed, err := b.ParseFormula(text)
	if err != nil {
		return nil, err
	}
	var f *posdef.Function
	if g, ok := as[*group.Group](args[1]); ok {
		f, err = posdef.FormulaOnGroup(contextOf(thread), parsed, g)
	} else if n, fault := starlark.AsInt32(args[1]); fault != nil {
		err = fault
	} else {
		f, err = posdef.FromFormula(contextOf(thread), parsed, n)
	}
	return functionKind.of(f), err
}

func newClassFunction(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	n, err := starlark.AsInt32(args[1])
	if err = cmp.Or(err, characters.CheckFunction(n)); err != nil {
		return nil, err
	}
	values, err := convertAll(slices.Collect(young.Partitions(n)), func(class young.Partition) (symbolic.Expr, error) {
		v, err := starlark.Call(thread, args[0], starlark.Tuple{partitionKind.of(class)}, nil)
		if err != nil {
			return symbolic.Expr{}, err
		}
		return toExpr(v)
	})
	if err != nil {
		return nil, err
	}
	f, err := posdef.FromValues(n, true, values)
	return functionKind.of(f), err
}
