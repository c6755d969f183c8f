package group

import (
	"context"
	"slices"

	"github.com/symtool/symtool/internal/once"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// The largest orders at which a group's elements are numbered, and their products tabulated.
const (
	MaxNumbered  = 1 << 24
	MaxTabulated = 10_080
)

// Elements numbers those of a group from 0, in lexicographic order of one-line notation. That
// is the order of a dense function's values. It holds only their images of the base.
type Elements struct {
	group    *Group
	chain    *chain
	base     []int32
	images   []int32  // by the chain's number
	numbers  []uint32 // the chain's number at each index
	indices  []uint32 // and back
	products once.Value[[][]uint16]
}

// Elements numbers the elements.
func (g *Group) Elements(ctx context.Context) (*Elements, error) {
	return g.elements.Get(func() (*Elements, error) {
		if err := g.CheckOrder("working on every element", MaxNumbered); err != nil {
			return nil, err
		}
		c, err := g.stabilizers(ctx)
		if err != nil {
			return nil, err
		}
		count := int(g.order.Int64())
		if err := job.CheckMemory("numbering the elements", float64(count)*float64(8*len(c.levels)+24)); err != nil {
			return nil, err
		}
		e := &Elements{group: g, chain: c, base: c.base(), images: c.base(), numbers: make([]uint32, count), indices: make([]uint32, count)}
		for _, l := range slices.Backward(c.levels) {
			length := len(e.images)
			e.images = slices.Repeat(e.images, len(l.orbit))
			for at := range l.orbit {
				l.push(int32(at), e.images[at*length:][:length])
			}
		}
		e.sort(e.numbers, 0, 0)
		for i, number := range e.numbers {
			e.indices[number] = uint32(i)
		}
		return e, nil
	})
}

// sort lists a coset, whose elements have consecutive numbers, by their images from a level on.
func (e *Elements) sort(dst []uint32, first, level int) {
	if level == len(e.base) {
		dst[0] = uint32(first)
		return
	}
	var short [32]uint64
	keys, step := short[:0], len(dst)/len(e.chain.levels[level].orbit)
	for number := first; number < first+len(dst); number += step {
		keys = append(keys, uint64(e.images[number*len(e.base)+level])<<32|uint64(number))
	}
	slices.Sort(keys)
	for i, key := range keys {
		e.sort(dst[i*step:][:step], int(uint32(key)), level+1)
	}
}

// Len returns the order of the group.
func (e *Elements) Len() int { return len(e.numbers) }

func (e *Elements) element(index int) element {
	x := identity(e.chain.n)
	e.chain.apply(int(e.numbers[index]), x)
	return x
}

// At returns the element at an index. That at 0 is the identity.
func (e *Elements) At(index int) perm.Perm { return e.group.grow(e.element(index)) }

// product returns the index of ab, with scratch space for the base.
func (e *Elements) product(a, b element, images []int32) int {
	for i, point := range e.base {
		images[i] = a[b[point]]
	}
	return int(e.indices[e.chain.number(images)])
}

// Index inverts [Elements.At].
func (e *Elements) Index(sigma perm.Perm) (int, error) {
	x, err := e.group.member(sigma)
	if err != nil {
		return 0, err
	}
	return e.product(x, identity(len(x)), slices.Clone(e.base)), nil
}

// table returns the index of the element whose images of the base are set from each one's.
func (e *Elements) table(set func(number int, images []int32)) []uint32 {
	table, images := make([]uint32, e.Len()), slices.Clone(e.base)
	for number, index := range e.indices {
		copy(images, e.images[number*len(images):])
		set(number, images)
		table[index] = e.indices[e.chain.number(images)]
	}
	return table
}

// Left returns the index of σx for each x.
func (e *Elements) Left(sigma perm.Perm) ([]uint32, error) {
	s, err := e.group.member(sigma)
	if err != nil {
		return nil, err
	}
	return e.table(func(_ int, images []int32) { s.move(images) }), nil
}

// Inverses returns the index of x⁻¹ for each x.
func (e *Elements) Inverses() []uint32 {
	return e.table(func(number int, images []int32) {
		copy(images, e.base)
		step := e.Len()
		for _, l := range e.chain.levels {
			step /= len(l.orbit)
			l.pull(int32(number/step%len(l.orbit)), images)
		}
	})
}

// conjugates returns the index of s x s⁻¹ for each x.
func (e *Elements) conjugates(s element) []uint32 {
	before := s.inverse().times(e.base)
	return e.table(func(number int, images []int32) {
		copy(images, before)
		e.chain.apply(number, images)
		s.move(images)
	})
}

// Products returns the index of xy at [x][y]. It must not be changed.
func (e *Elements) Products() ([][]uint16, error) {
	return e.products.Get(func() ([][]uint16, error) {
		if err := e.group.CheckOrder("this task", MaxTabulated); err != nil {
			return nil, err
		}
		rows, queue := make([][]uint16, e.Len()), []uint32{0}
		for y := range e.Len() {
			rows[0] = append(rows[0], uint16(y))
		}
		var lefts [][]uint32
		for _, s := range e.group.generators {
			left, _ := e.Left(s)
			lefts = append(lefts, left)
		}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, left := range lefts {
				if next := left[queue[0]]; rows[next] == nil {
					rows[next], queue = make([]uint16, e.Len()), append(queue, next)
					for y, xy := range rows[queue[0]] {
						rows[next][y] = uint16(left[xy])
					}
				}
			}
		}
		return rows, nil
	})
}

// A Quotients gives a number for y x⁻¹, where x is the i-th of some elements and y the j-th.
// Each call of it returns a function for one goroutine.
type Quotients func() func(i, j int) int

func (g *Group) quotients(list []perm.Perm, newProduct func() func(a, b element) int) (Quotients, error) {
	elements, inverses := make([]element, len(list)), make([]element, len(list))
	for i, sigma := range list {
		var err error
		if elements[i], err = g.member(sigma); err != nil {
			return nil, err
		}
		inverses[i] = elements[i].inverse()
	}
	return func() func(i, j int) int {
		product := newProduct()
		return func(i, j int) int { return product(elements[j], inverses[i]) }
	}, nil
}

// Quotients gives indices.
func (e *Elements) Quotients(list []perm.Perm) (Quotients, error) {
	return e.group.quotients(list, func() func(a, b element) int {
		images := slices.Clone(e.base)
		return func(a, b element) int { return e.product(a, b, images) }
	})
}
