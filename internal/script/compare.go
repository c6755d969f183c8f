package script

import (
	"reflect"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// compare goes by value, at any depth of lists: a float is the exact number that it is, and a list
// or text beside a permutation or a partition is read as one.
func compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	return compareWithin(starlark.CompareLimit, op, x, y)
}

func compareWithin(depth int, op syntax.Token, x, y starlark.Value) (bool, error) {
	switch x, y := like(x, y), like(y, x); {
	case isList(x) && x.Type() == y.Type() && depth > 0:
		a, b := x.(starlark.Indexable), y.(starlark.Indexable)
		for i := range min(a.Len(), b.Len()) {
			if same, err := compareWithin(depth-1, syntax.EQL, a.Index(i), b.Index(i)); err != nil {
				return false, err
			} else if !same {
				return compareWithin(depth-1, op, a.Index(i), b.Index(i))
			}
		}
		return starlark.Compare(op, starlark.MakeInt(a.Len()), starlark.MakeInt(b.Len()))
	case (isNumber(x) || isNumber(y)) && isNumeric(x) && isNumeric(y):
		return compareNumbers(op, x, y)
	default:
		return starlark.Compare(op, x, y)
	}
}

func isList(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, starlark.Tuple:
		return true
	}
	return false
}

// like returns v as the same kind of object as the model, if it spells one.
func like(v, model starlark.Value) starlark.Value {
	if h, ok := model.(holder); ok && (isList(v) || v.Type() == "string") {
		if value, err := toGo(v, reflect.TypeOf(h.held())); err == nil {
			v, _ = fromGo(value.Interface())
		}
	}
	return v
}

func compareNumbers(op syntax.Token, x, y starlark.Value) (bool, error) {
	sides, err := lists.Map([]starlark.Value{x, y}, exactly)
	if err != nil {
		return starlark.Compare(op, orFloat(x), orFloat(y)) // one is not finite
	}
	difference := sides[0].Sub(sides[1])
	if difference.IsFree() && (op == syntax.EQL || op == syntax.NEQ) {
		return op == syntax.NEQ, nil
	}
	sign, err := difference.Sign()
	holds, _ := starlark.Compare(op, starlark.MakeInt(sign), starlark.MakeInt(0))
	return holds, err
}

func orFloat(v starlark.Value) starlark.Value {
	x, _ := toFloat(v)
	return starlark.Float(x)
}

// contains is the operator in, by the same rules.
func contains(x, collection starlark.Value) (starlark.Value, error) {
	if !isList(collection) {
		return starlark.Binary(syntax.IN, x, collection)
	}
	for item := range starlark.Elements(collection.(starlark.Iterable)) {
		if same, err := compare(syntax.EQL, x, item); same || err != nil {
			return starlark.Bool(same), err
		}
	}
	return starlark.False, nil
}

// A sortKey compares by our rules, inside Starlark's own sorted, min and max.
type sortKey struct{ starlark.Value }

func (k sortKey) Type() string { return "key" }

func (k sortKey) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return compare(op, k.Value, other.(sortKey).Value)
}

func ordering(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var given starlark.Value
	kwargs = slices.DeleteFunc(slices.Clone(kwargs), func(pair starlark.Tuple) bool {
		if textOf(pair[0]) == "key" {
			given = pair[1]
		}
		return textOf(pair[0]) == "key"
	})
	key := starlark.NewBuiltin("key", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (v starlark.Value, err error) {
		if v = args[0]; given != nil {
			v, err = starlark.Call(thread, given, args, nil)
		}
		return sortKey{v}, err
	})
	return starlark.Call(thread, starlark.Universe[b.Name()], args, append(kwargs, starlark.Tuple{starlark.String("key"), key}))
}
