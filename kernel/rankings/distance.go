package rankings

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
)

// A Distance is one of negative type, so that exp(−t·d) is PSD for every t ≥ 0.
type Distance string

// Each is a squared Euclidean distance between features of the rankings.
const (
	Kendall  Distance = "kendall"
	Hamming  Distance = "hamming"
	Footrule Distance = "footrule"
	Spearman Distance = "spearman"
)

var distances = []Distance{Kendall, Hamming, Footrule, Spearman}

func (d Distance) largest(n int) int {
	return map[Distance]int{Kendall: n * (n - 1) / 2, Hamming: n, Footrule: n * n / 2, Spearman: (n*n*n - n) / 3}[d]
}

// counts is the line that leaves a distance as it is.
var counts = simd.Line{Slope: 1, Divisor: 1}

// table returns that of value(d(x, y)).
func (d Distance) table(ctx context.Context, perms []perm.Perm, value func(distance int) float64) (*kernel.Table, error) {
	t, err := d.linear(ctx, perms, counts)
	if err != nil {
		return nil, err
	}
	if largest := d.largest(len(perms[0])); largest < 1<<22 && largest < len(perms)*len(perms) {
		values := make([]float64, largest+1)
		for i := range values {
			values[i] = value(i)
		}
		return t.Index(values), nil
	}
	return t.Map(func(distance float64) float64 { return value(int(distance)) }), nil
}

// linear returns the table of a line's values at d(x, y).
func (d Distance) linear(ctx context.Context, perms []perm.Perm, line simd.Line) (*kernel.Table, error) {
	// Beyond these sizes, a code has more words than the distance itself takes steps.
	longest, n := map[Distance]int{Kendall: 2500, Hamming: 100, Footrule: 100}, len(perms[0])
	value := func(distance int) float64 { return (line.Offset + line.Slope*float64(distance)) / line.Divisor }
	switch {
	case n <= longest[d] && len(perms)*n*n < 1<<32 && len(perms) > n/50:
		return d.coded(ctx, perms, line)
	case d == Spearman && n < 1e5: // so that the sums are exact
		return spearmanByProducts(perms, value)
	case d == Kendall:
		return kernel.ByQuotient(perms, func(sigma perm.Perm) (float64, error) { return value(sigma.Kendall()), nil }), nil
	}
	measure := map[Distance]func(p, q perm.Perm) int{Hamming: perm.Hamming, Footrule: perm.Footrule, Spearman: perm.Spearman}[d]
	return kernel.Pairwise(len(perms), func() func(i, j int) float64 {
		return func(i, j int) float64 { return value(measure(perms[i], perms[j])) }
	}), nil
}

func spearmanByProducts(perms []perm.Perm, value func(int) float64) (*kernel.Table, error) {
	n := len(perms[0])
	features, err := kernel.NewFeatures(len(perms), float64(n))
	if err != nil {
		return nil, err
	}
	for i, sigma := range perms {
		for item, rank := range sigma {
			features.Set(i, item, float64(rank))
		}
	}
	squares := (n - 1) * n * (2*n - 1) / 6
	return kernel.InnerProducts(features, 1).Map(func(product float64) float64 { return value(2 * (squares - int(product))) }), nil
}

// A bitWriter appends to a string of bits, whose words are some way apart.
type bitWriter struct {
	words  []uint64
	length int
}

func (w *bitWriter) write(set []uint64, count int) {
	for i := 0; count > 0; i, count = i+1, count-64 {
		used := min(count, 64)
		word, at, shift := set[i]&(math.MaxUint64>>(64-used)), w.length/64, w.length%64
		if w.words[at] |= word << shift; shift+used > 64 {
			w.words[at+1] |= word >> (64 - shift)
		}
		w.length += used
	}
}

// encode writes bits that differ between two rankings in d places for Kendall's distance
// and the footrule, and in 2d for Hamming's.
func (d Distance) encode(code []uint64, sigma perm.Perm, sets []uint64) {
	n, w := len(sigma), bitWriter{words: code}
	width := n/64 + 1
	set := func(rank int) []uint64 { return sets[rank*width:][:width] }
	if clear(sets); d == Kendall { // the set at each rank is the items above it
		for item, rank := range sigma {
			set(rank + 1)[item/64] = 1 << (item % 64)
		}
		for i := width; i < len(sets); i++ {
			sets[i] |= sets[i-width]
		}
	}
	for item, rank := range sigma {
		switch d {
		case Kendall:
			w.write(set(rank), item)
		case Hamming:
			code[(item*n+rank)/64] |= 1 << ((item*n + rank) % 64)
		case Footrule:
			for at := item * n; at < item*n+rank; at++ {
				code[at/64] |= 1 << (at % 64)
			}
		}
	}
}

// coded counts the bits in which two codes differ.
func (d Distance) coded(ctx context.Context, perms []perm.Perm, line simd.Line) (*kernel.Table, error) {
	n := len(perms[0])
	words := n*n/64 + 1
	if d == Kendall {
		words = d.largest(n)/64 + 1
	} else if d == Hamming {
		line.Slope /= 2
	}
	padded := (len(perms) + simd.Lanes - 1) / simd.Lanes * simd.Lanes
	codes, panels := memory.Make[uint64](len(perms)*words), memory.Make[uint64](padded*words)
	err := job.Ranges(ctx, "", len(perms), 8*simd.Lanes, func(_, from, to int) error {
		for sets := make([]uint64, (n+1)*(n/64+1)); from < to; from++ {
			code, lane := codes[from*words:][:words], panels[from/simd.Lanes*simd.Lanes*words+from%simd.Lanes:]
			d.encode(code, perms[from], sets)
			for i, word := range code {
				lane[i*simd.Lanes] = word
			}
		}
		return nil
	})
	kernels := simd.Best()
	return &kernel.Table{Len: len(perms), Cheap: words <= 8, Finite: true, Fill: func(_ context.Context, dst *mat.Dense, row, column int) error {
		// Each stretch of panels stays in the first-level cache while every row meets it.
		var buffer [2048]float64
		rows, columns := dst.Dims()
		stretch := simd.Lanes * max(1, min(len(buffer), 2500/words)/simd.Lanes)
		for first := column / simd.Lanes * simd.Lanes; first < column+columns; first += stretch {
			from, to := max(first, column), min(first+stretch, column+columns)
			whole := buffer[:(to-first+simd.Lanes-1)/simd.Lanes*simd.Lanes]
			for i := range rows {
				if code, values := codes[(row+i)*words:][:words], dst.RawRowView(i)[from-column:to-column]; len(values) == len(whole) {
					kernels.Differences(values, code, panels[first*words:], line)
				} else {
					kernels.Differences(whole, code, panels[first*words:], line)
					copy(values, whole[from-first:])
				}
			}
		}
		return nil
	}}, err
}
