package mapping

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/tree"
)

func trees(texts ...string) (list []tree.Tree) {
	for _, text := range texts {
		list = append(list, must(tree.Parse(text)))
	}
	return list
}

func randomTree(size int, source *rand.Rand) string {
	text := "(" + string("ab"[source.IntN(2)])
	for size--; size > 0; {
		part := 1 + source.IntN(size)
		text, size = text+randomTree(part, source), size-part
	}
	return text + ")"
}

// A nodeSet is some nodes of a tree, in post-order. A mapping pairs two sets off in that order.
type nodeSet struct {
	tree  tree.Tree
	nodes []int
}

func nodeSets(t tree.Tree) (sets []nodeSet) {
	for _, c := range choices(strings.Repeat("x", len(t))) {
		sets = append(sets, nodeSet{t, c.positions})
	}
	return sets
}

func (s nodeSet) ancestor(a, b int) int {
	for u := max(a, b); ; u++ {
		if s.tree[u].First <= min(a, b) {
			return u
		}
	}
}

// shape is what a class of mappings must keep, or "" if it maps no such set.
func (s nodeSet) shape(class Class) string {
	text := fmt.Sprint(len(s.nodes))
	for _, a := range s.nodes {
		parent := slices.IndexFunc(s.tree, func(node tree.Node) bool { return slices.Contains(node.Children, a) })
		if class == TopDown && parent >= 0 && !slices.Contains(s.nodes, parent) {
			return ""
		}
		for _, b := range s.nodes {
			top := s.ancestor(a, b)
			if text += fmt.Sprint(top == a); class == Agreement && !slices.Contains(s.nodes, top) {
				return ""
			}
			for _, c := range s.nodes {
				if class == Constrained {
					text += fmt.Sprint(s.ancestor(top, c) != top && s.ancestor(top, c) != c)
				} else if class == Accordant {
					text += fmt.Sprint(top == s.ancestor(a, c))
				}
			}
		}
	}
	return text
}

func (s nodeSet) labels() (text string) {
	for _, u := range s.nodes {
		text += s.tree[u].Label
	}
	return text
}

// fragment writes the fragment whose inner nodes are the set, or "" if there is none.
func (s nodeSet) fragment(whole bool) string {
	used := 0
	var write func(u int) string
	write = func(u int) string {
		text := s.tree[u].Label
		if !slices.Contains(s.nodes, u) || s.tree[u].Children == nil {
			if whole && s.tree[u].Children != nil {
				used = -99
			}
			return text + " "
		}
		used++
		for _, child := range s.tree[u].Children {
			text += "(" + write(child) + ")"
		}
		return text
	}
	if len(s.nodes) > 0 {
		if text := write(s.nodes[len(s.nodes)-1]); used == len(s.nodes) {
			return text
		}
	}
	return ""
}

func TestTreeKernelsMatchTheGenericDefinition(t *testing.T) {
	source, list := rand.New(rand.NewPCG(2, 2)), trees("")
	for i := range 21 {
		list = append(list, trees(randomTree(1+i/3, source))...)
	}
	check := func(text string, key func(nodeSet) string, underlying func(u, v nodeSet) float64) {
		parts := func(t tree.Tree) []nodeSet {
			return slices.DeleteFunc(nodeSets(t), func(s nodeSet) bool { return key(s) == "" })
		}
		if !mat.EqualApprox(gram(t, OnTrees(), text, list...), whole(t, must(ByKey(parts, key, underlying).Prepare(t.Context(), list))), 1e-12) {
			t.Errorf("%s is wrong", text)
		}
	}
	for _, class := range classes {
		key := func(s nodeSet) string { return s.shape(class) }
		check(fmt.Sprintf("tree_edit(0.4, %s, substitution=1.5)", class), key, func(u, v nodeSet) float64 {
			cost := float64(len(u.tree) + len(v.tree) - 2*len(u.nodes))
			for i := range u.nodes {
				cost += map[bool]float64{true: 1.5}[u.labels()[i] != v.labels()[i]]
			}
			return math.Exp(-0.4 * cost)
		})
		check(fmt.Sprintf("tree_size(size^2, %s)", class), key, func(u, v nodeSet) float64 {
			return map[bool]float64{true: float64(len(u.nodes) * len(u.nodes))}[u.labels() == v.labels()]
		})
	}
	for text, whole := range map[string]bool{"subtree(0.4)": true, "subset_tree(0.4)": false} {
		check(text, func(s nodeSet) string { return s.fragment(whole) }, func(u, _ nodeSet) float64 { return math.Pow(0.4, float64(len(u.nodes))) })
	}
}

func TestKnownValuesOnTrees(t *testing.T) {
	for class, want := range map[Class]string{Tai: "8 20", Constrained: "8 18", Accordant: "7 16", Agreement: "6 13", TopDown: "2 4"} {
		m := gram(t, OnTrees(), fmt.Sprintf("1 + tree_size(1, %s)", class), trees("a(b c)", "a(d(b c))", "r(p(a b) c)", "r(a p(b c))")...)
		if got := fmt.Sprint(m.At(0, 1), m.At(2, 3)); got != want {
			t.Errorf("%s: got %s, want %s", class, got, want)
		}
	}
	for text, want := range map[string]string{"agreement": "[7 6 6 6 7 6 6 6 7]", "compatible": "[7 7 6 7 7 7 6 7 7]"} {
		if got := fmt.Sprint(gram(t, OnTrees(), text, trees("((a,b),c)", "(a,b,c)", "(a,(b,c))")...).RawMatrix().Data); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	bushy := "(a" + strings.Repeat("(b (c d) (c e))", 900)
	if got := gram(t, OnTrees(), "normalize(subset_tree)", trees(bushy+"(b c))", bushy+"(b d))")...).At(0, 1); math.Abs(got-0.5) > 1e-12 {
		t.Errorf("two huge trees have %g", got)
	}
}

func TestAgreementSubtreesMatchTheirDefinition(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 3))
	var newick func(leaves []int) string
	newick = func(leaves []int) string {
		if len(leaves) == 1 {
			return fmt.Sprint(leaves[0])
		}
		var parts []string
		for rest := leaves; len(rest) > 0; {
			size := 1 + source.IntN(min(len(rest), len(leaves)-1, 3))
			parts, rest = append(parts, newick(rest[:size])), rest[size:]
		}
		return "(" + strings.Join(parts, ",") + ")"
	}
	var list []tree.Tree
	for i := range 12 {
		list = append(list, trees(newick(source.Perm(8)[i%3:])+";")...)
	}
	restrictions := func(t tree.Tree) (texts []string) {
		for set := 1; set < 1<<8; set++ {
			written := make([]string, len(t))
			for u, node := range t {
				var parts []string
				for _, child := range node.Children {
					if written[child] != "" {
						parts = append(parts, written[child])
					}
				}
				if written[u] = strings.Join(slices.Sorted(slices.Values(parts)), ","); len(parts) > 1 {
					written[u] = "(" + written[u] + ")"
				} else if node.Children == nil && set>>(node.Label[0]-'0')&1 == 1 {
					written[u] = node.Label
				}
			}
			if text := written[len(t)-1]; text != "" && strings.Count(text, ",")+1 == bits.OnesCount(uint(set)) {
				texts = append(texts, text)
			}
		}
		return texts
	}
	want := ByKey(restrictions, func(text string) string { return text }, func(u, _ string) float64 { return float64(strings.Count(u, ",") + 1) })
	if !mat.Equal(gram(t, OnTrees(), "agreement(size)", list...), whole(t, must(want.Prepare(t.Context(), list)))) {
		t.Error("they differ")
	}
}
