package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/young"
)

// Compile reads s as a function on S_n. Any name that the language lacks is a free parameter.
func (s *Syntax) Compile() (f *Formula, err error) {
	f = &Formula{syntax: s}
	if s, err = expand(s); err == nil {
		f.root, err = compile(s, f.resolve)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// A Func is a formula in some variables, which it takes in the order that they were
// named. It is safe for concurrent use.
type Func func(values ...symbolic.Expr) (symbolic.Expr, error)

// Float evaluates f at whole numbers, to a float's accuracy.
func (f Func) Float(values ...int) (float64, error) {
	arguments := make([]symbolic.Expr, len(values))
	for i, x := range values {
		arguments[i] = symbolic.Int(x)
	}
	result, err := f(arguments...)
	if err != nil {
		return 0, err
	}
	return result.Float64()
}

// Bind reads s as a formula in the given variables, and in nothing else.
func (s *Syntax) Bind(variables ...string) (Func, error) {
	root, err := compile(s, func(name *Syntax, arguments []node) (node, error) {
		switch i := slices.Index(variables, name.Text); {
		case name.Kind == Native && variables != nil:
			return native{name}, nil
		case i >= 0 && arguments == nil:
			return variable(i), nil
		case variables == nil:
			return nil, fmt.Errorf("%s stands where a number should", name.Text)
		}
		return nil, fmt.Errorf("%s has no meaning here, where the variables are %s", name.Text, strings.Join(variables, ", "))
	})
	if err != nil {
		return nil, err
	}
	return func(values ...symbolic.Expr) (symbolic.Expr, error) { return root.evaluate(&point{variables: values}) }, nil
}

// Constant evaluates s, which must have no variable.
func (s *Syntax) Constant() (symbolic.Expr, error) {
	f, err := s.Bind()
	if err != nil {
		return symbolic.Expr{}, err
	}
	return f()
}

// compile leaves every name but those of the arithmetic functions to resolve.
func compile(s *Syntax, resolve func(name *Syntax, arguments []node) (node, error)) (result node, err error) {
	var operands []node
	for _, operand := range s.Operands {
		if operand.Keyword != "" {
			return nil, s.Errorf("%s takes no named arguments (to compare, write ==)", s.Text)
		}
		if s.Text == "chi" {
			break
		}
		if result, err = compile(operand, resolve); err != nil {
			return nil, err
		}
		operands = append(operands, result)
	}
	at := place{s.source, s.from}
	switch fn, known := functions[s.Text]; {
	case s.Kind == Number:
		return constant{symbolic.Rat(s.Value)}, nil
	case s.Kind == Native:
		return resolve(s, nil)
	case s.Kind == Quoted:
		return nil, s.Errorf("text in quotes stands where a number should")
	case s.Kind == Prefix && s.Text == "not":
		return call{at, logicalNot, operands}, nil
	case s.Kind == Prefix:
		return series{constant{}, []operation{{at, s.Text, operands[0]}}}, nil
	case s.Kind == Series:
		joined := series{first: operands[0]}
		for i, operator := range s.Operators {
			if s.places != nil {
				at.offset = s.places[i]
			}
			joined.rest = append(joined.rest, operation{at, operator, operands[i+1]})
		}
		return joined, nil
	case known && (len(operands) < fn.least || len(operands) > fn.most):
		return nil, s.Errorf("%s takes %s", s.Text, countArguments(fn.least, fn.most))
	case known:
		return call{at, fn.apply, operands}, nil
	}
	result, err = resolve(s, operands)
	return result, s.Place(err)
}

func (f *Formula) resolve(s *Syntax, arguments []node) (node, error) {
	name, lower, at := s.Text, strings.ToLower(s.Text), place{s.source, s.from}
	if s.Kind == Native {
		f.native = true
		return native{s}, nil
	}
	if name == "chi" {
		if len(s.Operands) == 0 {
			return nil, errors.New("chi takes a partition")
		}
		shape, err := young.Parse(s.Operands[0].Text)
		f.characters = append(f.characters, character{at, len(f.characters), shape})
		return f.characters[len(f.characters)-1], s.Operands[0].Place(err)
	}
	if statistic, ok := statistics[name]; ok {
		use, want := statisticUse{place: at, name: name, statistic: statistic}, 0
		if statistic.indexed {
			want = 1
		}
		if len(arguments) != want {
			return nil, fmt.Errorf("%s takes %s", name, countArguments(want, want))
		}
		if statistic.indexed {
			use.index = arguments[0]
		}
		f.statistics = append(f.statistics, use)
		return use, nil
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
