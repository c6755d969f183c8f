package mapping

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/symtool/symtool/kernel"
)

// Costs are those of an edit: deleting or inserting a letter, and replacing it by another.
type Costs struct {
	Beta, Deletion, Substitution float64
	// Matrix, unless nil, gives the weight of each replacement, in place of exp(−β·cost).
	Matrix *Substitution
}

func (c Costs) check() error {
	if !(min(c.Beta, c.Deletion, c.Substitution) >= 0 && c.Beta*max(c.Deletion, c.Substitution) < 1e6) {
		return errors.New("β and the costs must not be negative, and their products must be below a million")
	}
	return nil
}

// pairWeight returns that of matching two letters rather than deleting both.
func (c Costs) pairWeight(a alphabet) func(x, y uint32) wide {
	equal, unequal := wideExp(2*c.Beta*c.Deletion), wideExp(c.Beta*(2*c.Deletion-c.Substitution))
	return func(x, y uint32) wide {
		if a.values != nil {
			return equal.times(widen(a.at(x, y)))
		} else if x == y {
			return equal
		}
		return unequal
	}
}

func (c Costs) deleting(letters int) wide { return wideExp(-c.Beta * c.Deletion * float64(letters)) }

var one = wide{1, 0}

// Edit returns the edit-cost-distribution kernel: the sum of exp(−β·cost) over all alignments.
func Edit(c Costs) (kernel.Kernel[string], error) {
	return onStrings(c.Matrix, func(ctx context.Context, words [][]uint32, a alphabet) (*kernel.Table, error) {
		weight := c.pairWeight(a)
		weights, rows := tabulate(a.size, weight, words)
		if err := checkPairs(words, map[bool]float64{true: 40, false: 3}[rows == 0]); err != nil {
			return nil, err
		}
		return wideTable(ctx, len(words), func() func(i, j int) wide {
			return func(i, j int) wide {
				x, y := words[i], words[j]
				if rows > 0 {
					return matchings(x, y, weights, rows).times(c.deleting(len(x) + len(y)))
				}
				single, several := align(len(x), len(y), func(u, v int) wide { return weight(x[u], y[v]) })
				return one.plus(single).plus(several).times(c.deleting(len(x) + len(y)))
			}
		})
	}), c.check()
}

// tabulate returns the weights as floats, and how many rows of [matchings] cannot overflow. That
// is 0 if the weights are too many or too large.
func tabulate(letters int, weight func(x, y uint32) wide, words [][]uint32) (weights [][]float64, rows int) {
	const mostLetters, spareBits = 1000, 600
	if letters > mostLetters {
		return nil, 0
	}
	largest, longest := 0.0, 1
	weights = make([][]float64, letters)
	for x := range weights {
		for y := range letters {
			weights[x] = append(weights[x], weight(uint32(x), uint32(y)).over(0))
			largest = max(largest, math.Abs(weights[x][y]))
		}
	}
	for _, word := range words {
		longest = max(longest, len(word))
	}
	return weights, int(spareBits / math.Log2(2+largest*float64(longest)))
}

// matchings is 1 plus both sums of [align], for weights that floats hold with room to spare. It is
// ten times as fast, because only each column has an exponent, which changes every so many rows.
func matchings(x, y []uint32, weights [][]float64, rows int) wide {
	// sums[j] is over the first j + 1 letters of y, and ratios[j] converts the column before to its units.
	sums, ratios, exponents := slices.Repeat([]float64{1}, len(y)), slices.Repeat([]float64{1}, len(y)), make([]int, len(y))
	if len(y) == 0 {
		return one
	}
	for i, letter := range x {
		w, row, diagonal := weights[letter], 0.0, 1.0
		for j, other := range y {
			row = (row + w[other]*diagonal) * ratios[j]
			diagonal, sums[j] = sums[j], sums[j]+row
		}
		for j, before := 0, 0; i%rows == rows-1 && j < len(y); j++ {
			_, grown := math.Frexp(sums[j])
			exponent := max(before, exponents[j]+grown)
			sums[j], ratios[j] = math.Ldexp(sums[j], exponents[j]-exponent), math.Ldexp(1, before-exponent)
			exponents[j], before = exponent, exponent
		}
	}
	return wide{sums[len(y)-1], exponents[len(y)-1]}.normal()
}
