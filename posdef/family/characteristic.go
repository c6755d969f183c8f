package family

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/poly"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func (p *polynomialFunction) exponents() []int { return slices.Sorted(maps.Keys(p.terms)) }

func (p *polynomialFunction) degree() int { return slices.Max(append(p.exponents(), 0)) }

// eigenvalues returns x − e_λ for each shape, by one transform for each power.
func (p *polynomialFunction) eigenvalues(ctx context.Context, n int) ([]poly.Bivariate, error) {
	count, length := young.NewIndex(n).Count(n), p.degree()+1
	if err := job.CheckMemory(fmt.Sprintf("holding the eigenvalues on S_%d as polynomials", n), float64(count*length)*(150+exact.Log2Factorial(n)/2)); err != nil {
		return nil, err
	}
	t, err := characters.NewTransform(ctx, n)
	if err != nil {
		return nil, err
	}
	coefficients := make([]big.Int, count*length)
	var d big.Int
	for done, k := range p.exponents() {
		f, err := characters.FunctionFromRats(n, exact.Rats{Num: p.terms[k], Den: big.NewInt(1)})
		if err != nil {
			return nil, err
		}
		sums, err := t.Decompose(job.WithProgress(ctx, nil), f)
		if err != nil {
			return nil, err
		}
		for rank := range count {
			c := &coefficients[rank*length+k]
			c.Neg(c.Quo(sums.Values().Num.Get(c, rank), sums.Dimensions().Get(&d, rank)))
		}
		job.Report(ctx, "transforming each power", done+1, len(p.terms))
	}
	var blocks []poly.Bivariate
	for negated := range slices.Chunk(coefficients, length) {
		blocks = append(blocks, poly.Bivariate{poly.FromInts(negated), poly.New(1)})
	}
	return blocks, nil
}

// symmetrize makes p symmetric. If it was not, it returns the gcd of the
// polynomials p(σ) − p(σ⁻¹).
func (p *polynomialFunction) symmetrize(n int) (asymmetry poly.Poly) {
	var inverses []uint32
	for sigma := range perm.All(n) {
		inverses = append(inverses, uint32(sigma.Inverse().Index()))
	}
	exponents, difference := p.exponents(), make([]big.Int, p.degree()+1)
	var x, y big.Int
	for i, j := range inverses {
		if slices.ContainsFunc(exponents, func(k int) bool { return !p.terms[k].Equal(i, int(j)) }) && asymmetry.Degree() != 0 {
			for k, term := range p.terms {
				difference[k].Sub(term.Get(&x, i), term.Get(&y, int(j)))
			}
			asymmetry = asymmetry.GCD(poly.FromInts(difference))
		}
	}
	if asymmetry == nil {
		return nil
	}
	for k, term := range p.terms {
		p.terms[k] = exact.NewInts(term.Len(), term.Width()+1)
		for i, j := range inverses {
			p.terms[k].Set(i, x.Add(term.Get(&x, i), term.Get(&y, int(j))))
		}
	}
	p.den.Lsh(p.den, 1)
	return asymmetry
}

