// Package formula reads the small language in which users write functions on
// S_n, such as 0.3^cayley or exp(-t*kendall), and tabulates them exactly.
// docs/formulas.md describes the language.
package formula

import (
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
	return !slices.ContainsFunc(f.statistics, func(s statisticUse) bool { return s.ofPerm != nil })
}

// Statistics returns the names of the statistics that formulas can use.
func Statistics() []string { return slices.Sorted(maps.Keys(statistics)) }

// Uses returns the names of the statistics in the formula, with "chi" for a character.
func (f *Formula) Uses() (names []string) {
	for _, s := range f.statistics {
		names = append(names, s.name)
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

// IsName reports whether a name is that of a statistic or a function.
func IsName(name string) bool {
	_, statistic := statistics[name]
	return statistic || functions[name].apply != nil || name == "chi"
}
