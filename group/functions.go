package group

import (
	"context"
	"fmt"
	"math/big"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/job"
)

// Sum returns Σ weights[C]·χ(C) over the classes, for one character.
func (t *Table) Sum(character int, weights []cyclotomic.Number) cyclotomic.Number {
	var sum cyclotomic.Sum
	for class, weight := range weights {
		sum.AddProduct(weight, t.At(character, class))
	}
	return sum.Number()
}

// checkSums refuses to pair values with every character, if their terms are too many.
func (t *Table) checkSums(values []cyclotomic.Number) error {
	terms, longest := 0, 1
	for _, x := range values {
		terms += x.Len()
	}
	for _, x := range t.Values {
		longest = max(longest, min(x.Len(), 8))
	}
	if cyclotomic.CommonOrder(values...)*t.Exponent() >= 1<<31 {
		return fmt.Errorf("%w: these roots of unity and those of the table together have an order over 2³¹", job.ErrTooLarge)
	}
	return job.CheckSteps("summing these roots of unity", 300*float64(terms*longest)*float64(len(values)))
}

// Eigenvalues returns Σ f(σ) χ(σ)/χ(1) for each character, given the values of f on the classes.
func (t *Table) Eigenvalues(ctx context.Context, f []cyclotomic.Number) ([]cyclotomic.Number, error) {
	if err := t.checkSums(f); err != nil {
		return nil, err
	}
	weights, eigenvalues := make([]cyclotomic.Number, len(f)), make([]cyclotomic.Number, len(f))
	for class, x := range f {
		weights[class] = x.Scale(big.NewRat(int64(t.List[class].Size), 1))
	}
	return eigenvalues, job.Each(ctx, "summing characters", len(f), func(_, i int) error {
		eigenvalues[i] = t.Sum(i, weights).Scale(big.NewRat(1, int64(t.Degrees[i])))
		return nil
	})
}

// Compose inverts [Table.Eigenvalues]: it returns Σ e·χ(1)·conj(χ)/|G| on each class.
func (t *Table) Compose(ctx context.Context, eigenvalues []cyclotomic.Number) ([]cyclotomic.Number, error) {
	if err := t.checkSums(eigenvalues); err != nil {
		return nil, err
	}
	weights, values := make([]cyclotomic.Number, len(t.List)), make([]cyclotomic.Number, len(t.List))
	for i, e := range eigenvalues {
		weights[i] = e.Scale(big.NewRat(int64(t.Degrees[i]), 1))
	}
	return values, job.Each(ctx, "summing characters", len(values), func(_, class int) error {
		var sum cyclotomic.Sum
		for i, weight := range weights {
			sum.AddProduct(weight, t.At(i, t.Power(class, -1)))
		}
		values[class] = sum.Number().Scale(new(big.Rat).SetFrac(big.NewInt(1), t.group.order))
		return nil
	})
}
