package certificate

import (
	"context"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// plainTransform returns blocks of an integer function in the seminormal form, each
// row after row, by Clausen's recursion as textbooks give it, in math/big:
//
//	f̂(λ) = Σ_i ρ(s_i s_{i+1} … s_{k−1}) · ⊕_{μ below λ} f̂_i(μ),
//
// where f_i(τ) = f(s_i … s_{k−1} τ) is a function on S_{k−1}.
func plainTransform(ctx context.Context, n int, values exact.Ints, shapes []young.Partition) ([]exact.Rats, error) {
	t := plain{ctx: ctx, values: values, levels: make([][]*plainShape, n+1)}
	known := map[string]*plainShape{}
	for _, shape := range shapes {
		if _, err := t.add(shape, known); err != nil {
			return nil, err
		}
	}
	matrices := t.transform(perm.Identity(n), n)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	blocks := make([]exact.Rats, len(shapes))
	for i, shape := range shapes {
		blocks[i] = matrices[known[shape.String()].number].Rats()
	}
	return blocks, nil
}

type plain struct {
	ctx    context.Context
	values exact.Ints
	levels [][]*plainShape // the shapes inside those wanted, by size
}

type plainShape struct {
	*irreps.Irrep
	number int // in its level
	below  []*plainShape
}

func (t *plain) add(shape young.Partition, known map[string]*plainShape) (*plainShape, error) {
	if s := known[shape.String()]; s != nil {
		return s, nil
	}
	rho, err := irreps.New(shape)
	if err != nil {
		return nil, err
	}
	level := &t.levels[shape.Size()]
	s := &plainShape{Irrep: rho, number: len(*level)}
	*level, known[shape.String()] = append(*level, s), s
	for smaller := range shape.Below() {
		child, err := t.add(smaller, known)
		if err != nil {
			return nil, err
		}
		s.below = append(s.below, child)
	}
	return s, nil
}

// transform returns the blocks of τ ↦ f(coset·τ) on S_k.
func (t *plain) transform(coset perm.Perm, k int) []*exact.Matrix {
	sums := make([]*exact.Matrix, len(t.levels[k]))
	for i, s := range t.levels[k] {
		sums[i] = exact.NewMatrix(s.Dimension())
	}
	if k == 0 && len(sums) > 0 {
		t.values.Get(&sums[0].Rows[0][0], coset.Index())
	}
	for i := 0; i < k && t.ctx.Err() == nil; i++ {
		cycle := perm.Identity(k) // i ↦ i+1 ↦ … ↦ k−1 ↦ i
		copy(cycle[i:], cycle[i+1:])
		cycle[k-1] = i
		smaller := t.transform(coset.Mul(cycle), k-1)
		addTerm := func(_, j int) error {
			s := t.levels[k][j]
			term, at := exact.NewMatrix(s.Dimension()), 0
			for _, child := range s.below {
				term.SetBlock(at, smaller[child.number])
				at += child.Dimension()
			}
			s.ApplySeminormal(cycle, term)
			sums[j].Add(term)
			return nil
		}
		if k < 6 {
			for j := range sums {
				addTerm(0, j)
			}
		} else if job.Each(t.ctx, "", len(sums), addTerm); k == len(t.levels)-1 {
			job.Report(t.ctx, "recomputing the blocks", i+1, k)
		}
	}
	return sums
}
