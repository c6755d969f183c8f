package group

import (
	"context"
	"errors"
	"slices"

	"github.com/symtool/symtool/exact"
)

// An Abelian is a group as a product of cyclic ones. An element is a list of digits, one below
// each of Orders, and so a position in an array of that shape. So is a character: that with the
// digits k has the value exp(2πi Σ k·x/order) at x.
type Abelian struct {
	Orders    []int
	Positions []uint32 // of each numbered element
}

// Pairing returns the power of E(exponent) that a character has at a position.
func (a *Abelian) Pairing(character, position, exponent int) (power int) {
	for _, order := range slices.Backward(a.Orders) {
		power += character % order * (position % order) % order * (exponent / order)
		character, position = character/order, position/order
	}
	return power % exponent
}

// Abelian decomposes an abelian group.
func (g *Group) Abelian(ctx context.Context) (*Abelian, error) {
	if !g.IsAbelian() {
		return nil, errors.New("the group is not abelian")
	}
	e, err := g.Elements(ctx)
	if err != nil {
		return nil, err
	}
	// Each generator adds some cosets of the group so far. That writes every element as a word,
	// whose exponents are the digits of its place in the list, and gives one relation.
	list, places := []uint32{0}, slices.Repeat([]int32{-1}, e.Len())
	places[0] = 0
	var radices []int
	var relations [][]int
	for _, s := range g.generators {
		left, _ := e.Left(s)
		size := len(list)
		for places[left[list[len(list)-size]]] < 0 {
			for _, x := range list[len(list)-size:] {
				places[left[x]], list = int32(len(list)), append(list, left[x])
			}
		}
		if len(list) > size {
			var relation []int
			place := int(places[left[list[len(list)-size]]])
			for _, radix := range radices {
				relation, place = append(relation, -(place%radix)), place/radix
			}
			radices, relations = append(radices, len(list)/size), append(relations, append(relation, len(list)/size))
		}
	}
	orders, change := diagonalize(relations, e.Len())
	a := &Abelian{Orders: slices.DeleteFunc(slices.Clone(orders), func(order int) bool { return order == 1 }), Positions: make([]uint32, e.Len())}
	digits, exponents := make([]int, len(orders)), make([]int, len(orders))
	for _, x := range list {
		for j, order := range orders {
			a.Positions[x] = a.Positions[x]*uint32(order) + uint32((digits[j]%order+order)%order)
		}
		for i := range exponents { // count on, and keep the digits in step
			step := 1
			if exponents[i]++; exponents[i] == radices[i] {
				exponents[i], step = 0, 1-radices[i]
			}
			for j := range digits {
				digits[j] += step * change[i][j]
			}
			if exponents[i] > 0 {
				break
			}
		}
	}
	return a, ctx.Err()
}

// diagonalize returns the diagonal of U·relations·V, and V, for unimodular U and V. The group's
// order kills every element, so all is taken modulo that.
func diagonalize(relations [][]int, order int) (diagonal []int, v [][]int) {
	size := len(relations)
	m := make([][]int, 2*size) // V is below the relations, so that column operations reach it
	for i := range relations {
		m[i], m[size+i] = append(relations[i], make([]int, size-len(relations[i]))...), make([]int, size)
		m[size+i][i] = 1
	}
	for k := range size {
		for clean := false; !clean; {
			clean = true
			for i := k + 1; i < size; i++ {
				for ; m[i][k] != 0; clean = false { // Euclid's algorithm on two rows
					if m[k][k] == 0 || abs(m[i][k]) < abs(m[k][k]) {
						m[k], m[i] = m[i], m[k]
					}
					for j, q := k, m[i][k]/m[k][k]; j < size; j++ {
						m[i][j] = (m[i][j] - q*m[k][j]) % order
					}
				}
				for ; m[k][i] != 0; clean = false { // and on two columns
					if m[k][k] == 0 || abs(m[k][i]) < abs(m[k][k]) {
						for _, row := range m {
							row[k], row[i] = row[i], row[k]
						}
					}
					q := m[k][i] / m[k][k]
					for _, row := range m {
						row[i] = (row[i] - q*row[k]) % order
					}
				}
			}
		}
		diagonal = append(diagonal, exact.GCD(abs(m[k][k]), order))
	}
	return diagonal, m[size:]
}

func abs(x int) int { return max(x, -x) }
