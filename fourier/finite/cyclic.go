package finite

import (
	"context"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/job"
)

// transformAxes takes the sums with exp(+2πi·jk/n) along each axis of an array, in place.
func transformAxes(ctx context.Context, values []complex128, shape []int) error {
	step := 1
	for _, n := range slices.Backward(shape) {
		transforms := make([]func([]complex128), job.Threads(ctx))
		err := job.Ranges(ctx, "transforming", len(values)/n, 1+1<<14/n, func(worker, from, to int) error {
			if transforms[worker] == nil {
				transforms[worker] = newCyclic(n)
			}
			for line := make([]complex128, n); from < to; from++ {
				axis := values[from/step*step*n+from%step:]
				for i := range line {
					line[i] = axis[i*step]
				}
				transforms[worker](line)
				for i, z := range line {
					axis[i*step] = z
				}
			}
			return nil
		})
		if step *= n; err != nil {
			return err
		}
	}
	return nil
}

// newCyclic returns the transform of length n, for one goroutine. gonum's takes n·p steps for a
// prime factor p, so a large one goes by Bluestein's convolution: 2jk = j² + k² − (k − j)².
func newCyclic(n int) func([]complex128) {
	const largestFactor = 64
	smooth := true
	for p := range cyclotomic.Primes(n) {
		smooth = p <= largestFactor
	}
	if smooth {
		plan := fourier.NewCmplxFFT(n)
		return func(line []complex128) { plan.Sequence(line, line) }
	}
	length := 1 << bits.Len(uint(2*n-1))
	plan, chirp, filter, padded := fourier.NewCmplxFFT(length), make([]complex128, n), make([]complex128, length), make([]complex128, length)
	for k := range chirp {
		chirp[k] = cmplx.Rect(1, math.Pi*float64(k*k%(2*n))/float64(n))
		filter[k] = cmplx.Conj(chirp[k]) / complex(float64(length), 0)
		filter[(length-k)%length] = filter[k]
	}
	plan.Coefficients(filter, filter)
	return func(line []complex128) {
		clear(padded)
		cmplxs.MulTo(padded[:n], line, chirp)
		cmplxs.Mul(plan.Coefficients(padded, padded), filter)
		cmplxs.MulTo(line, plan.Sequence(padded, padded)[:n], chirp)
	}
}
