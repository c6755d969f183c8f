package formula

import (
	"slices"
)

// A shorthand is a kernel with a name of its own, and the formula that it stands for.
type shorthand struct {
	formula   string
	arguments []string
	defaults  map[string]string
}

var shorthands = map[string]shorthand{
	"kendall_tau":  {formula: "1 - 4*kendall/max(n*(n-1), 1)"},
	"spearman_rho": {formula: "1 - 6*spearman/max(n^3 - n, 1)"},
	"mallows":      {"exp(-t*distance)", []string{"t", "distance"}, map[string]string{"distance": "kendall"}},
}

// expand returns s with every shorthand written out.
func expand(s *Syntax) (*Syntax, error) {
	copied := *s
	copied.Operands = slices.Clone(s.Operands)
	for i, operand := range s.Operands {
		var err error
		if copied.Operands[i], err = expand(operand); err != nil {
			return nil, err
		}
	}
	short, found := shorthands[s.Text]
	if !found || s.Kind != Name {
		return &copied, nil
	}
	given := map[string]*Syntax{}
	for name, text := range short.defaults {
		given[name], _ = ParseSyntax(text)
	}
	for i, argument := range copied.Operands {
		name := argument.Keyword
		if name == "" && i < len(short.arguments) {
			name = short.arguments[i]
		}
		if !slices.Contains(short.arguments, name) {
			return nil, argument.Errorf("%s does not take this argument", s.Text)
		}
		given[name], argument.Keyword = argument, ""
	}
	if len(given) < len(short.arguments) {
		return nil, s.Errorf("%s needs the argument %s", s.Text, short.arguments[0])
	}
	template, _ := ParseSyntax(short.formula)
	return template.Replace(func(part *Syntax) *Syntax { return given[part.Text] }), nil
}

// Replace returns a copy of s in which each part for which with is not nil is replaced by that.
func (s *Syntax) Replace(with func(part *Syntax) *Syntax) *Syntax {
	if other := with(s); other != nil {
		copied := *other
		copied.Keyword = s.Keyword
		return &copied
	}
	copied := *s
	copied.Operands = nil
	for _, operand := range s.Operands {
		copied.Operands = append(copied.Operands, operand.Replace(with))
	}
	return &copied
}
