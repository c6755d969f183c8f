package posdef

import (
	"context"
	"slices"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Relations write the columns of a seminormal block in terms of a few of them:
// column j is Σ_i Rows[i][j] times column Pivots[i]. So they bound its rank.
type Relations struct {
	Pivots []int
	Rows   [][]symbolic.Expr
}

// Relations returns the exact relations among the columns of the given blocks. If
// the values of f involve more than square roots, it finds the rational ones only.
// f must have an entry for each permutation.
func (f *Function) Relations(ctx context.Context, shapes []young.Partition) ([]Relations, error) {
	plan, err := fourier.NewPlan(f.n)
	if err != nil {
		return nil, err
	}
	return f.relations(ctx, plan, shapes)
}

func (f *Function) relations(ctx context.Context, plan *fourier.Plan, shapes []young.Partition) ([]Relations, error) {
	relations, sums := make([]Relations, len(shapes)), make([][]symbolic.Expr, len(shapes))
	components, together := f.Components(), f.hasOnlySquareRoots()
	for c, component := range components {
		values, err := component.Values()
		if err != nil {
			return nil, err
		}
		blocks, err := plan.ForwardExact(ctx, values, shapes)
		if err != nil {
			return nil, err
		}
		err = job.Each(ctx, "eliminating", len(shapes), func(_, i int) error {
			d, monomial := int(shapes[i].Dimension().Int64()), component.Monomial
			if sums[i] == nil {
				sums[i] = make([]symbolic.Expr, d*d)
			}
			if !together {
				monomial = symbolic.Int(1)
			}
			for j := range sums[i] {
				sums[i][j] = sums[i][j].Add(monomial.Scale(blocks[i].At(j)))
			}
			if together && c < len(components)-1 {
				return nil
			}
			for row := range slices.Chunk(sums[i], d) {
				if err := relations[i].add(ctx, row); err != nil {
					return err
				}
			}
			sums[i] = nil
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return relations, nil
}

// add takes one more row into the reduced echelon form.
func (r *Relations) add(ctx context.Context, row []symbolic.Expr) error {
	clearColumn := func(row, by []symbolic.Expr, column int) {
		for j, c := 0, row[column].Neg(); j < len(row) && !c.IsZero(); j++ {
			if !by[j].IsZero() {
				row[j] = row[j].Add(c.Mul(by[j]))
			}
		}
	}
	for i, pivot := range r.Pivots {
		clearColumn(row, r.Rows[i], pivot)
	}
	pivot := slices.IndexFunc(row, func(x symbolic.Expr) bool { return !x.IsZero() })
	if pivot < 0 {
		return ctx.Err()
	}
	inverse, err := symbolic.Int(1).Quo(row[pivot])
	if err != nil {
		return err
	}
	for j := range row {
		row[j] = row[j].Mul(inverse)
	}
	for _, other := range r.Rows {
		clearColumn(other, row, pivot)
	}
	r.Pivots, r.Rows = append(r.Pivots, pivot), append(r.Rows, row)
	return ctx.Err()
}
