package ranking

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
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

// Means returns, for each ranking, a row with the mean over its completions of weight at
// the ranks of each list of k ≥ 1 items, in the order of [fourier.Lists]. It takes
// polynomial time, however many the completions are.
func Means(ctx context.Context, dst *mat.Dense, rankings []Ranking, k int, weight func(ranks []int) float64) error {
	ballots := make([]Ballot, len(rankings))
	for i, r := range rankings {
		ballots[i].Ranking = r
	}
	p, err := newProfile(ballots)
	if err != nil {
		return err
	}
	labels, byPattern := p.labels()
	if steps := p.marginalSteps(k); steps > job.MaxSteps {
		return job.CheckSteps("averaging over the completions", steps)
	}
	s := p.newSpreader(labels, k)
	means := slices.Repeat([]float64{math.NaN()}, len(s.made))
	for i := 0; i < len(rankings) && ctx.Err() == nil; i++ {
		row, numbers := dst.RawRowView(i)[:0], byPattern[p.kinds[i]]
		for items := range fourier.Lists(p.n, k) {
			cell := 0
			for _, item := range items {
				cell = cell*len(labels) + int(numbers[rankings[i][item]+1])
			}
			if math.IsNaN(means[cell]) {
				means[cell] = s.mean(cell, weight)
			}
			row = append(row, means[cell])
		}
	}
	return ctx.Err()
}
