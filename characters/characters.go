// Package characters computes with the characters of S_n, exactly: single
// values, rows, columns and whole tables; class functions and their
// decomposition into characters; and Kronecker, Littlewood–Richardson, Kostka and
// class multiplication coefficients.
//
// Shapes and classes are both partitions, and vectors list them in reverse
// lexicographic order, as a [young.Index] numbers them. The context of a call
// bounds its threads, receives its progress and cancels it; see package job. A
// job that is too large is refused with an error that wraps [job.ErrTooLarge].
package characters

import (
	"fmt"
	"math"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// MaxDegree is the largest n for a single value or coefficient.
const MaxDegree = 10_000

// commonSize returns the size that the partitions must share.
func commonSize(partitions ...young.Partition) (int, error) {
	n := partitions[0].Size()
	for _, p := range partitions {
		if err := p.Validate(); err != nil {
			return 0, err
		}
		if p.Size() != n {
			return 0, fmt.Errorf("the sizes disagree: %s is a partition of %d, but %s of %d", partitions[0].Compact(), n, p.Compact(), p.Size())
		}
	}
	if n > MaxDegree {
		return 0, fmt.Errorf("%w: the size %d is over the limit of %d", job.ErrTooLarge, n, MaxDegree)
	}
	return n, nil
}

// MaxDenseDegree is the largest n for which a vector can have an entry for every
// partition. Memory usually sets a lower limit.
const MaxDenseDegree = 127

// checkDense refuses a job on S_n that keeps the given bytes for each partition.
func checkDense(what string, n int, bytesEach float64) error {
	if n < 0 {
		return fmt.Errorf("the degree %d is negative", n)
	}
	if err := job.CheckMemory(what, young.EstimateCount(n)*bytesEach); err != nil {
		return err
	}
	if n > MaxDenseDegree {
		return fmt.Errorf("%w: %s is beyond the limit of S_%d", job.ErrTooLarge, what, MaxDenseDegree)
	}
	return nil
}

// columnWidth returns a width that holds every character value on a class, each
// of which is at most √z, since their squares add up to z.
func columnWidth(class young.Partition) int {
	logZ := 0.0
	for part, times := range class.Multiplicities() {
		logZ += float64(times)*math.Log2(float64(part)) + exact.Log2Factorial(times)
	}
	return exact.WidthFor(int(logZ/2+0.01) + 1) // the 0.01 far exceeds the rounding of logZ
}
