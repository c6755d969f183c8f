package learn_test

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/learn"
	"github.com/symtool/symtool/ranking"
)

func ExampleFit() {
	// The first two rankings have labels, and the third is one swap from the first.
	ctx := context.Background()
	table, _ := rankings.KendallTau(3).Prepare(ctx, []ranking.Ranking{{0, 1, 2}, {2, 1, 0}, {1, 0, 2}})
	model, _ := learn.Fit(ctx, table, []float64{3, -3}, 1)
	predictions, _ := model.Predict(ctx, kernel.Range{From: 2, To: 3})
	fmt.Printf("%.3f\n", predictions[0].Mean)
	// Output: 0.667
}
