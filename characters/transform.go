package characters

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A Transform takes class functions on S_n to their character coefficients and
// back, without the character table. It is safe for concurrent use.
//
// The sums S_λ = Σ_μ |C_μ| f(μ) χ_λ(μ) are evaluated by Horner's rule over the
// tree of classes, largest part first. A node is a list of parts above 1 that
// leaves m points. Its vector, indexed by the shapes of size m, is its own class
// (with m fixed points) times the vector of dimensions, plus, for each next part
// k, the hook matrix of k times that child's vector. At n = 50 that is 1.7·10⁸
// additions, where the table has 4.2·10¹⁰ entries. The inverse is the transpose.
type Transform struct {
	n          int
	index      *young.Index
	tower      [][]hookMatrix
	dimensions []exact.Ints // by size
	falling    [][]*big.Int // m!/(m−k)!
}

// CheckTransform refuses an n for which transforming values of the given length,
// over their common denominator, would not fit in memory.
func CheckTransform(n, bitLen int) error {
	what := fmt.Sprintf("the class-function transform on S_%d", n)
	if bitLen > 256 {
		what += fmt.Sprintf(", for values of %d bits,", bitLen)
	}
	bytesEach := float64(bitLen)/8 + exact.Log2Factorial(max(n, 0))/8 + 8
	if err := checkDense(what, n, 8*bytesEach); err != nil {
		return err
	}
	// The stacks of vectors hold a few times the result.
	return job.CheckMemory(what, towerBytes(n)+8*bytesEach*young.EstimateCount(n))
}

// NewTransform prepares the transform on S_n.
func NewTransform(ctx context.Context, n int) (t *Transform, err error) {
	if err := CheckTransform(n, 0); err != nil {
		return nil, err
	}
	builder := newHookBuilder(ctx, n)
	t = &Transform{n: n, index: builder.index, dimensions: []exact.Ints{unit()}}
	if t.tower, err = builder.tower(ctx, n); err != nil {
		return nil, err
	}
	if t.tower[n], err = builder.matrices(ctx, n, n, nil); err != nil {
		return nil, err
	}
	for m := range n + 1 {
		falling := []*big.Int{big.NewInt(1)}
		for k := range m {
			falling = append(falling, new(big.Int).Mul(falling[k], big.NewInt(int64(m-k))))
		}
		if t.falling = append(t.falling, falling); m > 0 {
			d := exact.NewInts(t.index.Count(m), exact.WidthFor(falling[m].BitLen()/2+1))
			t.tower[m][1].addTo(d, t.dimensions[m-1].Widen(d.Width()))
			t.dimensions = append(t.dimensions, d)
		}
	}
	return t, nil
}

// A classNode is a node of the tree of classes.
type classNode struct {
	left        int // points not in its parts
	part, times int // its last part, and how often that occurs
	class       int // the rank of its own class, which is the last below it
}

func rootNode(index *young.Index, n int) classNode { return classNode{n, n, 0, index.Count(n) - 1} }

// largest returns the largest part that can follow.
func (c classNode) largest() int { return min(c.part, c.left) }

func (c classNode) child(index *young.Index, k int) classNode {
	child := classNode{c.left - k, k, 1, c.class - index.CountBounded(c.left, k-1)}
	if k == c.part {
		child.times += c.times
	}
	return child
}

// classes returns the range of the ranks of the classes from c down.
func (c classNode) classes(index *young.Index) (from, to int) {
	return c.class + 1 - index.CountBounded(c.left, c.part), c.class + 1
}

// A hornerWorker is one thread's stacks, indexed by the points left.
type hornerWorker struct {
	*Transform
	ctx     context.Context
	width   int
	vectors []exact.Ints
	sizes   []big.Int // of the classes
	values  exact.Ints
	visited *atomic.Int64

	weight  exact.Ints
	x, y, z big.Int
	sum     exact.Sum
}

// subtrees calls do for each child of the root in parallel, large ones first.
func (t *Transform) subtrees(ctx context.Context, values exact.Ints, width int, do func(w *hornerWorker, root classNode, k int)) error {
	workers, visited := make([]hornerWorker, job.Threads(ctx)), new(atomic.Int64)
	return job.Each(ctx, "", t.n-1, func(worker, task int) error {
		w := &workers[worker]
		if w.Transform == nil {
			*w = t.newWorker(ctx, values, width, visited)
		}
		do(w, rootNode(t.index, t.n), task+2)
		return nil
	})
}

func (t *Transform) newWorker(ctx context.Context, values exact.Ints, width int, visited *atomic.Int64) hornerWorker {
	w := hornerWorker{Transform: t, ctx: ctx, width: width, values: values, visited: visited, vectors: make([]exact.Ints, t.n+1), sizes: make([]big.Int, t.n+1)}
	w.sizes[t.n].SetInt64(1)
	w.weight.Reset(1, width)
	return w
}

// stopped reports progress now and then, and whether to give up.
func (w *hornerWorker) stopped(c classNode) bool {
	const reportEvery = 1024
	if c.class%reportEvery == 0 {
		job.Report(w.ctx, "transforming", int(w.visited.Add(1)), w.index.Count(w.n)/reportEvery+1)
	}
	return w.ctx.Err() != nil
}

