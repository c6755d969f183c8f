package group

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// The limits on finding conjugacy classes.
const (
	MaxClassifiedOrder = 1_000_000_000_000
	MaxClasses         = 2048
	// A group that moves more points than this must be small enough to number.
	MaxSearchedDegree = 512
)

// mostListed is the order up to which listing a group is quicker than searching it.
var mostListed = 8_000

// A Class is a conjugacy class.
type Class struct {
	Representative perm.Perm
	Size, Order    int
	Powers         []int // the class of the k-th power, for k below Order

	element element
	target  *target
}

// Classes are those of a group, by increasing order and then size. In an abelian group they
// are in the order of the elements.
type Classes struct {
	List []Class // which must not be changed

	group    *Group
	elements *Elements // of a group that is listed,
	byIndex  []int32   // with the class of each
	painter  painter   // of a group that is searched,
	byKey    map[uint64][]int
}

var errManyClasses = fmt.Errorf("%w: the limit is %d conjugacy classes", job.ErrTooLarge, MaxClasses)

// Classes finds the conjugacy classes.
func (g *Group) Classes(ctx context.Context) (*Classes, error) {
	return g.classes.Get(func() (c *Classes, err error) {
		c = &Classes{group: g}
		abelian, find := g.IsAbelian(), c.search
		if g.CheckOrder("", mostListed) == nil || len(g.moved) > MaxSearchedDegree || abelian {
			find = c.list
		}
		if err = g.CheckOrder("conjugacy classes", MaxClassifiedOrder); err == nil && abelian {
			err = g.CheckOrder("the classes of an abelian group", MaxClasses)
		}
		if err == nil {
			if err = find(ctx); errors.Is(err, errManyClasses) {
				err = fmt.Errorf("%w, and this group of order %v has more", err, g.order)
			}
		}
		if err != nil {
			return nil, err
		}
		if !abelian {
			c.sort()
		}
		return c, c.findPowers(ctx)
	})
}

func (c *Classes) add(x element, size int) error {
	sigma := c.group.grow(x)
	if c.List = append(c.List, Class{Representative: sigma, Size: size, Order: int(sigma.Order().Int64()), element: x}); len(c.List) > MaxClasses {
		return errManyClasses
	}
	return job.CheckMemory("holding the classes", 24*float64(len(c.List))*float64(len(sigma)))
}

// list finds the orbits of conjugation on the numbered elements.
func (c *Classes) list(ctx context.Context) (err error) {
	if c.elements, err = c.group.Elements(ctx); err != nil {
		return err
	}
	var conjugations [][]uint32
	for _, s := range c.group.compact {
		conjugations = append(conjugations, c.elements.conjugates(s))
	}
	c.byIndex = slices.Repeat([]int32{-1}, c.elements.Len())
	var orbits [][2]int // the first element and the size
	for first := range c.byIndex {
		if c.byIndex[first] >= 0 {
			continue
		}
		queue := []uint32{uint32(first)}
		c.byIndex[first] = int32(len(orbits))
		for i := 0; i < len(queue); i++ {
			for _, conjugate := range conjugations {
				if next := conjugate[queue[i]]; c.byIndex[next] < 0 {
					c.byIndex[next], queue = int32(len(orbits)), append(queue, next)
				}
			}
		}
		if orbits = append(orbits, [2]int{first, len(queue)}); len(orbits) > MaxClasses {
			return errManyClasses
		}
	}
	for i := 0; i < len(orbits) && err == nil; i++ {
		err = cmp.Or(ctx.Err(), c.add(c.elements.element(orbits[i][0]), orbits[i][1]))
	}
	return err
}

// search tries random elements and their powers, until the sizes add up to the order. It draws
// each from the centraliser of a class that it has, which reaches small classes as readily as large.
func (c *Classes) search(ctx context.Context) error {
	g, source, n := c.group, seeded(), len(c.group.moved)
	c.painter, c.byKey = newPainter(n, g.compact), map[uint64][]int{}
	s, colours, missing := &search{ctx: ctx}, make([]uint64, n), int(g.order.Int64())
	var centralizers []func() element
	for pending, last := []element{identity(n)}, 0; missing > 0; pending = pending[1:] {
		x := pending[0]
		key := c.painter.paint(x, colours)
		if i := slices.IndexFunc(c.byKey[key], func(class int) bool { return s.conjugate(c.List[class].target, x, colours) }); i >= 0 {
			last = c.byKey[key][i]
		} else {
			t, err := g.newTarget(ctx, x, colours)
			if err != nil {
				return err
			}
			generators, order := s.centralizer(t, x, colours)
			if err := cmp.Or(c.add(x, int(order.Quo(g.order, order).Int64())), job.CheckMemory("holding the classes", 4*float64(len(c.List)*t.chain.held))); err != nil {
				return err
			}
			last = len(c.List) - 1
			class := &c.List[last]
			class.target, missing = t, missing-class.Size
			c.byKey[key], centralizers = append(c.byKey[key], last), append(centralizers, shaker(n, generators, source))
			for p := range cyclotomic.Primes(class.Order) {
				pending = append(pending, x.power(p))
			}
			job.Report(ctx, "finding classes", len(c.List), len(c.List)+bits.Len(uint(missing)))
		}
		if len(pending) == 1 {
			pending = append(pending, centralizers[last]())
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Classes) sort() {
	order := perm.Identity(len(c.List))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Or(c.List[i].Order-c.List[j].Order, c.List[i].Size-c.List[j].Size) })
	place := order.Inverse()
	c.List = perm.Apply(place, c.List)
	for i, class := range c.byIndex {
		c.byIndex[i] = int32(place[class])
	}
	for _, classes := range c.byKey {
		for i, class := range classes {
			classes[i] = place[class]
		}
		slices.Sort(classes)
		slices.Reverse(classes) // the smallest is last, where it needs no search
	}
}

