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

func BenchmarkValue(b *testing.B) {
	for _, c := range [][2]string{{"17,1^13", "30"}, {"99,1", "50,30,17,1^3"}, {"8,7,5,4,3,2,1", "5,4,3,3,2,1^13"}} {
		b.Run(c[0], func(b *testing.B) {
			for lambda, mu := shape(c[0]), shape(c[1]); b.Loop(); {
				must(Value(b.Context(), lambda, mu))
			}
		})
	}
}

func BenchmarkNonzeroColumn(b *testing.B) {
	for _, class := range []string{"30", "100", "40,40", "30,20,10", "17,13,11,9", "60,1^20", "2^20"} {
		b.Run(class, func(b *testing.B) {
			for mu := shape(class); b.Loop(); {
				for e, err := range NonzeroColumn(b.Context(), mu) {
					must(e, err)
				}
			}
		})
	}
}
