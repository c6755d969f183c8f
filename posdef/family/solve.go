package family

import (
	"context"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact/ball"
	"github.com/symtool/symtool/exact/poly"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
)

// An Interval is closed. It is a single point if its ends are the same, and is
// unbounded where an end is nil.
type Interval struct{ From, To *Endpoint }

// An Endpoint is a value of the parameter.
type Endpoint struct {
	Approximation *big.Rat   // to a float's accuracy
	Exact         string     // a formula, in which root(p, a) is the root of p nearest to a
	Variable      *poly.Root // the value of the family's variable there
}

// A span is a closed interval of the variable, unbounded where an end is nil.
type span struct{ from, to *poly.Root }

// Solve returns the values of the parameter at which the function is positive
// semidefinite, as disjoint intervals in increasing order.
func (family *Family) Solve(ctx context.Context) ([]Interval, error) {
	set := []span{{}}
	if family.Rate != nil {
		set[0].from = poly.Rational(new(big.Rat))
	}
	// Small blocks go first, so that large ones are examined on a small set.
	conditions := slices.Clone(family.blocks)
	slices.SortStableFunc(conditions, func(a, b poly.Bivariate) int { return len(a) - len(b) })
	if g := family.asymmetry; g != nil {
		conditions = slices.Insert(conditions, 0, poly.Bivariate{g.Mul(g), poly.New(1)}) // −g² ≥ 0
	}
	for i := 0; i < len(conditions) && len(set) > 0; i++ {
		allowed, err := psdSpans(ctx, conditions[i], set[0].from, set[len(set)-1].to)
		if err != nil {
			return nil, err
		}
		set = intersect(set, allowed)
		job.Report(ctx, "solving", i+1, len(conditions))
	}
	return family.intervals(ctx, set)
}

// psdSpans returns a set that, between from and to, is where a symmetric matrix with
// the given characteristic polynomial is PSD.
//
// The lowest coefficient that is not identically 0 is, up to sign, the product of
// the eigenvalues that are not. So the signs of the eigenvalues change only at its
// roots, and one sample decides each gap between them. The set is closed, so a root
// needs a test of its own only if the gaps on both sides fail.
func psdSpans(ctx context.Context, characteristic poly.Bivariate, from, to *poly.Root) (spans []span, err error) {
	product := characteristic[slices.IndexFunc(characteristic, func(p poly.Poly) bool { return len(p) > 0 })]
	lower, upper := window(product, from, to)
	roots, err := product.Roots(ctx, lower, upper)
	if err != nil {
		return nil, err
	}
	// All the eigenvalues are real, so Descartes's rule counts the negative ones.
	negatives := func(sign func(poly.Poly) int) int {
		signs := make([]int64, len(characteristic))
		for k, p := range characteristic {
			signs[k] = int64(sign(p) * (1 - 2*(k%2)))
		}
		return poly.New(signs...).SignChanges()
	}
	before, previous := 0, poly.MultipleRoot{Root: poly.Rational(lower)}
	for i, next := range append(roots, poly.MultipleRoot{Root: poly.Rational(upper)}) {
		sample := previous.Between(next.Root)
		after := negatives(func(p poly.Poly) int { return p.SignAt(sample) })
		switch {
		case i == 0 && after == 0:
			spans = append(spans, span{})
		case i == 0 || before == 0 && after == 0:
		case before == 0:
			spans[len(spans)-1].to = previous.Root
		case after == 0:
			spans = append(spans, span{from: previous.Root})
		// At an isolated point every negative eigenvalue, on either side, rises to 0,
		// and each adds at least one to the multiplicity for each side that it is on.
		case previous.Times >= before+after && negatives(previous.SignOf) == 0:
			spans = append(spans, span{previous.Root, previous.Root})
		}
		if before, previous = after, next; ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return spans, nil
}

// window returns short rationals strictly outside [from, to], or beyond every root
// where that is unbounded.
func window(p poly.Poly, from, to *poly.Root) (lower, upper *big.Rat) {
	const grid = 16
	outside := func(r *poly.Root, direction int64) *big.Rat {
		r.Narrow(6)
		end, other := r.Bounds()
		if direction > 0 {
			end = other
		}
		cell := new(big.Int).Mul(end.Num(), big.NewInt(grid))
		cell.Div(cell, end.Denom())
		return new(big.Rat).SetFrac(cell.Add(cell, big.NewInt(direction)), big.NewInt(grid))
	}
	upper = p.RootBound()
	lower = new(big.Rat).Neg(upper)
	if from != nil {
		if lower = outside(from, -1); lower.Cmp(upper) >= 0 {
			upper = new(big.Rat).Add(lower, big.NewRat(1, 1))
		}
	}
	if to != nil {
		if upper = outside(to, 1); lower.Cmp(upper) >= 0 {
			lower = new(big.Rat).Sub(upper, big.NewRat(1, 1))
		}
	}
	return lower, upper
}

func intersect(a, b []span) (both []span) {
	for len(a) > 0 && len(b) > 0 {
		s := a[0]
		if from := b[0].from; s.from == nil || from != nil && from.Compare(s.from) > 0 {
			s.from = from
		}
		if to := b[0].to; s.to == nil || to != nil && to.Compare(s.to) < 0 {
			s.to, b = to, b[1:]
		} else {
			a = a[1:]
		}
		order := -1
		if s.from != nil && s.to != nil {
			order = s.from.Compare(s.to)
		}
		if order == 0 {
			s.to = s.from
		}
		if order <= 0 {
			both = append(both, s)
		}
	}
	return both
}

// intervals turns spans of the variable into intervals of the parameter.
func (family *Family) intervals(ctx context.Context, set []span) (intervals []Interval, err error) {
	for _, s := range set {
		var i Interval
		if i.From, err = family.endpoint(ctx, s.from); err != nil {
			return nil, err
		}
		if s.to == s.from {
			if i.To = i.From; s.from != nil && i.From == nil {
				continue // the exponential never reaches 0
			}
		} else if i.To, err = family.endpoint(ctx, s.to); err != nil {
			return nil, err
		}
		if family.Rate != nil && family.Rate.Sign() < 0 {
			intervals = slices.Insert(intervals, 0, Interval{i.To, i.From})
		} else {
			intervals = append(intervals, i)
		}
	}
	return intervals, nil
}

func (family *Family) endpoint(ctx context.Context, v *poly.Root) (*Endpoint, error) {
	if v == nil || family.Rate != nil && v.Compare(poly.Rational(new(big.Rat))) == 0 {
		return nil, nil
	}
	if err := v.Simplify(ctx); err != nil {
		return nil, err
	}
	if family.Rate == nil {
		v.Narrow(64)
		lower, _ := v.Bounds()
		return &Endpoint{lower, v.Text(family.Parameter), v}, nil
	}
	scale := new(big.Rat).Inv(family.Rate)
	e := &Endpoint{Exact: symbolic.Parameter("log(" + v.Text("x") + ")").Scale(scale).String(), Variable: v}
	if v.Compare(poly.Rational(big.NewRat(1, 1))) == 0 {
		e.Approximation, e.Exact = new(big.Rat), "0"
		return e, nil
	}
	// Near 1, the logarithm needs more bits of v than it keeps.
	for bits := 64; ; bits *= 2 {
		v.Narrow(bits)
		lower, _ := v.Bounds()
		if log := ball.FromRat(lower, uint(2*bits)).Log().Mid(); log.Sign() != 0 && log.MantExp(nil) > 60-bits {
			e.Approximation, _ = log.Mul(log, new(big.Float).SetRat(scale)).Rat(nil)
			return e, nil
		}
	}
}
