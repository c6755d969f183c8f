package symbolic

import (
	"math/big"
	"slices"
	"strings"
)

type atomKind int

const (
	parameter   atomKind = iota
	exponential          // e to the power of its argument, which is a monomial
	logarithm            // of its argument
	base                 // its argument itself: an integer, or what has no simpler power
)

// An atom is a number that the normal form does not look into.
type atom struct {
	kind           atomKind
	text           string // identifies it
	argument       Expr
	positive, free bool
}

func newAtom(kind atomKind, argument Expr, positive bool) *atom {
	name := [...]string{exponential: "exp", logarithm: "log", base: ""}[kind]
	return &atom{kind, name + "(" + argument.String() + ")", argument, positive, argument.IsFree()}
}

func (a *atom) to(power *big.Rat) Expr { return product(one, []factor{{a, power}}) }

func (a *atom) isInteger() bool {
	_, rational := a.argument.Rational()
	return a.kind == base && rational
}

type factor struct {
	*atom
	power *big.Rat
}

func (f factor) String() string {
	switch {
	case f.kind == exponential:
		return "exp(" + f.argument.Scale(f.power).String() + ")"
	case f.kind == base && f.power.Cmp(half) == 0:
		return "sqrt" + f.text
	case f.power.Cmp(one) == 0:
		return f.text
	case f.power.IsInt():
		return f.text + "^" + f.power.RatString()
	}
	return f.text + "^(" + f.power.RatString() + ")"
}

// A monomial is a product of powers of distinct atoms, in the order of their texts.
type monomial struct {
	text    string
	factors []factor
}

func (m monomial) isFree() bool {
	return slices.ContainsFunc(m.factors, func(f factor) bool { return f.free })
}

// product returns the normal form of c times the factors, which it overwrites.
// Whole powers of a base are multiplied out, so sqrt(2)·sqrt(2) is 2.
func product(c *big.Rat, factors []factor) Expr {
	slices.SortFunc(factors, func(a, b factor) int { return strings.Compare(a.text, b.text) })
	kept, outside := factors[:0], Rat(c)
	var texts []string
	for i := 0; i < len(factors); {
		f := factors[i]
		for i++; i < len(factors) && factors[i].text == f.text; i++ {
			f.power = new(big.Rat).Add(f.power, factors[i].power)
		}
		if whole := floor(f.power); f.isInteger() || f.kind == base && whole.Sign() > 0 {
			outside = outside.Mul(f.argument.wholePower(whole))
			f.power = new(big.Rat).Sub(f.power, new(big.Rat).SetInt(whole))
		}
		if f.power.Sign() != 0 {
			kept, texts = append(kept, f), append(texts, f.String())
		}
	}
	return outside.Mul(Expr{[]term{{one, monomial{strings.Join(texts, "*"), kept}}}})
}

func floor(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

// wholePower returns x^k. Unless x is rational, k must not be negative.
func (x Expr) wholePower(k *big.Int) Expr {
	if r, ok := x.Rational(); ok {
		// Powers of a reduced fraction are reduced, so this skips the gcd.
		power, times := new(big.Rat).Set(r), new(big.Int).Abs(k)
		power.Num().Exp(power.Num(), times, nil)
		power.Denom().Exp(power.Denom(), times, nil)
		if k.Sign() < 0 {
			power.Inv(power)
		}
		return Rat(power)
	}
	power := Int(1)
	for bit := k.BitLen() - 1; bit >= 0; bit-- {
		if power = power.Mul(power); k.Bit(bit) == 1 {
			power = power.Mul(x)
		}
	}
	return power
}

// primePowers splits a positive rational into powers of integers: primes, as far
// as trial division finds them, and what is left, reduced if it is a square.
func primePowers(x *big.Rat) (factors []factor) {
	const largestTrial = 10_000
	for i, n := range []*big.Int{x.Num(), x.Denom()} {
		sign := int64(1 - 2*i)
		add := func(p *big.Int, times int64) {
			factors = append(factors, factor{newAtom(base, Rat(new(big.Rat).SetInt(p)), true), big.NewRat(sign*times, 1)})
		}
		n = new(big.Int).Set(n)
		var d, quotient, remainder big.Int
		for p := int64(2); p < largestTrial && n.Cmp(d.SetInt64(p*p)) >= 0; p += 1 + p%2 {
			times := int64(0)
			for quotient.QuoRem(n, d.SetInt64(p), &remainder); remainder.Sign() == 0; quotient.QuoRem(n, &d, &remainder) {
				n.Set(&quotient)
				times++
			}
			if times > 0 {
				add(&d, times)
			}
		}
		if n.BitLen() > 1 {
			times := int64(1)
			for ; remainder.Mul(d.Sqrt(n), &d).Cmp(n) == 0; times *= 2 {
				n.Set(&d)
			}
			add(n, times)
		}
	}
	return factors
}

// Variable returns v and k if the monomial x is v^k, for v a parameter or its
// exponential. For x = 1 it returns v = 0 and k = 0.
func (x Expr) Variable() (v Expr, exponentiated bool, k *big.Rat, ok bool) {
	if len(x.terms) != 1 || len(x.terms[0].factors) > 1 {
		return Expr{}, false, nil, false
	}
	if len(x.terms[0].factors) == 0 {
		return Expr{}, false, zero, true
	}
	f := x.terms[0].factors[0]
	if f.kind == exponential {
		inner, twice, power, ok := f.argument.Variable()
		return inner, true, f.power, ok && !twice && power.Cmp(one) == 0
	}
	return f.to(one), false, f.power, f.kind == parameter
}
