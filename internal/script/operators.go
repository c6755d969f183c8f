package script

import (
	"context"
	"fmt"
	"maps"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

func permOperator(op syntax.Token, p perm.Perm, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	switch a, b, both := inOrder(p, y, side); {
	case both && op == syntax.STAR:
		return permKind.of(a.Mul(b)), nil
	case both && op == syntax.SLASH:
		return permKind.of(a.Div(b)), nil
	case op == syntax.CIRCUMFLEX && side == starlark.Left && !both:
		var k int
		err := starlark.AsInt(y, &k)
		return permKind.of(p.Pow(k)), err
	}
	return nil, nil
}

func groupOperator(op syntax.Token, g *group.Group, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if sigma, ok := as[perm.Perm](y); ok && op == syntax.IN {
		return starlark.Bool(g.Contains(sigma)), nil
	}
	if a, b, both := inOrder(g, y, side); both && op == syntax.STAR {
		product, err := group.Direct(context.Background(), a, b)
		return groupKind.of(product), err
	}
	return nil, nil
}

func functionOperator(op syntax.Token, f *posdef.Function, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	apply := func(a, b symbolic.Expr) (symbolic.Expr, error) {
		if side == starlark.Right {
			a, b = b, a
		}
		return formula.Operate(op.String(), a, b)
	}
	if g, ok := as[*posdef.Function](y); ok {
		h, err := f.Combine(g, apply)
		return functionKind.of(h), err
	}
	c, err := toExpr(y)
	if err == nil {
		f, err = f.Map(func(x symbolic.Expr) (symbolic.Expr, error) { return apply(x, c) })
	}
	return functionKind.of(f), err
}

func spectrumOperator(op syntax.Token, s *fourier.Spectrum, y starlark.Value, side starlark.Side) (_ starlark.Value, err error) {
	switch a, b, both := inOrder(s, y, side); {
	case both && op == syntax.STAR:
		s, err = a.Convolve(context.Background(), b)
	case both && (op == syntax.PLUS || op == syntax.MINUS):
		s, err = a.Add(map[syntax.Token]float64{syntax.PLUS: 1, syntax.MINUS: -1}[op], b)
	case op == syntax.STAR && isNumeric(y):
		c, fault := toFloat(y)
		zero, _ := s.Keep(nil)
		if s, err = zero.Add(c, s); fault != nil {
			err = fault
		}
	case op == syntax.CIRCUMFLEX && side == starlark.Left:
		var k int
		if err = starlark.AsInt(y, &k); err == nil {
			s, err = s.Power(context.Background(), k)
		}
	default:
		return nil, nil
	}
	return spectrumKind.of(s), err
}

// A kernelText is a formula, which gets its objects only from the command that it is given to.
type kernelText struct {
	text      string
	functions map[string]*formula.Syntax
}

func kernelOperator(op syntax.Token, k kernelText, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	other, ok := as[kernelText](y)
	if !ok && !isNumeric(y) {
		return nil, nil
	} else if !ok {
		other.text = y.String()
	}
	if side == starlark.Right {
		k, other = other, k
	}
	functions := map[string]*formula.Syntax{}
	maps.Copy(functions, k.functions)
	maps.Copy(functions, other.functions)
	return kernelKind.of(kernelText{fmt.Sprintf("(%s) %v (%s)", k.text, op, other.text), functions}), nil
}
