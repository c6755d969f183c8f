package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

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
		text, err := b.formula(thread, args[0], kwargs)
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
	text, err := b.formula(thread, args[0], kwargs)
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
	values, err := lists.Map(slices.Collect(young.Partitions(n)), func(class young.Partition) (symbolic.Expr, error) {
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
