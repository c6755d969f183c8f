// Package groups provides kernels on the elements of any permutation group, K(x, y) = f(y x⁻¹).
package groups

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact/ball"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/internal/once"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

// A Kernel is one on elements.
type Kernel = kernel.Kernel[perm.Perm]

func lookUp(count int, quotients group.Quotients, values []float64) *kernel.Table {
	return kernel.Pairwise(count, func() func(i, j int) float64 {
		quotient := quotients()
		return func(i, j int) float64 { return values[quotient(i, j)] }
	})
}

// Diffusion returns exp(βH) on the Cayley graph of some elements and their inverses. Even its
// tiniest values are relatively accurate.
func Diffusion(g *group.Group, generators []kernel.Generator, beta float64) (Kernel, error) {
	generators, err := kernel.Symmetric(generators)
	var values once.Value[[]float64]
	return kernel.New(kernel.Diffusive, func(ctx context.Context, list []perm.Perm) (*kernel.Table, error) {
		e, err := g.Elements(ctx)
		if err != nil {
			return nil, err
		}
		quotients, err := e.Quotients(list)
		if err = cmp.Or(err, job.CheckMemory("this diffusion", 4*float64(e.Len())*float64(len(generators)))); err != nil {
			return nil, err
		}
		f, err := values.Get(func() (f []float64, err error) {
			moves := make([]kernel.Move, len(generators))
			for i := 0; i < len(moves) && err == nil; i++ {
				if moves[i].From, err = e.Left(generators[i].Perm); err == nil {
					moves[i].Block = 1
					moves[i].Weight, err = generators[i].Weight.Float64()
				}
			}
			if err != nil {
				return nil, err
			}
			return kernel.Diffuse(ctx, e.Len(), moves, beta)
		})
		return lookUp(len(list), quotients, f), err
	}), cmp.Or(err, kernel.CheckTime(beta))
}

// A coefficientFunc encloses that of a character, which is not negative.
type coefficientFunc func(character int, precision uint) ball.Ball

// combination returns the real part of Σ c·χ. Its precision rises until each value is
// relatively accurate, or is below any float.
func combination(t *group.Table, coefficient coefficientFunc) Kernel {
	var values once.Value[[]float64]
	compute := func(ctx context.Context) ([]float64, error) {
		f, settled := make([]float64, len(t.List)), make([]bool, len(t.List))
		for precision := uint(128); slices.Contains(settled, false); precision *= 2 {
			if precision > symbolic.MaxPrecision {
				return nil, kernel.ErrOverflow
			}
			coefficients, reals := make([]ball.Ball, len(f)), make([]ball.Ball, len(t.Values))
			for i := range coefficients {
				coefficients[i] = coefficient(i, precision)
			}
			for i, x := range t.Values {
				reals[i] = x.Real(precision)
			}
			err := job.Each(ctx, "summing characters", len(f), func(_, class int) error {
				sum := ball.FromRat(new(big.Rat), precision)
				for i := 0; i < len(coefficients) && !settled[class]; i++ {
					sum = sum.Add(coefficients[i].Mul(reals[t.Index[i][class]]))
				}
				if !settled[class] {
					f[class], settled[class] = sum.Float64()
				}
				return nil
			})
			if err != nil {
				return nil, err
			}
		}
		return f, nil
	}
	return kernel.New(kernel.Theorem("it is a combination of characters with no negative coefficient"), func(ctx context.Context, list []perm.Perm) (*kernel.Table, error) {
		quotients, err := t.Quotients(list)
		if err != nil {
			return nil, err
		}
		f, err := values.Get(func() ([]float64, error) { return compute(ctx) })
		table := lookUp(len(list), quotients, f)
		table.Central = true
		return table, err
	})
}

// Characters returns the real part of Σ c·χ, with a coefficient for each character of the table.
func Characters(t *group.Table, coefficients []symbolic.Expr) (Kernel, error) {
	if len(coefficients) != len(t.Degrees) {
		return nil, fmt.Errorf("there are %d characters, but %d coefficients", len(t.Degrees), len(coefficients))
	}
	for i, c := range coefficients {
		if sign, err := c.Sign(); err != nil || sign < 0 {
			return nil, cmp.Or(err, fmt.Errorf("the coefficient of %s must not be negative", group.CharacterName(i)))
		}
	}
	return combination(t, func(i int, precision uint) ball.Ball { return coefficients[i].Ball(precision) }), nil
}

// Spectral returns the kernel with the eigenvalue g(L) where the Laplacian of some classes, and of
// their inverses, has the eigenvalue L. g must not be negative.
func Spectral(t *group.Table, classes []kernel.Generator, g func(laplacian ball.Ball, precision uint) ball.Ball) (Kernel, error) {
	weights := map[int]symbolic.Expr{}
	for _, c := range classes {
		class, err := t.Of(c.Perm)
		if sign, signErr := c.Weight.Sign(); err != nil || signErr != nil || sign < 0 {
			return nil, cmp.Or(err, signErr, errors.New("a weight must not be negative"))
		}
		if earlier, seen := weights[class]; seen && !earlier.Sub(c.Weight).IsZero() {
			return nil, fmt.Errorf("the class of %.60v and that of its inverse must have one weight", c.Perm)
		}
		weights[class], weights[t.Power(class, -1)] = c.Weight, c.Weight
	}
	order := 0
	for _, class := range t.List {
		order += class.Size
	}
	return combination(t, func(i int, precision uint) ball.Ball {
		laplacian, d := ball.FromRat(new(big.Rat), precision), t.Degrees[i]
		for _, class := range slices.Sorted(maps.Keys(weights)) {
			gap := cyclotomic.Int(d).Sub(t.At(i, class)).Scale(big.NewRat(int64(t.List[class].Size), int64(d)))
			laplacian = laplacian.Add(gap.Real(precision).Mul(weights[class].Ball(precision)))
		}
		return g(laplacian, precision).Mul(ball.FromRat(big.NewRat(int64(d), int64(order)), precision))
	}), nil
}

