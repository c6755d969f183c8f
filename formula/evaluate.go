package formula

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A point is where a formula is evaluated: a class, a permutation, or some numbers.
type point struct {
	variables []symbolic.Expr
	rows      []*characters.Function // for each chi
	sigma     perm.Perm
	class     young.Partition
	stale     bool // class is not yet that of sigma
}

func (at *point) cycleType() young.Partition {
	if at.stale {
		at.class, at.stale = at.sigma.AppendCycleType(at.class[:0]), false
	}
	return at.class
}

type node interface {
	evaluate(at *point) (symbolic.Expr, error)
}

// A place is where a node was written.
type place struct {
	source string
	offset int
}

func (p place) fault(err error) error {
	if p.source == "" { // a program made it
		return err
	}
	return errorAt(p.source, p.offset, err)
}

type variable int

func (v variable) evaluate(at *point) (symbolic.Expr, error) { return at.variables[v], nil }

type native struct{ *Syntax }

func (f native) evaluate(at *point) (symbolic.Expr, error) {
	if at.variables != nil {
		return f.Func(at.variables...)
	}
	return f.OfPerm(at.sigma)
}

type constant struct{ value symbolic.Expr }

func (c constant) evaluate(*point) (symbolic.Expr, error) { return c.value, nil }

type character struct {
	place
	number int
	shape  young.Partition
}

func (c character) evaluate(at *point) (symbolic.Expr, error) {
	return symbolic.Rat(at.rows[c.number].At(at.cycleType())), nil
}

type statisticUse struct {
	place
	name string
	statistic
	index node
}

func (s statisticUse) evaluate(at *point) (symbolic.Expr, error) {
	value, err := s.measure(at)
	return symbolic.Int(value), err
}

func (s statisticUse) measure(at *point) (int, error) {
	index := 0
	if s.indexed {
		x, err := s.index.evaluate(at)
		if err == nil {
			index, err = smallInteger(x, 1)
		}
		if err == nil && s.ofPerm != nil && index > len(at.sigma) {
			err = fmt.Errorf("there is no point %d among 1 … %d", index, len(at.sigma))
		}
		if err != nil {
			return 0, s.fault(err)
		}
	}
	if s.ofPerm != nil {
		return s.ofPerm(at.sigma, index), nil
	}
	value := s.ofClass(at.cycleType(), index)
	if value == overflow {
		return 0, s.fault(errors.New("the statistic is over the limit of 2^63"))
	}
	return value, nil
}

type call struct {
	place
	apply     func(x []symbolic.Expr) (symbolic.Expr, error)
	arguments []node
}

func (c call) evaluate(at *point) (result symbolic.Expr, err error) {
	values := make([]symbolic.Expr, len(c.arguments))
	for i, argument := range c.arguments {
		if values[i], err = argument.evaluate(at); err != nil {
			return result, err
		}
	}
	result, err = c.apply(values)
	return result, c.fault(err)
}

// A series is operands joined by operators of one precedence.
type series struct {
	first node
	rest  []operation
}

type operation struct {
	place
	operator string
	operand  node
}

func (s series) evaluate(at *point) (symbolic.Expr, error) {
	left, err := s.first.evaluate(at)
	if err != nil {
		return left, err
	}
	if operator := s.rest[0].operator; operator == "and" || operator == "or" {
		return s.logic(at, left, operator == "or")
	}
	for i, op := range s.rest {
		right, err := op.operand.evaluate(at)
		if err != nil {
			return right, err
		}
		holds, compares := relations[op.operator]
		if !compares {
			if left, err = arithmetic[op.operator](left, right); err == nil {
				err = checkSize(left)
			}
			if err != nil {
				return left, op.fault(err)
			}
			continue
		}
		sign, err := left.Sub(right).Sign()
		if err != nil || !holds[sign+1] || i == len(s.rest)-1 {
			return truth(holds[sign+1]), op.fault(err)
		}
		left = right
	}
	return left, nil
}

// logic evaluates operands only until one has the decisive truth value, so that
// "fixed > 0 and n/fixed < 3" never divides by zero.
func (s series) logic(at *point, value symbolic.Expr, decisive bool) (symbolic.Expr, error) {
	for i := 0; ; i++ {
		sign, err := value.Sign()
		if err != nil || (sign != 0) == decisive || i == len(s.rest) {
			return truth(sign != 0), s.rest[max(i-1, 0)].fault(err)
		}
		if value, err = s.rest[i].operand.evaluate(at); err != nil {
			return value, err
		}
	}
}

func truth(b bool) symbolic.Expr {
	if b {
		return symbolic.Int(1)
	}
	return symbolic.Expr{}
}

func checkSize(x symbolic.Expr) error {
	if terms, bits := x.Size(); terms > symbolic.MaxTerms || bits > 2*symbolic.MaxBits {
		return symbolic.ErrTooLarge
	}
	return nil
}

// smallInteger returns x if it is a whole number from least to 2³¹.
func smallInteger(x symbolic.Expr, least int) (int, error) {
	r, ok := x.Rational()
	if !ok || !r.IsInt() || r.Cmp(big.NewRat(int64(least), 1)) < 0 {
		return 0, fmt.Errorf("the argument must be a whole number from %d, not %.40s", least, x)
	}
	if r.Num().BitLen() > 31 {
		return 0, fmt.Errorf("the argument %.40s is over the limit of 2^31", x)
	}
	return int(r.Num().Int64()), nil
}
