package formula

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/symtool/symtool/exact"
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
	text   string
	offset int
	depth  int
}

// spellings maps what people paste from papers to the operators.
var spellings = map[string]string{"−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!=", "**": "^"}

// peek returns the next token as it is written: a number, a name, an operator, a
// single character, or "" at the end.
func (p *parser) peek() string {
	rest := strings.TrimLeftFunc(p.text[p.offset:], unicode.IsSpace)
	p.offset = len(p.text) - len(rest)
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
	return errorAt(p.text, offset, fmt.Errorf(format, args...))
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

// ParseSyntax reads the form of a formula.
func ParseSyntax(text string) (*Syntax, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("the formula is longer than the limit of %d bytes", MaxLength)
	}
	p := parser{text: text}
	s, err := p.expression()
	if err == nil && p.peek() != "" {
		err = p.unexpected("an operator")
	}
	if err != nil {
		return nil, err
	}
	s.from, s.to = 0, len(text)
	return s, nil
}

// finish records that s stands between from and the next token.
func (p *parser) finish(from int, s Syntax) *Syntax {
	s.source, s.from, s.to = p.text, from, p.offset
	return &s
}

func (p *parser) expression() (*Syntax, error) { return p.series(0) }

var precedence = [][]string{{"or"}, {"and"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/", "%"}}

const comparisons = 2

// series reads operands joined by the operators of one level. They stay in a flat
// list, so that a long sum is not a deep tree.
func (p *parser) series(level int) (*Syntax, error) {
	if level == len(precedence) {
		return p.unary()
	}
	if level == comparisons {
		if token, offset := p.accept("not"); token != "" {
			operand, err := p.nested(func() (*Syntax, error) { return p.series(level) })
			return p.finish(offset, Syntax{Kind: Prefix, Text: token, Operands: []*Syntax{operand}}), err
		}
	}
	next := func() (*Syntax, error) { return p.series(level + 1) }
	return p.join(next, next, precedence[level]...)
}

func (p *parser) join(first, next func() (*Syntax, error), operators ...string) (*Syntax, error) {
	_, from := p.accept()
	operand, err := first()
	s := Syntax{Kind: Series, Operands: []*Syntax{operand}}
	for err == nil {
		operator, offset := p.accept(operators...)
		if operator == "" {
			break
		}
		operand, err = next()
		s.Operands, s.Operators, s.places = append(s.Operands, operand), append(s.Operators, operator), append(s.places, offset)
	}
	if s.Operators == nil {
		return operand, err
	}
	return p.finish(from, s), err
}

func (p *parser) nested(read func() (*Syntax, error)) (*Syntax, error) {
	if p.depth++; p.depth > MaxDepth {
		return nil, p.errorf(p.offset, "it nests deeper than the limit of %d", MaxDepth)
	}
	defer func() { p.depth-- }()
	return read()
}

func (p *parser) unary() (*Syntax, error) {
	operand := func() (*Syntax, error) { return p.nested(p.unary) }
	if sign, offset := p.accept("+", "-"); sign != "" {
		signed, err := operand()
		return p.finish(offset, Syntax{Kind: Prefix, Text: sign, Operands: []*Syntax{signed}}), err
	}
	return p.join(p.primary, operand, "^") // the exponent takes every later ^
}

func (p *parser) primary() (*Syntax, error) {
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
	case token == `"` || token == "'":
		text, _, closed := strings.Cut(p.text[offset+1:], token)
		if !closed {
			return nil, p.errorf(offset, "this quote is never closed")
		}
		p.offset += len(text) + 2
		return p.finish(offset, Syntax{Kind: Quoted, Text: text}), nil
	case isDigit(first) || first == '.':
		p.offset += len(token)
		value, err := exact.ParseRat(token)
		return p.finish(offset, Syntax{Kind: Number, Text: token, Value: value}), errorAt(p.text, offset, err)
	case !isLetter(first) || slices.Contains([]string{"and", "or", "not"}, token):
		return nil, p.unexpected("a number, a name or (")
	}
	p.offset += len(token)
	s := Syntax{Kind: Name, Text: token}
	if open, _ := p.accept("("); open == "" {
		return p.finish(offset, s), nil
	}
	for more := p.peek() != ")"; more; {
		argument, err := p.argument(token)
		if err != nil {
			return nil, err
		}
		comma, _ := p.accept(",")
		s.Operands, more = append(s.Operands, argument), comma != ""
	}
	err := p.closing("an operator, a comma or )")
	return p.finish(offset, s), err
}

func (p *parser) argument(function string) (*Syntax, error) {
	keyword, from := p.peek(), p.offset
	if function == "chi" { // which takes a partition, and not a formula
		text, _, _ := strings.Cut(p.text[from:], ")")
		p.offset += len(text)
		return p.finish(from, Syntax{Kind: Quoted, Text: text}), nil
	}
	p.offset += len(keyword)
	if first, _ := utf8.DecodeRuneInString(keyword); !isLetter(first) || p.peek() != "=" {
		p.offset = from
		return p.nested(p.expression)
	}
	p.offset++
	s, err := p.nested(p.expression)
	if err == nil {
		s.Keyword = keyword
	}
	return s, err
}

func (p *parser) closing(wanted string) error {
	if token, _ := p.accept(")"); token == "" {
		return p.unexpected(wanted)
	}
	return nil
}
