package certificate

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/internal/fixed"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// Verify returns nil only if c proves its verdict, and every other claim in it, for
// the function that it names. It evaluates that function afresh.
func (c *Certificate) Verify(ctx context.Context) error {
	f, err := c.Subject(ctx)
	if err != nil {
		return err
	}
	for _, component := range f.Components() {
		if component.Monomial.IsFree() {
			return posdef.ErrParameter
		}
	}
	if f.Group() != nil {
		return c.verifyOnGroup(ctx, f)
	}
	if c.Characters != nil {
		return errors.New("characters go with a group")
	}
	f = f.OnClasses()
	refutes := c.Verdict == posdef.NotPSD || c.Verdict == posdef.NotSymmetric
	switch {
	case !refutes && !c.Verdict.IsPSD():
		return fmt.Errorf("%.40q is not a verdict that can be proved", c.Verdict)
	case refutes != (c.Witness != nil) || refutes != (c.Rank == ""):
		return errors.New("a refutation must have a witness and no rank, and a proof a rank and no witness")
	case (c.Coefficients != nil) != (!refutes && f.IsOnClasses()) || (c.Blocks != nil) != (!refutes && !f.IsOnClasses()):
		return errors.New("a proof must have coefficients for a class function and blocks for any other, and a refutation neither")
	case c.Verdict == posdef.NotSymmetric:
		return checkAsymmetry(f, c.Witness)
	}
	if err := checkSymmetry(f); err != nil {
		return err
	}
	if refutes {
		return checkWitness(ctx, f, c.Witness)
	}
	var rank *big.Int
	if f.IsOnClasses() {
		rank, err = checkCoefficients(ctx, f, c.Coefficients)
	} else {
		rank, err = checkBlocks(ctx, f, c.Blocks)
	}
	if err != nil {
		return err
	}
	if full := rank.Cmp(exact.Factorial(c.N)) == 0; rank.String() != c.Rank || full != (c.Verdict == posdef.Definite) {
		return fmt.Errorf("the proof gives the rank %v of %d!, which does not agree with the verdict and rank claimed", rank, c.N)
	}
	return nil
}

func member(n int, images []int) (perm.Perm, error) {
	sigma, err := perm.FromOneLine(images)
	if err != nil || len(sigma) != n {
		return nil, fmt.Errorf("%.60s is not a permutation of 1 … %d", fmt.Sprint(images), n)
	}
	return sigma, nil
}

func checkAsymmetry(f *posdef.Function, w *Witness) error {
	sigma, err := member(f.N(), w.Permutation)
	if err != nil {
		return err
	}
	if w.Partition != nil || w.Eigenvalue != "" || w.Vector != nil || w.Weights != nil {
		return errors.New("a witness of asymmetry must be a permutation alone")
	}
	if sign, _ := f.At(sigma).Sub(f.At(sigma.Inverse())).Sign(); sign == 0 {
		return fmt.Errorf("the values at %v and at its inverse do not differ", sigma)
	}
	return nil
}

func checkSymmetry(f *posdef.Function) error {
	if f.IsOnClasses() {
		return nil
	}
	for sigma := range perm.All(f.N()) {
		if !f.Alike(sigma.Index(), sigma.Inverse().Index()) {
			return fmt.Errorf("the values at %v and at its inverse are not the same", sigma)
		}
	}
	return nil
}

func requireNegative(what string, x symbolic.Expr) error {
	if sign, _ := x.Sign(); sign >= 0 {
		return fmt.Errorf("%s is %.60s, which is not shown to be negative", what, x)
	}
	return nil
}

func checkWitness(ctx context.Context, f *posdef.Function, w *Witness) error {
	if w.Partition.Validate() != nil || w.Partition.Size() != f.N() || w.Permutation != nil {
		return fmt.Errorf("the witness must name a partition of %d, and no permutation", f.N())
	}
	if w.Weights != nil {
		if err := checkWeights(ctx, f, w.Weights); err != nil {
			return err
		}
	}
	if f.IsOnClasses() {
		e, err := f.Eigenvalue(ctx, w.Partition)
		if err != nil {
			return err
		}
		if w.Vector != nil || w.Eigenvalue != "" && w.Eigenvalue != e.String() {
			return fmt.Errorf("the eigenvalue at %v is %.60s, which is not what the witness gives", w.Partition, e)
		}
		return requireNegative("the eigenvalue at "+w.Partition.Compact(), e)
	}
	d := dimension(w.Partition)
	entries, err := lists.Map(w.Vector, integer)
	if err != nil || len(entries) != d || w.Eigenvalue != "" {
		return fmt.Errorf("the witness must have a vector of %d integers, and no eigenvalue", d)
	}
	a, blocks, err := approximateBlocks(ctx, f, []young.Partition{w.Partition}, w.Bits)
	if err != nil {
		return err
	}
	v := make([]big.Int, d)
	for i := range v {
		v[i].Set(entries[i])
	}
	if !fixed.Orthogonal(blocks[0], d, fixed.All(d), fixed.ScaleFor(blocks[0], 2*w.Bits+8), a.Error).IsNegativeOn(v) {
		return fmt.Errorf("the block %v is not shown to be negative on the vector", w.Partition)
	}
	return nil
}

// checkWeights computes Σ w(x) w(y) f(y x⁻¹) term by term.
func checkWeights(ctx context.Context, f *posdef.Function, weights []Weight) error {
	if f.N() > maxWeightedDegree || int64(len(weights)) > exact.Factorial(f.N()).Int64() {
		return fmt.Errorf("a witness has at most n! weights, and only up to S_%d", maxWeightedDegree)
	}
	f, err := f.OnGroup()
	if err != nil {
		return err
	}
	var support []perm.Perm
	var values exact.Ints
	for _, w := range weights {
		sigma, err := member(f.N(), w.Permutation)
		if err != nil {
			return err
		}
		value, err := integer(w.Weight)
		if err != nil || value.BitLen() > 256 {
			return fmt.Errorf("the weight %.40q is not an integer of at most 256 bits", w.Weight)
		}
		support, values = append(support, sigma), values.Append(value)
	}
	sums, quotient := make([]exact.Sum, f.Len()), perm.Identity(f.N())
	for i := 0; i < len(support) && ctx.Err() == nil; i++ {
		for j, y := range support {
			for point, image := range support[i] {
				quotient[image] = y[point]
			}
			sums[quotient.Index()].AddProduct(values, i, values, j)
		}
	}
	terms := make([]symbolic.Expr, len(sums))
	for g := range sums {
		terms[g] = f.Entry(g).Scale(new(big.Rat).SetInt(sums[g].Take(new(big.Int))))
	}
	return errors.Join(ctx.Err(), requireNegative("the quadratic form of the weights", symbolic.Sum(terms...)))
}

func checkShapes(n int, shapes []young.Partition) error {
	if !slices.EqualFunc(shapes, slices.Collect(young.Partitions(n)), slices.Equal) {
		return fmt.Errorf("the proof must list every partition of %d once, in order", n)
	}
	return nil
}
