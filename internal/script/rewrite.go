package script

import (
	"reflect"
	"strconv"

	"go.starlark.net/syntax"
)

// Starlark's 1/3 and 0.3 are floats, its ^ is XOR, and its == is false between any two types. So
// before a script runs, those become calls of functions that keep numbers exact. Their names are
// not identifiers, so that no script can shadow them.

var rewritten = map[syntax.Token]bool{
	syntax.SLASH: true, syntax.CIRCUMFLEX: true, syntax.PERCENT: true, syntax.IN: true, syntax.NOT_IN: true,
	syntax.EQL: true, syntax.NEQ: true, syntax.LT: true, syntax.LE: true, syntax.GT: true, syntax.GE: true,
}

const (
	literalName = "a decimal"
	formatName  = "the format method"
)

func operatorName(op syntax.Token) string { return "the operator " + op.String() }

func call(name string, at syntax.Position, args ...syntax.Expr) *syntax.CallExpr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}

// rewrite replaces each expression below a node. The syntax package can walk a tree but not change
// it, so this finds the fields by reflection.
func rewrite(node syntax.Node) {
	if s, ok := node.(*syntax.AssignStmt); ok {
		if op, ok := map[syntax.Token]syntax.Token{syntax.SLASH_EQ: syntax.SLASH, syntax.CIRCUMFLEX_EQ: syntax.CIRCUMFLEX, syntax.PERCENT_EQ: syntax.PERCENT}[s.Op]; ok {
			s.Op, s.RHS = syntax.EQ, &syntax.BinaryExpr{X: s.LHS, OpPos: s.OpPos, Op: op, Y: &syntax.ParenExpr{X: s.RHS}}
		}
	}
	var visit func(field reflect.Value)
	visit = func(field reflect.Value) {
		switch {
		case !field.CanInterface():
		case field.Kind() == reflect.Slice:
			for i := range field.Len() {
				visit(field.Index(i))
			}
		case field.Type() == reflect.TypeFor[syntax.Expr]() && !field.IsNil():
			field.Set(reflect.ValueOf(expression(field.Interface().(syntax.Expr))))
		case field.Kind() == reflect.Interface && !field.IsNil():
			if child, ok := field.Interface().(syntax.Node); ok {
				rewrite(child)
			}
		}
	}
	for _, field := range reflect.ValueOf(node).Elem().Fields() {
		visit(field)
	}
}

func expression(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Literal:
		if e.Token == syntax.FLOAT {
			return call(literalName, e.TokenPos, &syntax.Literal{Token: syntax.STRING, TokenPos: e.TokenPos, Raw: strconv.Quote(e.Raw), Value: e.Raw})
		}
	case *syntax.BinaryExpr:
		if e.Op != syntax.EQ { // which is a named argument
			return regroup(e)
		}
	case *syntax.CallExpr:
		if dot, ok := e.Fn.(*syntax.DotExpr); ok && dot.Name.Name == "format" {
			e = call(formatName, dot.Dot, append([]syntax.Expr{dot.X}, e.Args...)...)
			rewrite(e)
			return e
		}
	}
	rewrite(e)
	return e
}

// precedence is Starlark's, from the loosest, but for ^.
var precedence = func() map[syntax.Token]int {
	levels := map[syntax.Token]int{}
	for level, ops := range [][]syntax.Token{
		{syntax.OR}, {syntax.AND}, {syntax.EQL, syntax.NEQ, syntax.LT, syntax.GT, syntax.LE, syntax.GE, syntax.IN, syntax.NOT_IN},
		{syntax.PIPE}, {syntax.AMP}, {syntax.LTLT, syntax.GTGT}, {syntax.PLUS, syntax.MINUS}, {syntax.STAR, syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT}, {syntax.CIRCUMFLEX},
	} {
		for _, op := range ops {
			levels[op] = level
		}
	}
	return levels
}()

// regroup parses a run of operators again, with ^ as a power: tightest, from the right, and
// tighter than a sign before it.
func regroup(e *syntax.BinaryExpr) syntax.Expr {
	var operands []syntax.Expr
	var operators []*syntax.BinaryExpr
	var flatten func(syntax.Expr)
	flatten = func(e syntax.Expr) {
		if b, ok := e.(*syntax.BinaryExpr); ok {
			flatten(b.X)
			operators = append(operators, b)
			flatten(b.Y)
		} else {
			operands = append(operands, e)
		}
	}
	flatten(e)
	var climb func(least int) syntax.Expr
	climb = func(least int) syntax.Expr {
		if sign, ok := operands[0].(*syntax.UnaryExpr); ok && (sign.Op == syntax.MINUS || sign.Op == syntax.PLUS) {
			operands[0] = sign.X
			return finish(&syntax.UnaryExpr{OpPos: sign.OpPos, Op: sign.Op, X: climb(precedence[syntax.CIRCUMFLEX])}, least, &operators, climb)
		}
		left := expression(operands[0])
		operands = operands[1:]
		return finish(left, least, &operators, climb)
	}
	return climb(0)
}

func finish(left syntax.Expr, least int, operators *[]*syntax.BinaryExpr, climb func(int) syntax.Expr) syntax.Expr {
	for len(*operators) > 0 && precedence[(*operators)[0].Op] >= least {
		b := (*operators)[0]
		*operators = (*operators)[1:]
		right := climb(min(precedence[b.Op]+1, precedence[syntax.CIRCUMFLEX]))
		if rewritten[b.Op] {
			left = call(operatorName(b.Op), b.OpPos, left, right)
		} else {
			left = &syntax.BinaryExpr{X: left, OpPos: b.OpPos, Op: b.Op, Y: right}
		}
	}
	return left
}
