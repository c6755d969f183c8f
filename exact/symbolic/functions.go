package symbolic

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// MaxTerms and MaxBits bound the size of a result; see [Expr.Size].
const (
	MaxTerms = 1 << 16
	MaxBits  = 1 << 20
)

// The errors of operations, beside [ErrUndecided].
var (
	ErrDivisionByZero = errors.New("division by zero")
	ErrTooLarge       = fmt.Errorf("the result would be over the limit of %d bits or %d terms", MaxBits, MaxTerms)
	ErrFree           = errors.New("a free parameter may only be added, multiplied, raised to a whole power or used in exp")
)

// Quo returns x/y.
func (x Expr) Quo(y Expr) (Expr, error) {
	inverse, err := y.inverse()
	return x.Mul(inverse), err
}

func (x Expr) inverse() (Expr, error) {
	if len(x.terms) == 1 {
		return x.terms[0].pow(big.NewRat(-1, 1))
	}
	sign, err := x.Sign()
	if err != nil {
		return Expr{}, err
	}
	if sign == 0 {
		return Expr{}, ErrDivisionByZero
	}
	// Multiplying by a conjugate clears one square root from the denominator.
	if roots, only := x.SquareRoots(); only && len(roots) <= maxConjugations {
		conjugate := Expr{slices.Clone(x.terms)}
		for i, t := range conjugate.terms {
			if slices.ContainsFunc(t.factors, func(f factor) bool { return f.text == roots[0] }) {
				conjugate.terms[i].coefficient = new(big.Rat).Neg(t.coefficient)
			}
		}
		if norm := x.Mul(conjugate); !norm.IsZero() {
			return conjugate.Quo(norm)
		}
	}
	return newAtom(base, x, sign > 0).to(big.NewRat(-1, 1)), nil
}

// Each conjugation doubles the terms and their length.
const maxConjugations = 5

// SquareRoots returns the texts of the integers whose square roots occur in x,
// and whether x has no other irrational part. Such numbers form a field in which
// 0 is always written as 0.
func (x Expr) SquareRoots() (roots []string, only bool) {
	for _, t := range x.terms {
		for _, f := range t.factors {
			if !f.isInteger() || f.power.Cmp(half) != 0 {
				return nil, false
			}
			if !slices.Contains(roots, f.text) {
				roots = append(roots, f.text)
			}
		}
	}
	return roots, true
}

// Pow returns x^y, with 0^0 = 1. Unless y is an integer, x must not be negative.
func (x Expr) Pow(y Expr) (Expr, error) {
	r, rational := y.Rational()
	if rational && r.IsInt() {
		return x.integerPower(r)
	}
	sign, err := x.Sign()
	switch {
	case err != nil:
		return Expr{}, err
	case sign < 0:
		return Expr{}, fmt.Errorf("%.40s is negative, and has no real power %.40s", x, y)
	case sign == 0:
		if sign, err = y.Sign(); err == nil && sign <= 0 {
			return x.integerPower(big.NewRat(int64(sign), 1))
		}
		return Expr{}, err
	case !rational:
		log, err := x.Log()
		if err != nil {
			return Expr{}, err
		}
		return log.Mul(y).Exp()
	case x.isPositiveProduct():
		return x.terms[0].pow(r)
	}
	whole := new(big.Rat).SetInt(floor(r))
	power, err := x.integerPower(whole)
	return power.Mul(newAtom(base, x, true).to(whole.Sub(r, whole))), err
}

func (x Expr) integerPower(k *big.Rat) (Expr, error) {
	switch {
	case k.Sign() == 0:
		return Int(1), nil
	case len(x.terms) == 1:
		return x.terms[0].pow(k)
	case k.Sign() < 0:
		inverse, err := x.inverse()
		if err != nil {
			return Expr{}, err
		}
		return inverse.integerPower(new(big.Rat).Neg(k))
	case x.IsZero():
		return x, nil
	}
	power := x
	for bit := k.Num().BitLen() - 2; bit >= 0; bit-- {
		var err error
		if power, err = power.CheckedMul(power); err == nil && k.Num().Bit(bit) == 1 {
			power, err = power.CheckedMul(x)
		}
		if err != nil {
			return Expr{}, err
		}
	}
	return power, nil
}

