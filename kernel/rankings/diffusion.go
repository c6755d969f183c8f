package rankings

import (
	"cmp"
	"context"
	"fmt"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/once"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

// A Diffusion is exp(βH) on the Cayley graph of any generators, with a value for each
// permutation. Even the tiniest is positive and relatively accurate.
type Diffusion struct {
	n          int
	beta       float64
	generators []Generator
	values     once.Value[[]float64]
}

// Adjacent returns the transpositions of neighbouring ranks.
func Adjacent(n int) (generators []Generator) {
	for i := 1; i < min(n, fourier.MaxDegree+1); i++ {
		swap := perm.Identity(i + 1)
		swap[i-1], swap[i] = i, i-1
		generators = append(generators, Generator{Perm: swap, Weight: symbolic.Int(1)})
	}
	return generators
}

// NewDiffusion adds the generators' inverses, with the same weights.
func NewDiffusion(n int, generators []Generator, beta float64) (*Diffusion, error) {
	if n > 12 {
		return nil, fmt.Errorf("%w: diffusion stops at 12 items, unless its generators are whole classes", job.ErrTooLarge)
	}
	generators, err := kernel.Symmetric(generators)
	for _, g := range generators {
		if len(g.Perm) > n {
			return nil, fmt.Errorf("the generator %.60v is not in S_%d", g.Perm, n)
		}
	}
	return &Diffusion{n: n, beta: beta, generators: generators}, cmp.Or(err, kernel.CheckTime(beta))
}

// Validity is always proved.
func (d *Diffusion) Validity(context.Context) (kernel.Validity, error) { return kernel.Diffusive, nil }

// Prepare implements [kernel.Kernel].
func (d *Diffusion) Prepare(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
	return averaged(ctx, d.n, rankings, func(ctx context.Context, perms []perm.Perm) (*kernel.Table, error) {
		values, err := d.Values(ctx)
		return byIndex(perms, values), err
	})
}

// Values returns K(e, σ) for each σ, in order. They must not be changed.
func (d *Diffusion) Values(ctx context.Context) ([]float64, error) {
	return d.values.Get(func() ([]float64, error) {
		length := factorial(d.n)
		moves, words := make([]kernel.Move, len(d.generators)), 6.0*float64(length)
		for _, g := range d.generators {
			first, end := movedRange(g.Perm)
			words += float64(factorial(d.n-first) / factorial(max(d.n-end, 3)))
		}
		if err := job.CheckMemory("this diffusion", 4*words); err != nil {
			return nil, err
		}
		err := job.Each(ctx, "", len(moves), func(_, i int) (err error) {
			moves[i] = move(d.n, d.generators[i].Perm).Unrolled(length)
			moves[i].Weight, err = d.generators[i].Weight.Float64()
			return err
		})
		if err != nil {
			return nil, err
		}
		return kernel.Diffuse(ctx, length, moves, d.beta)
	})
}

func factorial(n int) int { return int(exact.Factorial(n).Int64()) }

func movedRange(g perm.Perm) (first, end int) {
	for end = len(g); g[end-1] == end-1; {
		end--
	}
	for g[first] == first {
		first++
	}
	return first, end
}

// move returns σ ↦ σg. That rearranges the entries of σ which g moves, so it keeps the
// entries before them, which number the period, and those after, which number the block.
func move(n int, g perm.Perm) kernel.Move {
	first, end := movedRange(g)
	m, moved := kernel.Move{Block: factorial(n - end)}, make([]int, end-first)
	for list := range fourier.Lists(n-first, end-first) {
		for i := range moved {
			moved[i] = list[g[first+i]-first]
		}
		m.From = append(m.From, uint32(fourier.ListIndex(n-first, moved)))
	}
	return m
}
