package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

// ParseSyntax reads a formula, and puts the script's functions in it. The scope may be nil.
func (s *Scope) ParseSyntax(text string) (*formula.Syntax, error) {
	parsed, err := formula.ParseSyntax(strings.TrimSpace(text))
	if err != nil || s == nil || len(s.Functions) == 0 {
		return parsed, err
	}
	return parsed.Replace(func(part *formula.Syntax) *formula.Syntax { return s.Functions[part.Text] }), nil
}

// ParseFormula is [Scope.ParseSyntax] for a function on a group.
func (s *Scope) ParseFormula(text string) (*formula.Formula, error) {
	parsed, err := s.ParseSyntax(text)
	if err != nil {
		return nil, err
	}
	return parsed.Compile()
}

// A binding turns a script's values into a command's arguments.
type binding struct{ Scope }

var functionCount atomic.Int64 // so that names stay distinct when kernels are combined

func (b *binding) hold(value Held) string {
	if b.Values == nil {
		b.Values = map[string]Held{}
	}
	name := fmt.Sprintf("<value %d of the script>", len(b.Values)+1)
	b.Values[name] = value
	return name
}

func (b *binding) name(name string, function *formula.Syntax) string {
	if b.Functions == nil {
		b.Functions = map[string]*formula.Syntax{}
	}
	b.Functions[name] = function
	return name
}

// argument writes a value as the command line would, or holds it.
func (b *binding) argument(thread *starlark.Thread, v starlark.Value) (string, error) {
	if h, ok := v.(holder); ok {
		switch value := h.held().(type) {
		case *posdef.Function, *fourier.Spectrum, *group.Group, []float64:
			return b.hold(value), nil
		case perm.Perm:
			return value.OneLineString(), nil
		case kernelText:
			for name, function := range value.functions {
				b.name(name, function)
			}
		}
		return v.String(), nil
	}
	switch v := v.(type) {
	case *starlark.Function:
		name := fmt.Sprintf("%s_%d", v.Name(), functionCount.Add(1))
		return b.name(name, native(thread, name, v)), nil
	case starlark.Float:
		return "", errFloat
	case *starlark.List, starlark.Tuple:
		return b.list(v)
	}
	return textOf(v), nil
}

// list writes whole numbers as [3,1,1], and holds other numbers as a function's values, and
// anything else as the lines of a file. A pair there is a label and a record.
func (b *binding) list(v starlark.Value) (string, error) {
	list, _ := elements(v)
	switch all := func(test func(starlark.Value) bool) bool {
		return !slices.ContainsFunc(list, func(v starlark.Value) bool { return !test(v) })
	}; {
	case all(func(v starlark.Value) bool { return v.Type() == "int" }):
		return starlark.NewList(list).String(), nil
	case all(func(v starlark.Value) bool { return isNumeric(v) && !isFloat(v) }):
		values, _ := lists.Map(list, toExpr)
		n, err := fourier.Degree(len(list))
		if err != nil {
			return "", err
		}
		f, err := posdef.FromValues(n, false, values)
		return b.hold(f), err
	case all(isNumeric):
		values, err := lists.Map(list, toFloat)
		return b.hold(values), err
	}
	var text strings.Builder
	for i, record := range list {
		label, header := "", ""
		if pair, ok := record.(starlark.Tuple); ok && len(pair) == 2 {
			label, header, record = textOf(pair[0])+"\t", "label\t", pair[1]
			if isNumeric(pair[0]) {
				label = orFloat(pair[0]).String() + "\t"
			}
		}
		line := textOf(record)
		if sigma, ok := as[perm.Perm](record); ok {
			if line = sigma.OneLineString(); i == 0 {
				text.WriteString(header + "ranks\n")
			}
		}
		fmt.Fprintf(&text, "%s%s\n", label, line)
	}
	return b.hold(Lines(text.String())), nil
}

