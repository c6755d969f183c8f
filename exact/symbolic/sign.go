package symbolic

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/symtool/symtool/exact/ball"
)

// MaxPrecision is the most bits at which a sign is sought.
const MaxPrecision = 1 << 13

// ErrUndecided is wrapped by the error for a number that balls cannot tell from 0.
var ErrUndecided = errors.New("cannot be settled")

// Ball encloses x, working to the given precision in bits. If x has a parameter,
// the ball is the whole line.
func (x Expr) Ball(precision uint) ball.Ball {
	sum := ball.FromRat(zero, precision)
	for _, t := range x.terms {
		value := ball.FromRat(t.coefficient, precision)
		for _, f := range t.factors {
			value = value.Mul(f.ball(precision))
		}
		sum = sum.Add(value)
	}
	return sum
}

func (f factor) ball(precision uint) ball.Ball {
	switch f.kind {
	case exponential:
		return f.argument.Scale(f.power).Ball(precision).Exp()
	case logarithm:
		return f.argument.Ball(precision).Log().Pow(f.power)
	case base:
		return f.argument.Ball(precision).Pow(f.power)
	}
	return ball.Ball{}
}

// refine raises the precision until accept takes the ball of x.
func (x Expr) refine(question string, accept func(ball.Ball) bool) error {
	if x.IsFree() {
		return ErrFree
	}
	for precision := uint(128); precision <= MaxPrecision; precision *= 4 {
		if b := x.Ball(precision); b.Bounded() && accept(b) {
			return nil
		}
	}
	return fmt.Errorf("the %s of %.80s %w at %d bits", question, x, ErrUndecided, MaxPrecision)
}

// Sign returns the proved sign of x.
func (x Expr) Sign() (sign int, err error) {
	switch {
	case x.IsZero():
		return 0, nil
	case x.isPositiveProduct():
		return 1, nil
	case x.Neg().isPositiveProduct():
		return -1, nil
	}
	err = x.refine("sign", func(b ball.Ball) (known bool) {
		sign, known = b.Sign()
		return known
	})
	return sign, err
}

// Floor returns the largest integer that is at most x.
func (x Expr) Floor() (whole *big.Int, err error) {
	if r, ok := x.Rational(); ok {
		return floor(r), nil
	}
	err = x.refine("integer part", func(b ball.Ball) bool {
		lower, upper := b.Bounds()
		whole = floor(lower)
		return whole.Cmp(floor(upper)) == 0
	})
	return whole, err
}

// Fixed returns an integer within 1 of x·2^shift.
func (x Expr) Fixed(shift int) (*big.Int, error) {
	for precision := 64; precision <= 8*MaxPrecision; {
		b := x.Ball(uint(precision))
		if !b.Bounded() {
			precision *= 8
		} else if missing := b.Radius().MantExp(nil) + shift + 2; b.Radius().Sign() != 0 && missing > 0 {
			precision += missing + 32
		} else {
			// Truncating twice the value and halving rounds to nearest.
			twice, _ := new(big.Float).SetMantExp(b.Mid(), shift+1).Int(nil)
			return twice.Quo(twice.Add(twice, big.NewInt(int64(twice.Sign()))), big.NewInt(2)), nil
		}
	}
	return nil, fmt.Errorf("the value of %.80s %w: it is too large or too small to enclose", x, ErrUndecided)
}

// Float64 returns x to within a unit in the last place, or ±Inf if it is too large.
func (x Expr) Float64() (float64, error) {
	if r, ok := x.Rational(); ok {
		value, _ := r.Float64()
		return value, nil
	}
	if x.IsFree() {
		return 0, fmt.Errorf("%.40s has a free parameter, and is not a number", x)
	}
	for precision := uint(96); precision <= MaxPrecision; precision *= 2 {
		if value, accurate := x.Ball(precision).Float64(); accurate {
			return value, nil
		}
	}
	return 0, fmt.Errorf("the value of %.60s %w", x, ErrUndecided)
}
