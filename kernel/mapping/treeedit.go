package mapping

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/tree"
)

// A Class is a transitive family of mappings between ordered trees. Each lies within the one before.
type Class string

// The classes.
const (
	Tai         Class = "tai"         // keeps ancestry and order
	Constrained Class = "constrained" // and maps separate subtrees to separate subtrees
	Accordant   Class = "accordant"   // and keeps which pairs have the same lowest common ancestor
	Agreement   Class = "agreement"   // and maps that ancestor of any two mapped nodes too
	TopDown     Class = "top_down"    // maps the parent of every mapped node
)

var classes = []Class{Tai, Constrained, Accordant, Agreement, TopDown}

// sumOver adds, over the mappings of a class, the empty one too, the product of their pairs' weights.
func sumOver[W weight[W]](class Class, x, y tree.Tree, one W, pair func(u, v int) W) W {
	switch {
	case len(x) == 0 || len(y) == 0:
		return one
	case class == Tai:
		return sumOverTai(x, y, one, pair)
	case class == TopDown:
		var rooted func(u, v int) W
		rooted = func(u, v int) W {
			w := pair(u, v)
			if w.isZero() {
				return w
			}
			single, several := align(len(x[u].Children), len(y[v].Children), func(i, j int) W { return rooted(x[u].Children[i], y[v].Children[j]) })
			return w.times(one.plus(single).plus(several))
		}
		return one.plus(rooted(len(x)-1, len(y)-1))
	}
	// Each mapping is counted at the lowest u and v that have all its nodes below them.
	type cell struct{ within, atU, forksInX, forksInY W }
	cells := make([]cell, len(x)*len(y))
	at := func(u, v int) *cell { return &cells[u*len(y)+v] }
	for u := range x {
		for v := range y {
			c := at(u, v)
			single, forks := align(len(x[u].Children), len(y[v].Children), func(i, j int) W { return at(x[u].Children[i], y[v].Children[j]).within })
			for _, child := range x[u].Children {
				c.within, c.forksInX = c.within.plus(at(child, v).within), c.forksInX.plus(at(child, v).forksInX)
			}
			for _, child := range y[v].Children {
				c.atU, c.forksInY = c.atU.plus(at(u, child).atU), c.forksInY.plus(at(u, child).forksInY)
			}
			below := one.plus(single).plus(forks)
			if class == Constrained { // one side may fork lower down
				below, c.forksInX, c.forksInY = below.plus(c.forksInX).plus(c.forksInY), c.forksInX.plus(forks), c.forksInY.plus(forks)
			}
			if c.atU = c.atU.plus(pair(u, v).times(below)); class != Agreement {
				c.atU = c.atU.plus(forks)
			}
			c.within = c.within.plus(c.atU)
		}
	}
	return one.plus(at(len(x)-1, len(y)-1).within)
}

// keyRoots returns the highest node above each leaf that has that leaf first.
func keyRoots(t tree.Tree) (roots []int) {
	seen := make([]bool, len(t))
	for u, node := range slices.Backward(t) {
		if !seen[node.First] {
			seen[node.First], roots = true, append(roots, u)
		}
	}
	slices.Reverse(roots)
	return roots
}

// sumOverTai fills a table of the forests that begin at each pair of key roots, as Zhang and Shasha do.
func sumOverTai[W weight[W]](x, y tree.Tree, one W, pair func(u, v int) W) W {
	width := len(y) + 1
	rooted, forests := make([]W, len(x)*len(y)), make([]W, (len(x)+1)*width)
	rootsOfY := keyRoots(y)
	for _, a := range keyRoots(x) {
		for _, b := range rootsOfY {
			top, left := x[a].First, y[b].First
			for v := left; v <= b+1; v++ {
				forests[top*width+v] = one
			}
			for u := top; u <= a; u++ {
				var matched W // the mappings in which u is
				forests[(u+1)*width+left] = one
				for v := left; v <= b; v++ {
					if x[u].First == top && y[v].First == left {
						rooted[u*len(y)+v] = pair(u, v).times(forests[u*width+v])
					}
					matched = matched.plus(rooted[u*len(y)+v].times(forests[x[u].First*width+y[v].First]))
					forests[(u+1)*width+v+1] = forests[u*width+v+1].plus(matched)
				}
			}
		}
	}
	return forests[len(forests)-1]
}

