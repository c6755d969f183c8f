package cyclotomic

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/symtool/symtool/exact"
)

// String writes x as GAP reads it, such as 2-E(5)-1/2*E(5)^4. A multiple of one root is
// written as that, and other numbers in the basis.
func (x Number) String() string {
	if r, ok := x.Rational(); ok {
		return r.RatString()
	}
	terms := x.terms
	if root, ok := x.asRoot(); ok {
		terms = []term{root}
	}
	var text strings.Builder
	for _, t := range terms {
		c, root := t.coefficient.RatString(), strings.TrimSuffix(fmt.Sprintf("E(%d)^%d", x.order, t.power), "^1")
		if t.coefficient.Sign() > 0 && text.Len() > 0 {
			text.WriteByte('+')
		}
		switch {
		case t.power == 0:
			text.WriteString(c)
		case c == "1" || c == "-1":
			text.WriteString(c[:len(c)-1] + root)
		default:
			text.WriteString(c + "*" + root)
		}
	}
	return text.String()
}

// Pretty is [Number.String], but writes a quadratic number with its square root, as in
// (-1+√-7)/2, if that is shorter.
func (x Number) Pretty() string {
	plain := x.String()
	for k := 2; k < min(x.order, 200) && len(plain) > 6; k++ {
		if exact.GCD(k, x.order) > 1 || x.Galois(k).Equal(x) {
			continue
		}
		other := x.Galois(k)
		a, rational := x.Add(other).Scale(big.NewRat(1, 2)).Rational()
		if !rational {
			break
		}
		root := x.Sub(Rat(a))
		square, rational := root.Mul(root).Rational()
		if !rational {
			break
		}
		// The conductor of √r is r or 4r.
		for _, r := range []int{x.order / 4, x.order} {
			bb := new(big.Rat).Quo(square, big.NewRat(int64(max(r, 1)*square.Sign()), 1))
			b := new(big.Rat).SetFrac(new(big.Int).Sqrt(bb.Num()), new(big.Int).Sqrt(bb.Denom()))
			if r == 0 || new(big.Rat).Mul(b, b).Cmp(bb) != 0 {
				continue
			}
			if z := root.Complex(); real(z)+imag(z) < 0 {
				b.Neg(b)
			}
			if text := surd(a, b, r*square.Sign()); len([]rune(text)) < len(plain) {
				return text
			}
		}
		break
	}
	return plain
}

// surd writes a + b√r over one denominator.
func surd(a, b *big.Rat, r int) string {
	den := new(big.Rat).SetInt(exact.LCM(a.Denom(), b.Denom()))
	text := fmt.Sprintf("%+d√%d", new(big.Rat).Mul(b, den).Num(), r)
	if text[1:len("+1√")] == "1√" {
		text = text[:1] + text[2:]
	}
	if a.Sign() != 0 {
		text = new(big.Rat).Mul(a, den).RatString() + text
	}
	if text = strings.TrimPrefix(text, "+"); den.Num().BitLen() > 1 {
		return "(" + text + ")/" + den.RatString()
	}
	return text
}
