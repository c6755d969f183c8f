package characters

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Kostka returns the number of semistandard tableaux of a shape, which may be
// skew, in which the entry i occurs weight[i−1] times.
func Kostka(ctx context.Context, shape young.Skew, weight []int) (*big.Int, error) {
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	// The order of the weights does not matter.
	sorted := young.Partition(weight).Union(nil)
	sorted = slices.DeleteFunc(sorted, func(w int) bool { return w == 0 })
	if _, err := commonSize(sorted); err != nil {
		return nil, err
	}
	if sorted.Size() != shape.Size() {
		return nil, fmt.Errorf("the sizes disagree: %v has %d boxes, but the weights add up to %d", shape, shape.Size(), sorted.Size())
	}
	if len(shape.Inner) == 0 && sorted.Part(0) == 1 {
		return shape.Outer.Dimension(), nil
	}
	return countTableaux(ctx, shape, sorted, false)
}

// LittlewoodRichardson returns the multiplicity of χ_ν in the character induced
// from χ_λ × χ_μ. It counts the tableaux of shape ν/λ and weight μ whose rows, read
// from the right and from the top, never show more of i+1 than of i.
func LittlewoodRichardson(ctx context.Context, lambda, mu, nu young.Partition) (*big.Int, error) {
	for _, p := range []young.Partition{lambda, mu, nu} {
		if _, err := commonSize(p); err != nil {
			return nil, err
		}
	}
	if lambda.Size()+mu.Size() != nu.Size() {
		return nil, fmt.Errorf("the sizes disagree: the last shape must have %d + %d boxes, but %s has %d", lambda.Size(), mu.Size(), nu.Compact(), nu.Size())
	}
	if !nu.Contains(lambda) || !nu.Contains(mu) {
		return new(big.Int), nil
	}
	if lambda.Size() < mu.Size() {
		lambda, mu = mu, lambda
	}
	if len(nu) > nu.Part(0) {
		lambda, mu, nu = lambda.Conjugate(), mu.Conjugate(), nu.Conjugate()
	}
	return countTableaux(ctx, young.Skew{Outer: nu, Inner: lambda}, mu, true)
}

// A filling is the state of a partly filled tableau, in fields of 16 bits: the
// length of each row; for each row, how many of the current letter may be in it
// and above; and how many of that letter are placed.
type filling []uint64

func (f filling) get(field int) int { return int(f[field/4] >> (field % 4 * 16) & 0xffff) }

func (f filling) set(field, value int) {
	f[field/4] ^= uint64(f.get(field)^value) << (field % 4 * 16)
}

// countTableaux places one letter after another, each from the bottom row up,
// and merges equal states after every row.
func countTableaux(ctx context.Context, shape young.Skew, weight young.Partition, lattice bool) (*big.Int, error) {
	outer := shape.Outer
	if _, err := commonSize(outer); err != nil {
		return nil, err
	}
	rows := len(outer)
	allowed, placed := rows, rows
	if lattice {
		placed += rows
	}
	state := make(filling, placed/4+1)
	for row := range rows {
		state.set(row, shape.Inner.Part(row))
	}
	v, next := new(sparseVector), new(sparseVector)
	v.start(state)
	for letter, copies := range weight {
		later := len(weight) - 1 - letter
		for row := rows - 1; row >= 0; row-- {
			err := next.advance(ctx, v, func(i int) {
				copy(state, v.key(i))
				left, length := copies-state.get(placed), state.get(row)
				if lattice && letter > 0 && left > state.get(allowed+row) {
					return
				}
				// The rows above must have room for the rest, and each later letter
				// can fill only one more box of a column.
				room, roomAbove := outer[row]-length, 0
				for r, end := 0, outer[0]; r < row; r++ {
					roomAbove += min(end, outer[r]) - state.get(r)
					end = state.get(r)
					if r == row-1 {
						room = min(room, end-length)
					}
				}
				for take := max(0, left-roomAbove, outer.Part(row+later)-length); take <= min(left, room); take++ {
					state.set(row, length+take)
					if state.set(placed, copies-left+take); row == 0 {
						state.set(placed, 0) // for the next letter
					}
					if lattice {
						state.set(allowed+row, min(left-take, weight.Part(letter+1)))
					}
					next.move(i, state, 0)
				}
			})
			if err != nil {
				return nil, err
			}
			v, next = next, v
		}
		job.Report(ctx, "counting tableaux", letter+1, len(weight))
	}
	if v.count == 0 {
		return new(big.Int), nil
	}
	return v.values.At(0), nil
}
