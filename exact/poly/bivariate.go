package poly

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact/residue"
)

// A Bivariate is a polynomial in x whose coefficients, from the constant up, are
// polynomials in q.
type Bivariate []Poly

// Text writes b as a formula in the given variables.
func (b Bivariate) Text(x, q string) string {
	var sum sumText
	for k, p := range slices.Backward(b) {
		sum.add(p, q, powerText(x, k))
	}
	return sum.String()
}

// At returns b with q set to an integer.
func (b Bivariate) At(q int64) Poly {
	p := make(Poly, len(b))
	for k := range b {
		p[k] = b[k].cleared(big.NewInt(q), big.NewInt(1))
	}
	return p.Trim()
}

// div returns b/g, if the monic g divides b.
func (b Bivariate) div(ctx context.Context, g Bivariate) (quotient Bivariate, exact bool) {
	if len(b) < len(g) {
		return nil, false
	}
	rest, quotient := slices.Clone(b), make(Bivariate, len(b)-len(g)+1)
	for i := len(quotient) - 1; i >= 0; i-- {
		quotient[i] = rest[i+len(g)-1]
		negated := Poly{}.Sub(quotient[i])
		for j := 0; j < len(g) && ctx.Err() == nil; j++ {
			rest[i+j] = rest[i+j].addProduct(negated, g[j])
		}
	}
	return quotient, !slices.ContainsFunc(rest, func(p Poly) bool { return len(p) > 0 })
}

// root returns the monic g with g^e = b, if there is one. Reversed, they are power
// series with b·g′·e = b′·g, which gives g term by term.
func (b Bivariate) root(e int) (g Bivariate, ok bool) {
	g = Bivariate{New(1)}
	for k := 1; k <= (len(b)-1)/e; k++ {
		var sum Poly
		for j := 1; j <= k; j++ {
			sum = sum.addProduct(b[len(b)-1-j].Mul(New(int64(j-e*(k-j)))), g[k-j])
		}
		term, exact := sum.Div(New(int64(k * e)))
		if !exact {
			return nil, false
		}
		g = append(g, term)
	}
	slices.Reverse(g)
	return g, true
}

// A BivariatePower is a factor with its multiplicity.
type BivariatePower struct {
	Bivariate
	Times int
}

// Factor returns the factors of b, which must be monic in x. They are irreducible,
// with the exceptions of [Poly.Factor].
//
// At almost every integer q, b factorises exactly as it does as a polynomial. So
// each factor there is lifted as a power series in q, and proved by division.
func (b Bivariate) Factor(ctx context.Context) (factors []BivariatePower, err error) {
	if nullity := slices.IndexFunc(b, func(p Poly) bool { return len(p) > 0 }); nullity > 0 {
		factors, b = append(factors, BivariatePower{Bivariate{nil, New(1)}, nullity}), b[nullity:]
	}
	for _, q := range []int64{3, 7, -11, 23, -59, 131} {
		if len(b) <= 1 {
			break
		}
		special, err := b.At(q).Factor(ctx)
		if err != nil {
			return nil, err
		}
		if len(special) == 1 && special[0].Times == 1 {
			break
		}
		for _, power := range special {
			if power.Times == 1 && len(power.Poly) == len(b) {
				return append(factors, BivariatePower{b, 1}), nil
			}
			g, ok := b.lift(ctx, q, power).root(power.Times)
			rest := b
			for i := 0; ok && i < power.Times; i++ {
				rest, ok = rest.div(ctx, g)
			}
			if ok && len(g) > 1 {
				factors, b = append(factors, BivariatePower{g, power.Times}), rest
			}
		}
	}
	if len(b) > 1 {
		factors = append(factors, BivariatePower{b, 1})
	}
	return factors, ctx.Err()
}

