package mapping

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/poly"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
)

// This file proves a rule PSD at all lengths, from its form.

func isName(s *formula.Syntax, name string) bool { return s.Kind == formula.Name && s.Text == name }

func mentions(s *formula.Syntax, name string) bool {
	for part := range s.All() {
		if isName(part, name) || part.Kind == formula.Native {
			return true
		}
	}
	return false
}

// mirrored reports whether a is g(i) and b is g(j), or the other way round.
func mirrored(a, b *formula.Syntax) bool {
	var alike func(a, b *formula.Syntax) bool
	alike = func(a, b *formula.Syntax) bool {
		if isName(a, "i") || isName(a, "j") {
			return isName(b, map[string]string{"i": "j", "j": "i"}[a.Text])
		}
		return a.Kind == b.Kind && a.Text == b.Text && slices.Equal(a.Operators, b.Operators) && slices.EqualFunc(a.Operands, b.Operands, alike)
	}
	return !(mentions(a, "i") && mentions(a, "j")) && alike(a, b)
}

func joinedBy(s *formula.Syntax, operators ...string) bool {
	return s.Kind == formula.Series && !slices.ContainsFunc(s.Operators, func(operator string) bool { return !slices.Contains(operators, operator) })
}

func isPair(s *formula.Syntax, operator string) bool {
	return joinedBy(s, operator) && len(s.Operands) == 2
}

func withoutAbs(s *formula.Syntax) *formula.Syntax {
	if isName(s, "abs") && len(s.Operands) == 1 {
		return s.Operands[0]
	}
	return s
}

func constantSign(s *formula.Syntax) (sign int, ok bool) {
	if mentions(s, "i") {
		return 0, false
	}
	x, err := s.Constant()
	if err == nil {
		sign, err = x.Sign()
	}
	return sign, err == nil
}

// keys returns the g for which a rule says that g(i) = g(j) for each, or false if it has another form.
func keys(s *formula.Syntax) (list []*formula.Syntax, ok bool) {
	if joinedBy(s, "and", "*") {
		for _, operand := range s.Operands {
			more, ok := keys(operand)
			if list = append(list, more...); !ok {
				return nil, false
			}
		}
		return list, true
	}
	if !isPair(s, "==") {
		return nil, s.Kind == formula.Number && s.Text == "1"
	}
	a, b := s.Operands[0], s.Operands[1]
	if mirrored(a, b) {
		return []*formula.Syntax{a}, true
	}
	if sign, ok := constantSign(a); ok && sign == 0 {
		a, b = b, a
	}
	if sign, ok := constantSign(b); !ok || sign != 0 {
		return nil, false
	}
	// g(i) − g(j) is 0, or is a multiple of a constant.
	var modulus *formula.Syntax
	if a = withoutAbs(a); isPair(a, "%") {
		if a, modulus = withoutAbs(a.Operands[0]), a.Operands[1]; mentions(modulus, "i") || mentions(modulus, "j") {
			return nil, false
		}
	}
	if !isPair(a, "-") || !mirrored(a.Operands[0], a.Operands[1]) {
		return nil, false
	}
	if modulus != nil {
		return []*formula.Syntax{{Kind: formula.Series, Operators: []string{"%"}, Operands: []*formula.Syntax{a.Operands[0], modulus}}}, true
	}
	return a.Operands[:1], true
}

// isCondition reports whether a formula is always 0 or 1.
func isCondition(s *formula.Syntax) bool {
	return joinedBy(s, "and", "or", "<", "<=", ">", ">=", "==", "!=") || s.Kind == formula.Prefix && s.Text == "not" ||
		s.Kind == formula.Number && (s.Text == "0" || s.Text == "1") ||
		joinedBy(s, "*") && !slices.ContainsFunc(s.Operands, func(factor *formula.Syntax) bool { return !isCondition(factor) })
}

// proof returns why a rule's matrix is PSD at every length, or "".
func proof(ctx context.Context, s *formula.Syntax) string {
	if _, ok := keys(s); ok {
		return "it relates the positions on which some function agrees"
	}
	if sign, ok := constantSign(s); ok && sign >= 0 {
		return "it is a constant"
	}
	if isName(s, "min") && len(s.Operands) == 2 && isName(s.Operands[0], "i") != isName(s.Operands[1], "i") && mirrored(s.Operands[0], s.Operands[1]) && s.Operands[0].Operands == nil {
		return "min(i, j) counts the positions up to both"
	}
	if decays(s) {
		return "it decays exponentially with a squared Euclidean distance"
	}
	if taps := tapsOf(s); taps != nil && nonNegativeSymbol(ctx, taps) {
		return "it depends only on i − j, and its Fourier series is nowhere negative"
	}
	conjunction := joinedBy(s, "and") && !slices.ContainsFunc(s.Operands, func(operand *formula.Syntax) bool { return !isCondition(operand) })
	if !conjunction && !joinedBy(s, "+") && !joinedBy(s, "*", "/") {
		return ""
	}
	var left []*formula.Syntax
	for k, operand := range s.Operands {
		if sign, ok := constantSign(operand); k > 0 && s.Operators[k-1] == "/" && (!ok || sign <= 0) {
			return ""
		}
		if i := slices.IndexFunc(left, func(other *formula.Syntax) bool { return mirrored(other, operand) }); i >= 0 && s.Operators[0] != "+" {
			left = slices.Delete(left, i, i+1) // g(i)·g(j) has rank 1
		} else if proof(ctx, operand) == "" {
			left = append(left, operand)
		}
	}
	if len(left) > 0 {
		return ""
	}
	return "it is a sum or product of rules whose form proves them"
}

