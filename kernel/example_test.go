package kernel_test

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/kernel"
)

func ExampleNew() {
	smaller := kernel.New(kernel.Theorem("it is the covariance of Brownian motion"), func(_ context.Context, times []float64) (*kernel.Table, error) {
		return kernel.Pairwise(len(times), func() func(i, j int) float64 {
			return func(i, j int) float64 { return min(times[i], times[j]) }
		}), nil
	})
	gram, _ := kernel.Gram(context.Background(), kernel.Normalize(smaller), []float64{1, 4})
	fmt.Println(gram.RawMatrix().Data)
	// Output: [1 0.5 0.5 1]
}
