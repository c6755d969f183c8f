package kernel

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
)

// A Vocabulary names the kernels on one type of object. To those it adds sums,
// products, numbers, whole powers, exp and normalize.
type Vocabulary[T any] struct {
	Words map[string]Word[T]
	// Formula, if set, makes a kernel from a part that has none of the words.
	Formula func(s *formula.Syntax) (Kernel[T], error)
}

// A Word makes a kernel from its arguments. It need not check [Arguments.Err] unless
// it does long work with them.
type Word[T any] func(a *Arguments) (Kernel[T], error)

// Parse reads a kernel, such as 2*mallows(t=0.5) + kendall_tau^2.
func (v Vocabulary[T]) Parse(text string) (Kernel[T], error) {
	s, err := formula.ParseSyntax(text)
	if err != nil {
		return nil, err
	}
	return v.Build(s)
}

// Occurs reports whether s has one of the vocabulary's words.
func (v Vocabulary[T]) Occurs(s *formula.Syntax) bool {
	return has(s, func(name string) bool { return v.Words[name] != nil })
}

func has(s *formula.Syntax, wanted func(name string) bool) bool {
	for part := range s.All() {
		if part.Kind == formula.Name && wanted(part.Text) {
			return true
		}
	}
	return false
}

// Build is [Vocabulary.Parse] for a formula that has been read.
func (v Vocabulary[T]) Build(s *formula.Syntax) (Kernel[T], error) {
	if word := v.Words[s.Text]; word != nil && s.Kind == formula.Name {
		a := &Arguments{call: s, left: slices.Clone(s.Operands)}
		k, err := word(a)
		if a.Err() != nil {
			return nil, a.Err()
		}
		if err == nil && len(a.left) > 0 {
			return nil, a.left[0].Errorf("%s does not take this argument; it takes %s", s.Text, cmp.Or(strings.Join(a.names, ", "), "none"))
		}
		return k, s.Place(err)
	}
	if !v.Occurs(s) && !has(s, func(name string) bool { return name == "normalize" }) {
		if _, err := s.Bind(); err == nil {
			c, err := number(s)
			return Constant[T](c), err
		}
		if v.Formula == nil || s.Kind == formula.Name && !formula.IsName(s.Text) {
			return nil, s.Errorf("%.40s is not a kernel on these objects; those are %s", s, strings.Join(slices.Sorted(maps.Keys(v.Words)), ", "))
		}
		return v.Formula(s)
	}
	var parts []Kernel[T]
	for i, operand := range s.Operands {
		part, err := v.operand(s, i, operand)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	switch {
	case s.Text == "normalize" && len(parts) == 1:
		return Normalize(parts[0]), nil
	case s.Text == "exp" && len(parts) == 1:
		return Exp(parts[0]), nil
	case s.Kind == formula.Prefix && s.Text != "not":
		return Scale(map[string]float64{"+": 1, "-": -1}[s.Text], parts[0]), nil
	case s.Kind != formula.Series || slices.Contains(s.Operators, "%"):
	case s.Operators[0] == "+" || s.Operators[0] == "-":
		return Sum(parts[0], parts[1:]...), nil
	case s.Operators[0] == "*" || s.Operators[0] == "/":
		return Product(parts[0], parts[1:]...), nil
	case s.Operators[0] == "^":
		p, err := whole(s.Operands[1], 0, math.MaxUint16)
		return Power(parts[0], uint16(p)), err
	}
	return nil, s.Errorf("kernels are combined only by +, *, a whole power, exp and normalize")
}

// operand turns a subtraction into a sum, and a division into a product.
func (v Vocabulary[T]) operand(s *formula.Syntax, i int, operand *formula.Syntax) (Kernel[T], error) {
	operator := ""
	if s.Kind == formula.Series && i > 0 {
		operator = s.Operators[i-1]
	}
	if operator == "/" {
		c, err := number(operand)
		if err == nil && c == 0 {
			err = operand.Place(symbolic.ErrDivisionByZero)
		}
		return Constant[T](1 / c), err
	}
	k, err := v.Build(operand)
	if err == nil && operator == "-" {
		k = Scale(-1, k)
	}
	return k, err
}

func number(s *formula.Syntax) (value float64, err error) {
	x, err := s.Constant()
	if err == nil {
		value, err = x.Float64()
	}
	if err == nil && (math.IsInf(value, 0) || value == 0 && !x.IsZero()) {
		return 0, s.Errorf("the number is beyond the range of floats")
	}
	return value, s.Place(err)
}

func whole(s *formula.Syntax, least, most int) (int, error) {
	x, err := s.Constant()
	if r, ok := x.Rational(); err == nil && ok && r.IsInt() && r.Cmp(big.NewRat(int64(least), 1)) >= 0 && r.Cmp(big.NewRat(int64(most), 1)) <= 0 {
		return int(r.Num().Int64()), nil
	}
	return least, s.Errorf("%.40s stands where a whole number from %d to %d should", s, least, most)
}

// Arguments hands out those of one call, by name or else in order. It keeps the
// first error. A method with a fallback returns that if the argument is not given,
// and without one the argument is required.
type Arguments struct {
	call  *formula.Syntax
	left  []*formula.Syntax
	names []string
	err   error
}

// Err returns the first error so far.
func (a *Arguments) Err() error { return a.err }

// Fail keeps err, if it is the first.
func (a *Arguments) Fail(err error) { a.err = cmp.Or(a.err, err) }

// Syntax takes an argument as it is written. It is nil if that is not given.
func (a *Arguments) Syntax(name string, required bool) *formula.Syntax {
	a.names = append(a.names, name)
	for _, keyword := range []string{name, ""} {
		if i := slices.IndexFunc(a.left, func(s *formula.Syntax) bool { return s.Keyword == keyword }); i >= 0 {
			s := a.left[i]
			a.left = slices.Delete(a.left, i, i+1)
			return s
		}
	}
	if required {
		a.Fail(a.call.Errorf("%s needs the argument %s", a.call.Text, name))
	}
	return nil
}

func take[V any](a *Arguments, name string, fallback []V, read func(*formula.Syntax) (V, error)) (value V) {
	var err error
	if s := a.Syntax(name, fallback == nil); s != nil {
		value, err = read(s)
	} else if fallback != nil {
		value = fallback[0]
	}
	a.Fail(err)
	return value
}

// Float takes a number.
func (a *Arguments) Float(name string, fallback ...float64) float64 {
	return take(a, name, fallback, number)
}

// Exact takes a number without rounding it.
func (a *Arguments) Exact(name string, fallback ...symbolic.Expr) symbolic.Expr {
	return take(a, name, fallback, (*formula.Syntax).Constant)
}

// Int takes a whole number from least to most.
func (a *Arguments) Int(name string, least, most int, fallback ...int) int {
	return take(a, name, fallback, func(s *formula.Syntax) (int, error) { return whole(s, least, most) })
}

// Text takes text in quotes, or a bare word.
func (a *Arguments) Text(name string, fallback ...string) string {
	return take(a, name, fallback, func(s *formula.Syntax) (string, error) {
		if s.Kind != formula.Quoted && (s.Kind != formula.Name || s.Operands != nil) {
			return "", s.Errorf("%s must be a word, or text in quotes", name)
		}
		return s.Text, nil
	})
}

// Func takes a formula in some variables. The fallback is a formula too.
func (a *Arguments) Func(name string, variables []string, fallback ...string) formula.Func {
	s := a.Syntax(name, fallback == nil)
	if s == nil {
		s, _ = formula.ParseSyntax(append(fallback, "0")[0])
	}
	f, err := s.Bind(variables...)
	if a.Fail(err); err != nil {
		return func(...symbolic.Expr) (symbolic.Expr, error) { return symbolic.Expr{}, err }
	}
	return f
}

// Rest takes every argument that is left and has no name.
func (a *Arguments) Rest(name string) (values []symbolic.Expr) {
	for slices.ContainsFunc(a.left, func(s *formula.Syntax) bool { return s.Keyword == "" }) {
		values = append(values, a.Exact(""))
		a.names = a.names[:len(a.names)-1]
	}
	if a.names = append(a.names, name); values == nil {
		a.Fail(a.call.Errorf("%s needs %s", a.call.Text, name))
	}
	return values
}
