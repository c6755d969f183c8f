package mapping

import (
	"context"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
)

// MaxPiece is the longest k-mer or subsequence.
const MaxPiece = 100

// Spectrum returns the kernel that sums, over the pairs of substrings of length k, the product of
// the underlying kernel on their letters. With the delta kernel it counts the equal pairs.
func Spectrum(k int, s *Substitution) (kernel.Kernel[string], error) {
	if k < 1 || k > MaxPiece {
		return nil, fmt.Errorf("k must be from 1 to %d", MaxPiece)
	}
	return onStrings(s, func(ctx context.Context, words [][]uint32, a alphabet) (*kernel.Table, error) {
		if s != nil {
			return gapped(words, a, k, 0)
		}
		kinds, bags := math.Pow(float64(a.size), float64(k)), make([][]uint32, len(words))
		numbers, direct := map[string]uint32{}, kinds <= 1<<20
		for i, word := range words {
			// A k-mer is its own number, in digits, if those are few enough.
			if bags[i] = make([]uint32, max(0, len(word)-k+1)); direct {
				code, size, highest := uint32(0), uint32(a.size), uint32(kinds)/uint32(max(a.size, 1))
				for j, letter := range word {
					if code = code*size + letter; j >= k-1 {
						bags[i][j-k+1], code = code, code-word[j-k+1]*highest
					}
				}
				continue
			}
			text := string(memory.Bytes(word))
			for j := range bags[i] {
				bags[i][j] = intern(numbers, text[4*j:][:4*k])
			}
		}
		if !direct {
			kinds = float64(len(numbers))
		}
		return kernel.Bags(ctx, bags, int(kinds), nil)
	}), nil
}

// Subsequence returns the gap-weighted kernel of Lodhi and others. It sums over the pairs of
// subsequences of length p, each weighted by λ to the power of its span.
func Subsequence(p int, lambda float64, s *Substitution) (kernel.Kernel[string], error) {
	if p < 1 || p > MaxPiece || !(lambda > 0 && lambda <= 1) {
		return nil, fmt.Errorf("p must be from 1 to %d, and lambda above 0 and at most 1", MaxPiece)
	}
	return onStrings(s, func(ctx context.Context, words [][]uint32, a alphabet) (t *kernel.Table, err error) {
		letters := 0.0
		for _, word := range words {
			letters += float64(len(word))
		}
		count, features := float64(len(words)), math.Pow(float64(a.size), float64(p))
		if s == nil && p <= 12 && features*count < 1<<27 && features*(letters/float64(max(a.size, 1))+count*count/30) < letters*letters*float64(p)/4 {
			t, err = gappedByFeatures(ctx, words, a.size, p, lambda)
		} else {
			t, err = gapped(words, a, p, lambda)
		}
		if err != nil {
			return nil, err
		}
		// So far only the gaps have been weighted. The p letters themselves give λ^p on each side.
		fraction, exponent := math.Frexp(lambda)
		factor, scaled := math.Pow(fraction, float64(2*p)), make([]int, len(words))
		for i := range scaled {
			if scaled[i] = p * exponent; t.Exponents != nil {
				scaled[i] += t.Exponents[i]
			}
		}
		t = t.Map(func(x float64) float64 { return x * factor })
		t.Exponents = orNil(scaled)
		return t, nil
	}), nil
}

func gappedByFeatures(ctx context.Context, words [][]uint32, size, p int, lambda float64) (*kernel.Table, error) {
	features, err := kernel.NewFeatures(len(words), math.Pow(float64(size), float64(p)))
	if err != nil {
		return nil, err
	}
	return kernel.InnerProducts(features, 1), job.Each(ctx, "", len(words), func(_, i int) error {
		// Each level has the weights of the subsequences of one length, by their last letter first.
		levels := [][]float64{{1}}
		for len(levels) < p {
			levels = append(levels, make([]float64, size*len(levels[len(levels)-1])))
		}
		levels = append(levels, features.RawRowView(i))
		for _, letter := range words[i] {
			for k := p; k > 0; k-- {
				shorter := levels[k-1]
				if k < p {
					floats.Scale(lambda, levels[k])
				}
				floats.Add(levels[k][int(letter)*len(shorter):][:len(shorter)], shorter)
			}
		}
		return nil
	})
}

