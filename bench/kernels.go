package main

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/rankings"
)

const kendallByNumPy = `def gram():
    i, j = np.triu_indices(n, 1)
    x = np.sign(r[:, i] - r[:, j]).astype(np.float32)
    k = x @ x.T
    k /= len(i)
    return k`

const diffusionBySciPy = `import itertools, math, scipy.sparse as sp, scipy.sparse.linalg as la
def diffuse():
    size = math.factorial(n)
    index = np.arange(size, dtype=np.int32)
    columns = [index]
    for i in range(n - 1):  # a swap changes two digits of the index
        high, low = math.factorial(n - 1 - i), math.factorial(n - 2 - i)
        a, b = index // high % (n - i), index // low % (n - 1 - i)
        up = a <= b
        columns.append(index + (b + up - a) * high + (a - ~up - b) * low)
    data = np.tile(np.array([1.0 - n] + [1.0] * (n - 1)) * 0.1, size)
    h = sp.csr_array((data, np.stack(columns, 1).ravel(), np.arange(0, n * size + 1, n)))
    e = np.zeros(size)
    e[0] = 1
    return la.expm_multiply(h, e)`

func kernels(w *workspace) {
	heading("Kendall Gram matrix", "threads", "symtool", "a plain fill of its memory", "peer", "its time", "speed-up")
	for _, size := range [][2]int{{5000, 10}, {2000, 100}, {200, 5000}} {
		list, load := w.randomRankings(size[0], size[1])
		for threads := 1; threads <= 2; threads++ {
			ctx, peer, theirs := job.WithThreads(context.Background(), threads), "NumPy, float32", seconds(0)
			if size[1] < 1000 {
				theirs = w.numpy(threads, load+kendallByNumPy, "gram()")
			} else if peer = "pcaPP::cor.fk"; threads == 1 {
				theirs, _ = w.peer(0, `r <- t(as.matrix(read.csv("ranks.csv", header=FALSE))); cat(system.time(pcaPP::cor.fk(r))[["elapsed"]])`, program("RSCRIPT", "Rscript"), "-")
			} else {
				break
			}
			ours := collected(func() { must(kernel.Gram(ctx, rankings.KendallTau(size[1]), list)) })
			fill := collected(func() {
				values := memory.Make[float64](size[0] * size[0])
				check(job.Ranges(ctx, "", len(values), 1<<18, func(_, from, to int) error {
					for i := range values[from:to] {
						values[from+i] = 1
					}
					return nil
				}))
			})
			row(fmt.Sprintf("%d × %d items", size[0], size[1]), fmt.Sprint(threads), ours.String(), fill.String(), peer, theirs.String(), speedUp(ours, theirs))
		}
	}
	heading("adjacent diffusion, β = 0.1, one thread", "symtool", "SciPy's expm_multiply", "speed-up")
	for n := 7; n <= 10; n++ {
		ours := typical(func() { must(must(rankings.NewDiffusion(n, rankings.Adjacent(n), 0.1)).Values(oneThread)) })
		theirs := w.numpy(1, fmt.Sprintf("n = %d\n%s", n, diffusionBySciPy), "diffuse()")
		row(fmt.Sprint("S_", n), ours.String(), theirs.String(), speedUp(ours, theirs))
	}
	heading("task", "time", "an entry", "memory")
	list, _ := w.randomRankings(5000, 20)
	ours := typical(func() {
		must(kernel.Gram(oneThread, must(rankings.Vocabulary(oneThread, 20).Parse("heat(beta=0.01)")), list))
	})
	row("heat, 5,000 × 20 items, one thread", ours.String(), digits(float64(ours)*1e9/25e6)+" ns", "")
	w.randomRankings(20_000, 10)
	args := []string{"gram", "kendall_tau", "ranks.csv", "--ranks", "-o", "K.npy"}
	elapsed, memory := w.process(args...)
	row("20,000 × 10 items: "+commandLine(args), elapsed.String(), digits(float64(elapsed)*1e9/4e8)+" ns", memory)
}

// collected is typical for work on fresh memory, as a peer's is: it frees what the last call left.
func collected(do func()) seconds {
	var times []seconds
	for range 9 {
		debug.FreeOSMemory()
		times = append(times, repeated(1, do))
	}
	return median(times)
}
