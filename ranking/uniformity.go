package ranking

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A Test compares a component with what independent, uniform voters would give, who
// filled in ballots of the same patterns. Like every χ² test it is a large-sample one.
type Test struct {
	Statistic, Freedom, P float64
}

// Under that hypothesis a ballot's block is Aρ(σ), with σ uniform and ‖A‖₂ ≤ 1 fixed by
// its pattern. With S = Σ AAᵀ over the votes, the norm tends to Σ μ_i χ²(d)/d over the
// eigenvalues μ_i of S. Complete ballots have A = I, and so d·norm/votes is χ²(d²).
// Others get the scaled χ² with the same mean and at least the same variance, from
// tr(AAᵀBBᵀ) ≤ min(a, b, ab), where a = tr AAᵀ. That bound is exact for top-k lists.

// A share is the votes whose patterns have the same traces a, one for each component.
type share struct {
	votes  int
	traces []*big.Rat
}

func (p *profile) test(ctx context.Context, s *Spectrum, norms []*big.Rat) error {
	byKey, quiet := map[string]*share{}, job.WithProgress(ctx, nil)
	var shares []*share
	for _, pattern := range p.patterns {
		groups := pattern.example.Groups()
		if len(pattern.sizes) == p.n {
			slices.Sort(groups) // their order changes no trace
		}
		key := fmt.Sprint(groups)
		if byKey[key] == nil {
			traces, err := p.traces(quiet, s, pattern, groups)
			if err != nil {
				return err
			}
			byKey[key] = &share{traces: traces}
			shares = append(shares, byKey[key])
		}
		byKey[key].votes += pattern.votes
	}
	for i := 1; i < len(s.Components); i++ {
		s.Components[i].Test = newTest(norms[i], s.Components[i].Dimension, shares, i)
	}
	return nil
}

func (p *profile) traces(ctx context.Context, s *Spectrum, pattern pattern, groups []int) (traces []*big.Rat, err error) {
	if len(pattern.sizes) < p.n {
		alone, _ := newProfile([]Ballot{{pattern.example, 1}})
		return alone.norms(ctx, s.Order, nil)
	}
	// A projects onto the vectors that the ties fix, and Kostka numbers count those.
	for _, c := range s.Components {
		rank := c.Dimension
		if len(groups) < p.n {
			if rank, err = characters.Kostka(ctx, young.Skew{Outer: c.Shape}, groups); err != nil {
				return nil, err
			}
		}
		traces = append(traces, new(big.Rat).SetInt(rank))
	}
	return traces, nil
}

func newTest(norm *big.Rat, dimension *big.Int, shares []*share, component int) *Test {
	float := func(x *big.Rat) float64 { value, _ := x.Float64(); return value }
	mean, square, traces := new(big.Rat), 0.0, make([]float64, len(shares))
	for i, s := range shares {
		mean.Add(mean, new(big.Rat).Mul(s.traces[component], big.NewRat(int64(s.votes), 1)))
		traces[i] = float(s.traces[component])
	}
	for i, a := range traces {
		for j, b := range traces {
			square += float64(shares[i].votes) * float64(shares[j].votes) * min(a, b, a*b)
		}
	}
	if mean.Sign() == 0 || square == 0 {
		return nil
	}
	ratio := new(big.Rat).Quo(norm, mean)
	t := &Test{Freedom: float(new(big.Rat).SetInt(dimension)) * (float(mean) / square * float(mean))}
	t.Statistic = t.Freedom * float(ratio)
	if t.Freedom < 1e7 {
		t.P = distuv.ChiSquared{K: t.Freedom}.Survival(t.Statistic)
		return t
	}
	// Wilson and Hilferty's cube root is normal here, and needs the excess over 1 exactly.
	variance, excess := 2/(9*t.Freedom), float(ratio.Sub(ratio, big.NewRat(1, 1)))
	t.P = math.Erfc((math.Expm1(math.Log1p(excess)/3)+variance)/math.Sqrt(2*variance)) / 2
	return t
}
