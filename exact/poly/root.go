package poly

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
)

// A Root is a real algebraic number: the only root of a square-free polynomial in
// an open interval at whose ends it is not 0, or else a rational. Its methods
// narrow the interval, so it is not safe for concurrent use.
type Root struct {
	poly         Poly
	lower, upper *big.Rat // equal for a rational
}

// Rational returns x as a Root.
func Rational(x *big.Rat) *Root {
	return &Root{Poly{new(big.Int).Neg(x.Num()), new(big.Int).Set(x.Denom())}, x, x}
}

// Bounds returns an interval that holds r.
func (r *Root) Bounds() (lower, upper *big.Rat) { return r.lower, r.upper }

// Polynomial returns one that has the root r; see [Root.Simplify].
func (r *Root) Polynomial() Poly { return r.poly }

func (r *Root) isRational() bool { return r.lower.Cmp(r.upper) == 0 }

func middle(a, b *big.Rat) *big.Rat {
	sum := new(big.Rat).Add(a, b)
	return sum.Mul(sum, big.NewRat(1, 2))
}

// cut moves one end of the interval to x, if x is inside it.
func (r *Root) cut(x *big.Rat) {
	if x.Cmp(r.lower) <= 0 || x.Cmp(r.upper) >= 0 {
		return
	}
	switch r.poly.SignAt(x) {
	case 0:
		*r = *Rational(x)
	case r.poly.SignAt(r.lower):
		r.lower = x
	default:
		r.upper = x
	}
}

func (r *Root) halve() { r.cut(middle(r.lower, r.upper)) }

// Narrow makes the interval less than 2^−bits of the size of r.
func (r *Root) Narrow(bits int) {
	r.cut(new(big.Rat))
	for !r.isRational() {
		width := exact.Log2(new(big.Rat).Sub(r.upper, r.lower))
		if r.lower.Sign()*r.upper.Sign() > 0 && width+bits+2 < min(exact.Log2(r.lower), exact.Log2(r.upper)) {
			return
		}
		r.halve()
	}
}

// Float64 returns r to within a unit in the last place.
func (r *Root) Float64() float64 {
	r.Narrow(56)
	x, _ := middle(r.lower, r.upper).Float64()
	return x
}

// isRootOf reports whether r is a root of p, which must divide its polynomial.
func (r *Root) isRootOf(p Poly) bool { return p.SignAt(r.lower)*p.SignAt(r.upper) <= 0 }

// Compare returns the sign of r − s.
func (r *Root) Compare(s *Root) int {
	for checked := false; ; checked = true {
		r.cut(s.lower)
		r.cut(s.upper)
		s.cut(r.lower)
		s.cut(r.upper)
		switch {
		case r.isRational() && s.isRational():
			return r.lower.Cmp(s.lower)
		case r.upper.Cmp(s.lower) <= 0:
			return -1
		case s.upper.Cmp(r.lower) <= 0:
			return 1
		case !checked && r.isRootOf(r.poly.GCD(s.poly)): // they now share one interval
			return 0
		}
		r.halve()
	}
}

// Between returns a short rational strictly between r and a larger s.
func (r *Root) Between(s *Root) *big.Rat {
	for r.upper.Cmp(s.lower) >= 0 {
		r.halve()
		s.halve()
	}
	return middle(r.upper, s.lower)
}

// SignOf returns the sign of p at r.
func (r *Root) SignOf(p Poly) int {
	if len(p) == 0 || !r.isRational() && r.isRootOf(r.poly.GCD(p)) {
		return 0
	}
	// The sign is that at an end, once the steepest slope cannot reach 0 from there.
	slope := p.Derivative()
	for _, c := range slope {
		c.Abs(c)
	}
	for bits := 16; !r.isRational(); bits *= 2 {
		r.Narrow(bits)
		reach := new(big.Rat).Abs(r.lower)
		width := new(big.Rat).Sub(r.upper, r.lower)
		if value := p.At(r.lower); new(big.Rat).Abs(value).Cmp(width.Mul(width, slope.At(reach.Add(reach, width)))) > 0 {
			return value.Sign()
		}
	}
	return p.SignAt(r.lower)
}

// Simplify replaces the polynomial of r by the factor of it that has the root r.
func (r *Root) Simplify(ctx context.Context) error {
	factors, err := r.poly.Factor(ctx)
	if err != nil {
		return err
	}
	r.poly = factors[slices.IndexFunc(factors, func(f Power) bool { return r.isRootOf(f.Poly) })].Poly
	if r.poly.Degree() == 1 {
		*r = *Rational(new(big.Rat).SetFrac(new(big.Int).Neg(r.poly[0]), r.poly[1]))
	}
	return nil
}

// Text writes r as a formula if its polynomial has degree 1 or 2, and otherwise as
// root(polynomial, approximation).
func (r *Root) Text(variable string) string {
	if r.isRational() {
		return r.lower.RatString()
	}
	if p := r.poly; p.Degree() == 2 {
		vertex := new(big.Rat).SetFrac(p[1], new(big.Int).Mul(p[2], big.NewInt(-2)))
		square := new(big.Rat).Mul(vertex, vertex)
		if root, err := symbolic.Rat(square.Sub(square, new(big.Rat).SetFrac(p[0], p[2]))).Pow(symbolic.Rat(big.NewRat(1, 2))); err == nil {
			return symbolic.Rat(vertex).Add(root.Scale(big.NewRat(int64(r.Compare(Rational(vertex))), 1))).String()
		}
	}
	return fmt.Sprintf("root(%s, %s)", r.poly.Text(variable), strconv.FormatFloat(r.Float64(), 'g', -1, 64))
}
