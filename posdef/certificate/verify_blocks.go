package certificate

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/internal/fixed"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

func approximateBlocks(ctx context.Context, f *posdef.Function, shapes []young.Partition, bits int) (a posdef.Approximation, blocks []exact.Rats, err error) {
	if bits < 1 || bits > maxBits {
		return a, nil, fmt.Errorf("the precision must be from 1 to %d bits", maxBits)
	}
	if a, err = f.Approximate(bits); err == nil {
		blocks, err = plainTransform(ctx, f.N(), a.Values, shapes)
	}
	return a, blocks, err
}

func checkBlocks(ctx context.Context, f *posdef.Function, list []Block) (rank *big.Int, err error) {
	shapes, _ := lists.Map(list, func(b Block) (young.Partition, error) { return b.Partition, nil })
	if err := checkShapes(f.N(), shapes); err != nil {
		return nil, err
	}
	total, byBits := 0, map[int][]Block{}
	var singular []Block
	_, isRational := f.Rationals()
	for _, b := range list {
		d, r := dimension(b.Partition), len(b.Pivots)
		sorted := slices.Compact(slices.Sorted(slices.Values(b.Pivots)))
		if len(sorted) != r || r > 0 && (sorted[0] < 1 || sorted[r-1] > d) || len(b.Factor) != r || len(b.Relations) != r%d {
			return nil, fmt.Errorf("the block %v must have distinct pivots from 1 to %d, and for each a row of the factor and, unless all are pivots, of the relations", b.Partition, d)
		}
		if total += d * r; r < d {
			singular = append(singular, b)
		}
		if isRational {
			b.Bits = 1 // the blocks are exact at any precision
		}
		if r > 0 {
			byBits[b.Bits] = append(byBits[b.Bits], b)
		}
	}
	for bits, group := range byBits {
		if err := checkFactors(ctx, f, group, bits); err != nil {
			return nil, err
		}
	}
	return big.NewInt(int64(total)), checkRelations(ctx, f, singular)
}

// checkFactors proves each block definite on its pivots. By interlacing it then has
// at least that many positive eigenvalues.
func checkFactors(ctx context.Context, f *posdef.Function, list []Block, bits int) error {
	shapes, _ := lists.Map(list, func(b Block) (young.Partition, error) { return b.Partition, nil })
	a, blocks, err := approximateBlocks(ctx, f, shapes, bits)
	if err != nil {
		return err
	}
	return job.Each(ctx, "checking the factors", len(list), func(_, i int) error {
		b := list[i]
		factor, err := lists.Map(b.Factor, func(row []string) ([]*big.Int, error) { return lists.Map(row, integer) })
		if err != nil {
			return err
		}
		keep := make([]int, len(factor))
		for k, row := range factor {
			if keep[k] = b.Pivots[k] - 1; len(row) != k+1 {
				return fmt.Errorf("the factor of the block %v is not lower triangular", b.Partition)
			}
		}
		if usual := fixed.ScaleFor(blocks[i], 0); b.Scale < usual || b.Scale > usual+4*maxBits ||
			!fixed.Orthogonal(blocks[i], dimension(b.Partition), keep, b.Scale, a.Error).IsDefiniteBy(factor) {
			return fmt.Errorf("the factor does not prove the block %v definite on its pivots", b.Partition)
		}
		return nil
	})
}

// checkRelations proves that each block's columns are combinations of its pivot
// columns, so that its rank is at most their number.
func checkRelations(ctx context.Context, f *posdef.Function, list []Block) error {
	if list == nil {
		return nil
	}
	shapes, _ := lists.Map(list, func(b Block) (young.Partition, error) { return b.Partition, nil })
	sums := make([][]symbolic.Expr, len(list))
	for _, component := range f.Components() {
		values, err := component.Values()
		if err != nil {
			return err
		}
		blocks, err := plainTransform(ctx, f.N(), values.Num, shapes)
		if err != nil {
			return err
		}
		unit := component.Monomial.Scale(new(big.Rat).SetFrac(big.NewInt(1), values.Den))
		for i, block := range blocks {
			sums[i] = append(sums[i], make([]symbolic.Expr, block.Num.Len()-len(sums[i]))...)
			for j := range sums[i] {
				if block.Num.Sign(j) != 0 {
					sums[i][j] = sums[i][j].Add(unit.Scale(block.At(j)))
				}
			}
		}
	}
	return job.Each(ctx, "checking the relations", len(list), func(_, i int) error {
		b, d := list[i], dimension(list[i].Partition)
		relations, err := lists.Map(b.Relations, func(row []string) ([]symbolic.Expr, error) { return lists.Map(row, number) })
		if err != nil || slices.ContainsFunc(relations, func(row []symbolic.Expr) bool { return len(row) != d }) {
			return fmt.Errorf("each relation of the block %v must have %d numbers", b.Partition, d)
		}
		for row := range slices.Chunk(sums[i], d) {
			for j, entry := range row {
				terms := []symbolic.Expr{entry.Neg()}
				for k, pivot := range b.Pivots {
					terms = append(terms, relations[k][j].Mul(row[pivot-1]))
				}
				if !symbolic.Sum(terms...).IsZero() {
					return fmt.Errorf("column %d of the block %v is not the combination of its pivot columns that is claimed", j+1, b.Partition)
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		return nil
	})
}
