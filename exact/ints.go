// Package exact provides the exact numbers that the other packages share: long
// vectors of integers and rationals, surds, and products of small factors.
package exact

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/symtool/symtool/internal/memory"
)

const _ = uint(bits.UintSize - 64) // words have 64 bits

// Ints is a vector of integers that each take the same number of words, in
// two's complement. It is flat and free of pointers, so it is several times as
// fast and as small as a []*big.Int.
//
// Its arithmetic wraps around. So only final results need fit, and whoever
// makes a vector must prove a bound on them; see [WidthFor].
type Ints struct {
	width int
	words []big.Word
}

// WidthFor returns a width that holds every integer of the given bit length.
func WidthFor(bitLen int) int { return bitLen/64 + 1 }

// NewInts returns length zeros of the given width in words.
func NewInts(length, width int) Ints { return Ints{width, memory.Make[big.Word](length * width)} }

// IntsOf returns a vector of the given values.
func IntsOf(values []int) Ints {
	v := NewInts(len(values), 1)
	for i, x := range values {
		v.words[i] = big.Word(x)
	}
	return v
}

// Reset makes v length zeros of the given width, reusing its memory if it can.
func (v *Ints) Reset(length, width int) {
	if v.width = width; length*width > cap(v.words) {
		v.words = make([]big.Word, length*width, length*width*9/8+7)
		return
	}
	v.words = v.words[:length*width]
	clear(v.words)
}

// Len returns the number of entries.
func (v Ints) Len() int { return len(v.words) / max(v.width, 1) }

// Width returns the number of words in each entry.
func (v Ints) Width() int { return v.width }

// Words returns the memory of v: entry after entry, low word first.
func (v Ints) Words() []big.Word { return v.words }

// Slice returns a view of the entries from … to−1.
func (v Ints) Slice(from, to int) Ints {
	return Ints{v.width, v.words[from*v.width : to*v.width : to*v.width]}
}

func (v Ints) entry(i int) []big.Word { return v.words[i*v.width : (i+1)*v.width] }

// signWord returns the word that extends x upwards.
func signWord(x []big.Word) big.Word { return big.Word(int64(x[len(x)-1]) >> 63) }

// Int64 returns entry i, if it fits.
func (v Ints) Int64(i int) (x int64, fits bool) {
	x = int64(v.words[i*v.width])
	for j := 1; j < v.width; j++ {
		if v.words[i*v.width+j] != big.Word(x>>63) {
			return 0, false
		}
	}
	return x, true
}

// Remainder returns an integer below m > 0 in size that is congruent to entry i.
func (v Ints) Remainder(i int, m int64) int64 {
	words := v.entry(i)
	r := int64(words[len(words)-1])
	if r >= m || r <= -m {
		r %= m
	}
	for j := len(words) - 2; j >= 0; j-- {
		_, rest := bits.Div64(uint64(r+r>>63&m), uint64(words[j]), uint64(m))
		r = int64(rest)
	}
	return r
}

// Sign returns the sign of entry i.
func (v Ints) Sign(i int) int {
	if x, fits := v.Int64(i); fits && x == 0 {
		return 0
	}
	return int(signWord(v.entry(i))) | 1
}

// At returns a copy of entry i.
func (v Ints) At(i int) *big.Int { return v.Get(new(big.Int), i) }

// Get sets z to entry i and returns it.
func (v Ints) Get(z *big.Int, i int) *big.Int {
	words := append(z.Bits()[:0], v.entry(i)...)
	if signWord(words) == 0 {
		return z.SetBits(words)
	}
	negate(words)
	return z.Neg(z.SetBits(words))
}

// Set sets entry i to x. It panics if x does not fit.
func (v Ints) Set(i int, x *big.Int) {
	if WidthFor(x.BitLen()) > v.width {
		panic("exact: the integer is too wide for its vector")
	}
	entry := v.entry(i)
	clear(entry[copy(entry, x.Bits()):])
	if x.Sign() < 0 {
		negate(entry)
	}
}

// SetInt64 sets entry i to x.
func (v Ints) SetInt64(i int, x int64) { extend(v.entry(i), []big.Word{big.Word(x)}) }

// SetWords sets entry i to the two's complement integer x, which must fit.
func (v Ints) SetWords(i int, x []big.Word) { extend(v.entry(i), x) }

func extend(dst, src []big.Word) {
	sign := signWord(src)
	for j := range dst {
		if dst[j] = sign; j < len(src) {
			dst[j] = src[j]
		}
	}
}

func negate(x []big.Word) {
	var borrow uint
	for j, word := range x {
		var difference uint
		difference, borrow = bits.Sub(0, uint(word), borrow)
		x[j] = big.Word(difference)
	}
}

// Widen returns v with at least the given width. It copies only if it must.
func (v Ints) Widen(width int) Ints {
	if width <= v.width {
		return v
	}
	var wider Ints
	wider.Reset(v.Len(), width)
	for i := range v.Len() {
		extend(wider.entry(i), v.entry(i))
	}
	return wider
}

// Append returns v with x added at its end, widened if x needs it.
func (v Ints) Append(x *big.Int) Ints {
	v = v.Widen(WidthFor(x.BitLen()))
	v.words = slices.Grow(v.words, v.width)[:len(v.words)+v.width]
	v.Set(v.Len()-1, x)
	return v
}

// BitLen returns the least b for which every entry is in [−2^b, 2^b).
func (v Ints) BitLen() int {
	for j := v.width - 1; j >= 0; j-- {
		var union big.Word
		for top := v.width - 1; top < len(v.words); top += v.width {
			union |= v.words[top-(v.width-1-j)] ^ big.Word(int64(v.words[top])>>63)
		}
		if union != 0 {
			return 64*j + bits.Len(uint(union))
		}
	}
	return 0
}

// IsZero reports whether every entry is 0.
func (v Ints) IsZero() bool {
	return !slices.ContainsFunc(v.words, func(word big.Word) bool { return word != 0 })
}

// AppendText appends entry i in decimal.
func (v Ints) AppendText(text []byte, i int) []byte {
	x, fits := v.Int64(i)
	switch {
	case !fits:
		return v.At(i).Append(text, 10)
	case -10 < x && x < 10: // most character values; no branch on the sign
		text = append(text, '-', 0)
		end := len(text) - 1 - int(x>>63)
		text[end-1] = '0' + byte(max(x, -x))
		return text[:end]
	}
	return strconv.AppendInt(text, x, 10)
}

// Gather returns the vector of the entries v[index[i]].
func (v Ints) Gather(index []uint32) Ints {
	gathered := NewInts(len(index), v.width)
	for i, from := range index {
		extend(gathered.entry(i), v.entry(int(from)))
	}
	return gathered
}

// Equal reports whether entries i and j are equal.
func (v Ints) Equal(i, j int) bool { return slices.Equal(v.entry(i), v.entry(j)) }
