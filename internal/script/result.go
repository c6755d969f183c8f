package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// A result prints as its command's text, and has the keys of its JSON as attributes.
type result struct {
	*Result
	attributes map[string]starlark.Value
}

// newResult returns a single number as that, and a spectrum as one.
func newResult(r *Result) (starlark.Value, error) {
	if _, dense := r.Value.([]float64); r.Value != nil && !dense {
		return fromGo(r.Value)
	}
	v := result{r, map[string]starlark.Value{}}
	if keys := r.Report.Keys(); len(keys) == 1 && !r.Report.HasTable() {
		return v.Attr(keys[0])
	}
	return v, nil
}

func (r result) held() Held          { return r.Value }
func (result) Type() string          { return "result" }
func (result) Freeze()               {}
func (result) Hash() (uint32, error) { return 0, errors.New("a result cannot be a key") }

// Truth is whether a verdict is proved PSD, so that "if posdef(…)" is never true by default.
func (r result) Truth() starlark.Bool {
	for _, key := range []string{"verdict", "valid"} {
		if v, _ := r.Attr(key); v != nil {
			return v == starlark.True || starlark.Bool(posdef.Verdict(textOf(v)).IsPSD())
		}
	}
	return true
}

func (r result) CompareSameType(syntax.Token, starlark.Value, int) (bool, error) {
	return false, errors.New("two results cannot be compared, but their attributes can")
}

func (r result) String() string {
	var text strings.Builder
	if err := r.Report.Write(context.Background(), &text, report.Text); err != nil {
		return fmt.Sprintf("<%v>", err)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func (r result) AttrNames() []string {
	return slices.Compact(slices.Sorted(slices.Values(r.Report.Keys())))
}

func (r result) Attr(name string) (v starlark.Value, err error) {
	if v = r.attributes[name]; v != nil {
		return v, nil
	}
	value, err := r.Report.Get(context.Background(), name)
	if value != nil {
		r.attributes[name] = fromReport(value)
	}
	return r.attributes[name], err
}

var surd = regexp.MustCompile(`(?:(\d\*)|\*)√(\d+)`)

func fromReport(v report.Value) starlark.Value {
	switch v := report.Plain(v).(type) {
	case report.Exact:
		if x, err := parseNumber(surd.ReplaceAllString(strings.Replace(string(v), "√", "*√", 1), "${1}sqrt($2)")); err == nil {
			return x
		}
		return starlark.String(v) // as for a root of unity
	case report.Truth:
		return starlark.Bool(v)
	case report.Float:
		return starlark.Float(v)
	case report.Words:
		return starlark.String(v)
	case report.Partition:
		return partitionKind.of(slices.Clone(young.Partition(v)))
	case report.Tableau:
		return tableauKind.of(young.Tableau(v))
	case report.Points:
		return starlark.NewList(tupleOf(v))
	case report.List:
		list, _ := lists.Map(v, func(v report.Value) (starlark.Value, error) { return fromReport(v), nil })
		return starlark.NewList(list)
	case report.Object:
		members := starlark.StringDict{}
		for _, m := range v {
			// A keyword cannot be an attribute.
			members[cmp.Or(map[string]string{"from": "from_", "class": "class_"}[m.Key], m.Key)] = fromReport(m.Value)
		}
		return starlarkstruct.FromStringDict(starlarkstruct.Default, members)
	}
	return starlark.None
}