// CheckedMul is [Expr.Mul], but refuses a product that could be too large.
func (x Expr) CheckedMul(y Expr) (Expr, error) {
	xTerms, xBits := x.Size()
	yTerms, yBits := y.Size()
	if xTerms*yTerms > MaxTerms || xBits+yBits > MaxBits {
		return Expr{}, ErrTooLarge
	}
	return x.Mul(y), nil
}

// isPositiveProduct reports whether powers and logarithms distribute over x.
func (x Expr) isPositiveProduct() bool {
	return len(x.terms) == 1 && x.terms[0].coefficient.Sign() > 0 &&
		!slices.ContainsFunc(x.terms[0].factors, func(f factor) bool { return !f.positive })
}

// pow returns t^r. Unless r is an integer, t must be a positive product.
func (t term) pow(r *big.Rat) (Expr, error) {
	if tooLarge(t.coefficient, r) || r.Num().BitLen() > 64*64 {
		return Expr{}, ErrTooLarge
	}
	outside, factors := Int(1), slices.Clone(t.factors)
	if r.IsInt() {
		if outside = Rat(t.coefficient).wholePower(r.Num()); len(factors) == 0 {
			return outside, nil
		}
	} else {
		factors = append(factors, primePowers(t.coefficient)...)
	}
	for i := range factors {
		f := &factors[i]
		f.power = new(big.Rat).Mul(f.power, r)
		if f.kind == parameter && f.power.Sign() < 0 {
			return Expr{}, ErrFree
		}
		// Take whole powers of bases here, where their size is checked.
		if whole := new(big.Rat).SetInt(floor(f.power)); f.isInteger() || f.kind == base && whole.Sign() > 0 {
			power, err := f.argument.integerPower(whole)
			if err == nil {
				outside, err = outside.CheckedMul(power)
			}
			if err != nil {
				return Expr{}, err
			}
			f.power.Sub(f.power, whole)
		}
	}
	return outside.Mul(product(one, factors)), nil
}

// tooLarge reports whether c^r would have more than MaxBits.
func tooLarge(c, r *big.Rat) bool {
	growth, _ := r.Float64()
	bits := c.Num().BitLen() + c.Denom().BitLen() - 2
	return bits > 0 && max(growth, -growth)*float64(bits) > MaxBits
}

// Exp returns e^x.
func (x Expr) Exp() (Expr, error) {
	result := Int(1)
	for m, c := range x.Terms() {
		power, err := newAtom(exponential, m, true).to(c), error(nil)
		if fs := m.terms[0].factors; len(fs) == 1 && fs[0].kind == logarithm && fs[0].power.Cmp(one) == 0 {
			power, err = fs[0].argument.Pow(Rat(c))
		}
		if err == nil {
			result, err = result.CheckedMul(power)
		}
		if err != nil {
			return Expr{}, err
		}
	}
	return result, nil
}

// Log returns the natural logarithm of x, which must be positive.
func (x Expr) Log() (Expr, error) {
	if !x.isPositiveProduct() {
		sign, err := x.Sign()
		if err != nil {
			return Expr{}, err
		}
		if sign <= 0 {
			return Expr{}, fmt.Errorf("the logarithm needs a positive number, not %.40s", x)
		}
		return logarithmOf(x)
	}
	var logs []Expr
	for _, f := range append(primePowers(x.terms[0].coefficient), x.terms[0].factors...) {
		log, err := f.argument, error(nil)
		switch f.kind {
		case base:
			log, err = logarithmOf(f.argument)
		case logarithm:
			log, err = logarithmOf(f.to(one))
		}
		if err != nil {
			return Expr{}, err
		}
		logs = append(logs, log.Scale(f.power))
	}
	return Sum(logs...), nil
}

// logarithmOf makes an atom of log x. An atom must be proved not to be 0, so that
// it can be divided by.
func logarithmOf(x Expr) (Expr, error) {
	sign, err := x.Sub(Int(1)).Sign()
	if err != nil || sign == 0 {
		return Expr{}, err
	}
	return newAtom(logarithm, x, sign > 0).to(one), nil
}
