package formula

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/young"
)

// The limits on a formula: its length in bytes, and how deeply it nests.
const (
	MaxLength = 100_000
	MaxDepth  = 200
)

// The grammar is Python's, from the loosest binding to the tightest:
//
//	or, and, not, comparisons (which chain), + -, * / %, unary + -, ^ or **
type parser struct {
	formula *Formula
	offset  int
	depth   int
}

// spellings maps what people paste from papers to the operators.
var spellings = map[string]string{"−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!=", "**": "^"}

// peek returns the next token as it is written: a number, a name, an operator, a
// single character, or "" at the end.
func (p *parser) peek() string {
	rest := strings.TrimLeftFunc(p.formula.text[p.offset:], unicode.IsSpace)
	p.offset = len(p.formula.text) - len(rest)
	span := func(from int, in func(rune) bool) int { return len(rest) - len(strings.TrimLeftFunc(rest[from:], in)) }
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(first) || first == '.':
		size = span(0, func(r rune) bool { return isDigit(r) || r == '.' })
		for _, marker := range []string{"e", "E", "e-", "E-", "e+", "E+"} {
			if digits := size + len(marker); strings.HasPrefix(rest[size:], marker) && span(digits, isDigit) > digits {
				return rest[:span(digits, isDigit)]
			}
		}
	case isLetter(first):
		size = span(0, func(r rune) bool { return isLetter(r) || isDigit(r) })
	case len(rest) >= 2 && slices.Contains([]string{"**", "==", "!=", "<=", ">="}, rest[:2]):
		size = 2
	}
	return rest[:size]
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return unicode.IsLetter(r) || r == '_' }

// accept takes the next token if it is one of the options, and says where it was.
func (p *parser) accept(options ...string) (token string, offset int) {
	written := p.peek()
	token, offset = written, p.offset
	if standard, ok := spellings[token]; ok {
		token = standard
	}
	if !slices.Contains(options, token) {
		return "", offset
	}
	p.offset += len(written)
	return token, offset
}

func (p *parser) errorf(offset int, format string, args ...any) error {
	return p.formula.errorAt(offset, fmt.Errorf(format, args...))
}

func (p *parser) unexpected(wanted string) error {
	switch token := p.peek(); token {
	case "":
		return p.errorf(p.offset, "it ends where %s should follow", wanted)
	case "=":
		return p.errorf(p.offset, "write == to compare")
	case "!":
		return p.errorf(p.offset, "write factorial(x) for x!")
	default:
		return p.errorf(p.offset, "%.20q stands where %s should", token, wanted)
	}
}

func (p *parser) expression() (node, error) { return p.series(0) }

var precedence = [][]string{{"or"}, {"and"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/", "%"}}

const comparisons = 2

// series reads operands joined by the operators of one level. They stay in a flat
// list, so that a long sum is not a deep tree.
func (p *parser) series(level int) (node, error) {
	if level == len(precedence) {
		return p.unary()
	}
	if level == comparisons {
		if token, offset := p.accept("not"); token != "" {
			operand, err := p.nested(func() (node, error) { return p.series(level) })
			return call{offset, logicalNot, []node{operand}}, err
		}
	}
	first, err := p.series(level + 1)
	s := series{first: first}
	for err == nil {
		operator, offset := p.accept(precedence[level]...)
		if operator == "" {
			break
		}
		var operand node
		operand, err = p.series(level + 1)
		s.rest = append(s.rest, operation{offset, operator, operand})
	}
	if len(s.rest) == 0 {
		return first, err
	}
	return s, err
}

func (p *parser) nested(read func() (node, error)) (node, error) {
	if p.depth++; p.depth > MaxDepth {
		return nil, p.errorf(p.offset, "it nests deeper than the limit of %d", MaxDepth)
	}
	defer func() { p.depth-- }()
	return read()
}

func (p *parser) unary() (node, error) {
	if sign, offset := p.accept("+", "-"); sign != "" {
		operand, err := p.nested(p.unary)
		return series{constant{}, []operation{{offset, sign, operand}}}, err
	}
	base, err := p.primary()
	if err != nil {
		return nil, err
	}
	if operator, offset := p.accept("^"); operator != "" {
		exponent, err := p.nested(p.unary)
		return series{base, []operation{{offset, operator, exponent}}}, err
	}
	return base, nil
}

func (p *parser) primary() (node, error) {
	token := p.peek()
	offset := p.offset
	first, _ := utf8.DecodeRuneInString(token)
	switch {
	case token == "(":
		p.offset++
		inner, err := p.nested(p.expression)
		if err != nil {
			return nil, err
		}
		return inner, p.closing("an operator or )")
	case isDigit(first) || first == '.':
		p.offset += len(token)
		value, err := exact.ParseRat(token)
		if err != nil {
			return nil, p.formula.errorAt(offset, err)
		}
		return constant{symbolic.Rat(value)}, nil
	case !isLetter(first) || slices.Contains([]string{"and", "or", "not"}, token):
		return nil, p.unexpected("a number, a name or (")
	}
	p.offset += len(token)
	if token == "chi" {
		return p.character(offset)
	}
	var arguments []node
	if open, _ := p.accept("("); open != "" {
		for comma := ","; comma != ""; comma, _ = p.accept(",") {
			argument, err := p.nested(p.expression)
			if err != nil {
				return nil, err
			}
			arguments = append(arguments, argument)
		}
		if p.peek() == "=" {
			return nil, p.errorf(offset, "%s takes no named arguments (to compare, write ==)", token)
		}
		if err := p.closing("an operator, a comma or )"); err != nil {
			return nil, err
		}
	}
	result, err := p.formula.resolve(offset, token, arguments)
	return result, p.formula.errorAt(offset, err)
}

func (p *parser) closing(wanted string) error {
	if token, _ := p.accept(")"); token == "" {
		return p.unexpected(wanted)
	}
	return nil
}

// character reads the argument of chi, which is a partition and not a formula.
func (p *parser) character(offset int) (node, error) {
	if open, _ := p.accept("("); open == "" {
		return nil, p.unexpected("(")
	}
	text, _, _ := strings.Cut(p.formula.text[p.offset:], ")")
	shape, err := young.Parse(text)
	if err != nil {
		return nil, p.formula.errorAt(p.offset, err)
	}
	p.offset += len(text)
	p.formula.characters = append(p.formula.characters, character{offset, len(p.formula.characters), shape})
	return p.formula.characters[len(p.formula.characters)-1], p.closing(")")
}
