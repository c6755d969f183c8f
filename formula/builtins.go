package formula

import (
	"math"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A statistic is an integer that depends on the cycle type, or else on the
// permutation. An indexed one takes a positive argument.
type statistic struct {
	ofClass func(class young.Partition, index int) int
	ofPerm  func(sigma perm.Perm, index int) int
	indexed bool
}

func ofClass(f func(young.Partition) int) statistic {
	return statistic{ofClass: func(class young.Partition, _ int) int { return f(class) }}
}

func ofPerm(f func(perm.Perm) int) statistic {
	return statistic{ofPerm: func(sigma perm.Perm, _ int) int { return f(sigma) }}
}

var statistics = map[string]statistic{
	"n":       ofClass(young.Partition.Size),
	"cycles":  ofClass(func(c young.Partition) int { return len(c) }),
	"fixed":   ofClass(func(c young.Partition) int { return c.Multiplicity(1) }),
	"cayley":  ofClass(func(c young.Partition) int { return c.Size() - len(c) }),
	"hamming": ofClass(func(c young.Partition) int { return c.Size() - c.Multiplicity(1) }),
	"sign":    ofClass(young.Partition.Sign),
	"order":   ofClass(order),
	"m":       {ofClass: young.Partition.Multiplicity, indexed: true},

	"kendall":  ofPerm(perm.Perm.Kendall),
	"footrule": ofPerm(func(p perm.Perm) int { return perm.Footrule(nil, p) }),
	"spearman": ofPerm(func(p perm.Perm) int { return perm.Spearman(nil, p) }),
	"ulam":     ofPerm(perm.Perm.Ulam),
	"descents": ofPerm(perm.Perm.Descents),
	"at":       {ofPerm: func(p perm.Perm, i int) int { return p[i-1] + 1 }, indexed: true},
}

const overflow = math.MinInt

func order(class young.Partition) int {
	if order := class.Order(); order.IsInt64() {
		return int(order.Int64())
	}
	return overflow
}

var arithmetic = map[string]func(x, y symbolic.Expr) (symbolic.Expr, error){
	"+": func(x, y symbolic.Expr) (symbolic.Expr, error) { return x.Add(y), nil },
	"-": func(x, y symbolic.Expr) (symbolic.Expr, error) { return x.Sub(y), nil },
	"*": symbolic.Expr.CheckedMul,
	"/": symbolic.Expr.Quo,
	"^": symbolic.Expr.Pow,
	"%": remainder,
}

// relations says whether each holds when left − right is negative, 0 or positive.
var relations = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false}, "==": {false, true, false},
	">": {false, false, true}, ">=": {false, true, true}, "!=": {true, false, true},
}

type function struct {
	least, most int // arguments
	apply       func(x []symbolic.Expr) (symbolic.Expr, error)
}

func unary(f func(symbolic.Expr) (symbolic.Expr, error)) function {
	return function{1, 1, func(x []symbolic.Expr) (symbolic.Expr, error) { return f(x[0]) }}
}

var functions = map[string]function{
	"abs":       unary(func(x symbolic.Expr) (symbolic.Expr, error) { return extreme(1)([]symbolic.Expr{x, x.Neg()}) }),
	"min":       {2, math.MaxInt, extreme(-1)},
	"max":       {2, math.MaxInt, extreme(1)},
	"factorial": unary(factorial),
	"binomial":  {2, 2, binomial},
	"exp":       unary(symbolic.Expr.Exp),
	"log":       unary(symbolic.Expr.Log),
	"sqrt":      unary(func(x symbolic.Expr) (symbolic.Expr, error) { return x.Pow(symbolic.Rat(big.NewRat(1, 2))) }),
}

func logicalNot(x []symbolic.Expr) (symbolic.Expr, error) {
	sign, err := x[0].Sign()
	return truth(sign == 0), err
}

// remainder takes the sign of the divisor.
func remainder(x, y symbolic.Expr) (symbolic.Expr, error) {
	quotient, err := x.Quo(y)
	if err != nil {
		return quotient, err
	}
	whole, err := quotient.Floor()
	if err != nil {
		return quotient, err
	}
	return x.Sub(y.Scale(new(big.Rat).SetInt(whole))), nil
}

func extreme(direction int) func([]symbolic.Expr) (symbolic.Expr, error) {
	return func(values []symbolic.Expr) (symbolic.Expr, error) {
		best := values[0]
		for _, x := range values[1:] {
			sign, err := x.Sub(best).Sign()
			if err != nil {
				return best, err
			}
			if sign == direction {
				best = x
			}
		}
		return best, nil
	}
}

func factorial(x symbolic.Expr) (symbolic.Expr, error) {
	k, err := smallInteger(x, 0)
	if err != nil {
		return x, err
	}
	if exact.Log2Factorial(k) > symbolic.MaxBits {
		return x, symbolic.ErrTooLarge
	}
	return symbolic.Rat(new(big.Rat).SetInt(exact.Factorial(k))), nil
}

// binomial is x(x−1)…(x−k+1)/k! for any x, and 0 for a negative whole k.
func binomial(arguments []symbolic.Expr) (symbolic.Expr, error) {
	const mostFactors = 2000
	k, err := smallInteger(arguments[1], math.MinInt32)
	if err != nil || k < 0 {
		return symbolic.Expr{}, err
	}
	if n, err := smallInteger(arguments[0], 0); err == nil {
		if k = min(k, n-k); k < 0 {
			return symbolic.Expr{}, nil
		}
	}
	if k > mostFactors {
		return symbolic.Expr{}, symbolic.ErrTooLarge
	}
	result := symbolic.Int(1)
	for i := 0; i < k && err == nil; i++ {
		result, err = result.CheckedMul(arguments[0].Sub(symbolic.Int(i)).Scale(big.NewRat(1, int64(i+1))))
	}
	return result, err
}