// characteristics returns det(x − p̂(λ)) for each shape. Modulo each prime it takes
// the characteristic polynomial at enough values of the variable, and interpolates.
func (p *polynomialFunction) characteristics(ctx context.Context, n int, shapes []young.Partition) ([]poly.Bivariate, error) {
	// On the unit circle each eigenvalue is at most the sum of p's absolute values,
	// so by Cauchy's estimate no coefficient exceeds (1 + that sum)^d.
	exponents, stride := p.exponents(), new(big.Int)
	norm := big.NewInt(1)
	var x big.Int
	for k, term := range p.terms {
		stride.GCD(nil, nil, stride, big.NewInt(int64(k)))
		for i := range term.Len() {
			norm.Add(norm, x.Abs(term.Get(&x, i)))
		}
	}
	step := max(1, int(stride.Int64())) // q^footrule is a polynomial in q²
	degree, dimensions, steps := p.degree()/step, make([]int, len(shapes)), 0.0
	for i, shape := range shapes {
		dimensions[i] = int(shape.Dimension().Int64())
		d := float64(dimensions[i])
		points := d*float64(degree) + 1
		steps += math.Ceil(d*float64(norm.BitLen())/25) * points * (d*d*(d+float64(len(exponents))) + points*d)
	}
	if err := job.CheckSteps(fmt.Sprintf("the characteristic polynomials on S_%d", n), steps); err != nil {
		return nil, err
	}
	plan, err := fourier.NewPlan(n)
	if err != nil {
		return nil, err
	}
	lifts, residues := make([]residue.Lift, len(shapes)), make([]*fourier.Residues, len(exponents))
	primes := 0
	for field := range residue.Fields() {
		var open []int
		for i, d := range dimensions {
			if !lifts[i].Covers(d * norm.BitLen()) {
				open = append(open, i)
			}
		}
		if open == nil {
			break
		}
		slices.SortFunc(open, func(i, j int) int { return dimensions[j] - dimensions[i] })
		for j, k := range exponents {
			if residues[j], err = plan.ForwardModulo(ctx, residues[j], p.terms[k], int(field.P)); err != nil {
				return nil, err
			}
		}
		err := job.Each(ctx, "", len(open), func(_, task int) error {
			i := open[task]
			matrices := make([][]uint64, degree+1)
			for j, k := range exponents {
				for column := range dimensions[i] {
					matrices[k/step] = residues[j].Column(matrices[k/step], shapes[i], column)
				}
			}
			lifts[i].Add(field, characteristicModulo(ctx, field, matrices, dimensions[i]))
			return nil
		})
		if err != nil {
			return nil, err
		}
		primes++
		job.Report(ctx, "characteristic polynomials", primes, slices.Max(dimensions)*norm.BitLen()/25+1)
	}
	blocks := make([]poly.Bivariate, len(shapes))
	for i, d := range dimensions {
		for coefficients := range slices.Chunk(lifts[i].Values(), d*degree+1) {
			blocks[i] = append(blocks[i], poly.FromInts(coefficients).Spread(step))
		}
	}
	return blocks, nil
}

// characteristicModulo returns the coefficients of det(x − Σ v^k·matrices[k]), by
// powers of x and then of v.
func characteristicModulo(ctx context.Context, f residue.Field, matrices [][]uint64, d int) []uint64 {
	rows, sum := make([][]uint64, d*(len(matrices)-1)+1), make([]uint64, d*d)
	for v := range rows {
		if ctx.Err() != nil {
			return nil
		}
		clear(sum)
		for k, power := 0, uint64(1); k < len(matrices); k, power = k+1, f.Mul(power, uint64(v)) {
			if residue.AddScaled(sum, power, matrices[k]); (k+1)%residue.MaxTerms == 0 {
				f.ReduceAll(sum)
			}
		}
		f.ReduceAll(sum)
		rows[v] = f.Characteristic(slices.Collect(slices.Chunk(sum, d)))
	}
	f.Interpolate(rows)
	flat := make([]uint64, 0, len(rows)*(d+1))
	for k := range d + 1 {
		for _, row := range rows {
			flat = append(flat, row[k])
		}
	}
	return flat
}

var errOnGroup = errors.New("on a group other than S_n, a function with a parameter must depend only on the cycle type")

// eigenvaluesOn is eigenvalues on any group. They are rational if the function depends only on the cycle type.
func (p *polynomialFunction) eigenvaluesOn(ctx context.Context, g *group.Group) ([]poly.Bivariate, error) {
	t, err := g.Table(ctx)
	if err != nil {
		return nil, err
	}
	length := p.degree() + 1
	coefficients, blocks := make([]big.Int, len(t.List)*length), make([]poly.Bivariate, len(t.List))
	for k, term := range p.terms {
		values := make([]cyclotomic.Number, term.Len())
		for i := range values {
			values[i] = cyclotomic.Rat(new(big.Rat).SetInt(term.At(i)))
		}
		eigenvalues, err := t.Eigenvalues(ctx, values)
		if err != nil {
			return nil, err
		}
		for i, e := range eigenvalues {
			r, rational := e.Rational()
			if coefficients[i*length+k].Neg(r.Num()); !rational {
				return nil, errOnGroup
			}
		}
	}
	for i := range blocks {
		blocks[i] = poly.Bivariate{poly.FromInts(coefficients[i*length:][:length]), poly.New(1)}
	}
	return blocks, nil
}
