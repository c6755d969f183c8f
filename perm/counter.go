package perm

import "math/bits"

// A counter is a set of points with order statistics in logarithmic time: a
// bitmap, and a Fenwick tree over the counts of its words. Counting by words
// keeps the tree in cache at a million points.
type counter struct {
	words []uint64
	tree  []int32 // tree[i] counts the points in words i&(i+1) … i
}

func newCounter(n int) counter { return counter{make([]uint64, n/64+1), make([]int32, n/64+1)} }

func fullCounter(n int) counter {
	c := newCounter(n)
	for point := range n {
		c.insert(point)
	}
	return c
}

func (c counter) add(word int, change int32) {
	for ; word < len(c.tree); word |= word + 1 {
		c.tree[word] += change
	}
}

// insert adds a point and returns the number of smaller points in the set.
func (c counter) insert(point int) int {
	word, bit := point>>6, uint64(1)<<(point&63)
	smaller := bits.OnesCount64(c.words[word] & (bit - 1))
	for i := word; i > 0; i &= i - 1 {
		smaller += int(c.tree[i-1])
	}
	c.words[word] |= bit
	c.add(word, 1)
	return smaller
}

// take removes and returns the point that has k smaller points in the set.
func (c counter) take(k int) int {
	word := 0
	for step := 1 << bits.Len(uint(len(c.tree))); step > 0; step /= 2 {
		if next := word + step; next <= len(c.tree) && int(c.tree[next-1]) <= k {
			k, word = k-int(c.tree[next-1]), next
		}
	}
	rest := c.words[word]
	for range k {
		rest &= rest - 1
	}
	c.words[word] ^= rest & -rest
	c.add(word, -1)
	return 64*word + bits.TrailingZeros64(rest)
}
