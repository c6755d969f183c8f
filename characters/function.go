package characters

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// byPartition is an immutable rational vector indexed by the partitions of n.
type byPartition struct {
	n      int
	index  *young.Index
	values exact.Rats
}

func newByPartition(n int, values exact.Rats) (v byPartition, err error) {
	if err := CheckFunction(n); err != nil {
		return v, err
	}
	v = byPartition{n, young.NewIndex(n), values}
	if values.Num.Len() != v.Len() {
		return v, fmt.Errorf("%d has %d partitions, but there are %d values", n, v.Len(), values.Num.Len())
	}
	return v, nil
}

// CheckFunction refuses an n whose class functions would not fit in memory.
func CheckFunction(n int) error {
	return checkDense(fmt.Sprintf("a class function on S_%d", n), n, 100)
}

// N returns the degree of the group.
func (v byPartition) N() int { return v.n }

// Len returns the number of partitions of n.
func (v byPartition) Len() int { return v.index.Count(v.n) }

// Values returns all the entries, in order. They must not be changed.
func (v byPartition) Values() exact.Rats { return v.values }

// At returns the entry of p. It panics if p is not a partition of n.
func (v byPartition) At(p young.Partition) *big.Rat { return v.values.At(v.Rank(p)) }

// Partition returns the partition at the given rank.
func (v byPartition) Partition(rank int) young.Partition { return v.index.Unrank(v.n, rank) }

// Rank returns the position of p. It panics if p is not a partition of n.
func (v byPartition) Rank(p young.Partition) int {
	if p.Validate() != nil || p.Size() != v.n {
		panic(fmt.Sprintf("characters: %v is not a partition of %d", p, v.n))
	}
	return v.index.Rank(p)
}

// All yields each partition with its entry.
func (v byPartition) All() iter.Seq2[young.Partition, *big.Rat] {
	return func(yield func(young.Partition, *big.Rat) bool) {
		for rank, p := range v.index.All(v.n) {
			if !yield(slices.Clone(p), v.values.At(rank)) {
				return
			}
		}
	}
}

// A Function is a rational class function on S_n: it has an entry for each class.
type Function struct{ byPartition }

// NewFunction returns the function with the given values on the classes, in order.
func NewFunction(n int, values []*big.Rat) (*Function, error) {
	rats, err := exact.NewRats(values)
	if err != nil {
		return nil, err
	}
	return FunctionFromRats(n, rats)
}

// FunctionFromRats is [NewFunction] for values that already share a denominator.
// They must not be changed afterwards.
func FunctionFromRats(n int, values exact.Rats) (*Function, error) {
	v, err := newByPartition(n, values)
	if err != nil {
		return nil, err
	}
	return &Function{v}, nil
}

// FunctionOf tabulates value on every class of S_n. It calls value from several
// goroutines, with a class that is valid only during the call.
func FunctionOf(ctx context.Context, n int, value func(class young.Partition) *big.Rat) (*Function, error) {
	if err := CheckFunction(n); err != nil {
		return nil, err
	}
	index := young.NewIndex(n)
	values := make([]*big.Rat, index.Count(n))
	err := job.Ranges(ctx, "evaluating", len(values), blockRows, func(_, from, to int) error {
		for rank, class := range index.Range(n, from, to) {
			values[rank] = value(class)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return NewFunction(n, values)
}

// Decompose returns the coefficients of f = Σ c_λ χ_λ. For many functions on one
// group, keep a [Transform].
func (f *Function) Decompose(ctx context.Context) (*Decomposition, error) {
	if err := CheckTransform(f.n, f.values.Num.BitLen()); err != nil {
		return nil, err
	}
	t, err := NewTransform(ctx, f.n)
	if err != nil {
		return nil, err
	}
	return t.Decompose(ctx, f)
}

// A Decomposition is a combination Σ c_λ χ_λ of the irreducible characters of S_n:
// it has the entry c_λ for each shape.
type Decomposition struct {
	byPartition
	dimensions exact.Ints
}

// NewDecomposition returns the combination with the given coefficients, in order.
func NewDecomposition(ctx context.Context, n int, coefficients []*big.Rat) (*Decomposition, error) {
	rats, err := exact.NewRats(coefficients)
	if err != nil {
		return nil, err
	}
	v, err := newByPartition(n, rats)
	if err != nil {
		return nil, err
	}
	dimensions, err := Column(ctx, slices.Repeat(young.Partition{1}, n))
	if err != nil {
		return nil, err
	}
	return &Decomposition{v, dimensions}, nil
}

// With returns the combination on the same group with other coefficients, which must be
// as many and must not be changed afterwards.
func (d *Decomposition) With(coefficients exact.Rats) *Decomposition {
	return &Decomposition{byPartition{d.n, d.index, coefficients}, d.dimensions}
}

// Dimensions returns d_λ for each shape, in order. They must not be changed.
func (d *Decomposition) Dimensions() exact.Ints { return d.dimensions }

// Eigenvalue returns e_λ = n!·c_λ/d_λ. It is an eigenvalue, of multiplicity d_λ²,
// of the kernel K(x, y) = f(y x⁻¹), and f̂(λ) is e_λ times the identity.
func (d *Decomposition) Eigenvalue(shape young.Partition) *big.Rat {
	rank := d.Rank(shape)
	num, den := d.values.Num.At(rank), d.dimensions.At(rank)
	return new(big.Rat).SetFrac(num.Mul(num, den.Quo(exact.Factorial(d.n), den)), d.values.Den)
}

// Compose returns the function Σ c_λ χ_λ.
func (d *Decomposition) Compose(ctx context.Context) (*Function, error) {
	t, err := NewTransform(ctx, d.n)
	if err != nil {
		return nil, err
	}
	return t.Compose(ctx, d)
}
