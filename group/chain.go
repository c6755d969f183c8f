package group

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
)

// A chain is a stabiliser chain whose base is in increasing order: the group of each level
// fixes every point before its base point. Another base is had by renaming the points.
type chain struct {
	n      int
	levels []*level
	held   int     // points in the transversals that are written out
	steps  float64 // of building it, so far
}

// A level has the orbit of a base point, as a tree. The path to a point multiplies out to a
// transversal element, which takes the base point there.
type level struct {
	base       int32
	generators []element
	labels     [][2]element // of the edges, each with its inverse
	orbit      []node
	position   []int32 // in the orbit, or −1
}

type node struct {
	point, parent, label, depth int32
	whole                       [2]element // the transversal and its inverse, if there was room
}

// pull applies the inverse of the transversal at a position to some points.
func (l *level) pull(at int32, points []int32) {
	for ; at > 0 && l.orbit[at].whole[1] == nil; at = l.orbit[at].parent {
		l.labels[l.orbit[at].label][1].move(points)
	}
	if at > 0 {
		l.orbit[at].whole[1].move(points)
	}
}

// push applies the transversal itself.
func (l *level) push(at int32, points []int32) {
	if node := &l.orbit[at]; node.whole[0] != nil {
		node.whole[0].move(points)
	} else if at > 0 {
		l.push(node.parent, points)
		l.labels[node.label][0].move(points)
	}
}

// levelAt returns the position of the level with a base point, which it makes if need be.
func (c *chain) levelAt(base int32) int {
	i, found := slices.BinarySearchFunc(c.levels, base, func(l *level, base int32) int { return int(l.base - base) })
	if !found {
		l := &level{base: base, orbit: []node{{point: base}}, position: slices.Repeat([]int32{-1}, c.n)}
		if l.position[base] = 0; i < len(c.levels) {
			for _, g := range c.levels[i].generators {
				l.generators, l.labels = append(l.generators, g), append(l.labels, [2]element{g, g.inverse()})
			}
		}
		c.levels, c.steps = slices.Insert(c.levels, i, l), c.steps+50*float64(c.n*(1+len(l.labels)))
	}
	return i
}

// extend adds a generator to a level and closes its orbit, keeping the paths that it has. Where
// transversals are not written out, a long path becomes a label, so that paths stay short.
func (c *chain) extend(l *level, g element) {
	const mostHeld = 1 << 25
	l.generators, l.labels = append(l.generators, g), append(l.labels, [2]element{g, g.inverse()})
	old, written := len(l.orbit), c.held+c.n*c.n < mostHeld
	for at := int32(0); int(at) < len(l.orbit); at++ {
		for label := 0; label < len(l.labels); label++ {
			parent := l.orbit[at]
			point := l.labels[label][0][parent.point]
			if l.position[point] >= 0 {
				continue
			}
			next := node{point: point, parent: at, label: int32(label), depth: parent.depth + 1}
			l.position[point], l.orbit = int32(len(l.orbit)), append(l.orbit, next)
			if !written && int(next.depth) <= 4+len(l.labels) {
				continue
			}
			u := identity(c.n)
			if l.push(l.position[point], u); written {
				l.orbit[len(l.orbit)-1].whole, l.orbit[len(l.orbit)-1].depth, c.held = [2]element{u, u.inverse()}, 0, c.held+2*c.n
				continue
			}
			for _, dropped := range l.orbit[old:] {
				l.position[dropped.point] = -1
			}
			l.labels, l.orbit, at = append(l.labels, [2]element{u, u.inverse()}), l.orbit[:old], -1
			break
		}
	}
	c.steps += 50 * float64(c.n)
}

// sift divides g by transversals, from a level on, as far as it can. It returns about its steps.
func (c *chain) sift(g element, from int) (steps int) {
	for _, l := range c.levels[from:] {
		at := l.position[g[l.base]]
		if at < 0 {
			break
		}
		l.pull(at, g)
		steps += int(l.orbit[at].depth+min(at, 1)) * c.n
	}
	return steps + 2*c.n
}

// residue returns what is left of g by [chain.sift], or nil if g is in the group of that level.
func (c *chain) residue(g element, from int) element {
	g = slices.Clone(g)
	if c.steps += float64(c.sift(g, from)); g.firstMoved() < 0 {
		return nil
	}
	return g
}

func (c *chain) contains(g element) bool {
	g = slices.Clone(g)
	c.sift(g, 0)
	return g.firstMoved() < 0
}

// maxChainSteps bounds the building of a chain, to about half a minute.
const maxChainSteps = 3e10

