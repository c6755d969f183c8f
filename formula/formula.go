// Package formula reads the small language in which users write functions on
// S_n, such as 0.3^cayley or exp(-t*kendall), and tabulates them exactly.
// docs/formulas.md describes the language.
package formula

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/symtool/symtool/exact/symbolic"
)

// A Formula is a parsed formula. It is immutable.
type Formula struct {
	text       string
	root       node
	parameters []string
	statistics []statisticUse
	characters []character
}

// Parse reads a formula. Any name that the language lacks is a free parameter.
func Parse(text string) (*Formula, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("the formula is longer than the limit of %d bytes", MaxLength)
	}
	p := parser{formula: &Formula{text: text}}
	root, err := p.expression()
	if err == nil && p.peek() != "" {
		err = p.unexpected("an operator")
	}
	if err != nil {
		return nil, err
	}
	p.formula.root = root
	return p.formula, nil
}

// MustParse is [Parse] for constants: it panics on an error.
func MustParse(text string) *Formula {
	f, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return f
}

// Constant evaluates a formula that has no statistic and no parameter.
func Constant(text string) (symbolic.Expr, error) {
	f, err := Parse(text)
	if err != nil {
		return symbolic.Expr{}, err
	}
	if len(f.parameters)+len(f.statistics)+len(f.characters) > 0 {
		return symbolic.Expr{}, fmt.Errorf("%.40q is not a number", text)
	}
	return f.root.evaluate(&point{formula: f})
}

// String returns the formula as it was written.
func (f *Formula) String() string { return f.text }

// Parameters returns the names of the free parameters.
func (f *Formula) Parameters() []string { return slices.Clone(f.parameters) }

// IsClassFunction reports whether the formula uses only statistics of the cycle
// type. If not, it may still happen to be constant on classes.
func (f *Formula) IsClassFunction() bool {
	return !slices.ContainsFunc(f.statistics, func(s statisticUse) bool { return s.ofPerm != nil })
}

// Statistics returns the names of the statistics that formulas can use.
func Statistics() []string { return slices.Sorted(maps.Keys(statistics)) }

func (f *Formula) resolve(offset int, name string, arguments []node) (node, error) {
	lower := strings.ToLower(name)
	if s, ok := statistics[name]; ok {
		use, want := statisticUse{offset: offset, statistic: s}, 0
		if s.indexed {
			want = 1
		}
		if len(arguments) != want {
			return nil, fmt.Errorf("%s takes %s", name, countArguments(want, want))
		}
		if s.indexed {
			use.index = arguments[0]
		}
		f.statistics = append(f.statistics, use)
		return use, nil
	}
	if fn, ok := functions[name]; ok {
		if len(arguments) < fn.least || len(arguments) > fn.most {
			return nil, fmt.Errorf("%s takes %s", name, countArguments(fn.least, fn.most))
		}
		return call{offset, fn.apply, arguments}, nil
	}
	if _, ok := statistics[lower]; len(name) > 1 && (ok || functions[lower].apply != nil || lower == "chi") {
		return nil, fmt.Errorf("%s is written %s", name, lower)
	}
	if arguments != nil {
		return nil, fmt.Errorf("there is no function %s", name)
	}
	if !slices.Contains(f.parameters, name) {
		f.parameters = append(f.parameters, name)
	}
	return constant{symbolic.Parameter(name)}, nil
}

func countArguments(least, most int) string {
	words := []string{"no argument", "one argument", "two arguments"}[least]
	if most > least {
		words += " or more"
	}
	return words
}

// An Error is a fault at one place in a formula.
type Error struct {
	Formula string
	Column  int // in characters, from 1
	Err     error
}

func (e *Error) Unwrap() error { return e.Err }

// Error shows the part of the formula around the fault, with a mark under it.
func (e *Error) Error() string {
	const margin = 35
	text := []rune(strings.Map(func(r rune) rune { return max(r, ' ') }, e.Formula))
	from := max(0, e.Column-1-margin)
	return fmt.Sprintf("column %d of the formula: %v\n    %s\n    %*s", e.Column, e.Err, string(text[from:min(len(text), e.Column+margin)]), e.Column-from, "^")
}

// errorAt places err at a byte offset, unless it is nil or has a place already.
func (f *Formula) errorAt(offset int, err error) error {
	if _, placed := errors.AsType[*Error](err); err == nil || placed {
		return err
	}
	return &Error{f.text, utf8.RuneCountInString(f.text[:offset]) + 1, err}
}