// Decompose returns the coefficients of f = Σ c_λ χ_λ.
func (t *Transform) Decompose(ctx context.Context, f *Function) (*Decomposition, error) {
	values := f.values.Num
	if err := t.check(f.n, values); err != nil {
		return nil, err
	}
	// Σ |C_μ| |χ_λ(μ)| ≤ n!, by Cauchy–Schwarz.
	order := t.falling[t.n][t.n]
	top := t.newWorker(ctx, values, exact.WidthFor(values.BitLen()+order.BitLen()), new(atomic.Int64))
	sums := top.ownClass(rootNode(t.index, t.n))
	var mutex sync.Mutex
	err := t.subtrees(ctx, values, top.width, func(w *hornerWorker, root classNode, k int) {
		if below, nonzero := w.gather(root, k); nonzero {
			mutex.Lock()
			defer mutex.Unlock()
			t.tower[t.n][k].addTo(sums, below)
		}
	})
	if err != nil {
		return nil, err
	}
	return &Decomposition{byPartition{t.n, t.index, exact.Rats{Num: sums, Den: new(big.Int).Mul(f.values.Den, order)}}, t.dimensions[t.n]}, nil
}

// Zero returns the combination whose coefficients are all 0.
func (t *Transform) Zero() *Decomposition {
	return &Decomposition{byPartition{t.n, t.index, exact.Rats{Num: exact.NewInts(t.index.Count(t.n), 1), Den: big.NewInt(1)}}, t.dimensions[t.n]}
}

func (t *Transform) check(n int, values exact.Ints) error {
	if n != t.n {
		return fmt.Errorf("the transform is for S_%d, but the function is on S_%d", t.n, n)
	}
	return CheckTransform(n, values.BitLen())
}

// ownClass starts the vector of c.
func (w *hornerWorker) ownClass(c classNode) exact.Ints {
	v := &w.vectors[c.left]
	v.Reset(w.index.Count(c.left), w.width)
	if w.values.Sign(c.class) != 0 {
		w.weight.Set(0, w.y.Mul(w.values.Get(&w.x, c.class), &w.sizes[c.left]))
		v.AddMultiple(w.weight, w.dimensions[c.left])
	}
	return *v
}

// gather returns the vector of a child of parent, unless f vanishes there.
func (w *hornerWorker) gather(parent classNode, k int) (v exact.Ints, nonzero bool) {
	c := parent.child(w.index, k)
	if w.stopped(c) || w.values.Slice(c.classes(w.index)).IsZero() {
		return v, false
	}
	// A new k-cycle can be chosen in m!/(m−k)!/k ways, in any order among its equals.
	w.x.Mul(&w.sizes[parent.left], w.falling[parent.left][k])
	w.sizes[c.left].QuoRem(&w.x, w.y.SetInt64(int64(k*c.times)), &w.z)
	v = w.ownClass(c)
	for next := 2; next <= c.largest(); next++ {
		if below, nonzero := w.gather(c, next); nonzero {
			w.tower[c.left][next].addTo(v, below)
		}
	}
	return v, true
}

// Compose returns the function Σ c_λ χ_λ. It inverts [Transform.Decompose].
func (t *Transform) Compose(ctx context.Context, d *Decomposition) (*Function, error) {
	if err := t.check(d.n, d.values.Num); err != nil {
		return nil, err
	}
	// Σ d_λ ≤ √(p(n)·n!), by Cauchy–Schwarz, and it bounds Σ |χ_λ(μ)|. It also
	// bounds the skew characters that the vectors on the way hold sums of, since
	// each counts some of the ways to complete a standard tableau.
	count := t.index.Count(t.n)
	growth := int(math.Log2(float64(count))+exact.Log2Factorial(t.n))/2 + 2
	coefficients := d.values.Num.Widen(exact.WidthFor(d.values.Num.BitLen() + growth))
	values := exact.NewInts(count, coefficients.Width())
	top := t.newWorker(ctx, values, values.Width(), new(atomic.Int64))
	top.evaluate(rootNode(t.index, t.n), coefficients)
	err := t.subtrees(ctx, values, values.Width(), func(w *hornerWorker, root classNode, k int) { w.scatter(root, k, coefficients) })
	if err != nil {
		return nil, err
	}
	return &Function{byPartition{t.n, t.index, exact.Rats{Num: values, Den: d.values.Den}}}, nil
}

// evaluate sets the value on c's own class.
func (w *hornerWorker) evaluate(c classNode, v exact.Ints) {
	for i := range v.Len() {
		w.sum.AddProduct(v, i, w.dimensions[c.left], i)
	}
	w.values.Set(c.class, w.sum.Take(&w.x))
}

// scatter sets the values from a child of parent down, given parent's vector.
func (w *hornerWorker) scatter(parent classNode, k int, above exact.Ints) {
	c := parent.child(w.index, k)
	v := &w.vectors[c.left]
	v.Reset(w.index.Count(c.left), w.width)
	for _, block := range w.tower[parent.left][k] {
		v.AddTransposedProduct(block, above)
	}
	if w.stopped(c) || v.IsZero() {
		return
	}
	w.evaluate(c, *v)
	for next := 2; next <= c.largest(); next++ {
		w.scatter(c, next, *v)
	}
}
