package finite_test

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/fourier/finite"
	"github.com/symtool/symtool/group"
)

func ExamplePlan_Convolve() {
	ctx := context.Background()
	g, _ := group.Cyclic(ctx, 4)
	plan, _ := finite.NewPlan(ctx, g)
	h, _ := plan.Convolve(ctx, []complex128{1, 2, 3, 4}, []complex128{0, 1, 0, 0})
	fmt.Printf("%.0f %.0f\n", real(h[0]), real(h[1]))
	// Output: 4 1
}
