package formula

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/perm"
)

// A Kind says what a part of a formula is.
type Kind int

// The kinds of [Syntax].
const (
	Number Kind = iota
	Name        // Text, with Operands as its arguments if it has any
	Quoted      // Text, which was in quotes or was the argument of chi
	Prefix      // the operator Text (+, - or not) before one operand
	Series      // Operands joined by Operators of one precedence; a power has two
	Native      // Func, which a program has put in the place of a formula
)

// Syntax is a formula as it is written, before its names have a meaning. That lets
// one grammar serve functions, kernels and conditions on positions.
type Syntax struct {
	Kind      Kind
	Text      string
	Value     *big.Rat
	Operands  []*Syntax
	Operators []string
	Keyword   string // the name of this argument, as in beta=0.1
	Func      func(variables ...symbolic.Expr) (symbolic.Expr, error)
	OfPerm    func(sigma perm.Perm) (symbolic.Expr, error) // instead of Func, in a function on a group

	source   string
	from, to int
	places   []int // of the operators
}

// String returns this part of the formula as it was written.
func (s *Syntax) String() string {
	if s.source == "" {
		return s.Text
	}
	return strings.TrimSpace(s.source[s.from:s.to])
}

// All yields s and every part of it.
func (s *Syntax) All() iter.Seq[*Syntax] {
	return func(yield func(*Syntax) bool) { s.walk(yield) }
}

func (s *Syntax) walk(yield func(*Syntax) bool) bool {
	more := yield(s)
	for i := 0; more && i < len(s.Operands); i++ {
		more = s.Operands[i].walk(yield)
	}
	return more
}

// Substitute returns a formula with a value in the place of a name, and whether that occurs.
func Substitute(text, name, value string) (substituted string, found bool) {
	s, err := ParseSyntax(text)
	if err != nil {
		return text, false
	}
	if simple, err := ParseSyntax(value); err != nil || len(simple.Operators) > 0 || simple.Kind == Prefix {
		value = "(" + value + ")"
	}
	end := 0
	for part := range s.All() {
		if part.Kind == Name && part.Text == name && part.Operands == nil {
			at := part.from + strings.Index(text[part.from:], name)
			substituted, end, found = substituted+text[end:at]+value, at+len(name), true
		}
	}
	return substituted + text[end:], found
}

// Errorf returns an [Error] that points at s.
func (s *Syntax) Errorf(format string, args ...any) error {
	return s.Place(fmt.Errorf(format, args...))
}

// Place makes err point at s, unless it is nil or has a place already.
func (s *Syntax) Place(err error) error { return place{s.source, s.from}.fault(err) }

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

func errorAt(source string, offset int, err error) error {
	if _, placed := errors.AsType[*Error](err); err == nil || placed {
		return err
	}
	return &Error{source, utf8.RuneCountInString(source[:offset]) + 1, err}
}
