// Package symbolic provides exact real numbers built with exp, log and powers,
// and polynomials in a parameter.
//
// An [Expr] is a rational combination of monomials, such as 2 − exp(-1/2)·sqrt(3).
// Its normal form applies the laws of exponents and logarithms, so most numbers
// that are equal are also written alike. Nothing relies on that: what cancels is
// truly 0, and any other sign is proved by ball arithmetic or left undecided.
package symbolic

import (
	"iter"
	"math/big"
	"slices"
	"strings"
)

// An Expr is immutable, and its zero value is 0.
type Expr struct {
	terms []term // sorted by the text of their monomials, none of them 0
}

type term struct {
	coefficient *big.Rat
	monomial
}

// Rat returns the rational number x, which must not be changed afterwards.
func Rat(x *big.Rat) Expr {
	if x.Sign() == 0 {
		return Expr{}
	}
	return Expr{[]term{{coefficient: x}}}
}

// Int returns the integer x.
func Int(x int) Expr { return Rat(new(big.Rat).SetInt64(int64(x))) }

// Parameter returns the free parameter of the given name.
func Parameter(name string) Expr { return (&atom{kind: parameter, text: name, free: true}).to(one) }

var zero, one, half = new(big.Rat), big.NewRat(1, 1), big.NewRat(1, 2)

// Rational returns x, which must not be changed, if it is written as a rational.
func (x Expr) Rational() (r *big.Rat, ok bool) {
	switch {
	case x.IsZero():
		return zero, true
	case len(x.terms) == 1 && len(x.terms[0].factors) == 0:
		return x.terms[0].coefficient, true
	}
	return nil, false
}

// IsZero reports whether x is written as 0. If not, it may still equal 0.
func (x Expr) IsZero() bool { return len(x.terms) == 0 }

// IsFree reports whether x depends on a parameter.
func (x Expr) IsFree() bool { return slices.ContainsFunc(x.terms, term.isFree) }

// Terms yields each monomial of x with its coefficient, which must not be changed.
func (x Expr) Terms() iter.Seq2[Expr, *big.Rat] {
	return func(yield func(Expr, *big.Rat) bool) {
		for _, t := range x.terms {
			if !yield(Expr{[]term{{one, t.monomial}}}, t.coefficient) {
				return
			}
		}
	}
}

// Size returns the number of terms of x, and about the bits that it takes.
func (x Expr) Size() (terms, bits int) {
	for _, t := range x.terms {
		bits += t.coefficient.Num().BitLen() + t.coefficient.Denom().BitLen() + 8*len(t.text)
	}
	return len(x.terms), bits
}

// Sum adds the operands.
func Sum(operands ...Expr) Expr {
	var terms []term
	for _, x := range operands {
		terms = append(terms, x.terms...)
	}
	slices.SortFunc(terms, func(a, b term) int { return strings.Compare(a.text, b.text) })
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].text == t.text {
			merged[last].coefficient = new(big.Rat).Add(merged[last].coefficient, t.coefficient)
		} else {
			merged = append(merged, t)
		}
	}
	return Expr{slices.DeleteFunc(merged, func(t term) bool { return t.coefficient.Sign() == 0 })}
}

// Add returns x + y.
func (x Expr) Add(y Expr) Expr { return Sum(x, y) }

// Sub returns x − y.
func (x Expr) Sub(y Expr) Expr { return Sum(x, y.Neg()) }

// Neg returns −x.
func (x Expr) Neg() Expr {
	terms := slices.Clone(x.terms)
	for i := range terms {
		terms[i].coefficient = new(big.Rat).Neg(terms[i].coefficient)
	}
	return Expr{terms}
}

// Scale returns cx.
func (x Expr) Scale(c *big.Rat) Expr {
	if c.Sign() == 0 {
		return Expr{}
	}
	terms := slices.Clone(x.terms)
	for i := range terms {
		terms[i].coefficient = new(big.Rat).Mul(terms[i].coefficient, c)
	}
	return Expr{terms}
}

// Mul returns xy.
func (x Expr) Mul(y Expr) Expr {
	if c, ok := x.Rational(); ok {
		return y.Scale(c)
	}
	if c, ok := y.Rational(); ok {
		return x.Scale(c)
	}
	products := make([]Expr, 0, len(x.terms)*len(y.terms))
	for _, s := range x.terms {
		for _, t := range y.terms {
			products = append(products, product(new(big.Rat).Mul(s.coefficient, t.coefficient), slices.Concat(s.factors, t.factors)))
		}
	}
	return Sum(products...)
}

// String writes x as a formula.
func (x Expr) String() string {
	if x.IsZero() {
		return "0"
	}
	var text strings.Builder
	for i, t := range x.terms {
		magnitude, negative := strings.CutPrefix(t.coefficient.RatString(), "-")
		switch {
		case i > 0 && negative:
			text.WriteString(" - ")
		case i > 0:
			text.WriteString(" + ")
		case negative:
			text.WriteString("-")
		}
		switch {
		case t.text == "":
			text.WriteString(magnitude)
		case magnitude == "1":
			text.WriteString(t.text)
		default:
			text.WriteString(magnitude + "*" + t.text)
		}
	}
	return text.String()
}
