package posdef

import (
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/ball"
	"github.com/symtool/symtool/exact/cyclotomic"
)

// A characteristic lists the elementary symmetric functions of a Hermitian matrix's eigenvalues,
// from 1 to the determinant. Since those are real, Descartes's rule of signs counts them exactly.
type characteristic []cyclotomic.Number

// fromTraces uses Newton's identities.
func fromTraces(traces []cyclotomic.Number) characteristic {
	p := characteristic{cyclotomic.Int(1)}
	for k := 1; k <= len(traces); k++ {
		var sum cyclotomic.Sum
		for i, trace := range traces[:k] {
			sum.AddProduct(p[k-1-i], trace.Scale(big.NewRat(int64(1-2*(i%2)), 1)))
		}
		p = append(p, sum.Number().Scale(big.NewRat(1, int64(k))))
	}
	return p
}

func (p characteristic) rank() (rank int) {
	for k, e := range p {
		if !e.IsZero() {
			rank = k
		}
	}
	return rank
}

func (p characteristic) negated() characteristic {
	p = slices.Clone(p)
	for k := 1; k < len(p); k += 2 {
		p[k] = p[k].Scale(big.NewRat(-1, 1))
	}
	return p
}

// lower subtracts a number from every eigenvalue, where less(a, b) is a minus that number times b.
func lower[T any](p []T, less func(a, b T) T) []T {
	p = slices.Clone(p)
	for end := len(p); end > 1; end-- {
		for k := 1; k < end; k++ {
			p[k] = less(p[k], p[k-1])
		}
	}
	return p
}

// above counts the eigenvalues above a threshold.
func (p characteristic) above(threshold *big.Int) (count int) {
	if t := new(big.Rat).SetInt(threshold); t.Sign() != 0 {
		p = lower(p, func(a, b cyclotomic.Number) cyclotomic.Number { return a.Sub(b.Scale(t)) })
	}
	last := 1
	for k, e := range p {
		if e.Sign()*(1-2*(k%2)) == -last {
			count, last = count+1, -last
		}
	}
	return count
}

// least encloses the least eigenvalue, to about nine digits or better.
func (p characteristic) least() Interval {
	if len(p) == 2 {
		if x, ok := p[1].Rational(); ok {
			return Interval{x, x}
		}
		for precision := uint(96); ; precision *= 2 {
			if b := p[1].Real(precision); b.Mid().Sign() != 0 && b.Radius().MantExp(nil) < b.Mid().MantExp(nil)-64 {
				lower, upper := b.Bounds()
				return Interval{lower, upper}
			}
		}
	}
	negative, rank := p.negated().above(new(big.Int)) > 0, p.rank()
	if !negative && rank < len(p)-1 {
		return Interval{new(big.Rat), new(big.Rat)}
	}
	// Every eigenvalue is below Fujiwara's bound, and those that are not 0 multiply to p[rank].
	enclosures, largest := map[uint][]ball.Ball{}, 0
	for k := 1; k <= rank; k++ {
		if !p[k].IsZero() {
			size := characteristic{p[0], p[k]}.least()
			largest = max(largest, exact.Log2(size.Upper)/k+3)
		}
	}
	product := characteristic{p[0], p[rank]}.least()
	near, far := big.NewFloat(1), big.NewFloat(1)
	near.SetMantExp(near, exact.Log2(product.Lower)-3-(rank-1)*largest)
	far.SetMantExp(far, largest)
	signed := func(x *big.Float) *big.Rat {
		r, _ := x.Rat(nil)
		if negative {
			r.Neg(r)
		}
		return r
	}
	for ratio := big.NewFloat(1 + 1e-10); new(big.Float).Quo(far, near).Cmp(ratio) > 0; {
		middle := new(big.Float).Mul(near, far)
		middle.Mul(middle.Sqrt(middle), big.NewFloat(1+1e-12)) // which is no round number, as an eigenvalue may be
		allAbove, known := p.allAbove(signed(middle), enclosures)
		if !known {
			break
		}
		if allAbove != negative {
			near = middle
		} else {
			far = middle
		}
	}
	if negative {
		near, far = far, near
	}
	return Interval{signed(near), signed(far)}
}

// allAbove reports whether every eigenvalue is above t, if balls can tell. It keeps p's enclosures.
func (p characteristic) allAbove(t *big.Rat, enclosures map[uint][]ball.Ball) (above, known bool) {
	for precision := uint(64 + 40*len(p)); precision < 1<<15; precision *= 4 {
		for len(enclosures[precision]) < len(p) {
			enclosures[precision] = append(enclosures[precision], p[len(enclosures[precision])].Real(precision))
		}
		shift := ball.FromRat(t, precision)
		known = true
		for _, e := range lower(enclosures[precision], func(a, b ball.Ball) ball.Ball { return a.Sub(b.Mul(shift)) }) {
			sign, sure := e.Sign()
			if known = known && sure; sure && sign <= 0 {
				return false, true
			}
		}
		if known {
			return true, true
		}
	}
	return false, false
}
