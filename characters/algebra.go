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

func (f *Function) sameGroup(g *Function) error {
	if f.n != g.n {
		return fmt.Errorf("the sizes disagree: one function is on S_%d and the other on S_%d", f.n, g.n)
	}
	return nil
}

// zeroFunction returns a function to fill with numerators of up to bitLen bits.
func zeroFunction(n, bitLen int, den *big.Int) (*Function, error) {
	width := exact.WidthFor(bitLen)
	if err := checkDense(fmt.Sprintf("a class function on S_%d", n), n, 8*float64(width)); err != nil {
		return nil, err
	}
	index := young.NewIndex(n)
	return &Function{byPartition{n, index, exact.Rats{Num: exact.NewInts(index.Count(n), width), Den: den}}}, nil
}

// Mul returns the pointwise product, which for characters is the character of
// the tensor product.
func (f *Function) Mul(g *Function) (*Function, error) {
	if err := f.sameGroup(g); err != nil {
		return nil, err
	}
	a, b := f.values, g.values
	product, err := zeroFunction(f.n, a.Num.BitLen()+b.Num.BitLen()+1, new(big.Int).Mul(a.Den, b.Den))
	if err != nil {
		return nil, err
	}
	var x, y, z big.Int
	for i := range f.Len() {
		product.values.Num.Set(i, z.Mul(a.Num.Get(&x, i), b.Num.Get(&y, i)))
	}
	return product, nil
}

// Inner returns ⟨f, g⟩ = (1/n!) Σ f(σ) g(σ).
func (f *Function) Inner(g *Function) (*big.Rat, error) {
	product, err := f.Mul(g)
	if err != nil {
		return nil, err
	}
	order := exact.Factorial(f.n)
	var sum, x big.Int
	for rank, class := range f.index.All(f.n) {
		if product.values.Num.Get(&x, rank).Sign() != 0 {
			size := class.CentralizerOrder()
			sum.Add(&sum, x.Mul(&x, size.Quo(order, size)))
		}
	}
	return new(big.Rat).SetFrac(&sum, order.Mul(order, product.values.Den)), nil
}

// Restrict returns f on the subgroup S_m.
func (f *Function) Restrict(m int) (*Function, error) {
	if m < 0 || m > f.n {
		return nil, fmt.Errorf("the group S_%d is not a subgroup of S_%d", m, f.n)
	}
	return f.section(slices.Repeat(young.Partition{1}, f.n-m))
}

// section returns α ↦ f(α ∪ β).
func (f *Function) section(beta young.Partition) (*Function, error) {
	g, err := zeroFunction(f.n-beta.Size(), f.values.Num.BitLen()+1, f.values.Den)
	if err != nil {
		return nil, err
	}
	var x big.Int
	for rank, alpha := range g.index.All(g.n) {
		g.values.Num.Set(rank, f.values.Num.Get(&x, f.index.Rank(alpha.Union(beta))))
	}
	return g, nil
}

