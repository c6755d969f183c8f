package young

import (
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"
)

// MaxIndexed is the largest n whose partitions an int can number.
const MaxIndexed = 405

// Count returns the number of partitions of n, by Euler's pentagonal recurrence.
func Count(n int) *big.Int {
	if n < 0 {
		return new(big.Int)
	}
	p := make([]big.Int, n+1)
	p[0].SetInt64(1)
	for m := 1; m <= n; m++ {
		for k := 1; k*(3*k-1)/2 <= m; k++ {
			for _, pentagonal := range [2]int{k * (3*k - 1) / 2, k * (3*k + 1) / 2} {
				switch {
				case pentagonal > m:
				case k%2 == 1:
					p[m].Add(&p[m], &p[m-pentagonal])
				default:
					p[m].Sub(&p[m], &p[m-pentagonal])
				}
			}
		}
	}
	return &p[n]
}

// EstimateCount approximates [Count] in constant time, by the first term of
// Rademacher's series. It is within 4% from n = 6.
func EstimateCount(n int) float64 {
	if n < 2 {
		return 1
	}
	x := float64(n) - 1.0/24
	y := math.Pi * math.Sqrt(2*x/3)
	return math.Exp(y) * (1 - 1/y) / (4 * math.Sqrt(3) * x)
}

// Partitions yields the partitions of n in order. Each is a new slice.
func Partitions(n int) iter.Seq[Partition] {
	return func(yield func(Partition) bool) {
		p := make(Partition, 0, max(n, 0))
		if n > 0 {
			p = append(p, n)
		}
		for more := n >= 0; more && yield(slices.Clone(p)); {
			p, more = p.advance()
		}
	}
}

// UpToOrder lists the partitions of n with λ₁ ≥ n − order, which are the first of [Partitions].
func UpToOrder(n, order int) (shapes []Partition) {
	for shape := range Partitions(n) {
		if shape.Part(0) < n-order {
			break
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// advance overwrites p with its successor, if it has one: the last part above
// 1 loses a box, and what follows is regrouped into the largest possible parts.
func (p Partition) advance() (Partition, bool) {
	i := len(p) - 1
	for i >= 0 && p[i] == 1 {
		i--
	}
	if i < 0 {
		return p, false
	}
	p[i]--
	loose := len(p) - i
	for p = p[:i+1]; loose > 0; loose -= p[len(p)-1] {
		p = append(p, min(loose, p[i]))
	}
	return p, true
}

// An Index numbers the partitions of each size up to a bound. It is immutable.
type Index struct {
	stride int
	counts []int
}

// NewIndex returns the index of the partitions of 0 … n. It panics unless
// 0 ≤ n ≤ [MaxIndexed].
func NewIndex(n int) *Index {
	if n < 0 || n > MaxIndexed {
		panic(fmt.Sprintf("young: cannot index the partitions of %d", n))
	}
	x := &Index{stride: n + 1, counts: make([]int, (n+1)*(n+1))}
	for k := range n + 1 {
		x.counts[k] = 1
	}
	for m := 1; m <= n; m++ {
		for k := 1; k <= n; k++ {
			count := x.CountBounded(m, k-1)
			if k <= m {
				count += x.CountBounded(m-k, k)
			}
			x.counts[m*x.stride+k] = count
		}
	}
	return x
}

// Count returns the number of partitions of m.
func (x *Index) Count(m int) int { return x.CountBounded(m, m) }

// CountBounded returns the number of partitions of m with no part above k.
// They are the last ones in the order.
func (x *Index) CountBounded(m, k int) int { return x.counts[m*x.stride+k] }

// Rank returns the position of p among the partitions of its size, from 0.
func (x *Index) Rank(p Partition) int {
	// A later partition first differs from p in some row, by being shorter there.
	later, size := 0, 0
	for _, part := range slices.Backward(p) {
		size += part
		later += x.CountBounded(size, part-1)
	}
	return x.Count(size) - 1 - later
}

// Unrank returns the partition of m at the given position. It panics unless
// 0 ≤ rank < Count(m).
func (x *Index) Unrank(m, rank int) Partition {
	later := x.Count(m) - 1 - rank
	if rank < 0 || later < 0 {
		panic(fmt.Sprintf("young: %d has no partition of rank %d", m, rank))
	}
	p := Partition{}
	for part := m; m > 0; m -= part {
		for x.CountBounded(m, part-1) > later {
			part--
		}
		later -= x.CountBounded(m, part-1)
		p = append(p, part)
	}
	return p
}

// Range yields the partitions of m with ranks from … to−1, and their ranks,
// without allocating for each: a partition is valid only until the next one.
func (x *Index) Range(m, from, to int) iter.Seq2[int, Partition] {
	return func(yield func(int, Partition) bool) {
		if from >= to {
			return
		}
		p := append(make(Partition, 0, m), x.Unrank(m, from)...)
		for rank, more := from, true; more && rank < to && yield(rank, p); rank++ {
			p, more = p.advance()
		}
	}
}

// All is [Index.Range] over every partition of m.
func (x *Index) All(m int) iter.Seq2[int, Partition] { return x.Range(m, 0, x.Count(m)) }
