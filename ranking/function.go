package ranking

import (
	"fmt"
	"slices"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/perm"
)

// Sparse returns the function that spreads the votes of each ballot over its
// completions, unless those average more than a thousand.
func Sparse(ballots []Ballot) (f fourier.Sparse, ok bool) {
	count := 0.0
	for _, b := range ballots {
		f.N, count = len(b.Ranking), count+b.Ranking.Completions()
	}
	if count > 1000*float64(len(ballots)) || count > float64(len(ballots)) && count*float64(f.N) > 1<<26 {
		return f, false
	}
	for _, b := range ballots {
		if b.Ranking.IsComplete() {
			f.Terms = append(f.Terms, fourier.Term{Perm: perm.Perm(b.Ranking), Value: float64(b.Votes)})
			continue
		}
		share := float64(b.Votes) / b.Ranking.Completions()
		for sigma := range b.Ranking.Complete() {
			f.Terms = append(f.Terms, fourier.Term{Perm: slices.Clone(sigma), Value: share})
		}
	}
	return f, true
}

// OnQuotient counts the votes for each of a quotient's rankings. A ballot may be finer
// than those, as a complete one is, but must settle which items each group has.
func OnQuotient(q *fourier.Quotient, ballots []Ballot) ([]float64, error) {
	var groupAt []int
	for group, size := range q.Sizes() {
		groupAt = append(groupAt, slices.Repeat([]int{group}, size)...)
	}
	counts, groups := make([]float64, q.Len()), make([]int, q.N())
	for i, b := range ballots {
		settled := len(b.Ranking) == q.N() && b.Ranking.Validate() == nil && !slices.Contains(b.Ranking, Unknown)
		for item := 0; settled && item < q.N(); item++ {
			groups[item] = groupAt[b.Ranking[item]]
		}
		index, err := q.Index(groups)
		if !settled || err != nil {
			return nil, fmt.Errorf("ballot %d does not divide its items into groups of the sizes %v", i+1, q.Sizes())
		}
		counts[index] += float64(b.Votes)
	}
	return counts, nil
}
