package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

var oneThread = job.WithThreads(context.Background(), 1)

// randomRankings also saves them, as ranks, and returns the Python that loads those as r.
func (w *workspace) randomRankings(count, n int) (rankings []ranking.Ranking, load string) {
	source, text := rand.New(rand.NewPCG(uint64(n), 1)), new(strings.Builder)
	for range count {
		sigma := perm.Random(n, source)
		rankings = append(rankings, ranking.Ranking(sigma))
		fmt.Fprintln(text, strings.Trim(sigma.OneLineString(), "[]"))
	}
	check(os.WriteFile(w.path("ranks.csv"), []byte(text.String()), 0o666))
	return rankings, "r = np.loadtxt('ranks.csv', delimiter=',', dtype=np.int16) - 1\nn = r.shape[1]\n"
}

func transforms(w *workspace) {
	heading("one thread", "symtool", "against", "its time", "speed-up")
	race := func(what string, ours seconds, against string, theirs seconds) {
		row(what, ours.String(), against, theirs.String(), speedUp(ours, theirs))
	}
	for _, count := range []int{100_000, 1_000_000} {
		rankings, load := w.randomRankings(count, 30)
		var ballots []ranking.Ballot
		for _, r := range rankings {
			ballots = append(ballots, ranking.Ballot{Ranking: r, Votes: 1})
		}
		numpy := w.numpy(1, load, "c = r.T.astype(np.intp, order='C'); [[np.bincount(a + c[j], minlength=n*n) for j in range(i)] for i, a in enumerate(c * n)]")
		race(fmt.Sprintf("order-2 spectrum, %d × 30", count), typical(func() { must(ranking.Analyze(oneThread, ballots, 2)) }), "NumPy's bincount of each pair", numpy)
		race("the same, on two threads", typical(func() { must(ranking.Analyze(job.WithThreads(oneThread, 2), ballots, 2)) }), "the same, which has one", numpy)
		elapsed, _ := w.process("spectrum", "ranks.csv", "--ranks", "--threads", "1")
		race("the same, as a whole process", elapsed, "the same, after loadtxt", numpy+w.numpy(1, "", strings.Split(load, "\n")[0]))
	}
	plan := must(fourier.NewPlan(10))
	f := randomFunction(plan)
	s, q := must(plan.Forward(oneThread, nil, f)), must(fourier.NewTopK(20, 4))
	dense := typical(func() { must(plan.Forward(oneThread, s, f)) })
	race("S_20/S_16, a million values", typical(func() { must(q.Forward(oneThread, f[:q.Len()])) })*1e6/seconds(q.Len()), "dense on S_10", dense*1e6/seconds(len(f)))
	whole := exact.IntsOf(rand.Perm(len(f)))
	for _, prime := range []int{65537, 1<<31 - 1} {
		r := must(plan.NewResidues(prime))
		race(fmt.Sprint("S_10 modulo ", prime), typical(func() { must(plan.ForwardModulo(oneThread, r, whole, prime)) }), "in floats", dense)
	}
	var dimensions []string
	for _, shape := range s.Shapes() {
		dimensions = append(dimensions, shape.Dimension().String())
	}
	race("block products on S_10", typical(func() { must(s.Convolve(oneThread, s)) }), "NumPy's BLAS",
		w.numpy(1, "blocks = [np.random.rand(2, d, d) for d in ["+strings.Join(dimensions, ",")+"]]", "[b[0] @ b[1] for b in blocks]"))
}