// lift returns what should be the factor of b that becomes the given power at q, or
// 1 if there is none.
func (b Bivariate) lift(ctx context.Context, q int64, power Power) Bivariate {
	start := New(1)
	for range power.Times {
		start = start.Mul(power.Poly)
	}
	if len(start) == len(b) {
		return b
	}
	// Each root x grows at most like q^slope, which bounds the degree of a factor.
	slope := 0
	for k, p := range b[:len(b)-1] {
		below := len(b) - 1 - k
		slope = max(slope, (p.Degree()+below-1)/below)
	}
	terms := slope*start.Degree() + 1
	var lift residue.Lift
	for f := range residue.Fields() {
		series, coprime := b.liftModulo(f, f.Int(int(q)), start.modulo(f), terms+1)
		if !coprime {
			continue
		}
		if len(series[terms]) > 0 || ctx.Err() != nil {
			break
		}
		var flat []uint64
		for k := range start {
			flat = append(flat, shifted(f, column(series[:terms], k), f.Int(int(-q)))...)
		}
		if lift.Add(f, flat) {
			var g Bivariate
			for coefficients := range slices.Chunk(lift.Values(), terms) {
				g = append(g, FromInts(coefficients))
			}
			return g
		}
		if lift.Covers(4 * (slices.MaxFunc(b, func(p, r Poly) int { return p.BitLen() - r.BitLen() }).BitLen() + slope*len(b) + len(b))) {
			break
		}
	}
	return Bivariate{New(1)}
}

// liftModulo returns the first terms of G, by powers of s, where b = G·H at q + s
// and G starts as g. Each term solves G_k·H₀ + G₀·H_k = what is still missing.
func (b Bivariate) liftModulo(f residue.Field, q uint64, g residue.Poly, terms int) (series []residue.Poly, coprime bool) {
	byX := make([]residue.Poly, len(b))
	for k, p := range b {
		byX[k] = shifted(f, p.modulo(f), q)
	}
	h, _ := f.DivPoly(column(byX, 0).Trim(), g)
	inverse, coprime := f.InverseMod(h, g)
	gs, hs := []residue.Poly{g}, []residue.Poly{h}
	for k := 1; k < terms && coprime; k++ {
		known := make(residue.Poly, len(b))
		for i := 1; i < k; i++ {
			for j, c := range gs[i] {
				residue.AddScaled(known[j:], c, hs[k-i])
			}
			if i%max(1, residue.MaxTerms/len(g)) == 0 || i == k-1 {
				f.ReduceAll(known)
			}
		}
		missing := f.SubPoly(column(byX, k), known)
		gk := f.ModPoly(f.MulPoly(missing, inverse), g)
		hk, _ := f.DivPoly(f.SubPoly(missing, f.MulPoly(gk, h)), g)
		gs, hs = append(gs, gk), append(hs, hk)
	}
	return gs, coprime
}

// column returns the k-th coefficient of each row, with leading zeros.
func column(rows []residue.Poly, k int) residue.Poly {
	result := make(residue.Poly, len(rows))
	for i, row := range rows {
		if k < len(row) {
			result[i] = row[k]
		}
	}
	return result
}

// shifted overwrites p with p(x + a).
func shifted(f residue.Field, p residue.Poly, a uint64) residue.Poly {
	for i := range p {
		for j := len(p) - 2; j >= i; j-- {
			p[j] = f.Reduce(p[j] + a*p[j+1])
		}
	}
	return p
}

// A Product is a rational constant times powers of primitive polynomials.
type Product struct {
	Constant *big.Rat
	Factors  []BivariatePower
}

// Text writes p as a formula in the given variables.
func (p Product) Text(x, q string) string {
	texts := []string{p.Constant.RatString()}
	for _, factor := range p.Factors {
		text := factor.Text(x, q)
		if alone := len(p.Factors) == 1 && factor.Times == 1 && texts[0] == "1"; !alone && strings.Contains(text, " ") {
			text = "(" + text + ")"
		}
		texts = append(texts, powerText(text, factor.Times))
	}
	return productText(texts...)
}

// Product returns p/den in factored form, as a polynomial in q.
func (p Poly) Product(ctx context.Context, den *big.Int) (product Product, err error) {
	content, primitive := p.Primitive()
	if product.Constant = new(big.Rat).SetFrac(content, den); len(primitive) == 0 {
		return product, nil
	}
	factors, err := primitive.Factor(ctx)
	for _, f := range factors {
		product.Factors = append(product.Factors, BivariatePower{Bivariate{f.Poly}, f.Times})
	}
	return product, err
}
