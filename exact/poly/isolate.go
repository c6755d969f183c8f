package poly

import (
	"context"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
)

// A MultipleRoot is a root with its multiplicity.
type MultipleRoot struct {
	*Root
	Times int
}

// RootBound returns a power of two above the size of every root, by Fujiwara's bound.
func (p Poly) RootBound() *big.Rat {
	exponent := 0
	for k, c := range p[:max(0, p.Degree())] {
		exponent = max(exponent, (c.BitLen()-p.leading().BitLen()+1)/(p.Degree()-k)+1)
	}
	return exact.Pow2(exponent + 1)
}

// Roots returns the real roots of p ≠ 0 that lie strictly between two rationals, in
// increasing order.
func (p Poly) Roots(ctx context.Context, lower, upper *big.Rat) (roots []MultipleRoot, err error) {
	for _, part := range p.SquareFree() {
		for _, r := range part.isolate(ctx, lower, upper) {
			roots = append(roots, MultipleRoot{r, part.Times})
		}
	}
	slices.SortFunc(roots, func(a, b MultipleRoot) int { return a.Compare(b.Root) })
	return roots, ctx.Err()
}

// isolate bisects until Descartes's rule of signs shows at most one root in each
// piece. A piece carries the polynomial with that piece mapped onto (0, 1).
func (p Poly) isolate(ctx context.Context, lower, upper *big.Rat) (roots []*Root) {
	var bisect func(local Poly, lower, upper *big.Rat)
	bisect = func(local Poly, lower, upper *big.Rat) {
		test := local.padded(0)
		slices.Reverse(test)
		switch changes := test.shiftByOne().SignChanges(); {
		case changes == 1:
			roots = append(roots, &Root{nil, lower, upper})
		case changes > 1 && ctx.Err() == nil:
			left, mid := zeros(len(local)), middle(lower, upper)
			for k, c := range local {
				left[k].Lsh(c, uint(local.Degree()-k))
			}
			bisect(left, lower, mid)
			if left.shiftByOne()[0].Sign() == 0 {
				roots = append(roots, Rational(mid))
			}
			bisect(left, mid, upper)
		}
	}
	width := new(big.Rat).Sub(upper, lower)
	den := new(big.Int).Mul(lower.Denom(), width.Denom())
	line := Poly{new(big.Int).Mul(lower.Num(), width.Denom()), new(big.Int).Mul(width.Num(), lower.Denom()), den}.primitive()
	bisect(p.composed(line[0], line[1], line[2]), lower, upper)

	// The polynomial of a Root must not vanish at the ends of its interval.
	for _, r := range append(slices.Clone(roots), Rational(lower), Rational(upper)) {
		if r.isRational() && p.SignAt(r.lower) == 0 {
			p = p.over(r.poly)
		}
	}
	for _, r := range roots {
		if r.poly == nil {
			r.poly = p
		}
	}
	return roots
}

// composed returns p((a + bx)/den)·den^degree.
func (p Poly) composed(a, b, den *big.Int) Poly {
	q, power := p.padded(0), big.NewInt(1)
	for _, c := range slices.Backward(q) {
		c.Mul(c, power)
		power.Mul(power, den)
	}
	var product big.Int
	for i := 0; i < len(q) && a.Sign() != 0; i++ {
		for j := len(q) - 2; j >= i; j-- {
			q[j].Add(q[j], product.Mul(a, q[j+1]))
		}
	}
	power.SetInt64(1)
	for _, c := range q {
		c.Mul(c, power)
		power.Mul(power, b)
	}
	return q
}

// shiftByOne overwrites p with p(x + 1).
func (p Poly) shiftByOne() Poly {
	for i := range p {
		for j := len(p) - 2; j >= i; j-- {
			p[j].Add(p[j], p[j+1])
		}
	}
	return p
}

// SignChanges counts them along the coefficients. That bounds the number of positive
// roots, and equals it if every root is real.
func (p Poly) SignChanges() (changes int) {
	last := 0
	for _, c := range p {
		if c.Sign()*last < 0 {
			changes++
		}
		if c.Sign() != 0 {
			last = c.Sign()
		}
	}
	return changes
}
