package group

import (
	"slices"
)

// An element permutes the points that a group moves, numbered from 0 in their order.
type element []int32

func identity(n int) element {
	e := make(element, n)
	for i := range e {
		e[i] = int32(i)
	}
	return e
}

// move replaces each point by its image.
func (a element) move(points []int32) {
	for i, p := range points {
		points[i] = a[p]
	}
}

func (a element) times(b element) element {
	product := slices.Clone(b)
	a.move(product)
	return product
}

func (a element) inverse() element {
	inverse := make(element, len(a))
	for i, p := range a {
		inverse[p] = int32(i)
	}
	return inverse
}

// renamed returns g a g⁻¹, in dst.
func (a element) renamed(dst, g element) element {
	for i, p := range a {
		dst[g[i]] = g[p]
	}
	return dst
}

func (a element) power(k int) element {
	power := identity(len(a))
	for ; k > 0; k, a = k/2, a.times(a) {
		if k%2 == 1 {
			a.move(power)
		}
	}
	return power
}

// firstMoved is −1 for the identity.
func (a element) firstMoved() int32 {
	for i, p := range a {
		if int(p) != i {
			return int32(i)
		}
	}
	return -1
}