// gapOf returns a rule as a formula in d = i − j, if it has i and j only so.
func gapOf(s *formula.Syntax) *formula.Syntax {
	d := &formula.Syntax{Kind: formula.Name, Text: "d"}
	gap := s.Replace(func(part *formula.Syntax) *formula.Syntax {
		switch {
		case !isPair(part, "-"):
		case isName(part.Operands[0], "i") && isName(part.Operands[1], "j"):
			return d
		case isName(part.Operands[0], "j") && isName(part.Operands[1], "i"):
			return &formula.Syntax{Kind: formula.Prefix, Text: "-", Operands: []*formula.Syntax{d}}
		}
		return nil
	})
	if mentions(gap, "i") || mentions(gap, "j") {
		return nil
	}
	return gap
}

// decays recognises q^D with 0 ≤ q ≤ 1, and exp(−t·D) with t ≥ 0, where D is |i − j| or (i − j)².
func decays(s *formula.Syntax) bool {
	gap, found := gapOf(s), map[bool]bool{}
	if gap == nil {
		return false
	}
	isGap := func(s *formula.Syntax) bool {
		return isName(s, "d") || s.Kind == formula.Prefix && s.Text == "-" && isName(s.Operands[0], "d")
	}
	gap = gap.Replace(func(part *formula.Syntax) *formula.Syntax {
		squared := isPair(part, "^") && isGap(withoutAbs(part.Operands[0])) && part.Operands[1].Text == "2"
		if squared || part != withoutAbs(part) && isGap(withoutAbs(part)) {
			found[squared] = true
			return &formula.Syntax{Kind: formula.Name, Text: "D"}
		}
		return nil
	})
	if len(found) != 1 {
		return false
	}
	if isPair(gap, "^") && isName(gap.Operands[1], "D") {
		q, err := gap.Operands[0].Constant()
		sign, signErr := q.Mul(symbolic.Int(1).Sub(q)).Sign()
		return err == nil && signErr == nil && sign >= 0
	}
	f, err := gap.Bind("D")
	if err != nil {
		return false
	}
	x, err := f(symbolic.Parameter("D"))
	for monomial, c := range x.Terms() {
		if _, exponential, rate, ok := monomial.Variable(); !ok || c.Sign() < 0 || rate.Sign() > 0 || rate.Sign() < 0 && !exponential {
			return false
		}
	}
	return err == nil
}

// tapsOf returns w(0), w(1), … for a rule that is a symmetric, rational w(i − j) and is 0 from some gap on.
func tapsOf(s *formula.Syntax) (taps []*big.Rat) {
	const farthest = 256
	gap := gapOf(s)
	if gap == nil {
		return nil
	}
	f, err := gap.Bind("d")
	if err != nil || bound(gap, span{farthest, math.Inf(1)}) != (span{}) || bound(gap, span{math.Inf(-1), -farthest}) != (span{}) {
		return nil
	}
	for d := farthest - 1; d >= 0; d-- {
		x, firstErr := f(symbolic.Int(d))
		y, err := f(symbolic.Int(-d))
		w, rational := x.Rational()
		if firstErr != nil || err != nil || !rational || !x.Sub(y).IsZero() {
			return nil
		}
		if taps != nil || w.Sign() != 0 || d == 0 {
			taps = append(taps, w)
		}
	}
	slices.Reverse(taps)
	return taps
}

// nonNegativeSymbol decides whether w(0) + 2 Σ w(d) cos(dθ) ≥ 0 for every θ. By Herglotz's theorem,
// which is Bochner's on the integers, that is when the rule is PSD at all lengths. It is a
// polynomial in x = 2cos θ, which must not change sign between −2 and 2.
func nonNegativeSymbol(ctx context.Context, taps []*big.Rat) bool {
	whole, err := exact.NewRats(taps)
	if err != nil || whole.Num.IsZero() {
		return err == nil
	}
	symbol, earlier, cosine := poly.Poly{whole.Num.At(0)}.Trim(), poly.New(2), poly.New(0, 1)
	for d := 1; d < len(taps); d++ {
		symbol = symbol.Add(cosine.Scale(whole.Num.At(d)).Trim())
		earlier, cosine = cosine, cosine.Mul(poly.New(0, 1)).Sub(earlier)
	}
	roots, err := symbol.Roots(ctx, big.NewRat(-2, 1), big.NewRat(2, 1))
	// Without a change of sign, it has that of its mean, w(0).
	return err == nil && taps[0].Sign() > 0 && !slices.ContainsFunc(roots, func(r poly.MultipleRoot) bool { return r.Times%2 == 1 })
}
