// Package rankings provides kernels on rankings of n items, K(x, y) = f(y x⁻¹), which do
// not change when the items are renamed.
//
// On rankings that are tied or partial, a kernel is the mean over the completions of
// both, which is PSD if it is. Where that has no closed form, the completions are listed.
package rankings

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

// A Kernel is one on rankings.
type Kernel = kernel.Kernel[ranking.Ranking]

// check returns the rankings as permutations, or nil unless all are complete.
func check(n int, rankings []ranking.Ranking) (perms []perm.Perm, err error) {
	perms = make([]perm.Perm, 0, len(rankings))
	for i, r := range rankings {
		if len(r) != n {
			return nil, fmt.Errorf("the numbers of items are mixed: ranking %d has %d, but the kernel is on %d", i+1, len(r), n)
		}
		if r.IsComplete() {
			perms = append(perms, perm.Perm(r))
		} else if err := r.Validate(); err != nil {
			return nil, fmt.Errorf("ranking %d: %w", i+1, err)
		}
	}
	if len(perms) < len(rankings) {
		return nil, nil
	}
	return perms, nil
}

// A completion lists the distinct completions of some rankings.
type completion struct {
	perms   []perm.Perm
	members [][]int32 // of each distinct ranking
	rows    []int     // the distinct ranking that each ranking is
}

func complete(n int, rankings []ranking.Ranking) (c completion, err error) {
	distinct, numbers, total := map[string]int{}, map[string]int32{}, 0.0
	var firsts []ranking.Ranking
	for _, r := range rankings {
		key := string(memory.Bytes(r))
		if _, seen := distinct[key]; !seen {
			distinct[key], firsts, total = len(firsts), append(firsts, r), total+r.Completions()
		}
		c.rows = append(c.rows, distinct[key])
	}
	count := min(total, math.Gamma(float64(n+1)))
	if err := job.CheckSteps(fmt.Sprintf("averaging this kernel over %.3g completions (kendall_tau, spearman_rho and weighted_kendall need not list them)", total), count*(30*count+total)); err != nil {
		return c, err
	}
	for _, r := range firsts {
		var members []int32
		for sigma := range r.Complete() {
			number, seen := numbers[string(memory.Bytes(sigma))]
			if !seen {
				number, numbers[string(memory.Bytes(sigma))], c.perms = int32(len(c.perms)), int32(len(c.perms)), append(c.perms, slices.Clone(sigma))
			}
			members = append(members, number)
		}
		c.members = append(c.members, members)
	}
	return c, nil
}

// averaged prepares a kernel that is known on permutations.
func averaged(ctx context.Context, n int, rankings []ranking.Ranking, prepare func(context.Context, []perm.Perm) (*kernel.Table, error)) (*kernel.Table, error) {
	if perms, err := check(n, rankings); err != nil {
		return nil, err
	} else if perms != nil {
		return prepare(ctx, perms)
	}
	c, err := complete(n, rankings)
	if err != nil {
		return nil, err
	}
	t, err := prepare(ctx, c.perms)
	if err != nil {
		return nil, err
	}
	means, err := kernel.NewFeatures(len(c.members), float64(len(c.members)))
	if err != nil {
		return nil, err
	}
	owners := make([][]int, len(c.perms))
	for i, members := range c.members {
		for _, member := range members {
			owners[member] = append(owners[member], i)
		}
	}
	done, halves := 0, make([]float64, len(c.members))
	for strip, err := range t.Strips(ctx, t.All(), t.All()) {
		for i := 0; err == nil && i < strip.RawMatrix().Rows; i, done = i+1, done+1 {
			values := strip.RawRowView(i)
			for j, members := range c.members {
				sum := 0.0
				for _, member := range members {
					sum += values[member]
				}
				halves[j] = sum / float64(len(members))
			}
			for _, owner := range owners[done] {
				floats.AddScaled(means.RawRowView(owner)[owner:], 1/float64(len(c.members[owner])), halves[owner:])
			}
		}
		if err != nil {
			return nil, err
		}
	}
	for i := range c.members {
		for j := range i {
			means.Set(i, j, means.At(j, i))
		}
	}
	return kernel.Lookup(means, c.rows), nil
}

// byIndex returns the table of a dense function.
func byIndex(perms []perm.Perm, values []float64) *kernel.Table {
	return kernel.ByQuotient(perms, func(sigma perm.Perm) (float64, error) { return values[sigma.Index()], nil })
}
