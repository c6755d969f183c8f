package group

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// MaxGiantDegree is the largest degree of a symmetric or alternating group that is made by name.
const MaxGiantDegree = 100_000

func named(ctx context.Context, name string, degree int, order *big.Int, generators ...perm.Perm) (*Group, error) {
	g, err := newGroup(ctx, degree, generators, order)
	if err == nil {
		g.name = name
	}
	return g, err
}

func checkDegree(n, limit int) error {
	if n < 1 || n > limit {
		return fmt.Errorf("%w: the number of points must be from 1 to %d, not %d", job.ErrTooLarge, limit, n)
	}
	return nil
}

// cycle returns that of the points from … to−1.
func cycle(from, to int) perm.Perm {
	sigma := perm.Identity(to)
	for i := from; i < to; i++ {
		sigma[i] = from + (i+1-from)%(to-from)
	}
	return sigma
}

func giantGenerators(n int, odd bool) []perm.Perm {
	switch {
	case odd && n >= 2:
		return []perm.Perm{cycle(0, n), cycle(0, 2)}
	case !odd && n >= 3:
		return []perm.Perm{cycle(1-n%2, n), cycle(0, 3)}
	}
	return nil
}

// Symmetric returns S_n.
func Symmetric(ctx context.Context, n int) (*Group, error) {
	if err := checkDegree(n, MaxGiantDegree); err != nil {
		return nil, err
	}
	return named(ctx, fmt.Sprint("S", n), n, exact.Factorial(n), giantGenerators(n, true)...)
}

// Alternating returns A_n.
func Alternating(ctx context.Context, n int) (*Group, error) {
	if err := checkDegree(n, MaxGiantDegree); err != nil {
		return nil, err
	}
	return named(ctx, fmt.Sprint("A", n), n, new(big.Int).MulRange(3, int64(n)), giantGenerators(n, false)...)
}

// Cyclic returns the group of one n-cycle.
func Cyclic(ctx context.Context, n int) (*Group, error) {
	if err := checkDegree(n, perm.MaxDegree); err != nil {
		return nil, err
	}
	return named(ctx, fmt.Sprint("C", n), n, nil, cycle(0, n))
}

// Dihedral returns the symmetries of a polygon. As in GAP it is named by its order, which is
// twice the number of corners.
func Dihedral(ctx context.Context, order int) (*Group, error) {
	n, name := order/2, fmt.Sprint("D", order)
	if order%2 != 0 {
		return nil, fmt.Errorf("a dihedral group is named by its order, which is even: that of a polygon with %d corners is D%d", order, 2*order)
	}
	if err := checkDegree(n, perm.MaxDegree); err != nil {
		return nil, err
	}
	if n <= 2 {
		return named(ctx, name, order, nil, cycle(0, 2), cycle(order-2, order))
	}
	mirror := perm.Identity(n)
	slices.Reverse(mirror[1:])
	return named(ctx, name, n, nil, cycle(0, n), mirror)
}

// shifted returns σ acting on the points from an offset on.
func shifted(sigma perm.Perm, offset int) perm.Perm {
	moved := perm.Identity(offset + len(sigma))
	for i, image := range sigma {
		moved[offset+i] = offset + image
	}
	return moved
}

func productName(format string, g, h *Group) string {
	if g.name == "" || h.name == "" {
		return ""
	}
	bracket := func(name string) string {
		return map[bool]string{true: "(" + name + ")", false: name}[strings.Contains(name, " ")]
	}
	return fmt.Sprintf(format, bracket(g.name), bracket(h.name))
}

// Direct returns g × h, in which h acts on the points after those of g.
func Direct(ctx context.Context, g, h *Group) (*Group, error) {
	if err := checkDegree(max(g.degree+h.degree, 1), perm.MaxDegree); err != nil {
		return nil, err
	}
	generators := g.Generators()
	for _, s := range h.generators {
		generators = append(generators, shifted(s, g.degree))
	}
	return named(ctx, productName("%s x %s", g, h), g.degree+h.degree, new(big.Int).Mul(g.order, h.order), generators...)
}

// Wreath returns g wr h: a copy of g on each of some blocks of points, which h permutes.
func Wreath(ctx context.Context, g, h *Group) (*Group, error) {
	const mostPoints = 5000
	if err := checkDegree(max(g.degree*h.degree, 1), mostPoints); err != nil {
		return nil, err
	}
	var generators []perm.Perm
	seen := map[int]bool{}
	for block := range h.degree {
		if !seen[block] {
			h.orbit(block, seen)
			for _, s := range g.generators {
				generators = append(generators, shifted(s, block*g.degree))
			}
		}
	}
	for _, s := range h.generators {
		blocks := make(perm.Perm, g.degree*h.degree)
		for i := range blocks {
			blocks[i] = s[i/g.degree]*g.degree + i%g.degree
		}
		generators = append(generators, blocks)
	}
	order := new(big.Int).Exp(g.order, big.NewInt(int64(h.degree)), nil)
	return named(ctx, productName("%s wr %s", g, h), g.degree*h.degree, order.Mul(order, h.order), generators...)
}
