// Package family answers symbolic questions about a function on S_n with one free
// parameter: its eigenvalues or characteristic polynomials, and the exact set of
// parameter values at which it is positive semidefinite.
//
// The values of the function must be polynomials with rational coefficients in the
// parameter, as in q^cayley, or in an exponential of it, as in exp(-t*ulam).
package family

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/poly"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// MaxDegree bounds the degree of the function in its variable.
const MaxDegree = 10_000

// A Family is a function f with a parameter, and the characteristic polynomials of
// its blocks. Those are of a polynomial in a variable v, which is the parameter t or
// else exp(Rate·t). That polynomial is f·v^Shift.
type Family struct {
	Parameter string
	Rate      *big.Rat // nil if v is the parameter
	Shift     int

	// IsClassFunction says that each block has one eigenvalue, and so is treated as
	// a block of size 1.
	IsClassFunction bool

	shapes []young.Partition
	blocks []poly.Bivariate // det(x − den·f̂(λ))
	den    *big.Int

	// If f is not always symmetric, the blocks are those of its symmetric part, and
	// f is symmetric exactly at the roots of this.
	asymmetry poly.Poly
}

// polynomialFunction is Σ v^k·terms[k]/den, with integer terms.
type polynomialFunction struct {
	terms map[int]exact.Ints
	den   *big.Int
}

// New computes the characteristic polynomials of f.
func New(ctx context.Context, f *posdef.Function) (*Family, error) {
	f = f.OnClasses()
	family := &Family{IsClassFunction: f.IsOnClasses()}
	if _, exact := f.Cyclotomic(); f.Group() == nil {
		family.shapes = slices.Collect(young.Partitions(f.N()))
	} else if exact || !f.IsOnClasses() {
		return nil, errOnGroup
	}
	p, err := family.expand(f.Components())
	if err != nil {
		return nil, err
	}
	if f.Group() != nil {
		family.blocks, err = p.eigenvaluesOn(ctx, f.Group())
		family.shapes = make([]young.Partition, len(family.blocks))
	} else if family.IsClassFunction {
		family.blocks, err = p.eigenvalues(ctx, f.N())
	} else {
		family.asymmetry = p.symmetrize(f.N())
		family.blocks, err = p.characteristics(ctx, f.N(), family.shapes)
	}
	family.den = p.den
	return family, err
}

// expand chooses the variable, and writes the components as a polynomial in it.
func (family *Family) expand(components []posdef.Component) (*polynomialFunction, error) {
	exponents, err := family.exponents(components)
	if err != nil {
		return nil, err
	}
	p, values, bytes := &polynomialFunction{map[int]exact.Ints{}, big.NewInt(1)}, make([]exact.Rats, len(components)), 0
	for i, c := range components {
		if values[i], err = c.Values(); err != nil {
			return nil, err
		}
		bytes += 8 * len(values[i].Num.Words())
		if err := job.CheckMemory("holding each power of the parameter", 3*float64(bytes)); err != nil {
			return nil, err
		}
		p.den = exact.LCM(p.den, values[i].Den)
	}
	for i, v := range values {
		p.terms[exponents[i]] = v.Scale(new(big.Rat).SetFrac(p.den, v.Den)).Num
	}
	return p, nil
}