// onTrees returns a kernel over s whose entries come from the trees and their numbered labels.
func onTrees(class Class, s *Substitution, newEntry func(a alphabet) func(x, y tree.Tree, xs, ys []uint32) wide) (kernel.Kernel[tree.Tree], error) {
	if !slices.Contains(classes, class) {
		return nil, fmt.Errorf("the mapping is one of %v, not %.20q", classes, class)
	}
	return kernel.Lazy(s.validity, func(ctx context.Context, trees []tree.Tree) (*kernel.Table, error) {
		numbers, labels, largest, spans := map[string]uint32{}, make([][]uint32, len(trees)), 0.0, 0.0
		var names []string
		for i, t := range trees {
			for _, node := range t {
				if labels[i] = append(labels[i], intern(numbers, node.Label)); len(numbers) > len(names) {
					names = append(names, node.Label)
				}
			}
			for _, root := range keyRoots(t) {
				spans += float64(root - t[root].First + 1)
			}
			largest = max(largest, float64(len(t)))
		}
		a, err := s.on(names)
		if err = cmp.Or(err, checkPairs(trees, 100), job.CheckMemory("comparing two of these trees", 100*largest*largest*float64(job.Threads(ctx)))); class == Tai {
			err = cmp.Or(err, job.CheckSteps("this kernel", 10*spans*spans))
		}
		if err != nil {
			return nil, err
		}
		entry := newEntry(a)
		return wideTable(ctx, len(trees), func() func(i, j int) wide {
			return func(i, j int) wide { return entry(trees[i], trees[j], labels[i], labels[j]) }
		})
	}), nil
}

// TreeEdit returns the edit-cost-distribution kernel: the sum of exp(−β·cost) over a class of mappings.
func TreeEdit(class Class, c Costs) (kernel.Kernel[tree.Tree], error) {
	k, err := onTrees(class, c.Matrix, func(a alphabet) func(x, y tree.Tree, xs, ys []uint32) wide {
		weight := c.pairWeight(a)
		return func(x, y tree.Tree, xs, ys []uint32) wide {
			return sumOver(class, x, y, one, func(u, v int) wide { return weight(xs[u], ys[v]) }).times(c.deleting(len(x) + len(y)))
		}
	})
	return k, cmp.Or(err, c.check())
}

// A SizeFunc weights a size from 1. A nil one is 1 at every size.
type SizeFunc func(size int) (float64, error)

// tabulate returns the weights up to a size, and the polynomial for one more member.
func (f SizeFunc) tabulate(largest int) (total func(bySize) wide, member bySize, err error) {
	weights := []wide{{}}
	if member = (bySize{{}, one}); f == nil {
		weights, member = []wide{one}, bySize{one}
	}
	for size := 1; size <= largest && f != nil; size++ {
		w, err := f(size)
		if err != nil || !(w >= 0 && w-w == 0) {
			return nil, nil, cmp.Or(err, fmt.Errorf("the weight of the size %d must be finite and not negative, but is %g", size, w))
		}
		weights = append(weights, widen(w))
	}
	return func(p bySize) (sum wide) {
		for size, count := range p {
			sum = sum.plus(count.times(weights[size]))
		}
		return sum
	}, member, nil
}

func largestOf(trees []tree.Tree) (largest int) {
	for _, t := range trees {
		largest = max(largest, len(t))
	}
	return largest
}

// TreeSize returns the size-distribution kernel: the sum of f(size) over the mappings of a class
// that are not empty, each times the underlying kernel on its pairs of labels.
func TreeSize(class Class, f SizeFunc, s *Substitution) (kernel.Kernel[tree.Tree], error) {
	if f == nil {
		f = func(int) (float64, error) { return 1, nil }
	}
	_, err := onTrees(class, s, nil)
	return kernel.Lazy(s.validity, func(ctx context.Context, trees []tree.Tree) (*kernel.Table, error) {
		total, _, err := f.tabulate(largestOf(trees))
		if err != nil {
			return nil, err
		}
		k, _ := onTrees(class, s, func(a alphabet) func(x, y tree.Tree, xs, ys []uint32) wide {
			return func(x, y tree.Tree, xs, ys []uint32) wide {
				return total(sumOver(class, x, y, bySize{one}, func(u, v int) bySize {
					if w := a.at(xs[u], ys[v]); w != 0 {
						return bySize{{}, widen(w)}
					}
					return nil
				}))
			}
		})
		return k.Prepare(ctx, trees)
	}), err
}
