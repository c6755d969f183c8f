package mapping

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/tree"
)

func checkDecay(lambda float64) error {
	if !(lambda > 0 && lambda <= 1) {
		return errors.New("lambda must be above 0 and at most 1")
	}
	return nil
}

// signature returns a node's label followed by a number for each child.
func signature(key []byte, node tree.Node, number func(child int) uint32) []byte {
	key = append(binary.AppendUvarint(key[:0], uint64(len(node.Label))), node.Label...)
	for _, child := range node.Children {
		key = binary.LittleEndian.AppendUint32(key, number(child))
	}
	return key
}

// Subtree returns the kernel that counts the pairs of equal subtrees, each with all the nodes below
// its root. A leaf alone is not one, and one with s inner nodes has the weight λ^s.
func Subtree(lambda float64) (kernel.Kernel[tree.Tree], error) {
	return kernel.New(transitive, func(ctx context.Context, trees []tree.Tree) (*kernel.Table, error) {
		numbers, bags := map[string]uint32{}, make([][]uint32, len(trees))
		var weights []float64
		var key []byte
		for i, t := range trees {
			kinds := make([]uint32, len(t))
			for u, node := range t {
				key = signature(key, node, func(child int) uint32 { return kinds[child] })
				if kinds[u] = intern(numbers, string(key)); int(kinds[u]) == len(weights) {
					weights = append(weights, math.Pow(lambda, float64(min(len(node.Children), 1))))
					for _, child := range node.Children {
						weights[kinds[u]] *= weights[kinds[child]]
					}
				}
				if node.Children != nil {
					bags[i] = append(bags[i], kinds[u])
				}
			}
		}
		return kernel.Bags(ctx, bags, len(numbers), weights)
	}), checkDecay(lambda)
}

// A forest has the nodes of all its trees, listed by their productions: a label with those of its
// children. Only nodes with one production have a fragment in common.
type forest struct {
	trees    []tree.Tree
	nodes    [][]placed // of each tree
	byRule   [][]holder
	children []placed // of the holders, one after another
	lambda   wide
}

// A placed node is byRule[rule][at]. A leaf has the rule −1.
type placed struct{ rule, at int32 }

type holder struct{ tree, children int32 }

// SubsetTree returns Collins and Duffy's kernel. It counts the pairs of equal fragments, in which a
// node has all its children or none, with the weight λ for each node that has them.
func SubsetTree(lambda float64) (kernel.Kernel[tree.Tree], error) {
	return kernel.New(transitive, func(ctx context.Context, trees []tree.Tree) (*kernel.Table, error) {
		f, labels, rules := forest{trees: trees, lambda: widen(lambda)}, map[string]uint32{}, map[string]uint32{}
		var key []byte
		for i, t := range trees {
			nodes := slices.Repeat([]placed{{rule: -1}}, len(t))
			for u, node := range t {
				if node.Children == nil {
					continue
				}
				key = signature(key, node, func(child int) uint32 { return intern(labels, t[child].Label) })
				rule := intern(rules, string(key))
				f.byRule = append(f.byRule, nil)[:len(rules)]
				nodes[u], f.byRule[rule] = placed{int32(rule), int32(len(f.byRule[rule]))}, append(f.byRule[rule], holder{int32(i), int32(len(f.children))})
				for _, child := range node.Children {
					f.children = append(f.children, nodes[child])
				}
			}
			f.nodes = append(f.nodes, nodes)
		}
		exponents, err := halfExponents(ctx, len(trees), func(i int) wide {
			sums := make([]wide, 1)
			f.row(sums, i, i, new(rowSpace))
			return sums[0]
		})
		return &kernel.Table{Len: len(trees), Cheap: true, Exponents: orNil(exponents), Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
			rows, columns := dst.Dims()
			sums, space := make([]wide, columns), new(rowSpace)
			for i := 0; i < rows && ctx.Err() == nil; i++ {
				clear(sums)
				f.row(sums, row+i, column, space)
				for j, values := 0, dst.RawRowView(i); j < columns; j++ {
					values[j] = sums[j].over(exponents[row+i] + exponents[column+j])
				}
			}
			return ctx.Err()
		}}, err
	}), checkDecay(lambda)
}

// A rowSpace is a stack. It has, for each node whose parent is still to come, its count of common
// fragments with each holder of its rule, from the first that is in range.
type rowSpace struct {
	counts  []wide
	pending []stacked
}

type stacked struct{ rule, offset, start int32 }

// row adds the kernel between one tree and those from a column on to sums.
func (f *forest) row(sums []wide, x, column int, s *rowSpace) {
	s.counts, s.pending = s.counts[:0], s.pending[:0]
	byTree := func(h holder, tree int) int { return int(h.tree) - tree }
	for u, node := range f.nodes[x] {
		top := len(s.counts)
		if node.rule < 0 {
			s.pending = append(s.pending, stacked{-2, 0, int32(top)})
			continue
		}
		list, below := f.byRule[node.rule], len(s.pending)-len(f.trees[x][u].Children)
		first, _ := slices.BinarySearchFunc(list, column, byTree)
		end, _ := slices.BinarySearchFunc(list, column+len(sums), byTree)
		for _, h := range list[first:end] {
			count := f.lambda
			for c, child := range s.pending[below:] {
				if other := f.children[int(h.children)+c]; other.rule == child.rule {
					count = count.times(one.plus(s.counts[child.offset+other.at]))
				}
			}
			s.counts, sums[int(h.tree)-column] = append(s.counts, count), sums[int(h.tree)-column].plus(count)
		}
		start := s.pending[below].start
		s.counts = append(s.counts[:start], s.counts[top:]...)
		s.pending = append(s.pending[:below], stacked{node.rule, start - int32(first), start})
	}
}
