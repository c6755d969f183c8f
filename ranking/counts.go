package ranking

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// Counts returns the dense function that spreads the votes of each ballot over its
// completions, exactly. The ballots must have at most 12 items.
func Counts(ctx context.Context, ballots []Ballot) (exact.Rats, error) {
	p, err := newProfile(ballots)
	if err == nil {
		err = cmp.Or(fourier.CheckDegree(p.n, 6), job.CheckSteps("spreading the votes", p.transformSteps()))
	}
	if err != nil {
		return exact.Rats{}, err
	}
	return p.counts(ctx)
}

func (p *profile) counts(ctx context.Context) (exact.Rats, error) {
	// The denominator divides 12!, and MaxVotes times that is below 2⁶³.
	den, completions := big.NewInt(1), make([]int, len(p.patterns))
	for i, pattern := range p.patterns {
		completions[i] = int(pattern.example.Completions())
		den = exact.LCM(den, big.NewInt(int64(completions[i])))
	}
	shares := slices.Clone(p.ballots)
	for i := range shares {
		shares[i].Votes *= int(den.Int64()) / completions[p.kinds[i]]
	}
	return exact.Rats{Num: exact.IntsOf(gather(ctx, p.n, shares)), Den: den}, ctx.Err()
}

// gather gives every completion of each ballot its votes. The ballots that leave one item unknown
// are gathered without it, and so share the work of putting it everywhere.
func gather(ctx context.Context, n int, ballots []Ballot) []int {
	values, without := make([]int, exact.Factorial(n).Int64()), make([][]Ballot, n)
	var tied []Ballot
	for _, b := range ballots {
		last := n - 1
		for last >= 0 && b.Ranking[last] != Unknown {
			last--
		}
		switch {
		case last >= 0:
			without[last] = append(without[last], Ballot{slices.Concat(b.Ranking[:last], b.Ranking[last+1:]), b.Votes})
		case b.Ranking.IsComplete():
			values[perm.Perm(b.Ranking).Index()] += b.Votes
		default:
			tied = append(tied, b)
		}
	}
	tied = Merge(tied)
	for i := 0; i < len(tied) && ctx.Err() == nil; i++ {
		breakTies(values, tied[i])
		job.Report(ctx, "spreading the votes", i, len(tied))
	}
	for item, group := range without {
		if group != nil && ctx.Err() == nil {
			insert(values, gather(ctx, n-1, group), n, item)
		}
	}
	return values
}

// breakTies adds the votes of a ballot that has no unknown item, in increasing order of position.
func breakTies(values []int, b Ballot) {
	n, sizes := len(b.Ranking), b.Ranking.Sizes(nil)
	var place func(item, index int, free uint)
	place = func(item, index int, free uint) {
		if item >= n-1 {
			values[index] += b.Votes
			return
		}
		above := b.Ranking[item]
		for choices := (1<<sizes[above] - 1) << above & free; choices != 0; choices &= choices - 1 {
			bit := choices & -choices
			place(item+1, index*(n-item)+bits.OnesCount(free&(bit-1)), free^bit)
		}
	}
	place(0, 0, 1<<n-1)
}

// insert adds to each ranking of n items the value of the ranking that is left without one of
// them. The items after that one have the same Lehmer digits in both, and so move as a block.
func insert(values, fewer []int, n, inserted int) {
	block := int(exact.Factorial(n - 1 - inserted).Int64())
	for rank := range n {
		own := uint(1) << rank
		var place func(item, to, from int, free uint)
		place = func(item, to, from int, free uint) {
			if item == inserted {
				dst := values[(to*(n-item)+bits.OnesCount(free&(own-1)))*block:]
				for i, x := range fewer[from*block:][:block] {
					dst[i] += x
				}
				return
			}
			for digit, choices := 0, free; choices != 0; digit, choices = digit+1, choices&(choices-1) {
				bit := choices & -choices
				place(item+1, to*(n-item)+digit+int(min(1, bit>>rank)), from*(n-1-item)+digit, free^bit)
			}
		}
		place(0, 0, 0, 1<<n-1-own)
	}
}
