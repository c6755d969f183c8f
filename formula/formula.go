// Package formula reads the small language in which users write functions on
// S_n, such as 0.3^cayley or exp(-t*kendall), and tabulates them exactly.
// docs/formulas.md describes the language.
package formula

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/symtool/symtool/exact/symbolic"
)

// A Formula is a parsed formula. It is immutable.
type Formula struct {
	syntax     *Syntax
	root       node
	parameters []string
	statistics []statisticUse
	characters []character
	native     bool // it calls a program's function of the permutation
}

// Parse reads a formula. Any name that the language lacks is a free parameter.
func Parse(text string) (*Formula, error) {
	s, err := ParseSyntax(text)
	if err != nil {
		return nil, err
	}
	return s.Compile()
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
	s, err := ParseSyntax(text)
	if err != nil {
		return symbolic.Expr{}, err
	}
	return s.Constant()
}

// String returns the formula as it was written.
func (f *Formula) String() string { return f.syntax.String() }

// Syntax returns the formula's parts, which must not be changed.
func (f *Formula) Syntax() *Syntax { return f.syntax }

// Parameters returns the names of the free parameters.
func (f *Formula) Parameters() []string { return slices.Clone(f.parameters) }

// IsClassFunction reports whether the formula uses only statistics of the cycle
// type. If not, it may still happen to be constant on classes.
func (f *Formula) IsClassFunction() bool {
	return !f.native && !slices.ContainsFunc(f.statistics, func(s statisticUse) bool { return s.ofPerm != nil })
}

// Statistics returns the names of the statistics that formulas can use.
func Statistics() []string { return slices.Sorted(maps.Keys(statistics)) }

// Uses returns the names of the statistics in the formula, with "chi" for a character and "" for a
// program's function.
func (f *Formula) Uses() (names []string) {
	for _, s := range f.statistics {
		names = append(names, s.name)
	}
	if f.native {
		names = append(names, "")
	}
	if f.characters != nil {
		names = append(names, "chi")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// InStatistics reads the formula as one in the named statistics, which must be all that it uses.
func (f *Formula) InStatistics(names ...string) (Func, error) {
	s, err := expand(f.syntax)
	if err != nil {
		return nil, err
	}
	return s.Bind(names...)
}

// IsWritten reports whether the formula's text is all of it, with no function of a program.
func (f *Formula) IsWritten() bool { return !f.native }

// Expression evaluates a formula in which every name is a free parameter.
func Expression(text string) (symbolic.Expr, error) {
	s, err := ParseSyntax(text)
	if err != nil {
		return symbolic.Expr{}, err
	}
	root, err := compile(s, func(name *Syntax, arguments []node) (node, error) {
		if arguments != nil {
			return nil, fmt.Errorf("there is no function %s", name.Text)
		}
		return constant{symbolic.Parameter(name.Text)}, nil
	})
	if err != nil {
		return symbolic.Expr{}, err
	}
	return root.evaluate(new(point))
}

// Operate applies one of the language's functions or arithmetic operators, or // for a whole quotient.
func Operate(name string, x ...symbolic.Expr) (result symbolic.Expr, err error) {
	switch fn, isFunction := functions[name]; {
	case isFunction && len(x) >= fn.least && len(x) <= fn.most:
		result, err = fn.apply(x)
	case name == "//" && len(x) == 2:
		if result, err = remainder(x[0], x[1]); err == nil {
			result, err = x[0].Sub(result).Quo(x[1])
		}
	case arithmetic[name] != nil && len(x) == 2:
		result, err = arithmetic[name](x[0], x[1])
	default:
		err = fmt.Errorf("%s does not take these %d exact numbers", name, len(x))
	}
	return result, cmp.Or(err, checkSize(result))
}

// IsName reports whether a name is that of a statistic or a function.
func IsName(name string) bool {
	_, statistic := statistics[name]
	return statistic || functions[name].apply != nil || name == "chi"
}