// native lets a formula call a script's function: with a permutation, or with as many of the
// formula's variables as it takes. Formulas are evaluated in parallel, and Starlark is not.
func native(caller *starlark.Thread, name string, f *starlark.Function) *formula.Syntax {
	s := caller.Local("session").(*Session)
	var mutex sync.Mutex
	thread, _ := s.newThread(context.WithoutCancel(contextOf(caller)))
	evaluate := func(args ...starlark.Value) (symbolic.Expr, error) {
		mutex.Lock()
		defer mutex.Unlock()
		v, err := starlark.Call(thread, f, args, nil)
		if e, ok := errors.AsType[*starlark.EvalError](err); ok {
			return symbolic.Expr{}, fmt.Errorf("%v: %s", e.CallStack[0].Pos, e.Msg)
		} else if err != nil {
			return symbolic.Expr{}, err
		}
		return toExpr(v)
	}
	return &formula.Syntax{Kind: formula.Native, Text: name,
		OfPerm: func(sigma perm.Perm) (symbolic.Expr, error) { return evaluate(permKind.of(slices.Clone(sigma))) },
		Func: func(variables ...symbolic.Expr) (symbolic.Expr, error) {
			return evaluate(tupleOf(variables[:min(len(variables), f.NumParams())])...)
		},
	}
}

// substitute gives names in a formula their values. Each must occur.
func (b *binding) substitute(thread *starlark.Thread, text string, kwargs []starlark.Tuple) (string, error) {
	for _, pair := range kwargs {
		value, err := b.argument(thread, pair[1])
		if err != nil {
			return "", err
		}
		found := false
		if text, found = formula.Substitute(text, textOf(pair[0]), value); !found {
			return "", fmt.Errorf("%s is neither an option nor a name in the formula", textOf(pair[0]))
		}
	}
	return text, nil
}

// formula writes a value as one, with the named arguments substituted.
func (b *binding) formula(thread *starlark.Thread, v starlark.Value, kwargs []starlark.Tuple) (string, error) {
	text, err := b.argument(thread, v)
	if err != nil {
		return "", err
	}
	return b.substitute(thread, text, kwargs)
}

// command makes a function whose named arguments are the flags, or else parameters of its first argument.
func (s *Session) command(c Command) builtinFunc {
	return func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
		defer func() {
			if err != nil {
				err = fmt.Errorf("%s: %w", c.Name, err)
			}
		}()
		b, line := new(binding), []string{c.Name}
		var parameters []starlark.Tuple
		for _, pair := range kwargs {
			flag := strings.ReplaceAll(textOf(pair[0]), "_", "-")
			if flag = cmp.Or(map[string]string{"n": "degree"}[flag], flag); c.Flags[flag] == "" {
				parameters = append(parameters, pair)
				continue
			}
			values, err := b.flag(thread, c.Flags[flag], pair[1])
			if err != nil {
				return nil, err
			}
			for _, value := range values {
				line = append(line, "--"+flag+"="+value)
			}
		}
		texts, err := lists.Map(args, func(v starlark.Value) (string, error) { return b.argument(thread, v) })
		if err == nil && parameters != nil {
			texts = append(texts, "")
			texts[0], err = b.substitute(thread, texts[0], parameters)
		}
		if err != nil {
			return nil, err
		}
		r, err := s.host.Call(contextOf(thread), append(append(line, "--"), texts[:len(args)]...), &b.Scope)
		if err != nil {
			return nil, err
		}
		return newResult(r)
	}
}

func (b *binding) flag(thread *starlark.Thread, kind string, v starlark.Value) ([]string, error) {
	list, single := elements(v)
	_, isObject := v.(holder)
	switch {
	case v == starlark.None:
		return nil, nil
	case kind == "bool":
		return map[starlark.Bool][]string{true: {"true"}}[v.Truth()], nil
	case kind == "float64":
		x, err := toFloat(v)
		return []string{fmt.Sprint(x)}, err
	case single != nil || isObject:
		text, err := b.argument(thread, v)
		return []string{text}, err
	}
	texts, err := lists.Map(list, func(v starlark.Value) (string, error) { return b.argument(thread, v) })
	if kind == "string" && len(list) > 0 {
		return []string{strings.Join(texts, map[bool]string{true: ",", false: ";"}[isNumeric(list[0])])}, err
	}
	return texts, err
}
