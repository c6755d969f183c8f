package mapping

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

// MaxSummaryDegree is the largest degree of a polynomial summary.
const MaxSummaryDegree = 6

// A monomial is a sorted list of the positions (i, j) of its factors k(x_i, y_j), from 1, after zeros.
type monomial [MaxSummaryDegree][2]int

// A Polynomial is one in the values k(i, j) of a kernel between the entries of two tuples.
type Polynomial struct{ terms map[monomial]*big.Rat }

// NewPolynomial reads one such as k(1,1)*k(2,2) - k(1,2)*k(2,1).
func NewPolynomial(s *formula.Syntax) (p Polynomial, err error) {
	number := func(s *formula.Syntax) *big.Rat {
		x, err := s.Constant()
		if r, rational := x.Rational(); err == nil && rational && !mentions(s, "k") {
			return r
		}
		return nil
	}
	whole := func(s *formula.Syntax, least, most int) (int, bool) {
		r := number(s)
		if r == nil || !r.IsInt() || r.Num().BitLen() > 30 {
			return 0, false
		}
		return int(r.Num().Int64()), int(r.Num().Int64()) >= least && int(r.Num().Int64()) <= most
	}
	wrong := s.Errorf("a summary is a polynomial, of degree at most %d and with rational coefficients, in terms such as k(1, 2)", MaxSummaryDegree)
	switch c := number(s); {
	case c != nil:
		return constant(c), nil
	case isName(s, "k") && len(s.Operands) == 2:
		i, firstOK := whole(s.Operands[0], 1, 1<<30)
		if j, ok := whole(s.Operands[1], 1, 1<<30); ok && firstOK {
			return Polynomial{map[monomial]*big.Rat{{MaxSummaryDegree - 1: {i, j}}: big.NewRat(1, 1)}}, nil
		}
	case s.Kind == formula.Prefix && s.Text == "-":
		p, err = NewPolynomial(s.Operands[0])
		return constant(new(big.Rat)).plus(p, -1), err
	case joinedBy(s, "+", "-", "*", "/", "^"):
		p, err = NewPolynomial(s.Operands[0])
		for k := 0; k < len(s.Operators) && err == nil; k++ {
			q, fault := NewPolynomial(s.Operands[k+1])
			ok := true
			switch divisor := number(s.Operands[k+1]); s.Operators[k] {
			case "+", "-":
				p = p.plus(q, map[string]int64{"+": 1, "-": -1}[s.Operators[k]])
			case "*":
				p, ok = p.times(q)
			case "/":
				if ok = divisor != nil && divisor.Sign() != 0; ok {
					p, ok = p.times(constant(new(big.Rat).Inv(divisor)))
				}
			case "^":
				var power int
				power, ok = whole(s.Operands[1], 0, MaxSummaryDegree)
				for p, q = constant(big.NewRat(1, 1)), p; power > 0 && ok; power-- {
					p, ok = p.times(q)
				}
			}
			if err = fault; !ok {
				err = cmp.Or(fault, wrong)
			}
		}
		return p, err
	}
	return p, wrong
}

func constant(c *big.Rat) Polynomial { return Polynomial{map[monomial]*big.Rat{{}: c}} }

func (p Polynomial) add(m monomial, c *big.Rat) {
	p.terms[m] = new(big.Rat).Add(c, cmp.Or(p.terms[m], new(big.Rat)))
}

func (p Polynomial) plus(q Polynomial, sign int64) Polynomial {
	for m, c := range q.terms {
		p.add(m, new(big.Rat).Mul(c, big.NewRat(sign, 1)))
	}
	return p
}

func (m monomial) factors() [][2]int {
	return slices.DeleteFunc(m[:], func(f [2]int) bool { return f[0] == 0 })
}

func compareFactors(a, b [2]int) int { return slices.Compare(a[:], b[:]) }