func (family *Family) exponents(components []posdef.Component) ([]int, error) {
	powers, step, kinds := make([]*big.Rat, len(components)), new(big.Rat), map[string]bool{}
	exponential, rising := false, false
	for i, c := range components {
		parameter, exponentiated, power, ok := c.Monomial.Variable()
		if !ok {
			return nil, fmt.Errorf("the function must be a polynomial, with rational coefficients, in one parameter or in its exponential, but it has the term %.60s", c.Monomial)
		}
		if powers[i] = power; power.Sign() != 0 {
			family.Parameter, exponential, rising = parameter.String(), exponentiated, rising || power.Sign() > 0
			kinds[fmt.Sprint(family.Parameter, exponentiated)] = true
			step = gcd(step, power)
		}
	}
	if len(kinds) > 1 {
		return nil, errors.New("the function must depend on one parameter only, and not both on it and on its exponential")
	}
	if !exponential {
		step.SetInt64(1)
	} else if family.Rate = step; !rising {
		step.Neg(step)
	}
	exponents := make([]int, len(powers))
	for i, power := range powers {
		k := new(big.Rat).Quo(power, step).Num()
		if k.CmpAbs(big.NewInt(MaxDegree)) > 0 {
			return nil, fmt.Errorf("%w: the degree in the parameter is over the limit of %d", job.ErrTooLarge, MaxDegree)
		}
		exponents[i] = int(k.Int64())
		family.Shift = max(family.Shift, -exponents[i])
	}
	for i := range exponents {
		exponents[i] += family.Shift
	}
	return exponents, nil
}

func gcd(a, b *big.Rat) *big.Rat {
	num := new(big.Int).GCD(nil, nil, new(big.Int).Mul(a.Num(), b.Denom()), new(big.Int).Mul(b.Num(), a.Denom()))
	return new(big.Rat).SetFrac(num, new(big.Int).Mul(a.Denom(), b.Denom()))
}

// Variable returns v as a formula.
func (family *Family) Variable() string {
	if family.Rate == nil {
		return family.Parameter
	}
	return "exp(" + symbolic.Parameter(family.Parameter).Scale(family.Rate).String() + ")"
}

// IsSymmetric reports whether f(σ⁻¹) = f(σ) for every value of the parameter.
func (family *Family) IsSymmetric() bool { return family.asymmetry == nil }

// A Block is a shape with, in factored form, its eigenvalue if f is a class
// function, and otherwise its characteristic polynomial det(x − f̂(λ)).
type Block struct {
	Shape young.Partition // nil on a group other than S_n, whose blocks follow its table
	poly.Product
}

// Blocks factorises every block's polynomial. f must be symmetric.
func (family *Family) Blocks(ctx context.Context) ([]Block, error) {
	if !family.IsSymmetric() {
		return nil, errors.New("the function is not symmetric: f(σ⁻¹) and f(σ) are different polynomials for some σ")
	}
	blocks := make([]Block, len(family.blocks))
	return blocks, job.Each(ctx, "factorising", len(blocks), func(_, i int) (err error) {
		factor := family.factorCharacteristic
		if family.IsClassFunction {
			factor = family.factorEigenvalue
		}
		blocks[i].Shape = family.shapes[i]
		blocks[i].Product, err = factor(ctx, family.blocks[i])
		return err
	})
}

func (family *Family) factorEigenvalue(ctx context.Context, block poly.Bivariate) (poly.Product, error) {
	return poly.Poly{}.Sub(block[0]).Product(ctx, family.den)
}

// factorCharacteristic also undoes the scaling of f by den.
func (family *Family) factorCharacteristic(ctx context.Context, block poly.Bivariate) (p poly.Product, err error) {
	p.Constant = big.NewRat(1, 1)
	p.Factors, err = block.Factor(ctx)
	for i, f := range p.Factors {
		scaled, power, content := make(poly.Bivariate, len(f.Bivariate)), big.NewInt(1), new(big.Int)
		for k, coefficient := range f.Bivariate {
			scaled[k] = coefficient.Scale(power)
			c, _ := scaled[k].Primitive()
			content.GCD(nil, nil, content, c)
			power.Mul(power, family.den)
		}
		for k := range scaled {
			scaled[k], _ = scaled[k].Div(poly.Poly{content})
		}
		for range f.Times {
			p.Constant.Quo(p.Constant, new(big.Rat).SetInt(scaled[len(scaled)-1][0]))
		}
		p.Factors[i].Bivariate = scaled
	}
	return p, err
}