// Formula returns the kernel f(y x⁻¹), which is valid if its verdict says so.
func Formula(g *group.Group, f *formula.Formula) Kernel {
	return kernel.Lazy(func(ctx context.Context) (kernel.Validity, error) {
		function, err := posdef.FormulaOnGroup(ctx, f, g)
		return kernel.Decide(ctx, "this group", function, err)
	}, func(ctx context.Context, list []perm.Perm) (*kernel.Table, error) {
		extended := make([]perm.Perm, len(list))
		for i, sigma := range list {
			if err := g.Check(sigma); err != nil {
				return nil, err
			}
			extended[i] = sigma.Extend(g.Degree())[:g.Degree()]
		}
		value, err := f.Evaluator(ctx, g.Degree())
		t := kernel.ByQuotient(extended, value)
		t.Central = f.IsClassFunction()
		return t, err
	})
}

// Vocabulary names the kernels on a group, as docs/kernels.md lists them.
func Vocabulary(ctx context.Context, g *group.Group) kernel.Vocabulary[perm.Perm] {
	spectral := func(list string, function func(ball.Ball, uint) ball.Ball) (Kernel, error) {
		classes, err := generators(g, list)
		if err != nil {
			return nil, err
		}
		t, err := g.Table(ctx)
		if err != nil {
			return nil, err
		}
		return Spectral(t, classes, function)
	}
	return kernel.Vocabulary[perm.Perm]{
		Words: map[string]kernel.Word[perm.Perm]{
			"heat": func(a *kernel.Arguments) (Kernel, error) {
				beta, listed, classes := a.Exact("beta"), a.Text("generators", ""), a.Text("classes", "")
				time, timeErr := beta.Float64()
				chosen, err := generators(g, listed)
				switch err = cmp.Or(a.Err(), timeErr, kernel.CheckTime(time), err); {
				case err != nil:
					return nil, err
				case classes == "":
					return Diffusion(g, chosen, time)
				case listed != "":
					return nil, errors.New("give generators or classes, but not both")
				}
				return spectral(classes, func(l ball.Ball, precision uint) ball.Ball { return l.Mul(beta.Ball(precision)).Neg().Exp() })
			},
			"matern": func(a *kernel.Arguments) (Kernel, error) {
				nu, kappa, classes := a.Exact("nu"), a.Exact("kappa"), a.Text("classes", "")
				if _, err := kernel.MaternSpectrum(nu, kappa); err != nil {
					return nil, err
				}
				return spectral(classes, func(l ball.Ball, precision uint) ball.Ball {
					return l.Add(nu.Add(nu).Ball(precision).Quo(kappa.Mul(kappa).Ball(precision))).Log().Mul(nu.Neg().Ball(precision)).Exp()
				})
			},
			"characters": func(a *kernel.Arguments) (Kernel, error) {
				s := a.Syntax("c", true)
				t, err := g.Table(ctx)
				if err != nil || s == nil {
					return nil, err
				}
				list, err := coefficients(t, s)
				if err != nil {
					return nil, err
				}
				return Characters(t, list)
			},
		},
		Formula: func(s *formula.Syntax) (Kernel, error) {
			f, err := kernel.Compile(s)
			return Formula(g, f), err
		},
	}
}

// generators reads a list, which if it is empty is that of the group.
func generators(g *group.Group, list string) (chosen []kernel.Generator, err error) {
	if list != "" {
		return kernel.ParseGenerators(list)
	}
	for _, s := range g.Generators() {
		chosen = append(chosen, kernel.Generator{Perm: s, Weight: symbolic.Int(1)})
	}
	return chosen, nil
}

// coefficients reads a list such as "X.1; 0.5*X.4", or a formula in dim and number.
func coefficients(t *group.Table, s *formula.Syntax) (list []symbolic.Expr, err error) {
	list = make([]symbolic.Expr, len(t.Degrees))
	if s.Kind == formula.Quoted {
		return list, kernel.EachWeighted(s.Text, func(entry string, weight symbolic.Expr) error {
			i, err := group.ParseCharacter(entry, len(list))
			list[i] = list[i].Add(weight)
			return err
		})
	}
	f, err := s.Bind("dim", "number")
	for i := 0; i < len(list) && err == nil; i++ {
		list[i], err = f(symbolic.Int(t.Degrees[i]), symbolic.Int(i+1))
	}
	return list, err
}

// Values returns K(e, σ) for each class if k is constant on them, and otherwise for each element.
func Values(ctx context.Context, g *group.Group, k Kernel) (at []perm.Perm, values []float64, central bool, err error) {
	t, err := k.Prepare(ctx, []perm.Perm{nil})
	if err != nil {
		return nil, nil, false, err
	}
	if central = t.Central; central {
		classes, err := g.Classes(ctx)
		if err != nil {
			return nil, nil, false, err
		}
		for _, class := range classes.List {
			at = append(at, class.Representative)
		}
	} else {
		e, err := g.Elements(ctx)
		if err = cmp.Or(err, g.CheckOrder("listing every value", 1<<28/(10*g.Degree()+50))); err != nil {
			return nil, nil, false, err
		}
		for i := range e.Len() {
			at = append(at, e.At(i))
		}
	}
	values, _, err = kernel.FirstRow(ctx, k, nil, at)
	return at, values, central, err
}
