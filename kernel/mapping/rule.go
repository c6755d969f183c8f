package mapping

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/posdef"
)

// MaxPositions is the most positions at which a rule of no special form is evaluated.
const MaxPositions = 2000

// A Rule relates two positions i and j of strings, from 1, or weights the pair.
type Rule struct {
	syntax *formula.Syntax
	at     formula.Func
}

// ParseRule reads a formula in i and j, such as abs(i-j) <= 3.
func ParseRule(text string) (*Rule, error) {
	s, err := formula.ParseSyntax(text)
	if err != nil {
		return nil, err
	}
	return NewRule(s)
}

// NewRule is [ParseRule] for a formula that has been read.
func NewRule(s *formula.Syntax) (*Rule, error) {
	at, err := s.Bind("i", "j")
	return &Rule{s, at}, err
}

// weights returns the weight of each pair of positions below a length, from 0, exactly and as floats.
func (r *Rule) weights(ctx context.Context, length int) (exactly func(i, j int) symbolic.Expr, nearly func(i, j int) float64, err error) {
	count, pair, index := length*length, func(k int) (int, int) { return k / length, k % length }, func(i, j int) int { return i*length + j }
	if gapOf(r.syntax) != nil {
		count, pair, index = 2*length, func(k int) (int, int) { return k, length }, func(i, j int) int { return i - j + length }
	} else if length > MaxPositions {
		return nil, nil, fmt.Errorf("%w: a rule of this form stops at %d positions", job.ErrTooLarge, MaxPositions)
	}
	values, floats := make([]symbolic.Expr, count), make([]float64, count)
	err = job.Ranges(ctx, "evaluating the rule", count, 1024, func(_, from, to int) (err error) {
		for k := from; k < to && err == nil; k++ {
			i, j := pair(k)
			if values[k], err = r.at(symbolic.Int(i+1), symbolic.Int(j+1)); err == nil {
				floats[k], err = values[k].Float64()
			}
		}
		return err
	})
	return func(i, j int) symbolic.Expr { return values[index(i, j)] }, func(i, j int) float64 { return floats[index(i, j)] }, err
}

// A Decision is about a rule at all lengths.
type Decision struct {
	Weighted    bool   // it has values other than 0 and 1
	Proof       string // why it is PSD at all lengths, which for a relation is to be transitive
	CheckedUpTo int    // without a proof or a violation: the length up to which it is PSD
	Violation   *Violation

	// With a violation: strings whose Gram matrix, under the plain delta kernel on letters, is
	// not PSD, and a formula for weights near the rule's that are.
	Strings []string
	Gram    posdef.Matrix
	Repair  string
	// RepairedUpTo is the length up to which Repair is proved, or 0 for all.
	RepairedUpTo int
}

// Decide proves the rule by its form, or else searches the positions up to a length.
func (r *Rule) Decide(ctx context.Context, length int) (d *Decision, err error) {
	if length < 1 || length > MaxPositions {
		return nil, fmt.Errorf("the search goes up to a length from 1 to %d", MaxPositions)
	}
	if d = (&Decision{Proof: proof(ctx, r.syntax), Weighted: !isCondition(r.syntax)}); d.Proof != "" {
		_, _, err := r.weights(ctx, min(length, 8)) // which finds a rule that cannot be evaluated
		return d, err
	}
	if taps := tapsOf(r.syntax); taps != nil {
		length = max(length, 2*len(taps))
	}
	exactly, nearly, err := r.weights(ctx, length)
	if err != nil {
		return nil, err
	}
	// A float that is 0, 1 or symmetric by rounding must not pass for that. So any other
	// weight stands as 2, or above the diagonal as 3 if it differs from its mirror image.
	var doubt error
	v, at, err := check(ctx, length, func(i, j int) float64 {
		if isZeroOrOne(exactly(i, j)) && isZeroOrOne(exactly(j, i)) {
			return nearly(i, j)
		}
		sign := 0
		if i < j && doubt == nil {
			sign, doubt = exactly(i, j).Sub(exactly(j, i)).Sign()
		}
		return float64(2 + sign*sign)
	}, func(size int) (posdef.Matrix, error) { return leading(size, exactly, nearly) })
	if v == nil {
		err = cmp.Or(err, doubt)
	}
	if errors.Is(err, symbolic.ErrUndecided) {
		return d, nil
	}
	if v == nil || err != nil {
		d.CheckedUpTo = length
		return d, err
	}
	for _, position := range at {
		v.Places = append(v.Places, Place{Part: position})
	}
	d.Violation, d.Weighted = v, v.Weighted
	if d.Strings = shortestPair(min(length, 14), nearly); d.Strings == nil || !v.Symmetric || !refutes(ctx, d.Strings, exactly) {
		d.Strings = marked(at)
	}
	if d.Gram, err = deltaGram(d.Strings, exactly); err == nil && v.Symmetric {
		err = r.repair(ctx, d, length, exactly, nearly)
	}
	return d, err
}

func isZeroOrOne(x symbolic.Expr) bool {
	w, rational := x.Rational()
	return rational && w.IsInt() && w.Sign() >= 0 && w.Num().BitLen() <= 1
}

