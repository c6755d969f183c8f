package characters

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Stats summarises the entries of a table. Min and Max are nil if it has none.
type Stats struct {
	Entries, Zeros int
	Sum, SumAbs    *big.Int
	Min, Max       *big.Int
}

func newStats() Stats { return Stats{Sum: new(big.Int), SumAbs: new(big.Int)} }

// Add merges into s the statistics of another share of the table.
func (s *Stats) Add(t Stats) {
	s.Entries, s.Zeros = s.Entries+t.Entries, s.Zeros+t.Zeros
	s.Sum, s.SumAbs = new(big.Int).Add(s.Sum, t.Sum), new(big.Int).Add(s.SumAbs, t.SumAbs)
	if s.Min == nil || t.Min != nil && t.Min.Cmp(s.Min) < 0 {
		s.Min = t.Min
	}
	if s.Max == nil || t.Max != nil && t.Max.Cmp(s.Max) > 0 {
		s.Max = t.Max
	}
}

// times returns the statistics of the entries multiplied by sign, which is ±1.
func (s Stats) times(sign int) Stats {
	if sign < 0 && s.Entries > 0 {
		s.Sum, s.Min, s.Max = new(big.Int).Neg(s.Sum), new(big.Int).Neg(s.Max), new(big.Int).Neg(s.Min)
	}
	return s
}

// Stats computes the statistics of t without storing it.
//
// It checks every column against two identities that do not come from the
// recursion: the squares of its entries add up to the order of the centraliser,
// and the entries add up to the number of square roots of a member of the class.
func (t *Table) Stats(ctx context.Context) (Stats, error) {
	walk, err := newColumnWalk(ctx, t)
	if err != nil {
		return Stats{}, err
	}
	rows, paired, height := t.halfOfRows()
	totals := make([]Stats, job.Threads(ctx))
	for i := range totals {
		totals[i] = newStats()
	}
	err = walk.run(ctx, "computing columns", rows, height, func(worker int, c *tableClass, column exact.Ints) error {
		class := c.partition()
		half, halfNorm := summarise(column.Slice(0, paired))
		whole, norm := summarise(column.Slice(paired, height))
		whole.Add(half)
		whole.Add(half.times(class.Sign()))
		totals[worker].Add(whole)
		return checkColumn(class, whole.Sum, norm.Add(norm, halfNorm.Lsh(halfNorm, 1)))
	})
	if err != nil {
		return Stats{}, err
	}
	for _, total := range totals[1:] {
		totals[0].Add(total)
	}
	return totals[0], nil
}

// halfOfRows chooses one shape of each conjugate pair, since the other's row is
// the same times the sign. The paired shapes come first, then the self-conjugate.
func (t *Table) halfOfRows() (rows []int32, paired, height int) {
	rows = slices.Repeat([]int32{-1}, t.index.Count(t.n))
	var conjugate young.Partition
	var symmetric []int
	for rank, shape := range t.index.All(t.n) {
		conjugate = shape.AppendConjugate(conjugate[:0])
		switch shape.Compare(conjugate) {
		case -1:
			rows[rank] = int32(paired)
			paired++
		case 0:
			symmetric = append(symmetric, rank)
		}
	}
	for i, rank := range symmetric {
		rows[rank] = int32(paired + i)
	}
	return rows, paired, paired + len(symmetric)
}

func checkColumn(class young.Partition, sum, norm *big.Int) error {
	if z, roots := class.CentralizerOrder(), class.SquareRoots(); norm.Cmp(z) != 0 || sum.Cmp(roots) != 0 {
		return fmt.Errorf("internal fault: the column of %s has the norm %v and the sum %v, where they should be %v and %v", class.Compact(), norm, sum, z, roots)
	}
	return nil
}

// summarise also returns the sum of the squares.
func summarise(v exact.Ints) (Stats, *big.Int) {
	if v.Width() == 1 && v.Len() > 0 {
		if s, norm, ok := summariseWords(v.Words()); ok {
			return s, norm
		}
	}
	s := newStats()
	s.Entries = v.Len()
	var x big.Int
	var squares exact.Sum
	for i := range v.Len() {
		if v.Get(&x, i); i == 0 {
			s.Min, s.Max = v.At(0), v.At(0)
		} else if x.Cmp(s.Min) < 0 {
			s.Min.Set(&x)
		} else if x.Cmp(s.Max) > 0 {
			s.Max.Set(&x)
		}
		if x.Sign() == 0 {
			s.Zeros++
			continue
		}
		s.Sum.Add(s.Sum, &x)
		s.SumAbs.Add(s.SumAbs, x.Abs(&x))
		squares.AddProduct(v, i, v, i)
	}
	return s, squares.Take(new(big.Int))
}

// summariseWords is summarise in machine words. It fails if the sums could have
// overflowed, which happens for few columns.
func summariseWords(words []big.Word) (s Stats, norm *big.Int, ok bool) {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	var sum, sumAbs, nonzero int64
	var normLow, normHigh uint
	for _, word := range words {
		x := int64(word)
		abs := max(x, -x)
		least, most, sum, sumAbs, nonzero = min(least, x), max(most, x), sum+x, sumAbs+abs, nonzero-(-abs)>>63
		high, low := bits.Mul(uint(abs), uint(abs))
		var carry uint
		normLow, carry = bits.Add(normLow, low, 0)
		normHigh, _ = bits.Add(normHigh, high, carry)
	}
	if bound := math.MaxInt64 / int64(len(words)); least < -bound || most > bound {
		return Stats{}, nil, false
	}
	s = Stats{len(words), len(words) - int(nonzero), big.NewInt(sum), big.NewInt(sumAbs), big.NewInt(least), big.NewInt(most)}
	return s, new(big.Int).SetBits([]big.Word{big.Word(normLow), big.Word(normHigh)}), true
}
