package characters

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Kronecker returns g(λ, μ, ν), the multiplicity of χ_ν in χ_λ·χ_μ.
//
// It does not sum over the classes of S_n. Let λ have d boxes below its first
// row, forming the shape θ. Expanding the Jacobi–Trudi determinant along that row
// gives s_λ = Σ_r (−1)^r h_{λ₁+r} e_r^⊥ s_θ, and so
//
//	g = Σ_ρ (−1)^r ⟨p_ρ^⊥ s_θ, e_r⟩ ⟨p_ρ^⊥ s_μ, p_ρ^⊥ s_ν⟩ / z_ρ
//
// over the partitions ρ of size d − r ≤ d, where p_ρ^⊥ removes rim hooks. g is
// symmetric, and unchanged when two shapes are conjugated, so λ can be the shape
// with the longest row or column. One thin shape thus makes it fast at any n.
func Kronecker(ctx context.Context, lambda, mu, nu young.Partition) (*big.Int, error) {
	n, err := commonSize(lambda, mu, nu)
	if err != nil {
		return nil, err
	}
	shapes := []young.Partition{lambda, mu, nu}
	slices.SortFunc(shapes, func(a, b young.Partition) int { return max(len(b), b.Part(0)) - max(len(a), a.Part(0)) })
	if len(shapes[0]) > shapes[0].Part(0) {
		shapes[0], shapes[1] = shapes[0].Conjugate(), shapes[1].Conjugate()
	}
	depth := n - shapes[0].Part(0)
	shapes[0] = shapes[0][min(n, 1):]
	if slices.Equal(shapes[1], shapes[2]) {
		shapes = shapes[:2]
	}
	steps := 0.0
	for _, shape := range shapes {
		steps += walkSteps(shape, depth)
	}
	if err := job.CheckSteps(fmt.Sprintf("this Kronecker coefficient of S_%d", n), steps); err != nil {
		return nil, err
	}
	if steps < 1e5 {
		ctx = job.WithThreads(ctx, 1)
	}
	workers := make([]*kroneckerWorker, job.Threads(ctx))
	sums := make([]big.Int, len(workers))
	err = job.Each(ctx, "summing over classes", depth+1, func(worker, k int) error {
		if workers[worker] == nil {
			workers[worker] = newKroneckerWorker(shapes, depth, &sums[worker])
		}
		if k == 0 {
			workers[worker].addTerm(depth)
			return nil
		}
		return workers[worker].descend(ctx, depth, k, 1)
	})
	if err != nil {
		return nil, err
	}
	g := total(sums)
	return g.Quo(g, exact.Factorial(depth)), nil
}

// A kroneckerWorker's stacks are indexed by r.
type kroneckerWorker struct {
	vectors [][]sparseVector // for θ, μ and, unless it is the same, ν
	weights []big.Int        // d!/z_ρ
	columns []abacus         // the shapes 1^r that fit in θ
	total   *big.Int
	sum     exact.Sum
	x, y, z big.Int
}

func newKroneckerWorker(shapes []young.Partition, depth int, total *big.Int) *kroneckerWorker {
	w := &kroneckerWorker{vectors: make([][]sparseVector, depth+1), weights: make([]big.Int, depth+1), total: total}
	for r := range w.vectors {
		w.vectors[r] = make([]sparseVector, len(shapes))
	}
	w.weights[depth].Set(exact.Factorial(depth))
	rows, words := frame(shapes...)
	for i, shape := range shapes {
		w.vectors[depth][i].start(newAbacus(shape, rows, words))
	}
	for r := range len(shapes[0]) + 1 {
		w.columns = append(w.columns, newAbacus(slices.Repeat(young.Partition{1}, r), rows, words))
	}
	return w
}

// descend adds the terms of every ρ that continues with the part k, which is then
// the times-th of its size.
func (w *kroneckerWorker) descend(ctx context.Context, left, k, times int) error {
	r := left - k
	for i := range w.vectors[r] {
		v := &w.vectors[r][i]
		if err := v.removeHooks(ctx, &w.vectors[left][i], k); err != nil || v.values.IsZero() {
			return err
		}
	}
	w.weights[r].QuoRem(&w.weights[left], w.x.SetInt64(int64(k*times)), &w.y)
	w.addTerm(r)
	for next := 1; next <= min(k, r); next++ {
		nextTimes := 1
		if next == k {
			nextTimes += times
		}
		if err := w.descend(ctx, r, next, nextTimes); err != nil {
			return err
		}
	}
	return nil
}

func (w *kroneckerWorker) addTerm(r int) {
	if r >= len(w.columns) {
		return
	}
	theta, mu, nu := &w.vectors[r][0], &w.vectors[r][1], &w.vectors[r][len(w.vectors[r])-1]
	column := theta.find(w.columns[r])
	if column < 0 {
		return
	}
	for i := range mu.count {
		if j := nu.find(mu.key(i)); j >= 0 {
			w.sum.AddProduct(mu.values, i, nu.values, j)
		}
	}
	w.z.Mul(w.sum.Take(&w.x), theta.values.Get(&w.y, column))
	if r%2 == 1 {
		w.z.Neg(&w.z)
	}
	w.total.Add(w.total, w.x.Mul(&w.z, &w.weights[r]))
}