// times reports whether the product is within the limits.
func (p Polynomial) times(q Polynomial) (product Polynomial, ok bool) {
	product.terms = map[monomial]*big.Rat{}
	for a, c := range p.terms {
		for b, d := range q.terms {
			factors := slices.Concat(a.factors(), b.factors())
			if len(factors) > MaxSummaryDegree || len(p.terms)*len(q.terms) > symbolic.MaxTerms {
				return product, false
			}
			var m monomial
			copy(m[:], factors)
			slices.SortFunc(m[:], compareFactors)
			product.add(m, new(big.Rat).Mul(c, d))
		}
	}
	return product, true
}

func (p Polynomial) monomials() []monomial {
	return slices.SortedFunc(maps.Keys(p.terms), func(a, b monomial) int { return slices.CompareFunc(a[:], b[:], compareFactors) })
}

// Coefficients returns the matrix c, indexed by tuples of positions, for which the polynomial is
// Σ c[I][J] Π k(I_t, J_t), with each term shared evenly among the orders of its factors. That is
// the mean of any other such matrix over those orders, so it is PSD if any is.
func (p Polynomial) Coefficients() (posdef.Matrix, error) {
	tuples, shares := map[string]uint32{}, map[[2]uint32]*big.Rat{}
	for _, m := range p.monomials() {
		factors := m.factors()
		share := new(big.Rat).Quo(p.terms[m], new(big.Rat).SetInt(exact.Factorial(len(factors))))
		for order := range perm.All(len(factors)) {
			var sides [2]string
			for _, f := range perm.Apply(order, factors) {
				sides[0], sides[1] = sides[0]+fmt.Sprint(f[0], " "), sides[1]+fmt.Sprint(f[1], " ")
			}
			at := [2]uint32{intern(tuples, sides[0]), intern(tuples, sides[1])}
			shares[at] = new(big.Rat).Add(share, cmp.Or(shares[at], new(big.Rat)))
		}
		if len(tuples) > posdef.MaxMatrix {
			return posdef.Matrix{}, fmt.Errorf("%w: the coefficient matrix has over %d rows", job.ErrTooLarge, posdef.MaxMatrix)
		}
	}
	entries := slices.Repeat([]*big.Rat{new(big.Rat)}, len(tuples)*len(tuples))
	for at, share := range shares {
		entries[int(at[0])*len(tuples)+int(at[1])] = share
	}
	return posdef.NewMatrix(entries)
}

// Summary returns the polynomial's kernel on strings as tuples of letters. A position past the
// end of a string has k = 0. It is proved valid if the coefficient matrix is PSD.
func Summary(p Polynomial, s *Substitution) kernel.Kernel[string] {
	var terms [][][2]int
	var coefficients []float64
	for _, m := range p.monomials() {
		c, _ := p.terms[m].Float64()
		terms, coefficients = append(terms, m.factors()), append(coefficients, c)
	}
	k := onStrings(s, func(_ context.Context, words [][]uint32, a alphabet) (*kernel.Table, error) {
		return kernel.Pairwise(len(words), func() func(i, j int) float64 {
			return func(i, j int) (sum float64) {
				for t, product := range coefficients {
					for _, f := range terms[t] {
						if f[0] > len(words[i]) || f[1] > len(words[j]) {
							product = 0
							break
						}
						product *= a.at(words[i][f[0]-1], words[j][f[1]-1])
					}
					sum += product
				}
				return sum
			}
		}), nil
	})
	return kernel.Lazy(func(ctx context.Context) (kernel.Validity, error) {
		m, err := p.Coefficients()
		if err != nil {
			return kernel.Conclude("", nil, err)
		}
		switch r, err := posdef.DecideMatrix(ctx, m); {
		case err != nil:
			return kernel.Conclude("", nil, err)
		case r.Verdict == posdef.NotSymmetric:
			return kernel.Validity{}, fmt.Errorf("%w, but the polynomial changes when each k(i, j) becomes k(j, i)", kernel.ErrNotSymmetric)
		case !r.Verdict.IsPSD():
			return kernel.Validity{Status: kernel.Unproved, Reason: "its coefficient matrix is " + string(r.Verdict) + ", which refutes nothing"}, nil
		}
		v, err := k.Validity(ctx)
		if v.Status == kernel.Proved {
			v.Reason = "its coefficient matrix is PSD"
		}
		return v, err
	}, k.Prepare)
}
