package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// bracketed guards a number that goes into text with a power, a product or a division, where
// 2/3^cayley would be another function.
func bracketed(template string, v starlark.Value) starlark.Value {
	if isNumeric(v) && (isNumber(v) || v.String()[0] == '-') && strings.ContainsAny(template, "^/*") {
		return starlark.String("(" + v.String() + ")")
	}
	return v
}

var conversion = regexp.MustCompile(`%[-+ 0]*\d{0,3}(\.\d{1,3})?[%a-zA-Z]`)

// interpolate is the operator % on text. It adds widths and precisions, which Starlark lacks.
func interpolate(template string, operand starlark.Value) (starlark.Value, error) {
	args, ok := operand.(starlark.Tuple)
	if args = slices.Clone(args); !ok && operand.Type() == "dict" && strings.Contains(template, "%(") {
		return starlark.Binary(syntax.PERCENT, starlark.String(template), operand)
	} else if !ok {
		args = starlark.Tuple{operand}
	}
	next := 0
	plain := conversion.ReplaceAllStringFunc(template, func(spec string) string {
		if spec == "%%" || next == len(args) {
			return spec
		}
		arg, verb := &args[next], spec[len(spec)-1]
		next++
		x, notReal := toFloat(*arg)
		switch whole, isWhole := (*arg).(starlark.Int); {
		case strings.IndexByte("efg", verb) >= 0 && notReal == nil:
			*arg = starlark.String(fmt.Sprintf(spec, x))
		case verb == 'd' && isWhole && len(spec) > 2:
			*arg = starlark.String(fmt.Sprintf(spec, whole.BigInt()))
		case verb == 's' || verb == 'd' && isWhole:
			*arg = starlark.String(fmt.Sprintf(spec[:len(spec)-1]+"s", textOf(bracketed(template, *arg))))
		default:
			return spec
		}
		return "%s"
	})
	return starlark.Binary(syntax.PERCENT, starlark.String(plain), args)
}

// format is the method of that name, which is given the text first.
func format(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	text, ok := args[0].(starlark.String)
	if !ok {
		return nil, fmt.Errorf("a %s has no format method", args[0].Type())
	}
	for _, pair := range kwargs {
		pair[1] = bracketed(string(text), pair[1])
	}
	args, _ = lists.Map(args[1:], func(v starlark.Value) (starlark.Value, error) { return bracketed(string(text), v), nil })
	method, _ := text.Attr("format")
	return starlark.Call(thread, method, args, kwargs)
}
