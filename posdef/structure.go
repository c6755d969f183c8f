package posdef

import (
	"errors"
	"iter"
	"math"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// ErrParameter is wrapped by the error for a verdict on a function with a free
// parameter. A [Family] answers questions about those.
var ErrParameter = errors.New("the function has a free parameter")

// permutations yields S_n in order, with ranks. The permutation is reused.
func permutations(n int) iter.Seq2[int, perm.Perm] {
	return func(yield func(int, perm.Perm) bool) {
		for rank, sigma := 0, perm.Identity(n); yield(rank, sigma) && perm.Advance(sigma); {
			rank++
		}
	}
}

// inverses yields the ranks of each pair σ, σ⁻¹ of distinct permutations once.
func (f *Function) inverses() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if f.group != nil {
			for rank := range f.Len() {
				if other := f.rankOf(f.elementAt(rank).Inverse()); other > rank && !yield(rank, other) {
					return
				}
			}
			return
		}
		inverse := perm.Identity(f.n)
		for rank, sigma := range permutations(f.n) {
			for i, image := range sigma {
				inverse[image] = i
			}
			if other := inverse.Index(); other > rank && !yield(rank, other) {
				return
			}
		}
	}
}

// pick returns the function whose i-th entry is f's entry at ranks[i].
func (f *Function) pick(onClasses bool, ranks []uint32) *Function {
	g := *f
	if g.onClasses = onClasses; f.isRational() {
		g.rationals.Num = f.rationals.Num.Gather(ranks)
		return &g
	}
	g.table.Index = make([]uint32, len(ranks))
	for i, rank := range ranks {
		g.table.Index[i] = f.table.Index[rank]
	}
	return &g
}

// OnClasses returns f with an entry for each class if it is constant on classes,
// and otherwise f itself.
func (f *Function) OnClasses() *Function {
	if f.onClasses || f.group != nil {
		return f
	}
	index := young.NewIndex(f.n)
	var members []uint32
	for _, class := range index.All(f.n) {
		members = append(members, uint32(perm.OfCycleType(class).Index()))
	}
	var class young.Partition
	for rank, sigma := range permutations(f.n) {
		if class = sigma.AppendCycleType(class[:0]); !f.Alike(rank, int(members[index.Rank(class)])) {
			return f
		}
	}
	return f.pick(true, members)
}

// OnGroup returns f with an entry for each permutation.
func (f *Function) OnGroup() (*Function, error) {
	if !f.onClasses {
		return f, nil
	}
	if f.group != nil {
		return nil, errors.New("this is for a function on S_n")
	}
	if err := CheckDense(f.n); err != nil {
		return nil, err
	}
	index := young.NewIndex(f.n)
	var classes []uint32
	for _, sigma := range permutations(f.n) {
		classes = append(classes, uint32(index.Rank(sigma.CycleType())))
	}
	return f.pick(false, classes), nil
}

// asymmetry returns a σ with f(σ⁻¹) ≠ f(σ), or nil if the two are always written
// alike. If neither can be shown, the error says so.
func (f *Function) asymmetry() (perm.Perm, error) {
	const mostDoubts = 100 // each costs an evaluation at the highest precision
	for rank, x := range f.roots {
		if !f.roots[f.classes.Power(rank, -1)].Equal(x.Conjugate()) {
			return f.elementAt(rank), nil
		}
	}
	if f.roots != nil {
		return nil, nil
	}
	var doubts []error
	for i, j := range f.inverses() {
		if f.Alike(i, j) {
			continue
		}
		_, err := f.Entry(i).Sub(f.Entry(j)).Sign()
		if err == nil {
			return f.elementAt(i), nil
		}
		if doubts = append(doubts, err); len(doubts) == mostDoubts {
			break
		}
	}
	if doubts != nil {
		return nil, doubts[0]
	}
	return nil, nil
}

// distanceFromSymmetric returns Σ|f(σ) − f(σ⁻¹)|/2, exactly if f is rational. Another f has
// a margin only as the logarithm of floats, and so is in their range.
func (f *Function) distanceFromSymmetric() *big.Rat {
	if !f.isRational() {
		sum := 0.0
		for i, j := range f.inverses() {
			x, _ := f.Entry(i).Sub(f.Entry(j)).Float64()
			sum += math.Abs(x) * float64(f.weight(i))
		}
		return new(big.Rat).SetFloat64(sum)
	}
	var sum, x, y big.Int
	for i, j := range f.inverses() {
		x.Sub(f.rationals.Num.Get(&x, i), f.rationals.Num.Get(&y, j))
		sum.Add(&sum, x.Mul(x.Abs(&x), y.SetInt64(f.weight(i))))
	}
	return new(big.Rat).SetFrac(&sum, f.rationals.Den)
}

