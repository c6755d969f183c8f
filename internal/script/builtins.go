package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/report"
)

// simple adapts a function of some positional arguments.
func simple(least, most int, f func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error)) builtinFunc {
	return func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
		if len(args) < least || len(args) > most || len(kwargs) > 0 {
			return nil, fmt.Errorf("%s takes from %d to %d arguments, without names", b.Name(), least, most)
		}
		if v, err = f(thread, args); err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		}
		return v, nil
	}
}

func (s *Session) defineBuiltins() {
	for name, approximate := range map[string]func(float64) float64{"exp": math.Exp, "log": math.Log, "sqrt": math.Sqrt, "abs": math.Abs, "factorial": nil, "binomial": nil} {
		s.define(name, name+" is as in formulas. It is exact unless it is given a float.", simple(1, 2, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			if x, ok := args[0].(starlark.Float); ok && approximate != nil && len(args) == 1 {
				return starlark.Float(approximate(float64(x))), nil
			}
			values, err := lists.Map(args, toExpr)
			if err != nil {
				return nil, err
			}
			result, err := formula.Operate(name, values...)
			return fromExpr(result), err
		}))
	}
	s.define("exact", "exact(x) is the exact number that a float is, or that text such as \"1/3\" or \"q^2 - 1\" stands for.", simple(1, 1, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		if text, ok := args[0].(starlark.String); ok {
			return parseNumber(string(text))
		}
		x, err := exactly(args[0])
		return fromExpr(x), err
	}))
	s.define("float", "float(x) is the nearest float.", simple(1, 1, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		if !isNumber(args[0]) {
			return starlark.Call(thread, starlark.Universe["float"], args, nil)
		}
		x, err := toFloat(args[0])
		return starlark.Float(x), err
	}))
	s.define("int", "int(x) drops a fraction, or reads text.", simple(1, 2, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		if !isNumber(args[0]) {
			return starlark.Call(thread, starlark.Universe["int"], args, nil)
		}
		sign, err := args[0].(number).Sign()
		whole, floorErr := args[0].(number).Mul(symbolic.Int(sign)).Floor()
		if err = cmp.Or(err, floorErr); err != nil {
			return nil, err
		}
		return starlark.MakeBigInt(whole.Mul(whole, big.NewInt(int64(sign)))), nil
	}))
	s.define("round", "round(x, digits=0) is a float with that many decimals, or an int.", simple(1, 2, round))
	for name, op := range map[string]syntax.Token{"sum": syntax.PLUS, "prod": syntax.STAR} {
		s.define(name, name+"(list) adds or multiplies its elements, in order.", simple(1, 1, func(_ *starlark.Thread, args starlark.Tuple) (total starlark.Value, err error) {
			list, err := elements(args[0])
			if len(list) == 0 {
				return starlark.MakeInt(map[syntax.Token]int{syntax.STAR: 1}[op]), err
			}
			for total, list = list[0], list[1:]; len(list) > 0 && err == nil; list = list[1:] {
				total, err = starlark.Binary(op, total, list[0])
			}
			return total, err
		}))
	}
	for _, name := range []string{"sorted", "min", "max"} {
		s.define(name, name+" is as in Python, and compares exact numbers with ints and floats.", ordering)
	}
	s.define("read", "read(path) is the text of a file.", simple(1, 1, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		text, err := readText(textOf(args[0]))
		return starlark.String(text), err
	}))
	s.define("write", "write(path, text) replaces a file. A command writes its result with output=path.", simple(2, 2, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		return starlark.None, s.host.Write(textOf(args[0]), func(w io.Writer) error { _, err := io.WriteString(w, textOf(args[1])); return err })
	}))
	s.define("help", "help() lists the functions, and help(x) describes a function or a value.", simple(0, 1, s.help))
}

func textOf(v starlark.Value) string {
	if text, ok := v.(starlark.String); ok {
		return string(text)
	}
	return v.String()
}

func round(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	x, err := toFloat(args[0])
	if len(args) == 1 && err == nil {
		return starlark.NumberToInt(starlark.Float(math.Round(x)))
	}
	digits, digitsErr := starlark.AsInt32(args[len(args)-1])
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', min(max(digits, 0), 400), 64), 64)
	return starlark.Float(x), cmp.Or(err, digitsErr)
}

func (s *Session) help(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	var r report.Report
	if len(args) == 0 {
		r.Say("Functions: %s.", strings.Join(slices.Sorted(maps.Keys(s.docs)), ", "))
		r.Say("Each command is a function, whose flags are named arguments. help(name) says more.")
	} else if b, ok := args[0].(*starlark.Builtin); ok && s.docs[b.Name()] != nil {
		_, err := fmt.Fprintln(s.out, s.docs[b.Name()]())
		return starlark.None, err
	} else if v, ok := args[0].(starlark.HasAttrs); ok {
		r.Say("A %s has %s.", v.Type(), strings.Join(v.AttrNames(), ", "))
	} else {
		return nil, errors.New("there is none on that")
	}
	return starlark.None, r.Write(context.Background(), s.out, report.Text)
}