// classifier returns a function, for one goroutine, that gives the class of ab.
func (c *Classes) classifier() func(a, b element) int {
	if c.elements != nil {
		images := slices.Clone(c.elements.base)
		return func(a, b element) int { return int(c.byIndex[c.elements.product(a, b, images)]) }
	}
	p, s, x, colours := c.painter, &search{ctx: context.Background()}, make(element, c.painter.n), make([]uint64, c.painter.n)
	p.cycle = nil
	return func(a, b element) int {
		for i, point := range b {
			x[i] = a[point]
		}
		candidates := c.byKey[p.paint(x, colours)]
		for len(candidates) > 1 && !s.conjugate(c.List[candidates[0]].target, x, colours) {
			candidates = candidates[1:]
		}
		return candidates[0]
	}
}

// findPowers takes those of a class from any earlier one that it is a power of.
func (c *Classes) findPowers(ctx context.Context) error {
	classify, byOrder := c.classifier(), perm.Identity(len(c.List))
	slices.SortStableFunc(byOrder, func(i, j int) int { return c.List[j].Order - c.List[i].Order })
	for _, i := range byOrder {
		class := &c.List[i]
		if class.Powers != nil || ctx.Err() != nil {
			continue
		}
		power := class.element.inverse()
		for range class.Order {
			class.Powers = append(class.Powers, classify(class.element, power))
			class.element.move(power)
		}
		for k, j := range class.Powers {
			for other := &c.List[j]; len(other.Powers) < other.Order; {
				other.Powers = append(other.Powers, class.Powers[k*len(other.Powers)%class.Order])
			}
		}
	}
	return ctx.Err()
}

// Power returns the class of the k-th powers of a class.
func (c *Classes) Power(class, k int) int {
	order := c.List[class].Order
	return c.List[class].Powers[(k%order+order)%order]
}

// Name returns one like 4b: the order, and a letter for its place among the classes of that order.
func (c *Classes) Name(class int) string {
	place := 0
	for _, other := range c.List[:class] {
		if other.Order == c.List[class].Order {
			place++
		}
	}
	letters := ""
	for ; place >= 0; place = place/26 - 1 {
		letters = string(rune('a'+place%26)) + letters
	}
	return fmt.Sprint(c.List[class].Order, letters)
}

// Of returns the class of an element.
func (c *Classes) Of(sigma perm.Perm) (int, error) {
	x, err := c.group.member(sigma)
	if err != nil {
		return 0, err
	}
	return c.classifier()(x, identity(len(x))), nil
}

// OfEach returns the class of each numbered element.
func (c *Classes) OfEach(ctx context.Context) ([]int32, error) {
	e, err := c.group.Elements(ctx)
	if err != nil || c.byIndex != nil {
		return slices.Clone(c.byIndex), err
	}
	classes := make([]int32, e.Len())
	return classes, job.Ranges(ctx, "finding classes", e.Len(), 1<<12, func(_, from, to int) error {
		for classify := c.classifier(); from < to; from++ {
			classes[from] = int32(classify(e.element(from), c.List[0].element))
		}
		return nil
	})
}

// Quotients gives classes.
func (c *Classes) Quotients(list []perm.Perm) (Quotients, error) {
	return c.group.quotients(list, c.classifier)
}

// members lists a class, one element after another.
func (c *Classes) members(ctx context.Context, class int) ([]int32, error) {
	size, n := c.List[class].Size, len(c.group.moved)
	if err := job.CheckMemory(fmt.Sprintf("listing a class of %d elements, in a group of order %v,", size, c.group.order), float64(size)*float64(4*n+40)); err != nil {
		return nil, err
	}
	chain, _ := c.group.stabilizers(ctx)
	base, images, x := chain.base(), chain.base(), c.List[class].element
	members, seen := make([]int32, 0, (size+1)*n), make(map[int]struct{}, size)
	keep := func(x element) {
		for i, point := range base {
			images[i] = x[point]
		}
		if seen[chain.number(images)] = struct{}{}; len(seen)*n > len(members) {
			members = append(members, x...)
		}
	}
	keep(x)
	for i, conjugate := 0, make(element, n); len(seen) < size && ctx.Err() == nil; i++ {
		for _, s := range c.group.compact {
			keep(element(members[i*n:][:n]).renamed(conjugate, s))
		}
	}
	return members, ctx.Err()
}
