package fourier

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// MaxEvaluatedDegree is the largest n whose n! is a float. Values of functions and
// energies are divided by it.
const MaxEvaluatedDegree = 170

// A Sparse is a function on S_N that is 0 except at its terms. Repeated terms add up.
type Sparse struct {
	N     int
	Terms []Term
}

// A Term is a value at one permutation.
type Term struct {
	Perm  perm.Perm
	Value float64
}

func (f Sparse) support() (support []perm.Perm) {
	for _, term := range f.Terms {
		support = append(support, term.Perm)
	}
	return support
}

func (f Sparse) validate() error { return validate(f.N, f.support()) }

func validate(n int, perms []perm.Perm) error {
	if n < 0 || n > MaxSparseDegree {
		return fmt.Errorf("the degree %d is outside 0 … %d", n, MaxSparseDegree)
	}
	for i, sigma := range perms {
		if len(sigma) > n || sigma.Validate() != nil {
			return fmt.Errorf("permutation %d is not in S_%d", i+1, n)
		}
	}
	return nil
}

// Dense returns all n! values of f.
func (f Sparse) Dense() ([]float64, error) {
	if err := cmp.Or(CheckDegree(f.N, 2), f.validate()); err != nil {
		return nil, err
	}
	values := memory.Make[float64](factorial(f.N))
	for _, term := range f.Terms {
		values[term.Perm.Extend(f.N).Index()] += term.Value
	}
	return values, nil
}

// Forward returns the given blocks of the transform of f, in memory that follows their
// size and not n!. See [Band].
func (f Sparse) Forward(ctx context.Context, shapes []young.Partition) (*Spectrum, error) {
	s, err := NewSpectrum(f.N, shapes)
	if err = cmp.Or(err, f.validate()); err != nil {
		return nil, err
	}
	order, byMarginals, err := s.route(len(f.Terms))
	switch {
	case err != nil || len(s.list) == 0:
	case byMarginals:
		var m *mat.Dense
		if m, err = f.Marginals(ctx, order); err == nil {
			err = s.fillFromMarginals(ctx, m, order)
		}
	default:
		err = f.forwardByCosets(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Evaluate returns, at some permutations, the function whose transform is s.
func (s *Spectrum) Evaluate(ctx context.Context, at []perm.Perm) ([]float64, error) {
	if err := cmp.Or(validate(s.n, at), s.checkEvaluated()); err != nil {
		return nil, err
	}
	switch order, byMarginals, err := s.route(len(at)); {
	case err != nil || len(s.list) == 0:
		return make([]float64, len(at)), err
	case byMarginals:
		return s.evaluateByMarginals(ctx, at, order)
	}
	return s.evaluateByCosets(ctx, at)
}

func (s *Spectrum) checkEvaluated() error {
	if s.n > MaxEvaluatedDegree {
		return fmt.Errorf("%w: this divides by n!, which is a float only up to n = %d", job.ErrTooLarge, MaxEvaluatedDegree)
	}
	return nil
}

// route chooses the cheaper way between s and some permutations: through the marginals of
// its order, or down the tree of the cosets that hold them.
func (s *Spectrum) route(permutations int) (order int, byMarginals bool, err error) {
	order = s.Order()
	count, lists, viaMarginals, viaCosets := float64(permutations), falling(s.n, s.n-order), math.Inf(1), math.Inf(1)
	if s.n > 0 && checkMarginals(s.n, order) == nil {
		viaMarginals = 15*lists*lists + 2*count*choose(s.n, order)
	}
	if s.checkEvaluated() == nil {
		viaCosets = 0
		for m := 1; m <= s.n; m++ {
			size := min(falling(m, 0), float64(len(s.data))*math.Pow(float64(m)/float64(s.n), 2*float64(order))+1)
			viaCosets += min(count, falling(s.n, m)) * (size + 20) * float64(m)
		}
	}
	return order, viaMarginals < viaCosets, job.CheckSteps(fmt.Sprintf("linking these blocks to %d permutations", permutations), min(viaMarginals, viaCosets))
}

// eachTree plans a chain to the blocks of s, and passes do the trees of cosets for shares
// of the permutations, each small enough to hold. A member is a permutation's position,
// and leaves gives its leaf.
func (s *Spectrum) eachTree(perms []perm.Perm, do func(c *chain, t tree, members, leaves []int) error) error {
	inside := func(p young.Partition) bool {
		return slices.ContainsFunc(s.list, func(b block) bool { return b.shape.Contains(p) })
	}
	c, err := newChain(newLattice(s.n, inside), append([]int{0}, slices.Repeat([]int{1}, s.n)...), func(s *shape) bool { return inside(s.partition) })
	if err != nil || len(perms) == 0 {
		return err
	}
	// From the last point down, a permutation picks among the values that are left.
	choices := make([][]uint8, len(perms))
	for i, sigma := range perms {
		for m := s.n - 1; m >= 0; m-- {
			rank := uint8(0)
			for j := range m {
				if sigma.At(j) < sigma.At(m) {
					rank++
				}
			}
			choices[i] = append(choices[i], rank)
		}
	}
	members := perm.Identity(len(perms))
	slices.SortFunc(members, func(i, j int) int { return cmp.Or(bytes.Compare(choices[i], choices[j]), i-j) })
	var share func(members []int) error
	share = func(members []int) error {
		t, leaves := newTree(s.n, members, choices)
		if half := len(members) / 2; half > 0 && c.words(t) > max(treeWords, 2*len(s.data)) {
			if err := share(members[:half]); err != nil {
				return err
			}
			return share(members[half:])
		}
		return do(c, t, members, leaves)
	}
	return share(members)
}

// treeWords bounds the values that a stage holds, unless the spectrum itself is larger.
var treeWords = 1 << 22

// newTree needs the members sorted by their choices.
func newTree(n int, members []int, choices [][]uint8) (t tree, cosets []int) {
	t.leaves, t.levels, cosets = 1, make([]branching, n), make([]int, len(members))
	for depth := range n {
		b := branching{cosets: t.leaves, period: t.leaves, children: slices.Repeat([]int32{absent}, t.leaves*(n-depth))}
		t.leaves = 0
		for i, member := range members {
			child := &b.children[cosets[i]*(n-depth)+int(choices[member][depth])]
			if *child == absent {
				*child, t.leaves = int32(t.leaves), t.leaves+1
			}
			cosets[i] = int(*child)
		}
		t.levels[n-1-depth] = b
	}
	return t, cosets
}

func (f Sparse) forwardByCosets(ctx context.Context, s *Spectrum) error {
	err := s.eachTree(f.support(), func(c *chain, t tree, members, leaves []int) error {
		values := make([]float64, t.leaves)
		for i, member := range members {
			values[leaves[i]] += f.Terms[member].Value
		}
		data, err := c.run(ctx, t, values, false)
		if err == nil {
			floats.Add(s.data, data)
		}
		return err
	})
	for _, b := range s.list {
		floats.Scale(rootHooks(s.n, b.rows), s.values(b))
	}
	return err
}

func (s *Spectrum) evaluateByCosets(ctx context.Context, at []perm.Perm) ([]float64, error) {
	scaled, values := newSpectrum(s.n, s.list), make([]float64, len(at))
	for _, b := range s.list {
		floats.ScaleTo(scaled.values(b), 1/rootHooks(s.n, b.rows), s.values(b))
	}
	return values, s.eachTree(at, func(c *chain, t tree, members, leaves []int) error {
		data, err := c.run(ctx, t, scaled.data, true)
		for i := 0; i < len(members) && err == nil; i++ {
			values[members[i]] = data[leaves[i]]
		}
		return err
	})
}
