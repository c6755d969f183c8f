// Package cyclotomic provides exact arithmetic on rational combinations of roots of unity,
// which are the values of characters. E(n) is exp(2πi/n), as in GAP.
package cyclotomic

import (
	"errors"
	"iter"
	"maps"
	"math"
	"math/big"
	"math/cmplx"
	"slices"

	"github.com/symtool/symtool/exact"

	"github.com/symtool/symtool/exact/ball"
	"github.com/symtool/symtool/exact/symbolic"
)

// A Number is immutable, and its zero value is 0. It is kept in the smallest field that holds
// it, in Zumbroich's basis, so that equal numbers are written alike.
type Number struct {
	order int // the conductor, or 0 for the zero value
	terms []term
}

type term struct {
	power       int
	coefficient *big.Rat
}

// Rat returns a rational, which must not be changed afterwards.
func Rat(x *big.Rat) Number {
	if x.Sign() == 0 {
		return Number{}
	}
	return Number{1, []term{{0, x}}}
}

// Int returns an integer.
func Int(x int) Number { return Rat(big.NewRat(int64(x), 1)) }

// Root returns E(n)^k.
func Root(n, k int) Number {
	var s Sum
	s.AddRoot(big.NewRat(1, 1), n, k)
	return s.Number()
}

// A Sum gathers terms, and normalises them only once. Its zero value is 0.
type Sum struct {
	order int
	terms map[int]*big.Rat
}

// AddRoot adds c·E(n)^k. It panics if the orders so far have no common multiple below 2³¹.
func (s *Sum) AddRoot(c *big.Rat, n, k int) {
	if s.order == 0 || s.order%n != 0 {
		factor, old := n/exact.GCD(max(s.order, 1), n), s.terms
		if s.order, s.terms = max(s.order, 1)*factor, map[int]*big.Rat{}; s.order > math.MaxInt32 {
			panic("cyclotomic: the order is over the limit")
		}
		for power, x := range old {
			s.terms[power*factor] = x
		}
	}
	power := (k%n + n) % n * (s.order / n)
	if x := s.terms[power]; x == nil {
		s.terms[power] = new(big.Rat).Set(c)
	} else if x.IsInt() && c.IsInt() {
		x.Num().Add(x.Num(), c.Num())
	} else {
		x.Add(x, c)
	}
}

// AddProduct adds xy.
func (s *Sum) AddProduct(x, y Number) {
	var product big.Rat
	for _, a := range x.terms {
		n := x.order / exact.GCD(x.order, y.Order()) * y.Order()
		for _, b := range y.terms {
			s.AddRoot(product.Mul(a.coefficient, b.coefficient), n, a.power*(n/x.order)+b.power*(n/y.order))
		}
	}
}

// Primes yields each prime that divides n, with its largest power that does.
func Primes(n int) iter.Seq2[int, int] {
	return func(yield func(p, q int) bool) {
		for p, rest := 2, n; rest > 1; p++ {
			if p*p > rest {
				p = rest
			}
			q := 1
			for ; rest%p == 0; rest /= p {
				q *= p
			}
			if q > 1 && !yield(p, q) {
				return
			}
		}
	}
}

// Number returns the sum, and leaves s empty.
func (s *Sum) Number() Number {
	n := s.order
	for p, q := range Primes(n) {
		// The p roots that differ by powers of E(p) add up to 0, and the basis lacks one of them.
		inverse := int(new(big.Int).ModInverse(big.NewInt(int64(n/q)), big.NewInt(int64(q))).Int64())
		for _, power := range slices.Collect(maps.Keys(s.terms)) {
			if digit := power * inverse % q; p == 2 && digit >= q/2 || p > 2 && (digit+q/p/2)%q < q/p {
				c := s.terms[power]
				delete(s.terms, power)
				c.Neg(c)
				for i := 1; i < p && c.Sign() != 0; i++ {
					s.AddRoot(c, n, power+i*(n/p))
				}
			}
		}
	}
	x := Number{order: n}
	for _, power := range slices.Sorted(maps.Keys(s.terms)) {
		if c := s.terms[power]; c.Sign() != 0 {
			x.terms = append(x.terms, term{power, c})
		}
	}
	if *s = (Sum{}); x.terms == nil {
		return Number{}
	}
	for p := range Primes(n) {
		for x.order%p == 0 && x.descend(p) {
		}
	}
	return x
}

// descend rewrites x with an order p times smaller, if it lies in that field.
func (x *Number) descend(p int) bool {
	n := x.order / p
	if p == 2 || n%p == 0 {
		if slices.ContainsFunc(x.terms, func(t term) bool { return t.power%p != 0 }) {
			return false
		}
		for i := range x.terms {
			x.terms[i].power /= p
		}
		x.order = n
		return true
	}
	// Each coset of E(p) must have its p − 1 roots in the basis equally often.
	cosets := map[int]*big.Rat{}
	for _, t := range x.terms {
		if c, seen := cosets[t.power%n]; seen && c.Cmp(t.coefficient) != 0 {
			return false
		}
		cosets[t.power%n] = t.coefficient
	}
	if len(cosets)*(p-1) != len(x.terms) {
		return false
	}
	x.order, x.terms = n, nil
	for power, c := range cosets {
		for power%p != 0 {
			power += n
		}
		x.terms = append(x.terms, term{power / p, new(big.Rat).Neg(c)})
	}
	slices.SortFunc(x.terms, func(a, b term) int { return a.power - b.power })
	return true
}

