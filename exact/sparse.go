package exact

import (
	"math/big"
	"math/bits"
)

// An Entry is a position in a matrix.
type Entry struct{ Row, Column uint32 }

// A SignMatrix is a sparse matrix whose entries are 1 or −1. Listing them apart
// leaves its products without a branch to mispredict.
type SignMatrix struct{ Plus, Minus []Entry }

// Reset empties m, keeping its memory.
func (m *SignMatrix) Reset() { m.Plus, m.Minus = m.Plus[:0], m.Minus[:0] }

// Insert adds the entry (−1)^parity.
func (m *SignMatrix) Insert(row, column, parity int) {
	list := &m.Plus
	if parity&1 != 0 {
		list = &m.Minus
	}
	*list = append(*list, Entry{uint32(row), uint32(column)})
}

// AddProduct adds mx to v. The vectors must have one width and not overlap.
func (v Ints) AddProduct(m SignMatrix, x Ints) {
	if v.width > 1 || x.width > 1 {
		v.addEntries(x, m.Plus, 0, false)
		v.addEntries(x, m.Minus, ^uint(0), false)
		return
	}
	sums, terms := v.words, x.words
	for _, e := range m.Plus {
		sums[e.Row] += terms[e.Column]
	}
	for _, e := range m.Minus {
		sums[e.Row] -= terms[e.Column]
	}
}

// AddTransposedProduct is [Ints.AddProduct] for the transpose of m.
func (v Ints) AddTransposedProduct(m SignMatrix, x Ints) {
	v.addEntries(x, m.Plus, 0, true)
	v.addEntries(x, m.Minus, ^uint(0), true)
}

// addEntries subtracts if flip is all ones, since −x = ^x + 1. The words go in
// straight runs so that the compiler keeps the carry in the processor's flag.
func (v Ints) addEntries(x Ints, entries []Entry, flip uint, transposed bool) {
	if v.width != x.width {
		panic("exact: the vectors have different widths")
	}
	sums, terms, width := v.words, x.words, v.width
	for _, e := range entries {
		if transposed {
			e.Row, e.Column = e.Column, e.Row
		}
		s, t, carry := sums[int(e.Row)*width:][:width], terms[int(e.Column)*width:][:width], flip&1
		j := 0
		for ; j+4 <= width; j += 4 {
			s, t := (*[4]big.Word)(s[j:j+4]), (*[4]big.Word)(t[j:j+4])
			a, b, c, d := uint(t[0])^flip, uint(t[1])^flip, uint(t[2])^flip, uint(t[3])^flip
			a, carry = bits.Add(uint(s[0]), a, carry)
			b, carry = bits.Add(uint(s[1]), b, carry)
			c, carry = bits.Add(uint(s[2]), c, carry)
			d, carry = bits.Add(uint(s[3]), d, carry)
			s[0], s[1], s[2], s[3] = big.Word(a), big.Word(b), big.Word(c), big.Word(d)
		}
		if j+2 <= width {
			a, b := uint(t[j])^flip, uint(t[j+1])^flip
			a, carry = bits.Add(uint(s[j]), a, carry)
			b, carry = bits.Add(uint(s[j+1]), b, carry)
			s[j], s[j+1] = big.Word(a), big.Word(b)
			j += 2
		}
		if j < width {
			s[j] += t[j] ^ big.Word(flip) + big.Word(carry)
		}
	}
}

// AddMultiple adds cx to v, where c is the one entry of a vector of v's width,
// and x has no negative entry.
func (v Ints) AddMultiple(c, x Ints) {
	factor := c.words[:v.width]
	for i := range v.Len() {
		sum := v.entry(i)
		for shift, digit := range x.entry(i)[:min(x.width, v.width)] {
			if digit == 0 {
				continue
			}
			var carry uint
			for j, word := range sum[shift:] {
				high, low := bits.Mul(uint(factor[j]), uint(digit))
				low, c := bits.Add(low, uint(word), 0)
				high, _ = bits.Add(high, 0, c)
				low, c = bits.Add(low, carry, 0)
				carry, _ = bits.Add(high, 0, c)
				sum[shift+j] = big.Word(low)
			}
		}
	}
}

// A Sum accumulates products of entries of vectors. It never overflows, and uses
// math/big only for factors beyond one word. Its zero value is 0.
type Sum struct {
	short         [3]big.Word // two's complement; 2⁶⁴ products cannot fill it
	long, x, y, z big.Int
}

// AddProduct adds a[i]·b[j].
func (s *Sum) AddProduct(a Ints, i int, b Ints, j int) {
	x, xFits := a.Int64(i)
	y, yFits := b.Int64(j)
	if !xFits || !yFits {
		s.long.Add(&s.long, s.z.Mul(a.Get(&s.x, i), b.Get(&s.y, j)))
		return
	}
	high, low := bits.Mul(uint(x), uint(y))
	high -= uint(x>>63&y) + uint(y>>63&x) // the signed product
	sign := uint(int64(high) >> 63)
	low, carry := bits.Add(uint(s.short[0]), low, 0)
	high, carry = bits.Add(uint(s.short[1]), high, carry)
	s.short = [3]big.Word{big.Word(low), big.Word(high), s.short[2] + big.Word(sign+carry)}
}

// Take sets z to the sum, which it resets to 0, and returns z.
func (s *Sum) Take(z *big.Int) *big.Int {
	z.Add(Ints{3, s.short[:]}.Get(z, 0), &s.long)
	s.short = [3]big.Word{}
	s.long.SetInt64(0)
	return z
}
