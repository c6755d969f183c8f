package poly

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/exact/residue"
)

// GCD returns the primitive greatest common divisor of p and q, not both 0. It is
// lifted from its images modulo primes, and proved by dividing both by it.
func (p Poly) GCD(q Poly) Poly {
	if len(p) == 0 || len(q) == 0 {
		return p.Add(q).primitive()
	}
	leading := new(big.Int).GCD(nil, nil, p.leading(), q.leading())
	var lift residue.Lift
	degree := len(p)
	for f := range residue.Fields() {
		if f.Big(p.leading()) == 0 || f.Big(q.leading()) == 0 {
			continue
		}
		// An image's gcd is never too small, and only for a few primes too large.
		image := f.GCD(p.modulo(f), q.modulo(f))
		if image.Degree() == 0 {
			break
		}
		if image.Degree() < degree {
			lift, degree = residue.Lift{}, image.Degree()
		}
		if f.Scale(image, f.Big(leading)); image.Degree() == degree && lift.Add(f, image) {
			if gcd := FromInts(lift.Values()).primitive(); gcd.divides(p) && gcd.divides(q) {
				return gcd
			}
		}
	}
	return New(1)
}

func (p Poly) divides(q Poly) bool {
	_, exact := q.Div(p)
	return exact
}

// over returns p/q, which must be exact.
func (p Poly) over(q Poly) Poly {
	quotient, exact := p.Div(q)
	if !exact {
		panic("poly: inexact division")
	}
	return quotient
}

// A Power is a factor with its multiplicity.
type Power struct {
	Poly
	Times int
}

// SquareFree splits p ≠ 0 into primitive, pairwise coprime parts without repeated
// roots, one for each multiplicity, by Yun's algorithm.
func (p Poly) SquareFree() (parts []Power) {
	p = p.primitive()
	gcd := p.GCD(p.Derivative())
	rest, slope := p.over(gcd), p.Derivative().over(gcd)
	for times := 1; rest.Degree() > 0; times++ {
		slope = slope.Sub(rest.Derivative())
		part := rest.GCD(slope)
		if rest, slope = rest.over(part), slope.over(part); part.Degree() > 0 {
			parts = append(parts, Power{part, times})
		}
	}
	return parts
}

// Factor returns the primitive factors of p ≠ 0. They are irreducible, unless one
// is of degree above 1,000 or defeats a bounded search, and then it is left whole.
func (p Poly) Factor(ctx context.Context) (factors []Power, err error) {
	for _, part := range p.SquareFree() {
		for _, factor := range part.irreducibles(ctx) {
			factors = append(factors, Power{factor, part.Times})
		}
	}
	slices.SortFunc(factors, func(a, b Power) int { return a.Compare(b.Poly) })
	return factors, ctx.Err()
}

const (
	maxFactorDegree = 1000
	maxSubsets      = 50_000
	trialPrimes     = 3
)

// irreducibles factorises a primitive, square-free p by Zassenhaus's method: it
// factorises modulo a prime, lifts to a power of the prime that is above every
// coefficient of a factor, and tries products of the results.
func (p Poly) irreducibles(ctx context.Context) (factors []Poly) {
	if p.Degree() > 1 && p[0].Sign() == 0 {
		return append(p[1:].irreducibles(ctx), New(0, 1))
	}
	if p.Degree() <= 1 || p.Degree() > maxFactorDegree {
		return []Poly{p}
	}
	field, images, degrees := p.fewestImages(ctx)
	if degrees.Cmp(new(big.Int).SetBit(big.NewInt(1), p.Degree(), 1)) == 0 || ctx.Err() != nil {
		return []Poly{p}
	}
	lifts, modulus := p.lift(ctx, field, images)
	for size, tried := 1, 0; 2*size <= len(lifts) && tried < maxSubsets && ctx.Err() == nil; {
		var found []int
		for subsets := newSubsets(len(lifts), size); found == nil && tried < maxSubsets && subsets.next(); tried++ {
			if factor := p.tryProduct(lifts, subsets.chosen, modulus, degrees); factor != nil {
				factors, p, found = append(factors, factor), p.over(factor), subsets.chosen
			}
		}
		for _, i := range slices.Backward(found) {
			lifts = slices.Delete(lifts, i, i+1)
		}
		if found == nil {
			size++
		}
	}
	return append(factors, p)
}

