package rankings_test

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/ranking"
)

func ExampleKendallTau() {
	gram, _ := kernel.Gram(context.Background(), rankings.KendallTau(3), []ranking.Ranking{{0, 1, 2}, {1, 0, 2}, {2, 1, 0}})
	fmt.Printf("%.2f\n", gram.RawRowView(0))
	// Output: [1.00 0.33 -1.00]
}

func ExampleHeat() {
	// On S_2 the values are (1 ∓ exp(−2β))/2.
	k, _ := rankings.Heat(context.Background(), 2, rankings.Transpositions(), symbolic.Int(1))
	values, _ := k.Values(context.Background())
	fmt.Printf("%.4f\n", values)
	// Output: [0.4323 0.5677]
}
