package mapping

import (
	"context"
	"math"
	"slices"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
)

// A wide number is a float with an exponent of its own, so that sums over long strings and large
// trees neither overflow nor underflow. Its zero value is 0. It is exact where a float is.
type wide struct {
	mantissa float64 // 0, or between 2^−250 and 2^250
	exponent int
}

func widen(x float64) wide { return wide{x, 0}.normal() }

// wideExp returns e^x.
func wideExp(x float64) wide {
	if math.Abs(x) < 170 {
		return wide{math.Exp(x), 0}
	}
	whole := math.Round(x / math.Ln2)
	return wide{math.Exp(x - whole*math.Ln2), int(whole)}
}

func (a wide) normal() wide {
	if size := math.Abs(a.mantissa); size > 0x1p250 || size < 0x1p-250 && size != 0 {
		fraction, exponent := math.Frexp(a.mantissa)
		return wide{fraction, a.exponent + exponent}
	}
	return a
}

func (a wide) times(b wide) wide {
	return wide{a.mantissa * b.mantissa, a.exponent + b.exponent}.normal()
}

func (a wide) plus(b wide) wide {
	if a.exponent == b.exponent {
		return wide{a.mantissa + b.mantissa, a.exponent}
	}
	return a.align(b)
}

func (a wide) align(b wide) wide {
	if a.mantissa == 0 || b.mantissa != 0 && b.exponent > a.exponent {
		a, b = b, a
	}
	return wide{a.mantissa + math.Ldexp(b.mantissa, b.exponent-a.exponent), a.exponent}.normal()
}

func (a wide) isZero() bool { return a.mantissa == 0 }

func (a wide) over(exponent int) float64 {
	if a.exponent == exponent {
		return a.mantissa
	}
	return math.Ldexp(a.mantissa, a.exponent-exponent)
}

// halfExponents returns, for each diagonal entry, the exponent that brings it into range.
func halfExponents(ctx context.Context, count int, self func(i int) wide) (exponents []int, err error) {
	exponents = make([]int, count)
	return exponents, job.Each(ctx, "", count, func(_, i int) error {
		if x := self(i); !x.isZero() {
			exponents[i] = x.exponent / 2
		}
		return nil
	})
}

func orNil(exponents []int) []int {
	if slices.ContainsFunc(exponents, func(e int) bool { return e != 0 }) {
		return exponents
	}
	return nil
}

// wideTable is [kernel.Pairwise] for wide entries.
func wideTable(ctx context.Context, count int, newEntry func() func(i, j int) wide) (*kernel.Table, error) {
	exponents, err := halfExponents(ctx, count, func(i int) wide { return newEntry()(i, i) })
	t := kernel.Pairwise(count, func() func(i, j int) float64 {
		entry := newEntry()
		return func(i, j int) float64 { return entry(min(i, j), max(i, j)).over(exponents[i] + exponents[j]) }
	})
	t.Exponents = orNil(exponents)
	return t, err
}

// A weight is what a dynamic programme adds up: a number, or a polynomial that sorts by size.
type weight[W any] interface {
	plus(W) W
	times(W) W
	isZero() bool
}

// bySize has a coefficient for each size, from 0. It is immutable.
type bySize []wide

func (a bySize) isZero() bool { return len(a) == 0 }

func (a bySize) plus(b bySize) bySize {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) > 0 {
		a = slices.Clone(a)
	}
	for i, x := range b {
		a[i] = a[i].plus(x)
	}
	return a
}

func (a bySize) times(b bySize) bySize {
	if a.isZero() || b.isZero() {
		return nil
	}
	product := make(bySize, len(a)+len(b)-1)
	for i, x := range a {
		for j := 0; j < len(b) && !x.isZero(); j++ {
			product[i+j] = product[i+j].plus(x.times(b[j]))
		}
	}
	return product
}

// align sums, over the order-preserving matchings of two sequences, the product of the matched
// pairs' weights: those with one pair, and those with more. It sums over matchings, and not over
// the orders in which an edit script could delete and insert.
func align[W weight[W]](m, n int, pair func(i, j int) W) (single, several W) {
	type sums struct{ single, several W }
	var short [8]sums
	above := append(short[:0], make([]sums, n)...) // over the first i and the first j + 1
	for i := range m {
		var diagonal, row sums
		for j := range above {
			if w := pair(i, j); !w.isZero() {
				row = sums{row.single.plus(w), row.several.plus(w.times(diagonal.single.plus(diagonal.several)))}
			}
			diagonal = above[j]
			above[j] = sums{diagonal.single.plus(row.single), diagonal.several.plus(row.several)}
		}
	}
	if n == 0 {
		return single, several
	}
	return above[n-1].single, above[n-1].several
}
