package report

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/young"
)

// A Value can write itself in each format. In CSV and LaTeX it is one cell.
type Value interface {
	appendTo(b []byte, f Format) []byte
}

// Exact is an exact number or formula that symtool wrote. It is a string in JSON,
// where a number would be read as a float.
type Exact string

// Int returns an Exact, or Null for nil.
func Int(x *big.Int) Value {
	if x == nil {
		return Null
	}
	return Exact(x.String())
}

// Rat returns an Exact, or Null for nil.
func Rat(x *big.Rat) Value {
	if x == nil {
		return Null
	}
	return Exact(x.RatString())
}

// Count returns an exact integer.
func Count(x int) Value { return Exact(strconv.Itoa(x)) }

var (
	surd      = regexp.MustCompile(`√(-?\d+)`)
	power     = regexp.MustCompile(`\^(\d+|\([^()]*\))`)
	name      = regexp.MustCompile(`\pL[\pL\d_]+|_`)
	mathMarks = strings.NewReplacer("*", `\,`, "_", `\_`)
)

func (x Exact) appendTo(b []byte, f Format) []byte {
	switch {
	case f == JSON || f == CSV && strings.Contains(string(x), ","):
		return append(append(append(b, '"'), x...), '"')
	case f == LaTeX:
		text := name.ReplaceAllString(string(x), `\mathrm{$0}`)
		text = power.ReplaceAllString(surd.ReplaceAllString(text, `\sqrt{$1}`), `^{$1}`)
		return append(b, "$"+mathMarks.Replace(text)+"$"...)
	}
	return append(b, x...)
}

// A literal is a JSON number, true, false or null.
type literal string

// Null is a missing value.
const Null = literal("null")

// Number returns a small integer that describes the question, such as n.
func Number(x int) Value { return literal(strconv.Itoa(x)) }

// Bool returns true or false.
func Bool(x bool) Value { return literal(strconv.FormatBool(x)) }

func (x literal) appendTo(b []byte, f Format) []byte {
	switch {
	case x == Null && f != JSON:
		return b
	case f == LaTeX && x[0] == '-':
		return append(b, "$"+x+"$"...)
	}
	return append(b, x...)
}

// A Float must be finite. People see 6 digits of it, and programs all.
type Float float64

func (x Float) appendTo(b []byte, f Format) []byte {
	switch f {
	case Text:
		return strconv.AppendFloat(b, float64(x)+0, 'g', 6, 64) // adding 0 drops the sign of −0
	case LaTeX:
		return literal(x.appendTo(nil, Text)).appendTo(b, f)
	}
	return strconv.AppendFloat(b, float64(x), 'g', -1, 64)
}

// A Rounding says which way a Decimal is rounded, so that a bound stays one.
type Rounding int

// The ways to round.
const (
	Down Rounding = iota - 1
	Nearest
	Up
)

// A Decimal is a rational of any size written as a float: people see 9 digits.
type Decimal struct {
	X     *big.Rat
	Round Rounding
}

func (d Decimal) String() string { return string(d.appendTo(nil, Text)) }

func (d Decimal) appendTo(b []byte, f Format) []byte {
	digits := 17
	if f == Text || f == LaTeX {
		digits = 9
	}
	x := new(big.Float).SetPrec(128).SetRat(d.X)
	if short, _ := x.Float64(); d.Round == Nearest && digits == 17 && max(exact.Log2(d.X), -exact.Log2(d.X)) < 1000 {
		return Float(short).appendTo(b, f)
	}
	text := x.Text('g', digits)
	for step := -int(3.33 * float64(digits)); ; step++ {
		written, ok := new(big.Rat).SetString(text)
		if !ok || written.Cmp(d.X)*int(d.Round) >= 0 {
			return literal(text).appendTo(b, f)
		}
		nudge := new(big.Float).SetMantExp(big.NewFloat(float64(d.Round)), x.MantExp(nil)+step-2)
		text = nudge.SetPrec(128).Add(x, nudge).Text('g', digits)
	}
}

// Whole returns an integer that is a number in JSON, as a dimension is.
func Whole(x *big.Int) Value { return literal(x.String()) }

// Cyclotomic returns a sum of roots of unity, which people see with square roots where they can.
func Cyclotomic(x cyclotomic.Number) Value {
	return roots{x, sync.OnceValue(x.String), sync.OnceValue(x.Pretty)}
}

type roots struct {
	x             cyclotomic.Number
	plain, pretty func() string
}

func (r roots) appendTo(b []byte, f Format) []byte {
	if f == Text || f == LaTeX {
		return Exact(r.pretty()).appendTo(b, f)
	}
	if f == CSV && r.x.Order() > 1 && r.plain()[0] == '-' {
		return append(b, "0"+r.plain()...) // or a spreadsheet would run it
	}
	return Exact(r.plain()).appendTo(b, f)
}

