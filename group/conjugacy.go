package group

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
)

// A painter colours the points by what an element does to them, in a way that conjugation
// within the group keeps. So conjugate elements have the same colours, and a conjugator must
// match them up.
type painter struct {
	n        int
	orbitals []uint32 // a number for the orbit of each pair of points
	cycle    []int32
}

func newPainter(n int, generators []element) painter {
	p := painter{n: n, orbitals: make([]uint32, n*n)}
	var queue []int
	for pair := range p.orbitals {
		if p.orbitals[pair] > 0 {
			continue
		}
		p.orbitals[pair] = uint32(pair + 1)
		for queue = append(queue[:0], pair); len(queue) > 0; {
			from := queue[len(queue)-1]
			queue = queue[:len(queue)-1]
			for _, s := range generators {
				if to := int(s[from/n])*n + int(s[from%n]); p.orbitals[to] == 0 {
					p.orbitals[to], queue = uint32(pair+1), append(queue, to)
				}
			}
		}
	}
	return p
}

func mix(x uint64) uint64 {
	x = (x ^ x>>31) * 0x9e3779b97f4a7c15
	return x ^ x>>29
}

// paint gives each point a hash of its cycle's length, and of the orbitals that join it to later
// points of that cycle. It returns their sum. Hashes that collide only cost time.
func (p *painter) paint(x element, colours []uint64) (sum uint64) {
	const farthest = 24
	clear(colours)
	for first := range x {
		if colours[first] != 0 {
			continue
		}
		cycle := append(p.cycle[:0], int32(first))
		for at := x[first]; int(at) != first; at = x[at] {
			cycle = append(cycle, at)
		}
		row, colour := p.orbitals[first*p.n:], uint64(len(cycle))
		for _, at := range cycle[:min(len(cycle), farthest)] { // the same from each of its points, since x is in the group
			colour = colour*0x100000001b3 + uint64(row[at])
		}
		colour = mix(colour) | 1
		for _, at := range cycle {
			colours[at] = colour
		}
		sum, p.cycle = sum+colour, cycle
	}
	return sum
}

// A target is an element r, with a chain whose base follows its cycles. To find g with
// g r g⁻¹ = x, only the image of each cycle's first point is then a choice.
type target struct {
	chain    *chain
	name     element // of each point in that chain
	original element
	colours  []uint64 // by name
	starts   []bool   // of the cycles
	levels   []*level // by name, or nil
}

func (g *Group) newTarget(ctx context.Context, r element, colours []uint64) (t *target, err error) {
	type cycle struct {
		points []int32
		rivals int
	}
	var cycles []cycle
	counts, seen := map[uint64]int{}, make([]bool, len(r))
	for _, colour := range colours {
		counts[colour]++
	}
	for first := range r {
		c := cycle{rivals: counts[colours[first]]}
		for at := int32(first); !seen[at]; at = r[at] {
			seen[at], c.points = true, append(c.points, at)
		}
		if c.points != nil {
			cycles = append(cycles, c)
		}
	}
	slices.SortStableFunc(cycles, func(a, b cycle) int { return cmp.Or(len(b.points)-len(a.points), a.rivals-b.rivals) })
	t = &target{levels: make([]*level, len(r))}
	for _, c := range cycles {
		for i, point := range c.points {
			t.original, t.colours, t.starts = append(t.original, point), append(t.colours, colours[point]), append(t.starts, i == 0)
		}
	}
	t.name = t.original.inverse()
	if t.chain, err = g.rebased(ctx, t.name); err != nil {
		return nil, err
	}
	for _, l := range t.chain.levels {
		t.levels[l.base] = l
	}
	return t, nil
}

// A search looks for a conjugator. It keeps, for each level so far, the inverse of the product
// of the transversals, from the original points to the names.
type search struct {
	*target
	ctx     context.Context
	x       element
	colours []uint64
	images  []int32 // of each name
	stack   []int32
	steps   int
}

func (s *search) start(t *target, x element, colours []uint64) []int32 {
	n := len(x)
	s.target, s.x, s.colours = t, x, colours
	s.images, s.stack = slices.Grow(s.images[:0], n)[:n], slices.Grow(s.stack[:0], n*(len(t.chain.levels)+1))[:n*(len(t.chain.levels)+1)]
	copy(s.stack, t.name)
	return s.stack
}

// from finds images for the names from the given one on.
func (s *search) from(name int, stack []int32) bool {
	n := len(s.x)
	for ; name < n && !s.starts[name] && s.levels[name] == nil; name++ {
		if s.images[name] = s.x[s.images[name-1]]; int(stack[s.images[name]]) != name {
			return false
		}
	}
	if name == n {
		return true
	}
	if !s.starts[name] {
		return s.try(name, s.x[s.images[name-1]], stack)
	}
	if s.steps++; s.steps%(1<<16) == 0 && s.ctx.Err() != nil {
		return true // the caller looks at the context
	}
	for image, colour := range s.colours {
		if colour == s.target.colours[name] && s.lengthAt(int32(image), name) && s.try(name, int32(image), stack) {
			return true
		}
	}
	return false
}

// lengthAt reports whether x's cycle at a point is as long as r's at a name, which equal
// colours all but say.
func (s *search) lengthAt(point int32, name int) bool {
	at := s.x[point]
	for name++; name < len(s.x) && !s.starts[name]; name++ {
		at = s.x[at]
	}
	return at == point
}

func (s *search) try(name int, image int32, stack []int32) bool {
	s.images[name] = image
	l, n := s.levels[name], len(s.x)
	if l == nil || int(stack[image]) == name {
		return int(stack[image]) == name && s.from(name+1, stack)
	}
	at := l.position[stack[image]]
	if at < 0 {
		return false
	}
	copy(stack[n:2*n], stack)
	l.pull(at, stack[n:2*n])
	return s.from(name+1, stack[n:])
}

func (s *search) conjugate(t *target, x element, colours []uint64) bool {
	return s.from(0, s.start(t, x, colours))
}

// centralizer returns generators and the order of the centraliser of t's element. From the
// deepest level up, it finds an element for each image of the base point that those so far lack.
func (s *search) centralizer(t *target, r element, colours []uint64) (generators []element, order *big.Int) {
	var lengths []int
	for _, l := range slices.Backward(t.chain.levels) {
		if !t.starts[l.base] {
			continue
		}
		point := t.original[l.base]
		reached, failed := make([]bool, len(r)), make([]bool, len(r))
		length := mark(reached, point, generators)
		for _, node := range l.orbit {
			image := t.original[node.point]
			if reached[image] || failed[image] || colours[image] != colours[point] {
				continue
			}
			stack := s.start(t, r, colours)
			if copy(s.images, t.original); !s.lengthAt(image, int(l.base)) || !s.try(int(l.base), image, stack) {
				mark(failed, image, generators)
				continue
			}
			if s.ctx.Err() != nil {
				return nil, big.NewInt(1)
			}
			generators = append(generators, element(s.images).times(t.name))
			clear(reached)
			length = mark(reached, point, generators)
		}
		lengths = append(lengths, length)
	}
	return generators, exact.Product(lengths)
}

// mark marks an orbit, and returns how many of its points are new.
func mark(seen []bool, point int32, generators []element) int {
	queue := []int32{point}
	seen[point] = true
	for i := 0; i < len(queue); i++ {
		for _, s := range generators {
			if image := s[queue[i]]; !seen[image] {
				seen[image], queue = true, append(queue, image)
			}
		}
	}
	return len(queue)
}