func leading(size int, exactly func(i, j int) symbolic.Expr, nearly func(i, j int) float64) (posdef.Matrix, error) {
	entries, floats, rational := make([]*big.Rat, size*size), make([]float64, size*size), true
	for k := range entries {
		var ok bool
		entries[k], ok = exactly(k/size, k%size).Rational()
		floats[k], rational = nearly(k/size, k%size), rational && ok
	}
	if !rational {
		return posdef.MatrixOfRounded(floats)
	}
	return posdef.NewMatrix(entries)
}

// marked returns a string of one letter, and for each position that string with another letter
// there. The differences of their features are the positions themselves, so that g gives a
// combination with the quadratic form 2·gᵀWg.
func marked(positions []int) []string {
	plain := strings.Repeat("C", slices.Max(positions)+1)
	list := []string{plain}
	for _, at := range positions {
		list = append(list, plain[:at]+"A"+plain[at+1:])
	}
	return list
}

// deltaGram is exact for rational weights, and otherwise takes them to a float's accuracy.
func deltaGram(list []string, weight func(i, j int) symbolic.Expr) (posdef.Matrix, error) {
	var entries []*big.Rat
	for _, x := range list {
		for _, y := range list {
			var terms []symbolic.Expr
			for i := range x {
				for j := range y {
					if x[i] == y[j] && !weight(i, j).IsZero() {
						terms = append(terms, weight(i, j))
					}
				}
			}
			sum := symbolic.Sum(terms...)
			entry, rational := sum.Rational()
			if !rational {
				value, err := sum.Float64()
				if entry = new(big.Rat).SetFloat64(value); err != nil || entry == nil {
					return posdef.Matrix{}, cmp.Or(err, kernel.ErrOverflow)
				}
			}
			entries = append(entries, entry)
		}
	}
	return posdef.NewMatrix(entries)
}

func refutes(ctx context.Context, list []string, weight func(i, j int) symbolic.Expr) bool {
	m, err := deltaGram(list, weight)
	if err != nil {
		return false
	}
	r, err := posdef.DecideMatrix(ctx, m)
	return err == nil && r.Verdict == posdef.NotPSD
}

// shortestPair tries all pairs of strings of two letters, by their total length, for a Gram matrix
// that looks indefinite in floats.
func shortestPair(longest int, weight func(i, j int) float64) []string {
	const mostLetters = 15
	value := func(x, m, y, n int) (sum float64) {
		for i := range m {
			for same := uint(^(y ^ -(x >> i & 1))) & (1<<n - 1); same != 0; same &= same - 1 {
				sum += weight(i, bits.TrailingZeros(same))
			}
		}
		return sum
	}
	selves := make([][]float64, longest+1)
	for total := 2; total <= mostLetters; total++ {
		for n := min(total-1, longest); len(selves[n]) < 1<<n; {
			selves[n] = append(selves[n], value(len(selves[n]), n, len(selves[n]), n))
		}
		for m := max(1, total-longest); 2*m <= total; m++ {
			for pair, n := 0, total-m; pair < 1<<total; pair += 2 {
				x, y := pair&(1<<m-1), pair>>m
				if across := value(x, m, y, n); across*across > selves[m][x]*selves[n][y]*(1+1e-9) || selves[m][x] < 0 {
					return []string{spell(x, m), spell(y, n)}
				}
			}
		}
	}
	return nil
}

func spell(letters, length int) (text string) {
	for i := range length {
		text += "AC"[letters>>i&1:][:1]
	}
	return text
}

// repair gives a rule in i − j the autocorrelation of its taps on one side, which has the same
// reach. It raises the diagonal of any other.
func (r *Rule) repair(ctx context.Context, d *Decision, length int, exactly func(i, j int) symbolic.Expr, nearly func(i, j int) float64) error {
	taps := tapsOf(r.syntax)
	if taps == nil {
		length = min(length, 200)
		m, err := leading(length, exactly, nearly)
		if err != nil {
			return err
		}
		verdict, err := posdef.DecideMatrix(ctx, m)
		if err == nil && verdict.Block != nil {
			least, _ := verdict.Least.Least.Lower.Float64()
			d.Repair, d.RepairedUpTo = fmt.Sprintf("(%v) + %g*(i == j)", r.syntax, math.Floor(-least*(1+1e-9))+1), length
		}
		return err
	}
	var terms []string
	triangular := true
	for gap := range taps {
		sum := new(big.Rat)
		for k, w := range taps[gap:] {
			sum.Add(sum, new(big.Rat).Mul(w, taps[k]))
		}
		if triangular = triangular && sum.Cmp(big.NewRat(int64(len(taps)-gap), 1)) == 0; sum.Sign() != 0 {
			terms = append(terms, strings.TrimPrefix(fmt.Sprintf("%s*(abs(i-j) == %d)", sum.RatString(), gap), "1*"))
		}
	}
	if d.Repair = strings.Join(terms, " + "); triangular {
		d.Repair = fmt.Sprintf("max(0, %d - abs(i-j))", len(taps))
	}
	return nil
}