// Order returns the least n for which x is a combination of powers of E(n).
func (x Number) Order() int { return max(x.order, 1) }

// Terms yields each power of E(x.Order()) with its coefficient, which must not be changed.
func (x Number) Terms() iter.Seq2[int, *big.Rat] {
	return func(yield func(int, *big.Rat) bool) {
		for i := 0; i < len(x.terms) && yield(x.terms[i].power, x.terms[i].coefficient); i++ {
		}
	}
}

// IsZero reports whether x is 0.
func (x Number) IsZero() bool { return x.terms == nil }

// Rational returns x, which must not be changed, if it is rational.
func (x Number) Rational() (r *big.Rat, ok bool) {
	if x.order != 1 {
		return new(big.Rat), x.IsZero()
	}
	return x.terms[0].coefficient, true
}

// Equal reports whether x is y.
func (x Number) Equal(y Number) bool {
	return x.order == y.order && slices.EqualFunc(x.terms, y.terms, func(a, b term) bool { return a.power == b.power && a.coefficient.Cmp(b.coefficient) == 0 })
}

// Add returns x + y.
func (x Number) Add(y Number) Number {
	var s Sum
	s.AddProduct(x, Int(1))
	s.AddProduct(y, Int(1))
	return s.Number()
}

// Sub returns x − y.
func (x Number) Sub(y Number) Number { return x.Add(y.Scale(big.NewRat(-1, 1))) }

// Mul returns xy.
func (x Number) Mul(y Number) Number {
	var s Sum
	s.AddProduct(x, y)
	return s.Number()
}

// Scale returns cx.
func (x Number) Scale(c *big.Rat) Number {
	if c.Sign() == 0 {
		return Number{}
	}
	x.terms = slices.Clone(x.terms)
	for i, t := range x.terms {
		x.terms[i].coefficient = new(big.Rat).Mul(t.coefficient, c)
	}
	return x
}

// Galois returns x with each root raised to the power k, which must be prime to its order.
func (x Number) Galois(k int) Number {
	if x.order <= 1 {
		return x
	}
	var s Sum
	for _, t := range x.terms {
		s.AddRoot(t.coefficient, x.order, t.power*(k%x.order))
	}
	return s.Number()
}

// Conjugate returns the complex conjugate.
func (x Number) Conjugate() Number { return x.Galois(-1) }

// Complex returns x to within rounding of its largest term.
func (x Number) Complex() (z complex128) {
	for _, t := range x.terms {
		c, _ := t.coefficient.Float64()
		sin, cos := math.Sincos(2 * math.Pi * float64(t.power) / float64(x.order))
		z += complex(c*cos, c*sin)
	}
	return z
}

// Real encloses the real part of x.
func (x Number) Real(precision uint) ball.Ball {
	sum := ball.FromRat(new(big.Rat), precision)
	for _, t := range x.terms {
		sum = sum.Add(ball.FromRat(t.coefficient, precision).Mul(ball.CosTurn(t.power, x.order, precision)))
	}
	return sum
}

// Sign returns the sign of a real x. That always ends, since 0 is written as 0.
func (x Number) Sign() int {
	if r, ok := x.Rational(); ok {
		return r.Sign()
	}
	for precision := uint(64); ; precision *= 2 {
		if sign, known := x.Real(precision).Sign(); known {
			return sign
		}
	}
}

// Len returns the number of terms.
func (x Number) Len() int { return len(x.terms) }

// CommonOrder returns that of the smallest field with all the numbers, or 2³¹ if that is less.
func CommonOrder(numbers ...Number) int {
	order := 1
	for _, x := range numbers {
		order = min(order/exact.GCD(order, x.Order())*x.Order(), 1<<31)
	}
	return order
}

// asRoot returns c and k if x is c·E(x.Order())^k.
func (x Number) asRoot() (t term, ok bool) {
	if len(x.terms) < 2 {
		return append(slices.Clip(x.terms), term{0, new(big.Rat)})[0], true
	}
	if first := x.terms[0].coefficient; first.Cmp(x.terms[len(x.terms)-1].coefficient) == 0 {
		for _, c := range []*big.Rat{first, new(big.Rat).Neg(first)} {
			z := x.Scale(new(big.Rat).Inv(c)).Complex()
			k := (int(math.Round(cmplx.Phase(z)/2/math.Pi*float64(x.order))) + x.order) % x.order
			if math.Abs(cmplx.Abs(z)-1) < 1e-6 && Root(x.order, k).Scale(c).Equal(x) {
				return term{k, c}, true
			}
		}
	}
	return t, false
}

// Pow returns x^k, for a multiple of one root, or else for a small k ≥ 0.
func (x Number) Pow(k int) (Number, error) {
	if t, ok := x.asRoot(); ok {
		c, err := symbolic.Rat(t.coefficient).Pow(symbolic.Int(k))
		r, _ := c.Rational()
		if err != nil {
			return Number{}, err
		}
		return Root(x.Order(), t.power*(k%x.Order())).Scale(r), nil
	}
	bits := 0
	for _, t := range x.terms {
		bits += t.coefficient.Num().BitLen() + t.coefficient.Denom().BitLen()
	}
	if k < 0 || k > 100 || k*bits*x.order > 1<<20 {
		return Number{}, errors.New("a sum of roots of unity takes only a small power from 0")
	}
	power := Int(1)
	for range k {
		power = power.Mul(x)
	}
	return power, nil
}