// DecomposeOnProduct restricts f to S_m × S_{n−m} and decomposes it there. The
// result has, for each shape α of size m in order, the coefficients of χ_α × χ_β
// for every β. For f = χ_ν they are Littlewood–Richardson coefficients.
func (f *Function) DecomposeOnProduct(ctx context.Context, m int) ([]*Decomposition, error) {
	if m < 0 || m > f.n {
		return nil, fmt.Errorf("the group S_%d is not a subgroup of S_%d", m, f.n)
	}
	what := fmt.Sprintf("a class function on S_%d × S_%d", m, f.n-m)
	if err := job.CheckMemory(what, 200*float64(f.index.Count(m))*float64(f.index.Count(f.n-m))); err != nil {
		return nil, err
	}
	left, err := NewTransform(ctx, m)
	if err != nil {
		return nil, err
	}
	right, err := NewTransform(ctx, f.n-m)
	if err != nil {
		return nil, err
	}
	ctx = job.WithProgress(ctx, nil)
	halfway := make([][]*big.Rat, f.index.Count(m)) // by shape α, then class β
	for _, beta := range f.index.All(f.n - m) {
		section, err := f.section(beta)
		if err != nil {
			return nil, err
		}
		d, err := left.Decompose(ctx, section)
		if err != nil {
			return nil, err
		}
		for alpha := range halfway {
			halfway[alpha] = append(halfway[alpha], d.values.At(alpha))
		}
	}
	result := make([]*Decomposition, len(halfway))
	for alpha, values := range halfway {
		g, err := NewFunction(f.n-m, values)
		if err != nil {
			return nil, err
		}
		if result[alpha], err = right.Decompose(ctx, g); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// Induce returns the function induced from f on the larger group S_n.
func (f *Function) Induce(ctx context.Context, n int) (*Function, error) {
	if n < f.n {
		return nil, fmt.Errorf("the group S_%d is not a subgroup of S_%d", f.n, n)
	}
	if err := CheckFunction(n); err != nil {
		return nil, err
	}
	// Inducing from the trivial subgroup of S_{n−m} gives its regular character.
	order := exact.Factorial(n - f.n)
	regular, err := zeroFunction(n-f.n, order.BitLen(), big.NewInt(1))
	if err != nil {
		return nil, err
	}
	regular.values.Num.Set(regular.Len()-1, order)
	return regular.Outer(ctx, f)
}

// Outer returns the function on S_{a+b} induced from f × g on S_a × S_b. Its value
// on μ is the sum of f(α) g(β) over all ways to deal μ's cycles into α and β.
func (f *Function) Outer(ctx context.Context, g *Function) (*Function, error) {
	a, b, n := f.values, g.values, f.n+g.n
	h, err := zeroFunction(n, a.Num.BitLen()+b.Num.BitLen()+n+1, new(big.Int).Mul(a.Den, b.Den))
	if err != nil {
		return nil, err
	}
	var x, y, term, ways big.Int
	for i, alpha := range f.index.All(f.n) {
		if a.Num.Get(&x, i).Sign() == 0 {
			continue
		}
		for j, beta := range g.index.All(g.n) {
			if b.Num.Get(&y, j).Sign() == 0 {
				continue
			}
			term.Mul(&x, &y)
			for part, times := range alpha.Multiplicities() {
				if others := beta.Multiplicity(part); others > 0 {
					term.Mul(&term, ways.Binomial(int64(times+others), int64(times)))
				}
			}
			rank := h.index.Rank(alpha.Union(beta))
			h.values.Num.Set(rank, term.Add(&term, h.values.Num.Get(&y, rank)))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		job.Report(ctx, "inducing", i+1, f.Len())
	}
	return h, nil
}

// ClassCoefficient returns the number of ways to write one permutation of class γ
// as a product xy with x of class α and y of class β. By Frobenius's formula it is
// Σ_λ χ_λ(α) χ_λ(β) χ_λ(γ) (n!/d_λ) / (z_α z_β).
func ClassCoefficient(ctx context.Context, alpha, beta, gamma young.Partition) (*big.Int, error) {
	n, err := commonSize(alpha, beta, gamma)
	if err != nil {
		return nil, err
	}
	if alpha.Sign()*beta.Sign() != gamma.Sign() {
		return new(big.Int), nil
	}
	classes := []young.Partition{alpha, beta, gamma}
	if err := checkDense(fmt.Sprintf("three columns of the table of S_%d", n), n, 16*float64(columnWidth(alpha)+columnWidth(beta)+columnWidth(gamma))); err != nil {
		return nil, err
	}
	var columns [3]exact.Ints
	for i, class := range classes {
		if columns[i], err = Column(ctx, class); err != nil {
			return nil, err
		}
	}
	index, order, sums := young.NewIndex(n), exact.Factorial(n), make([]big.Int, job.Threads(ctx))
	err = job.Ranges(ctx, "summing", index.Count(n), blockRows, func(worker, from, to int) error {
		var x big.Int
		for rank, shape := range index.Range(n, from, to) {
			if columns[0].Sign(rank)*columns[1].Sign(rank)*columns[2].Sign(rank) == 0 {
				continue
			}
			term := shape.Dimension()
			term.Quo(order, term)
			for _, column := range columns {
				term.Mul(term, column.Get(&x, rank))
			}
			sums[worker].Add(&sums[worker], term)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	sum := total(sums)
	return sum.Quo(sum, order.Mul(alpha.CentralizerOrder(), beta.CentralizerOrder())), nil
}

func total(terms []big.Int) *big.Int {
	sum := new(big.Int)
	for i := range terms {
		sum.Add(sum, &terms[i])
	}
	return sum
}
