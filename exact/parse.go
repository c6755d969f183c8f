package exact

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// MaxExponent bounds the exponent of a number in scientific notation.
const MaxExponent = 10_000

// ParseRat reads a decimal number or a fraction exactly, as in -3, 0.4, 1e-3 or
// 2/5. Leading zeros do not mean octal.
func ParseRat(text string) (*big.Rat, error) {
	top, bottom, isFraction := strings.Cut(strings.ReplaceAll(text, "−", "-"), "/")
	num, den, err := parseDecimal(top)
	if err == nil && isFraction {
		var p, q *big.Int
		if p, q, err = parseDecimal(bottom); err == nil {
			num, den = num.Mul(num, q), den.Mul(den, p)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%.40q %w", text, err)
	}
	if den.Sign() == 0 {
		return nil, fmt.Errorf("%.40q divides by zero", text)
	}
	return new(big.Rat).SetFrac(num, den), nil
}

func parseDecimal(text string) (num, den *big.Int, err error) {
	mantissa, exponent := strings.TrimSpace(text), 0
	if at := strings.IndexAny(mantissa, "eE"); at >= 0 {
		exponent, err = strconv.Atoi(mantissa[at+1:])
		mantissa = mantissa[:at]
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	num, ok := new(big.Int).SetString(whole+fraction, 10)
	if err != nil || !ok || strings.ContainsAny(fraction, "+-") {
		return nil, nil, fmt.Errorf("is not a number such as -3, 0.4 or 2/5")
	}
	if exponent < -MaxExponent || exponent > MaxExponent {
		return nil, nil, fmt.Errorf("has an exponent beyond the limit of ±%d", MaxExponent)
	}
	den = big.NewInt(1)
	if exponent -= len(fraction); exponent != 0 {
		den.Exp(big.NewInt(10), big.NewInt(int64(max(exponent, -exponent))), nil)
	}
	if exponent > 0 {
		return num.Mul(num, den), den.SetInt64(1), nil
	}
	return num, den, nil
}
