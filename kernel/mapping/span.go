package mapping

import (
	"math"
	"slices"

	"github.com/symtool/symtool/formula"
)

// A span holds every value of a formula.
type span struct{ low, high float64 }

var everything = span{math.Inf(-1), math.Inf(1)}

// rounded widens by the rounding of one operation. It leaves 0, which is exact unless it underflowed.
func rounded(low, high float64) span {
	widen := func(x, towards float64) float64 {
		if x == 0 {
			return 0
		}
		return math.Nextafter(x, towards)
	}
	if small := func(x float64) bool { return x != 0 && math.Abs(x) < 1e-100 }; math.IsNaN(low) || math.IsNaN(high) || small(low) || small(high) {
		return everything
	}
	return span{widen(low, math.Inf(-1)), widen(high, math.Inf(1))}
}

func truthOf(always, never bool) span {
	return span{map[bool]float64{true: 1}[always], map[bool]float64{false: 1}[never]}
}

func (a span) nonzero() span { return truthOf(a.low > 0 || a.high < 0, a == span{}) }

// bound is interval arithmetic on a formula in d.
func bound(s *formula.Syntax, d span) span {
	var operands []span
	for _, operand := range s.Operands {
		operands = append(operands, bound(operand, d))
	}
	switch {
	case s.Kind == formula.Number:
		if x, _ := s.Value.Float64(); x != 0 || s.Value.Sign() == 0 {
			return rounded(x, x)
		}
	case isName(s, "d"):
		return d
	case s.Kind == formula.Prefix && s.Text == "not":
		return span{1 - operands[0].nonzero().high, 1 - operands[0].nonzero().low}
	case s.Kind == formula.Prefix:
		return apply(span{}, s.Text, operands[0])
	case isName(s, "abs"):
		return span{max(0, operands[0].low, -operands[0].high), max(operands[0].high, -operands[0].low)}
	case isName(s, "min") || isName(s, "max") || s.Kind == formula.Series && (len(operands) == 2 || !isCondition(s) || joinedBy(s, "and", "or", "*")):
		result := operands[0]
		for k, b := range operands[1:] {
			result = apply(result, append(slices.Clone(s.Operators), s.Text)[min(k, len(s.Operators))], b)
		}
		return result
	case isCondition(s):
		return span{0, 1}
	}
	return everything
}

func apply(a span, operator string, b span) span {
	switch operator {
	case "+":
		return rounded(a.low+b.low, a.high+b.high)
	case "-":
		return rounded(a.low-b.high, a.high-b.low)
	case "/":
		if b.nonzero().low == 0 {
			return everything
		}
		b = rounded(1/b.high, 1/b.low)
		fallthrough
	case "*":
		if a == (span{}) || b == (span{}) {
			return span{}
		}
		return rounded(min(a.low*b.low, a.low*b.high, a.high*b.low, a.high*b.high), max(a.low*b.low, a.low*b.high, a.high*b.low, a.high*b.high))
	case "and", "or":
		return apply(a.nonzero(), map[string]string{"and": "min", "or": "max"}[operator], b.nonzero())
	case "min":
		return span{min(a.low, b.low), min(a.high, b.high)}
	case "max":
		return span{max(a.low, b.low), max(a.high, b.high)}
	case "<", "<=":
		return truthOf(a.high < b.low, a.low > b.high)
	case ">", ">=":
		return truthOf(a.low > b.high, a.high < b.low)
	case "==":
		return truthOf(false, a.high < b.low || a.low > b.high)
	case "!=":
		return truthOf(a.high < b.low || a.low > b.high, false)
	}
	return everything
}