// fewestImages factorises p modulo a few primes and returns the shortest list,
// with the set of degrees that a true factor can have, as bits.
func (p Poly) fewestImages(ctx context.Context) (field residue.Field, images []residue.Poly, degrees *big.Int) {
	degrees, tried := big.NewInt(-1), 0
	for f := range residue.Fields() {
		image := p.modulo(f)
		if len(image) < len(p) || f.GCD(image, p.Derivative().modulo(f)).Degree() > 0 {
			continue
		}
		factors, sums := f.Factor(f.Monic(image)), big.NewInt(1)
		for _, factor := range factors {
			sums.Or(sums, new(big.Int).Lsh(sums, uint(factor.Degree())))
		}
		if degrees.And(degrees, sums); images == nil || len(factors) < len(images) {
			field, images = f, factors
		}
		if tried++; tried == trialPrimes || len(images) == 1 || ctx.Err() != nil {
			break
		}
	}
	return field, images, degrees
}

// lift returns monic polynomials whose product, times the leading coefficient, is p
// modulo a large power of the prime. Each round corrects one more digit, sharing the
// error among the factors by partial fractions.
func (p Poly) lift(ctx context.Context, f residue.Field, images []residue.Poly) (lifts []Poly, modulus *big.Int) {
	inverses := make([]residue.Poly, len(images))
	for i, image := range images {
		others, _ := f.DivPoly(p.modulo(f), image)
		inverses[i], _ = f.InverseMod(others, image)
		lifts = append(lifts, fromResidues(image))
	}
	prime := new(big.Int).SetUint64(f.P)
	mignotte := p.BitLen() + p.leading().BitLen() + len(p) + bits.Len(uint(len(p))) + 2
	for modulus = prime; modulus.BitLen() <= mignotte && ctx.Err() == nil; {
		next, product := new(big.Int).Mul(modulus, prime), Poly{p.leading()}
		for _, lift := range lifts {
			product = product.Mul(lift).centred(next)
		}
		digits := p.Sub(product).over(Poly{modulus}).modulo(f)
		for i, image := range images {
			lifts[i] = lifts[i].addProduct(Poly{modulus}, fromResidues(f.ModPoly(f.MulPoly(digits, inverses[i]), image)))
		}
		modulus = next
	}
	return lifts, modulus
}

func fromResidues(image residue.Poly) Poly {
	p := zeros(len(image))
	for i, c := range image {
		p[i].SetUint64(c)
	}
	return p
}

// centred returns the polynomial nearest to 0 that is congruent to p.
func (p Poly) centred(modulus *big.Int) Poly {
	q, half := zeros(len(p)), new(big.Int).Rsh(modulus, 1)
	for i, c := range q {
		if c.Mod(p[i], modulus).Cmp(half) > 0 {
			c.Sub(c, modulus)
		}
	}
	return q.Trim()
}

// tryProduct returns the factor of p that the chosen lifts make, if they make one.
// Their degree and constant term rule out most choices cheaply.
func (p Poly) tryProduct(lifts []Poly, chosen []int, modulus, degrees *big.Int) Poly {
	degree := 0
	for _, i := range chosen {
		degree += lifts[i].Degree()
	}
	if degrees.Bit(degree) == 0 {
		return nil
	}
	product := func(terms int) Poly {
		result := Poly{p.leading()}
		for _, i := range chosen {
			result = result.Mul(lifts[i][:min(terms, len(lifts[i]))]).centred(modulus)
		}
		return result
	}
	if constant := product(1); len(constant) == 0 || !constant.divides(p[:1].Scale(p.leading())) {
		return nil
	}
	if factor := product(len(p)).primitive(); factor.divides(p) {
		return factor
	}
	return nil
}

// subsets runs through the increasing lists of some of 0 … n−1.
type subsets struct {
	n      int
	chosen []int
}

func newSubsets(n, size int) *subsets {
	s := &subsets{n, make([]int, size)}
	for i := range s.chosen {
		s.chosen[i] = i
	}
	s.chosen[size-1]--
	return s
}

func (s *subsets) next() bool {
	for i, last := len(s.chosen)-1, s.n-1; i >= 0; i, last = i-1, last-1 {
		if s.chosen[i] < last {
			for s.chosen[i]++; i+1 < len(s.chosen); i++ {
				s.chosen[i+1] = s.chosen[i] + 1
			}
			return true
		}
	}
	return false
}
