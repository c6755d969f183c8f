package main

import "runtime"

func verdicts(w *workspace) {
	eigvalsh := w.numpy(runtime.NumCPU(), `import itertools
p = np.array(list(itertools.permutations(range(7))))
signs = np.stack([np.sign(p[:, j] - p[:, i]) for j in range(7) for i in range(j)], 1).astype(float)
K = 0.5 ** ((21 - signs @ signs.T) / 2)`, "np.linalg.eigvalsh(K)")
	var list []contest
	add := func(n, formula string, flags ...string) {
		list = append(list, contest{"S_7", eigvalsh, append([]string{"posdef", "-n", n, formula}, flags...)})
	}
	for _, n := range []string{"7", "9", "10"} {
		for _, formula := range []string{"0.5^kendall", "1-4*kendall/(n*(n-1))", "0.5^ulam"} {
			add(n, formula)
		}
	}
	for _, n := range []string{"7", "8", "9"} {
		add(n, "exp(-0.001*kendall)")
	}
	w.contests("eigvalsh on", list...)
	heading("whole process", "time", "memory")
	for _, args := range [][]string{
		{"posdef", "-n", "40", "exp(-0.5*cayley)"},
		{"posdef", "-n", "20", "q^cayley", "--solve", "q", "--all"},
		{"posdef", "-n", "7", "q^ulam", "--solve", "q", "--all"},
		{"posdef", "-n", "7", "q^kendall", "--solve", "q", "--all"},
		{"posdef", "-n", "7", "q^footrule", "--solve", "q", "--all"},
		{"posdef", "-n", "7", "q^spearman", "--solve", "q", "--all"},
	} {
		elapsed, memory := w.process(args...)
		row(commandLine(args), elapsed.String(), memory)
	}
}
