package rankings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
	"github.com/symtool/symtool/young"
)

// Vocabulary names the kernels on n items, as docs/kernels.md lists them. The context
// serves the work that reading them takes.
func Vocabulary(ctx context.Context, n int) kernel.Vocabulary[ranking.Ranking] {
	order := func(a *kernel.Arguments) int { return a.Int("order", 0, math.MaxInt32, n) }
	return kernel.Vocabulary[ranking.Ranking]{
		Words: map[string]kernel.Word[ranking.Ranking]{
			"kendall_tau":  func(*kernel.Arguments) (Kernel, error) { return KendallTau(n), nil },
			"spearman_rho": func(*kernel.Arguments) (Kernel, error) { return SpearmanRho(n), nil },
			"weighted_kendall": func(a *kernel.Arguments) (Kernel, error) {
				weight := a.Func("weight", []string{"i", "j", "n"}, "1/(i*j)")
				return WeightedKendall(n, func(i, j int) (float64, error) { return weight.Float(i, j, n) }), nil
			},
			"mallows": func(a *kernel.Arguments) (Kernel, error) {
				return Mallows(n, a.Float("t"), Distance(a.Text("distance", string(Kendall))))
			},
			"heat": func(a *kernel.Arguments) (Kernel, error) { return heat(ctx, n, a) },
			"matern": func(a *kernel.Arguments) (Kernel, error) {
				nu, kappa := a.Exact("nu"), a.Exact("kappa")
				classes, err := parseClasses(n, a.Text("classes", "2"))
				if err != nil {
					return nil, err
				}
				return truncated(order(a))(Matern(ctx, n, classes, nu, kappa))
			},
			"characters": func(a *kernel.Arguments) (Kernel, error) { return combination(ctx, n, a) },
			"band":       func(a *kernel.Arguments) (Kernel, error) { return Band(ctx, n, a.Int("order", 0, math.MaxInt32)) },
			"random": func(a *kernel.Arguments) (Kernel, error) {
				seed := a.Int("seed", 0, math.MaxInt)
				return Random(ctx, n, order(a), uint64(seed))
			},
			"power_sum": func(a *kernel.Arguments) (Kernel, error) { return PowerSum(n, a.Rest("some numbers")...) },
		},
		Formula: func(s *formula.Syntax) (Kernel, error) {
			f, err := kernel.Compile(s)
			return Formula(n, f), err
		},
	}
}

func truncated(order int) func(*Class, error) (Kernel, error) {
	return func(k *Class, err error) (Kernel, error) {
		if err != nil || order >= k.n {
			return k, err
		}
		return k.Truncate(order)
	}
}

// parseClasses reads cycle types such as "2; 0.5*2,2", whose fixed points may be left out.
func parseClasses(n int, list string) (classes []Generator, err error) {
	seen := map[string]bool{}
	err = kernel.EachWeighted(list, func(entry string, weight symbolic.Expr) error {
		class, err := young.Parse(entry)
		class = slices.DeleteFunc(class, func(part int) bool { return part == 1 })
		if err != nil || class.Size() > max(n, 2) || seen[class.String()] {
			return cmp.Or(err, fmt.Errorf("it is not a class of S_%d, or occurs twice", n))
		}
		classes, seen[class.String()] = append(classes, Generator{Perm: perm.OfCycleType(class), Weight: weight}), true
		return nil
	})
	return classes, err
}

func heat(ctx context.Context, n int, a *kernel.Arguments) (Kernel, error) {
	beta, named, listed := a.Exact("beta"), a.Text("generators", "transpositions"), a.Text("classes", "")
	order := a.Int("order", 0, math.MaxInt32, n)
	if named == "transpositions" {
		classes, err := parseClasses(n, cmp.Or(listed, "2"))
		if err = cmp.Or(a.Err(), err); err != nil {
			return nil, err
		}
		return truncated(order)(Heat(ctx, n, classes, beta))
	}
	if listed != "" || order != n {
		return nil, errors.New("generators go with neither classes nor order")
	}
	generators, err := Adjacent(n), error(nil)
	if named != "adjacent" {
		if generators, err = kernel.ParseGenerators(named); err != nil {
			return nil, fmt.Errorf("generators are transpositions, adjacent, or permutations in quotes: %w", err)
		}
	}
	time, err := beta.Float64()
	if err != nil {
		return nil, err
	}
	return NewDiffusion(n, generators, time)
}

// combination reads characters("4,1; 0.5*3,2"), or a formula in the shape.
func combination(ctx context.Context, n int, a *kernel.Arguments) (Kernel, error) {
	s, order := a.Syntax("c", true), a.Int("order", 0, math.MaxInt32, n)
	if s == nil {
		return nil, a.Err()
	}
	if s.Kind == formula.Quoted {
		var shapes []young.Partition
		coefficients := map[string]symbolic.Expr{}
		err := kernel.EachWeighted(s.Text, func(entry string, weight symbolic.Expr) error {
			shape, err := young.Parse(entry)
			shapes, coefficients[shape.String()] = append(shapes, shape), weight
			return err
		})
		if err != nil {
			return nil, err
		}
		return truncated(order)(Characters(ctx, n, shapes, func(p young.Partition) (symbolic.Expr, error) { return coefficients[p.String()], nil }))
	}
	c, formulaErr := s.Bind("n", "dim", "content", "depth", "rows", "row1", "row2", "row3")
	shapes, err := Shapes(n, order)
	if err = cmp.Or(formulaErr, err); err != nil {
		return nil, err
	}
	return Characters(ctx, n, shapes, func(p young.Partition) (symbolic.Expr, error) {
		content := 0
		for box := range p.Boxes() {
			content += box.Content()
		}
		return c(symbolic.Int(n), symbolic.Rat(new(big.Rat).SetInt(p.Dimension())), symbolic.Int(content), symbolic.Int(n-p[0]), symbolic.Int(len(p)), symbolic.Int(p[0]), symbolic.Int(p.Part(1)), symbolic.Int(p.Part(2)))
	})
}
