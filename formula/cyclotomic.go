package formula

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
)

// MaxRootOrder bounds the common order of the roots of unity in a number.
const MaxRootOrder = 20_000

// Cyclotomic evaluates a number in which E(n) is exp(2πi/n), and i is E(4).
func Cyclotomic(text string) (cyclotomic.Number, error) {
	s, err := ParseSyntax(text)
	if err != nil {
		return cyclotomic.Number{}, err
	}
	return s.cyclotomic()
}

func (s *Syntax) cyclotomic() (x cyclotomic.Number, err error) {
	if s.Kind == Number {
		return cyclotomic.Rat(s.Value), nil
	}
	if s.Kind == Name && strings.EqualFold(s.Text, "i") && s.Operands == nil {
		return cyclotomic.Root(4, 1), nil
	}
	if s.Kind == Name && strings.EqualFold(s.Text, "E") && len(s.Operands) == 1 {
		n, err := s.Operands[0].whole(1)
		if err != nil || n > MaxRootOrder {
			return x, s.Errorf("E takes an order from 1 to %d", MaxRootOrder)
		}
		return cyclotomic.Root(n, 1), nil
	}
	if s.Kind == Prefix && s.Text != "not" {
		x, err = s.Operands[0].cyclotomic()
		return x.Scale(big.NewRat(map[string]int64{"+": 1, "-": -1}[s.Text], 1)), err
	}
	if s.Kind != Series {
		return x, s.Errorf("a value is made of rationals and E(n), by + - * / and ^")
	}
	x, err = s.Operands[0].cyclotomic()
	for i := 0; i < len(s.Operators) && err == nil; i++ {
		x, err = apply(x, s.Operators[i], s.Operands[i+1])
	}
	return x, s.Place(err)
}

func (s *Syntax) whole(least int) (int, error) {
	x, err := s.Constant()
	if err != nil {
		return 0, err
	}
	return smallInteger(x, least)
}

func apply(x cyclotomic.Number, operator string, operand *Syntax) (y cyclotomic.Number, err error) {
	if operator == "^" {
		k, err := operand.whole(-MaxRootOrder)
		if err != nil {
			return y, err
		}
		return x.Pow(k)
	}
	if y, err = operand.cyclotomic(); err != nil {
		return y, err
	}
	if cyclotomic.CommonOrder(x, y) > MaxRootOrder || operator == "*" && x.Len()*y.Len() > 1<<16 {
		return y, fmt.Errorf("its roots of unity are too many, or together have an order over %d", MaxRootOrder)
	}
	switch divisor, rational := y.Rational(); {
	case operator == "+":
		return x.Add(y), nil
	case operator == "-":
		return x.Sub(y), nil
	case operator == "*":
		return x.Mul(y), nil
	case operator == "/" && y.IsZero():
		return y, symbolic.ErrDivisionByZero
	case operator == "/" && rational:
		return x.Scale(new(big.Rat).Inv(divisor)), nil
	}
	return y, errors.New("roots of unity can be added, multiplied, raised to whole powers, and divided by rationals")
}
