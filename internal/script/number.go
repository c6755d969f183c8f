package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/poly"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
)

// A number is exact, and may be a polynomial. A whole one is always an int instead.
type number struct{ symbolic.Expr }

func fromExpr(x symbolic.Expr) starlark.Value {
	if r, ok := x.Rational(); ok && r.IsInt() {
		return starlark.MakeBigInt(r.Num())
	}
	return number{x}
}

// parseNumber reads a formula whose names are all free.
func parseNumber(text string) (starlark.Value, error) {
	if r, err := exact.ParseRat(text); err == nil {
		return fromExpr(symbolic.Rat(r)), nil
	}
	x, err := formula.Expression(text)
	return fromExpr(x), err
}

var errFloat = errors.New("a float is not exact; if it is meant as the number that it stands for, write exact(x)")

func toExpr(v starlark.Value) (symbolic.Expr, error) {
	switch v := v.(type) {
	case number:
		return v.Expr, nil
	case starlark.Int:
		return symbolic.Rat(new(big.Rat).SetInt(v.BigInt())), nil
	case starlark.Bool:
		return symbolic.Int(map[starlark.Bool]int{true: 1}[v]), nil
	case starlark.Float:
		return symbolic.Expr{}, errFloat
	}
	return symbolic.Expr{}, fmt.Errorf("a number should stand where this %s does", v.Type())
}

func toFloat(v starlark.Value) (float64, error) {
	if x, ok := v.(starlark.Float); ok {
		return float64(x), nil
	}
	x, err := toExpr(v)
	if err != nil {
		return 0, err
	}
	return x.Float64()
}

func isFloat(v starlark.Value) bool { _, ok := v.(starlark.Float); return ok }

func isNumber(v starlark.Value) bool { _, ok := v.(number); return ok }

func isNumeric(v starlark.Value) bool {
	_, whole := v.(starlark.Int)
	return whole || isFloat(v) || isNumber(v)
}

func (x number) Type() string          { return map[bool]string{false: "exact", true: "polynomial"}[x.IsFree()] }
func (number) Freeze()                 {}
func (number) Truth() starlark.Bool    { return true }
func (x number) Hash() (uint32, error) { return starlark.String(x.String()).Hash() }

func (x number) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	return compareNumbers(op, x, y)
}

func (x number) Unary(op syntax.Token) (starlark.Value, error) {
	return map[syntax.Token]starlark.Value{syntax.PLUS: x, syntax.MINUS: number{x.Neg()}}[op], nil
}

func (x number) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	switch {
	case !isNumeric(y):
		return nil, nil
	case side == starlark.Right:
		return arithmetic(op, y, x)
	}
	return arithmetic(op, x, y)
}

// arithmetic is exact unless an operand is a float.
func arithmetic(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if isFloat(x) || isFloat(y) {
		a, firstErr := toFloat(x)
		b, err := toFloat(y)
		if err = cmp.Or(firstErr, err); err != nil || op == syntax.CIRCUMFLEX {
			return starlark.Float(math.Pow(a, b)), err
		}
		return starlark.Binary(op, starlark.Float(a), starlark.Float(b))
	}
	a, _ := toExpr(x)
	b, _ := toExpr(y)
	result, err := formula.Operate(op.String(), a, b)
	return fromExpr(result), err
}

func exactly(v starlark.Value) (symbolic.Expr, error) {
	if x, ok := v.(starlark.Float); ok {
		if r := new(big.Rat).SetFloat64(float64(x)); r != nil {
			return symbolic.Rat(r), nil
		}
		return symbolic.Expr{}, fmt.Errorf("%v is not a finite number", x)
	}
	return toExpr(v)
}

func operate(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	_, wholeX := x.(starlark.Int)
	_, wholeY := y.(starlark.Int)
	text, isText := x.(starlark.String)
	switch {
	case op == syntax.IN || op == syntax.NOT_IN:
		found, err := contains(x, y)
		return starlark.Bool((found == starlark.True) == (op == syntax.IN)), err
	case precedence[op] == precedence[syntax.EQL]:
		holds, err := compare(op, x, y)
		return starlark.Bool(holds), err
	case op == syntax.PERCENT && isText:
		return interpolate(string(text), y)
	case isNumeric(x) && isNumeric(y) && (op != syntax.PERCENT || !wholeX || !wholeY):
		return arithmetic(op, x, y)
	}
	return starlark.Binary(op, x, y)
}

func (s *Session) defineOperators() {
	for op := range rewritten {
		s.builtins[operatorName(op)] = starlark.NewBuiltin(op.String(), func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return operate(op, args[0], args[1])
		})
	}
	s.builtins[literalName] = starlark.NewBuiltin("number", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return parseNumber(string(args[0].(starlark.String)))
	})
	s.builtins[formatName] = starlark.NewBuiltin("format", format)
}

func (number) AttrNames() []string {
	return []string{"at", "denominator", "factor", "numerator", "roots"}
}

func (x number) Attr(name string) (starlark.Value, error) {
	if r, rational := x.Rational(); rational && (name == "numerator" || name == "denominator") {
		return starlark.MakeBigInt(map[string]*big.Int{"numerator": r.Num(), "denominator": r.Denom()}[name]), nil
	}
	if name != "at" && name != "factor" && name != "roots" {
		return nil, nil
	}
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, _ starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if name == "at" {
			text, err := new(binding).substitute(thread, x.String(), kwargs)
			if err != nil {
				return nil, err
			}
			return parseNumber(text)
		}
		variable, p, den, err := poly.FromExpr(x.Expr)
		if err != nil {
			return nil, err
		}
		if name == "factor" {
			product, err := p.Product(contextOf(thread), den)
			return starlark.String(product.Text("", variable)), err
		}
		roots, err := p.Roots(contextOf(thread), new(big.Rat).Neg(p.RootBound()), p.RootBound())
		list, fault := lists.Map(roots, func(r poly.MultipleRoot) (starlark.Value, error) {
			if err := r.Simplify(contextOf(thread)); err != nil || r.Polynomial().Degree() > 2 {
				return starlark.Float(r.Float64()), err
			}
			return parseNumber(r.Text(variable))
		})
		return starlark.NewList(list), cmp.Or(err, fault)
	}), nil
}
