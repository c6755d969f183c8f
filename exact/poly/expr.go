package poly

import (
	"fmt"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
)

// FromExpr returns x as p/den, if it is a polynomial in one parameter with rational coefficients.
func FromExpr(x symbolic.Expr) (variable string, p Poly, den *big.Int, err error) {
	const mostDegree = 10_000
	coefficients := []*big.Rat{new(big.Rat)}
	for monomial, c := range x.Terms() {
		v, exponentiated, k, ok := monomial.Variable()
		if ok && k.Sign() != 0 {
			ok, variable = variable == "" || variable == v.String(), v.String()
		}
		if !ok || exponentiated || !k.IsInt() || k.Sign() < 0 || k.Cmp(big.NewRat(mostDegree, 1)) > 0 {
			return "", nil, nil, fmt.Errorf("%.60s is not a polynomial in one variable, with rational coefficients and a degree of at most %d", x, mostDegree)
		}
		for len(coefficients) <= int(k.Num().Int64()) {
			coefficients = append(coefficients, new(big.Rat))
		}
		coefficients[k.Num().Int64()] = c
	}
	whole, err := exact.NewRats(coefficients)
	for i := range whole.Num.Len() {
		p = append(p, whole.Num.At(i))
	}
	return variable, p.Trim(), whole.Den, err
}
