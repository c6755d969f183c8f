package characters

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func BenchmarkStats(b *testing.B) {
	for _, n := range []int{28, 36} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for b.Loop() {
				must(must(NewTable(n)).Stats(b.Context()))
			}
		})
	}
}

func BenchmarkTransform(b *testing.B) {
	for _, n := range []int{26, 50} {
		values := randomValues(rand.New(rand.NewPCG(1, 1)), n, 250, 0)
		f, transform := must(NewFunction(n, values)), must(NewTransform(b.Context(), n))
		d := must(NewDecomposition(b.Context(), n, values))
		for name, run := range map[string]func(){
			"plan":      func() { must(NewTransform(b.Context(), n)) },
			"decompose": func() { must(transform.Decompose(b.Context(), f)) },
			"compose":   func() { must(transform.Compose(b.Context(), d)) },
		} {
			b.Run(fmt.Sprintf("%s/n=%d", name, n), func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
	}
}