func (c *chain) check(ctx context.Context, coming float64) error {
	if c.steps+coming > maxChainSteps {
		return fmt.Errorf("%w: the stabiliser chain of this group on %d points takes over the limit of %.0e steps", job.ErrTooLarge, c.n, maxChainSteps)
	}
	return ctx.Err()
}

// add is Schreier and Sims's method, without randomness. The levels from the given one on are
// complete before it and after it, and then have g.
func (c *chain) add(ctx context.Context, g element, from int) error {
	if c.residue(g, from) == nil {
		return nil
	}
	if from == len(c.levels) || g.firstMoved() < c.levels[from].base {
		c.levelAt(g.firstMoved())
	}
	l := c.levels[from]
	old := len(l.orbit)
	c.extend(l, g)
	for at := range l.orbit {
		generators := l.generators
		if at < old {
			generators = generators[len(generators)-1:]
		}
		for _, s := range generators {
			schreier := identity(c.n)
			l.push(int32(at), schreier)
			s.move(schreier)
			l.pull(l.position[schreier[l.base]], schreier)
			c.steps += float64(2 * c.n * int(l.orbit[at].depth+2))
			if err := cmp.Or(c.check(ctx, float64(len(l.orbit)-at)*float64(4*c.n)), c.add(ctx, schreier, from+1)); err != nil {
				return err
			}
		}
	}
	return nil
}

// addNormalizing is [chain.add] for a g that normalises the group. Then an orbit grows by m
// translates of itself, and g^m gives the only new Schreier generator. So cyclic and dihedral
// groups are quick on any number of points.
func (c *chain) addNormalizing(g element) {
	for g = c.residue(g, 0); g != nil; {
		i := c.levelAt(g.firstMoved())
		l, m := c.levels[i], 1
		for point := g[l.base]; l.position[point] < 0; point = g[point] {
			m++
		}
		next := c.residue(g.power(m), i)
		for _, l := range c.levels[:i+1] {
			c.extend(l, g)
		}
		g = next
	}
}

func newChain(ctx context.Context, n int, generators []element) (*chain, error) {
	c := &chain{n: n}
	for i, g := range generators {
		if !slices.ContainsFunc(generators[:i], func(h element) bool { return c.residue(h.renamed(make(element, n), g), 0) != nil }) {
			c.addNormalizing(g)
		} else if err := c.add(ctx, g, 0); err != nil {
			return nil, err
		}
		if err := c.check(ctx, 0); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// chainOfOrder sifts random elements until the orbits account for the order, which proves
// the chain complete.
func chainOfOrder(ctx context.Context, n int, order *big.Int, random func() element) (*chain, error) {
	c := &chain{n: n}
	for c.order().Cmp(order) < 0 {
		if err := c.check(ctx, 0); err != nil {
			return nil, err
		}
		if g := c.residue(random(), 0); g != nil {
			i := c.levelAt(g.firstMoved())
			c.extend(c.levels[i], g)
		}
	}
	return c, nil
}

func (c *chain) order() *big.Int {
	lengths := make([]int, len(c.levels))
	for i, l := range c.levels {
		lengths[i] = len(l.orbit)
	}
	return exact.Product(lengths)
}

func (c *chain) base() (points []int32) {
	for _, l := range c.levels {
		points = append(points, l.base)
	}
	return points
}

// random is exactly uniform.
func (c *chain) random(source *rand.Rand) element {
	g := identity(c.n)
	for _, l := range slices.Backward(c.levels) {
		l.push(source.Int32N(int32(len(l.orbit))), g)
	}
	return g
}

// number returns the position, in the chain's own order, of the element with these images of
// the base, which it overwrites. The group's order must fit an int.
func (c *chain) number(images []int32) (number int) {
	for i, l := range c.levels {
		at := l.position[images[i]]
		l.pull(at, images[i+1:])
		number = number*len(l.orbit) + int(at)
	}
	return number
}

// apply moves some points by the element with a number.
func (c *chain) apply(number int, points []int32) {
	for _, l := range slices.Backward(c.levels) {
		l.push(int32(number%len(l.orbit)), points)
		number /= len(l.orbit)
	}
}

// shaker returns elements of the group that are random enough, by product replacement.
func shaker(n int, generators []element, source *rand.Rand) func() element {
	pool, product := []element{identity(n), identity(n), identity(n)}, identity(n)
	for len(pool) < 8 && len(generators) > 0 || len(pool) < len(generators)+3 {
		pool = append(pool, generators...)
	}
	next := func() element {
		i := source.IntN(len(pool))
		pool[i] = pool[i].times(pool[(i+1+source.IntN(len(pool)-1))%len(pool)])
		product = product.times(pool[i])
		return product
	}
	for range 4 * len(pool) {
		next()
	}
	return next
}
