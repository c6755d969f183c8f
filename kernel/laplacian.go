package kernel

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/perm"
)

// A SpectralFunc gives a kernel's eigenvalue from that of a Laplacian.
type SpectralFunc func(laplacian symbolic.Expr) (symbolic.Expr, error)

// HeatSpectrum returns L ↦ exp(−βL).
func HeatSpectrum(beta symbolic.Expr) (SpectralFunc, error) {
	value, err := beta.Float64()
	return func(laplacian symbolic.Expr) (symbolic.Expr, error) { return laplacian.Mul(beta).Neg().Exp() }, cmp.Or(err, CheckTime(value))
}

// MaternSpectrum returns L ↦ (2ν/κ² + L)^−ν.
func MaternSpectrum(nu, kappa symbolic.Expr) (SpectralFunc, error) {
	for _, x := range []symbolic.Expr{nu, kappa} {
		if sign, err := x.Sign(); err != nil || sign <= 0 {
			return nil, cmp.Or(err, errors.New("nu and kappa must be positive"))
		}
	}
	shift, err := nu.Add(nu).Quo(kappa.Mul(kappa))
	return func(laplacian symbolic.Expr) (symbolic.Expr, error) { return laplacian.Add(shift).Pow(nu.Neg()) }, err
}

// EachWeighted visits the entries of a list such as "(1 2); 0.5*(2 3)". A weight that is
// left out is 1.
func EachWeighted(list string, visit func(entry string, weight symbolic.Expr) error) error {
	for entry := range strings.SplitSeq(list, ";") {
		weight, err := symbolic.Int(1), error(nil)
		if i := strings.LastIndex(entry, "*"); i >= 0 {
			weight, err = formula.Constant(entry[:i])
			entry = entry[i+1:]
		}
		if entry = strings.TrimSpace(entry); err == nil && entry != "" {
			err = visit(entry, weight)
		}
		if err != nil {
			return fmt.Errorf("in %.40q: %w", entry, err)
		}
	}
	return nil
}

// Symmetric returns the generators with their inverses, which have the same weights, and
// without the identity and repeats.
func Symmetric(generators []Generator) (closed []Generator, err error) {
	weights := map[string]symbolic.Expr{}
	for _, g := range generators {
		for _, sigma := range []perm.Perm{g.Perm, g.Perm.Inverse()} {
			earlier, seen := weights[sigma.String()]
			if seen && !earlier.Sub(g.Weight).IsZero() {
				return nil, fmt.Errorf("the generator %.60v and its inverse must have one weight", sigma)
			}
			if !seen && sigma.Cayley() > 0 {
				weights[sigma.String()], closed = g.Weight, append(closed, Generator{sigma, g.Weight})
			}
		}
	}
	return closed, nil
}

// A Generator is a weighted permutation.
type Generator struct {
	Perm   perm.Perm
	Weight symbolic.Expr
}

// ParseGenerators reads a list such as "(1 2); 0.5*(1 2 3)".
func ParseGenerators(list string) (generators []Generator, err error) {
	err = EachWeighted(list, func(entry string, weight symbolic.Expr) error {
		sigma, err := perm.Parse(entry)
		generators = append(generators, Generator{sigma, weight})
		return err
	})
	return generators, err
}
