package family

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/symtool/symtool/exact/poly"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Shape returns that of a block, which is nil on a group other than S_n.
func (family *Family) Shape(block int) young.Partition { return family.shapes[block] }

// Least returns a curve for each block: about its least eigenvalue at each value of the parameter,
// over the size of the largest of those. It is for pictures, and proves nothing.
func (family *Family) Least(ctx context.Context, parameters []float64) ([][]float64, error) {
	const mostBlocks = 700
	if len(family.blocks) > mostBlocks {
		return nil, fmt.Errorf("%w: curves stop at %d blocks", job.ErrTooLarge, mostBlocks)
	}
	curves := make([][]float64, len(family.blocks))
	for i := range curves {
		curves[i] = make([]float64, len(parameters))
	}
	return curves, job.Each(ctx, "drawing", len(parameters), func(_, k int) error {
		v := parameters[k]
		if family.Rate != nil {
			rate, _ := family.Rate.Float64()
			v = math.Exp(min(rate*v, 700))
		}
		short, _ := new(big.Float).SetPrec(12).SetFloat64(v).Rat(nil)
		least, largest := make([]*big.Float, len(curves)), big.NewFloat(1e-300)
		for i, block := range family.blocks {
			if least[i] = leastRoot(block, short); new(big.Float).Abs(least[i]).Cmp(largest) > 0 {
				largest.Abs(least[i])
			}
		}
		for i, x := range least {
			curves[i][k], _ = x.Quo(x, largest).Float64()
		}
		return nil
	})
}

// leastRoot runs Laguerre's method from below, where it rises steadily if every root is real.
func leastRoot(block poly.Bivariate, v *big.Rat) *big.Float {
	d := len(block) - 1
	number := func() *big.Float { return new(big.Float).SetPrec(uint(64 + 24*d)) }
	c, size := make([]*big.Float, d+1), math.MinInt32
	for k, p := range block {
		if c[k] = number().SetRat(p.At(v)); k < d && c[k].Sign() != 0 {
			size = max(size, c[k].MantExp(nil)/(d-k)+2)
		}
	}
	if d == 1 || size == math.MinInt32 {
		return c[0].Neg(c[0])
	}
	x, n := number().SetMantExp(big.NewFloat(-1), size), number().SetInt64(int64(d))
	x.SetPrec(n.Prec())
	for range 40 * d {
		p, slope, half := number(), number(), number() // half is p″/2
		for k := d; k >= 0; k-- {
			half.Add(half.Mul(half, x), slope)
			slope.Add(slope.Mul(slope, x), p)
			p.Add(p.Mul(p, x), c[k])
		}
		if p.Sign() == 0 {
			break
		}
		g := slope.Quo(slope, p)
		square := number().Mul(g, g)
		h := half.Sub(square, half.Quo(half.Add(half, half), p))
		spread := h.Mul(h.Sub(h.Mul(h, n), square), number().SetInt64(int64(d-1)))
		if g.Sign() >= 0 {
			break
		}
		step := number().Quo(n, g.Sub(spread.Sqrt(spread.Abs(spread)), g))
		if x.Add(x, step); step.MantExp(nil) < size-18 {
			break
		}
	}
	return x
}