// gapped sums over the pairs of subsequences of length p, with the weight λ for each letter that is
// skipped. Each matched letter is also divided by a power of two for each string, which keeps the
// sums in range. It visits only the pairs of letters that match, and scans each row once for them.
func gapped(words [][]uint32, a alphabet, p int, lambda float64) (*kernel.Table, error) {
	const together = 4 // lengths, whose scans do not wait for one another
	shifts, exponents, largest := make([]int, len(words)), make([]int, len(words)), 1.0
	if a.values != nil {
		largest = max(floats.Norm(a.values, math.Inf(1)), 1e-300)
	}
	for i, word := range words {
		reach := min(math.E*float64(len(word))/float64(p), 1/(1-lambda)) // about the choices for each letter
		if shift := int(math.Round(math.Log2(max(reach, 1)) + math.Log2(largest)/2)); max(shift, -shift)*p > 100 {
			shifts[i], exponents[i] = shift, shift*p
		}
	}
	groups := (p - 2 + together) / together
	t := kernel.Pairwise(len(words), func() func(i, j int) float64 {
		var ends [][together]float64 // by group and column: the weights of the pairs that end in that column
		var matches [][]match
		var found []float64
		return func(i, j int) (total float64) {
			x, y := words[min(i, j)], words[max(i, j)]
			matches = a.matches(matches, x, y, math.Ldexp(1, -shifts[i]-shifts[j]))
			ends = append(ends[:0], make([][together]float64, groups*len(y))...)
			rise := 1.0 // the rows are not decayed; instead the later ones count for more
			for _, letter := range x {
				list, width := matches[letter], 1+groups*together
				found = slices.Grow(found[:0], len(list)*width)[:len(list)*width]
				for g := 0; g < groups && len(list) > 0; g++ {
					scan(found[1+g*together:], width, ends[g*len(y):][:len(y)], list, lambda)
				}
				fall := 1 / rise
				if rise /= lambda; rise > 1e100 {
					floats.Scale(fall*lambda, unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(ends))), together*len(ends)))
					rise = 1
				}
				for m, at := range list {
					before := found[m*width:][:width]
					before[0] = 1 / fall
					total += at.weight * fall * before[p-1]
					for k, w := range before[:p-1] {
						ends[k/together*len(y)+at.column][k%together] += at.weight * (fall * w) * rise
					}
				}
			}
			return total
		}
	})
	t.Exponents = orNil(exponents)
	return t, checkPairs(words, float64(p)/2)
}

type match struct {
	column int
	weight float64
}

// matches lists, for each letter of x, where the underlying kernel is not 0 in y.
func (a alphabet) matches(lists [][]match, x, y []uint32, scale float64) [][]match {
	if lists == nil {
		lists = make([][]match, a.size)
	}
	for _, letters := range [][]uint32{x, y} {
		for _, letter := range letters {
			lists[letter] = lists[letter][:0]
		}
	}
	for j, letter := range y {
		if a.values == nil {
			lists[letter] = append(lists[letter], match{j, scale})
		}
	}
	for i := 0; i < len(x) && a.values != nil; i++ {
		for j, fresh := 0, len(lists[x[i]]) == 0; j < len(y) && fresh; j++ {
			if w := a.at(x[i], y[j]); w != 0 {
				lists[x[i]] = append(lists[x[i]], match{j, scale * w})
			}
		}
	}
	return lists
}

// scan stores, for each match, the sums of the columns before it, each weighted by λ^gap.
func scan(found []float64, width int, ends [][4]float64, list []match, lambda float64) {
	var a, b, c, d float64
	column := 0
	for m, at := range list {
		for _, e := range ends[column:at.column] {
			a, b, c, d = a*lambda+e[0], b*lambda+e[1], c*lambda+e[2], d*lambda+e[3]
		}
		*(*[4]float64)(found[m*width:]), column = [4]float64{a, b, c, d}, at.column
	}
}
