package main

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/posdef"
)

// Each loop multiplies, inverts and takes a sign.
const (
	ourLoop = `p, q, total = Perm("(1 2 3 4 5 6 7 8)"), Perm("(1 2)(3 8 5)"), 0
for i in range(100000):
    p = (p * q).inverse()
    total += p.sign()`
	sympyLoop = `from sympy.combinatorics import Permutation
def loop():
    p, q, total = Permutation(0, 1, 2, 3, 4, 5, 6, 7), Permutation(0, 1)(2, 7, 4), 0
    for i in range(100000):
        p = ~(q * p)
        total += p.signature()`
)

func scripts(w *workspace) {
	heading("script, as a whole process", "time", "beside", "its time", "ratio")
	start, _ := w.process("run", "-e", "1")
	row("`1`", start.String(), "", "", "")
	ours, _ := w.process("run", "-e", ourLoop)
	theirs := w.numpy(1, sympyLoop, "loop()")
	row("100,000 products, inverses and signs", ours.String(), "SymPy", theirs.String(), digits(float64(ours/theirs)))

	// A builtin's time is that which one more call adds to a script.
	ctx := context.Background()
	heat := must(posdef.FromFormula(ctx, must(formula.Parse("0.3^cayley")), 45))
	mallows := must(posdef.FromFormula(ctx, must(formula.Parse("0.5^kendall")), 10))
	for _, c := range []struct {
		setup, call string
		same        func()
	}{
		{`f = Function("0.3^cayley", 45)`, "posdef(f)", func() { must(posdef.Decide(ctx, heat)) }},
		{`f = Function("0.5^kendall", 10)`, "fft(f)", func() { must(must(fourier.NewPlan(10)).Forward(ctx, nil, must(mallows.Floats()))) }},
	} {
		once, _ := w.process("run", "-e", c.setup+"\n"+c.call)
		more, _ := w.process("run", "-e", c.setup+"\nfor i in range(11): "+c.call)
		ours, direct := (more-once)/10, typical(c.same)
		row(fmt.Sprintf("`%s`, with `%s`", c.call, c.setup), ours.String(), "the Go call", direct.String(), digits(float64(ours/direct)))
	}
}