// Symmetrize returns σ ↦ (f(σ) + f(σ⁻¹))/2, which has the same quadratic form.
func (f *Function) Symmetrize() (*Function, error) {
	if f.roots != nil {
		return nil, ErrComplex
	}
	if f.onClasses && f.group == nil {
		return f, nil
	}
	old := f.distinct()
	table := formula.Table{Values: old.Values[:len(old.Values):len(old.Values)], Index: append([]uint32(nil), old.Index...)}
	means := map[[2]uint32]uint32{}
	for i, j := range f.inverses() {
		pair := [2]uint32{old.Index[i], old.Index[j]}
		mean, seen := means[pair]
		if !seen {
			mean, means[pair] = uint32(len(table.Values)), uint32(len(table.Values))
			table.Values = append(table.Values, old.Values[pair[0]].Add(old.Values[pair[1]]).Scale(big.NewRat(1, 2)))
		}
		table.Index[i], table.Index[j] = mean, mean
	}
	g, err := f.with(table)
	if err == nil {
		g.margin = f.margin
	}
	return g, err
}

// A Component is one term m·g of a function written as Σ m·g, with distinct
// monomials m and rational functions g.
type Component struct {
	Monomial symbolic.Expr
	// Values makes the entries of g, which may be long, when they are wanted.
	Values func() (exact.Rats, error)
}

// Components splits f by the monomials in its values. A linear relation that holds
// for each component holds for f: this is how an irrational eigenvalue is proved 0.
func (f *Function) Components() (components []Component) {
	if f.isRational() {
		return []Component{{symbolic.Int(1), func() (exact.Rats, error) { return f.rationals, nil }}}
	}
	byMonomial := map[string]map[int]*big.Rat{}
	for i, x := range f.table.Values {
		for monomial, c := range x.Terms() {
			text := monomial.String()
			if byMonomial[text] == nil {
				coefficients := map[int]*big.Rat{}
				byMonomial[text] = coefficients
				components = append(components, Component{monomial, func() (exact.Rats, error) { return f.spread(coefficients) }})
			}
			byMonomial[text][i] = c
		}
	}
	return components
}

// spread returns the entries when the i-th value of the table is replaced by
// values[i], or by 0 where that is missing.
func (f *Function) spread(values map[int]*big.Rat) (exact.Rats, error) {
	list, zero := make([]*big.Rat, len(f.table.Values)), new(big.Rat)
	for i := range list {
		if list[i] = values[i]; list[i] == nil {
			list[i] = zero
		}
	}
	r, err := exact.NewRats(list)
	if err == nil {
		r.Num, err = gather(r.Num, f.table.Index)
	}
	return r, err
}

// An Approximation gives each entry of a function as a whole number of units.
type Approximation struct {
	Values exact.Ints
	Unit   *big.Rat
	// Error bounds, in units, how far each eigenvalue is from the function's: n! if
	// an entry can be off by one unit, and 0 if all are exact.
	Error *big.Int
}

// Approximate returns f exactly if it is rational, and otherwise so closely that
// Error is about 2^−bits times the largest entry.
func (f *Function) Approximate(bits int) (a Approximation, err error) {
	if f.isRational() {
		return Approximation{f.rationals.Num, new(big.Rat).SetFrac(big.NewInt(1), f.rationals.Den), new(big.Int)}, nil
	}
	largest := new(big.Float)
	for _, x := range f.table.Values {
		if b := x.Ball(64); b.Bounded() {
			size := b.Mid()
			if size.Add(size.Abs(size), b.Radius()); size.Cmp(largest) > 0 {
				largest = size
			}
		}
	}
	a.Error = f.Order()
	shift := bits + a.Error.BitLen() - largest.MantExp(nil)
	for _, x := range f.table.Values {
		whole, err := x.Fixed(shift)
		if err != nil {
			return a, err
		}
		a.Values = a.Values.Append(whole)
	}
	a.Unit = exact.Pow2(-shift)
	a.Values, err = gather(a.Values, f.table.Index)
	return a, err
}
