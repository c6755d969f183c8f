package posdef

import (
	"context"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/fixed"
)

// refine counts the eigenvalues that are further from 0 than about 2^−bits of the
// largest entry. If that closes the block, it also encloses the least one afresh.
func (b *blockProof) refine(ctx context.Context, a Approximation, bits int) error {
	m := fixed.Orthogonal(b.exact, b.dimension, fixed.All(b.dimension), fixed.ScaleFor(b.exact, 2*bits), a.Error)
	negativeBefore := b.negative
	f, delta, err := m.Clear(ctx, 1)
	if err != nil || delta == nil {
		return err
	}
	if b.positive = max(b.positive, b.dimension-f.Negatives); b.open() {
		if f, delta, err = m.Clear(ctx, -1); err != nil || delta == nil {
			return err
		}
		b.negative = max(b.negative, f.Negatives)
	}
	unit := new(big.Rat).Mul(a.Unit, exact.Pow2(-m.Scale))
	switch gap := new(big.Int).Sub(delta, f.Slack); {
	case b.positive == b.dimension:
		err = b.narrow(ctx, m, unit, 1, gap)
	case b.negative > 0 && negativeBefore == 0:
		err = b.narrow(ctx, m, unit, -1, gap)
	}
	if !b.open() {
		b.exact = exact.Rats{}
	}
	return err
}

// narrow bisects for the least eigenvalue, which has the given sign and is at least
// gap units from 0. Each step asks whether the matrix less a shift is definite.
func (b *blockProof) narrow(ctx context.Context, m fixed.Matrix, unit *big.Rat, sign int, gap *big.Int) error {
	end := b.least.Upper
	if sign < 0 {
		end = b.least.Lower
	}
	size := new(big.Rat).Quo(end, unit)
	near, far := gap, new(big.Int).Quo(size.Num(), size.Denom())
	far.Add(far.Abs(far), big.NewInt(1))
	// Small blocks get seven digits. Large ones, whose steps are dear, get a factor of 2.
	accuracy := max(0, 24-b.dimension/4)
	for {
		width := new(big.Int).Sub(far, near)
		if width.Lsh(width, uint(accuracy)).Cmp(near) <= 0 {
			break
		}
		middle := new(big.Int).Mul(near, far)
		middle.Sqrt(middle)
		f, err := m.Factor(ctx, new(big.Int).Mul(middle, big.NewInt(int64(sign))), true)
		if err != nil {
			return err
		}
		enough := new(big.Int).Lsh(f.Slack, 2).Cmp(width.Sub(middle, near)) > 0
		if (f.Negatives == 0) == (sign > 0) {
			if middle.Sub(middle, f.Slack); middle.Cmp(near) > 0 {
				near = middle
			}
		} else if middle.Add(middle, f.Slack); middle.Cmp(far) < 0 {
			far = middle
		}
		if enough {
			break
		}
	}
	if sign < 0 {
		near, far = far.Neg(far), near.Neg(near)
	}
	b.least = Interval{new(big.Rat).SetInt(near), new(big.Rat).SetInt(far)}.Scale(unit)
	return nil
}