// A Fraction is exact for programs. People see it as a decimal unless it is whole.
type Fraction struct{ X *big.Rat }

func (x Fraction) appendTo(b []byte, f Format) []byte {
	if f == JSON || f == CSV || x.X.IsInt() {
		return Rat(x.X).appendTo(b, f)
	}
	return Decimal{X: x.X}.appendTo(b, f)
}

// Words are text, perhaps a user's, which stays text in every format.
type Words string

var latexMarks = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "*", "{*}",
	"⁻¹", "$^{-1}$", "λ", `$\lambda$`, "σ", `$\sigma$`, "χ", `$\chi$`, "ρ", `$\rho$`, "Σ", `$\Sigma$`, "²", "$^2$",
	"≥", `$\geq$`, "≤", `$\leq$`, "≠", `$\neq$`, "−", "$-$", "×", `$\times$`, "·", `$\cdot$`, "…", `\dots{}`, "∞", `$\infty$`, "∪", `$\cup$`,
	"β", `$\beta$`, "π", `$\pi$`, "μ", `$\mu$`, "ν", `$\nu$`, "₁", "$_1$", "√", `$\surd$`, "⊗", `$\otimes$`,
)

func (w Words) appendTo(b []byte, f Format) []byte {
	text := string(w)
	switch f {
	case JSON:
		quoted, _ := json.Marshal(text)
		return append(b, quoted...)
	case CSV:
		if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
			text = "'" + text // or a spreadsheet would run it
		}
		return append(b, `"`+strings.ReplaceAll(text, `"`, `""`)+`"`...)
	case LaTeX:
		text = latexMarks.Replace(text)
	case Text: // a name must not steer the terminal
		text = strings.Map(func(r rune) rune {
			if r != '\n' && unicode.IsControl(r) {
				return ' '
			}
			return r
		}, text)
	}
	return append(b, text...)
}

// A Partition is an array in JSON, and [3,1,1] in CSV.
type Partition young.Partition

func (p Partition) appendTo(b []byte, f Format) []byte {
	if f == Text {
		return append(b, young.Partition(p).Compact()...)
	}
	if f == LaTeX {
		return Exact("("+strings.Trim(young.Partition(p).Compact(), "[]")+")").appendTo(b, f)
	}
	return Points(p).appendTo(b, f)
}

// Points are small integers, such as a permutation in one-line notation.
type Points []int

func (p Points) appendTo(b []byte, f Format) []byte {
	opening, closing := "[", "]"
	if f == CSV {
		opening, closing = `"[`, `]"`
	} else if f == LaTeX {
		opening, closing = "$[", "]$"
	}
	b = append(b, opening...)
	for i, point := range p {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendInt(b, int64(point), 10)
	}
	return append(b, closing...)
}

// A Tableau is its rows in JSON, and 124/35 elsewhere.
type Tableau young.Tableau

func (t Tableau) appendTo(b []byte, f Format) []byte {
	if f == JSON {
		return Map(t, func(row []int) Value { return Points(row) }).appendTo(b, f)
	}
	return Words(young.Tableau(t).String()).appendTo(b, f)
}

// A List is an array in JSON.
type List []Value

// Map returns the list of the values of the items.
func Map[S ~[]T, T any](items S, value func(T) Value) List {
	list := make(List, len(items))
	for i, item := range items {
		list[i] = value(item)
	}
	return list
}

func (l List) appendTo(b []byte, f Format) []byte {
	if f == CSV {
		return Words(l.appendTo(nil, Text)).appendTo(b, f)
	}
	opening, separator, closing := "", "  ", ""
	if f == JSON {
		opening, separator, closing = "[", ",", "]"
	}
	b = append(b, opening...)
	for i, item := range l {
		if i > 0 {
			b = append(b, separator...)
		}
		b = item.appendTo(b, f)
	}
	return append(b, closing...)
}

// A Member is a value with its key.
type Member struct {
	Key   string
	Value Value
}

// An Object is one in JSON. In CSV each of its members is a column.
type Object []Member

// With returns o with one more member.
func (o Object) With(key string, value Value) Object { return append(o, Member{key, value}) }

func (o Object) appendTo(b []byte, f Format) []byte {
	if f != JSON {
		return Map(o, func(m Member) Value { return m.Value }).appendTo(b, f)
	}
	b = append(b, '{')
	for i, m := range o {
		if i > 0 {
			b = append(b, ',')
		}
		b = m.Value.appendTo(append(Words(m.Key).appendTo(b, f), ':'), f)
	}
	return append(b, '}')
}
