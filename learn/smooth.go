package learn

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/ranking"
)

// A Smoother spreads votes by a diffusion kernel, whose rows add up to 1.
type Smoother struct {
	Ballots []ranking.Ballot
	Kernel  func(beta float64) (kernel.Kernel[ranking.Ranking], error)
}

// eachRow passes visit the kernel between each of some rankings and the ballots.
func (s Smoother) eachRow(ctx context.Context, beta float64, others []ranking.Ranking, visit func(i int, values []float64)) error {
	k, err := s.Kernel(beta)
	if err != nil {
		return err
	}
	t, err := k.Prepare(ctx, append((&ranking.Data{Ballots: s.Ballots}).Rankings(), others...))
	if err != nil {
		return err
	}
	ballots, i := kernel.Range{To: len(s.Ballots)}, 0
	rows := ballots
	if others != nil {
		rows = kernel.Range{From: ballots.To, To: t.Len}
	}
	for strip, err := range t.Strips(ctx, rows, ballots) {
		if err != nil {
			return err
		}
		for row := range strip.RawMatrix().Rows {
			visit(i, strip.RawRowView(row))
			i++
		}
	}
	return nil
}

func (s Smoother) votes() (votes []float64) {
	for _, b := range s.Ballots {
		votes = append(votes, float64(b.Votes))
	}
	return votes
}

// LogLikelihood returns the mean, over the votes, of the logarithm of the chance that all
// the other votes, smoothed, give to it. That is −Inf where some chance is below any float.
func (s Smoother) LogLikelihood(ctx context.Context, beta float64) (mean float64, err error) {
	votes := s.votes()
	total := floats.Sum(votes)
	if total < 2 {
		return 0, errors.New("leaving one vote out needs two or more")
	}
	err = s.eachRow(ctx, beta, nil, func(i int, values []float64) {
		if votes[i] > 0 {
			votes[i]-- // here, since subtracting afterwards would cancel
			chance := floats.Dot(values, votes) * s.Ballots[i].Ranking.Completions() / (total - 1)
			votes[i]++
			mean += votes[i] / total * math.Log(chance)
		}
	})
	return mean, err
}

// Best returns the β from 10⁻⁵ to 100 that has the largest likelihood. A diffusion costs in
// proportion to β, so the search ends where a hundredfold β has not done better.
func (s Smoother) Best(ctx context.Context) (beta float64, err error) {
	quiet, best := job.WithProgress(ctx, nil), probe{math.Inf(1), math.Inf(-1)}
	return maximize(ctx, "choosing β", 1e-5, 100, 8, 2e-5, func(beta float64) (float64, error) {
		if math.Log(beta/101) > best.at {
			return math.Inf(-1), nil
		}
		likelihood, err := s.LogLikelihood(quiet, beta)
		if likelihood > best.value {
			best = probe{math.Log(beta), likelihood}
		}
		return likelihood, err
	})
}

// Votes returns the smoothed votes for each of some rankings, with all its completions.
func (s Smoother) Votes(ctx context.Context, beta float64, at []ranking.Ranking) ([]float64, error) {
	votes, smoothed := s.votes(), make([]float64, len(at))
	return smoothed, s.eachRow(ctx, beta, at, func(i int, values []float64) { smoothed[i] = floats.Dot(values, votes) * at[i].Completions() })
}
