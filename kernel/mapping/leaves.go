package mapping

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/tree"
)

// These kernels are on phylogenies: only the leaves' labels count, and not the order of children.

// MaxTangle is the most children of one node whose leaves another node's children mix, and the most
// leaves that two trees may share for [Compatible].
const MaxTangle = 18

var errTangled = fmt.Errorf("%w: this kernel tries every subset of over %d leaves or children", job.ErrTooLarge, MaxTangle)

func onLeaves(v kernel.Validity, f SizeFunc, sum func(x, y tree.Tree, member bySize) (bySize, error)) kernel.Kernel[tree.Tree] {
	return kernel.New(v, func(ctx context.Context, trees []tree.Tree) (*kernel.Table, error) {
		for i, t := range trees {
			seen := map[string]bool{}
			for _, node := range t {
				if node.Children == nil && seen[node.Label] {
					return nil, fmt.Errorf("tree %d has the leaf %.40q twice; tree_size takes such trees", i+1, node.Label)
				}
				seen[node.Label] = seen[node.Label] || node.Children == nil
			}
		}
		largest := float64(largestOf(trees))
		total, member, err := f.tabulate(largestOf(trees))
		if err = cmp.Or(err, checkPairs(trees, 100), job.CheckMemory("comparing two of these trees", 200*largest*largest)); err != nil {
			return nil, err
		}
		var tangled atomic.Bool
		t, err := wideTable(ctx, len(trees), func() func(i, j int) wide {
			return func(i, j int) wide {
				sizes, err := sum(trees[i], trees[j], member)
				if err != nil {
					tangled.Store(true)
				}
				return total(sizes)
			}
		})
		fill := t.Fill
		t.Fill = func(ctx context.Context, dst *mat.Dense, row, column int) error {
			if err := fill(ctx, dst, row, column); !tangled.Load() {
				return err
			}
			return errTangled
		}
		return t, err
	})
}

// AgreementSubtrees returns the sum of f(size) over the sets of leaves on which two trees, once
// restricted to them, are the same.
func AgreementSubtrees(f SizeFunc) kernel.Kernel[tree.Tree] {
	return onLeaves(transitive, f, func(x, y tree.Tree, member bySize) (all bySize, err error) {
		// Each set is counted at its lowest common ancestors in the two trees.
		within, atU := make([]bySize, len(x)*len(y)), make([]bySize, len(y))
		for u := range x {
			for v := range y {
				if atU[v] = nil; x[u].Children == nil && y[v].Children == nil && x[u].Label == y[v].Label {
					atU[v] = member
				} else if atU[v], err = forks(len(x[u].Children), len(y[v].Children), func(i, j int) bySize { return within[x[u].Children[i]*len(y)+y[v].Children[j]] }); err != nil {
					return nil, err
				}
				for _, child := range y[v].Children {
					atU[v] = atU[v].plus(atU[child])
				}
				all = atU[v]
				for _, child := range x[u].Children {
					all = all.plus(within[child*len(y)+v])
				}
				within[u*len(y)+v] = all
			}
		}
		return all, nil
	})
}

// forks sums over the matchings, in any order, of two or more pairs of children. It keeps a sum for
// each set of columns that are taken and that a later row could still want.
func forks(m, n int, pair func(i, j int) bySize) (bySize, error) {
	if m < 2 || n < 2 {
		return nil, nil
	}
	type sums [3]bySize // of no pair, one, and more
	lastUse := make([]int, n)
	for i := range m {
		for j := range n {
			if !pair(i, j).isZero() {
				lastUse[j] = i
			}
		}
	}
	open, states := []int(nil), []sums{{bySize{one}}} // a bit of a state's position for each open column
	for i := range m {
		for j := range n {
			if !pair(i, j).isZero() && lastUse[j] > i && !slices.Contains(open, j) {
				if open = append(open, j); len(open) > MaxTangle {
					return nil, errTangled
				}
				states = append(states, make([]sums, len(states))...)
			}
		}
		next := slices.Clone(states)
		for j := range n {
			w, bit := pair(i, j), 0
			if k := slices.Index(open, j); k >= 0 {
				bit = 1 << k
			}
			for taken := 0; taken < len(states) && !w.isZero(); taken++ {
				if from, to := states[taken], &next[taken|bit]; taken&bit == 0 {
					to[1], to[2] = to[1].plus(w.times(from[0])), to[2].plus(w.times(from[1].plus(from[2])))
				}
			}
		}
		for k := len(open) - 1; k >= 0; k-- {
			if lastUse[open[k]] == i {
				merged := make([]sums, len(next)/2)
				for taken, s := range next {
					to := &merged[taken>>(k+1)<<k|taken&(1<<k-1)]
					*to = sums{to[0].plus(s[0]), to[1].plus(s[1]), to[2].plus(s[2])}
				}
				open, next = slices.Delete(open, k, k+1), merged
			}
		}
		states = next
	}
	return states[0][2], nil
}

// Compatible is [AgreementSubtrees] for the sets on which some tree refines both. That mapping is
// not transitive, and the kernel is not valid.
func Compatible(f SizeFunc) kernel.Kernel[tree.Tree] {
	v := kernel.Validity{Status: kernel.Unproved, Reason: "compatibility is not transitive: with f = 1, the Gram matrix of ((a,b),c), (a,b,c) and (a,(b,c)) has the determinant −7"}
	if f == nil {
		v.Status = kernel.Refuted
	}
	return onLeaves(v, f, func(x, y tree.Tree, member bySize) (all bySize, err error) {
		var shared []string
		for _, leaf := range x {
			if leaf.Children == nil && slices.ContainsFunc(y, func(other tree.Node) bool { return other.Children == nil && other.Label == leaf.Label }) {
				shared = append(shared, leaf.Label)
			}
		}
		if len(shared) > MaxTangle {
			return nil, errTangled
		}
		clusters := func(t tree.Tree) []uint {
			sets := make([]uint, len(t))
			for u, node := range t {
				if k := slices.Index(shared, node.Label); k >= 0 && node.Children == nil {
					sets[u] = 1 << k
				}
				for _, child := range node.Children {
					sets[u] |= sets[child]
				}
			}
			return slices.DeleteFunc(sets, func(set uint) bool { return bits.OnesCount(set) < 2 })
		}
		xs, ys := clusters(x), clusters(y)
		all = make(bySize, 1+len(shared)*(len(member)-1))
		for set := uint(1); set < 1<<len(shared); set++ {
			crosses := func(a uint) bool {
				return slices.ContainsFunc(ys, func(b uint) bool { return set&a&b != 0 && set&a&^b != 0 && set&b&^a != 0 })
			}
			if size := bits.OnesCount(set) * (len(member) - 1); !slices.ContainsFunc(xs, crosses) {
				all[size] = all[size].plus(one)
			}
		}
		return all, nil
	})
}
