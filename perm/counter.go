package perm

import "math/bits"

// A counter is a set of points with order statistics in logarithmic time: a
// bitmap, and a binary tree over the counts of its words. Counting by words keeps
// the tree in cache at a million points, and every path has the same length, so
// that no branch is mispredicted.
type counter struct {
	words []uint64
	tree  []int32 // node i has the children 2i and 2i+1, and the second half is the words
}

func newCounter(n int) counter {
	return counter{make([]uint64, n/64+1), make([]int32, 2<<bits.Len(uint(n/64)))}
}

func fullCounter(n int) counter {
	c := newCounter(n)
	for point := range n {
		c.insert(point)
	}
	return c
}

// insert adds a point and returns the number of smaller points in the set.
func (c counter) insert(point int) int {
	word, bit := point>>6, uint64(1)<<(point&63)
	smaller := bits.OnesCount64(c.words[word] & (bit - 1))
	c.words[word] |= bit
	for node := len(c.tree)/2 + word; node > 1; node >>= 1 {
		smaller += int(c.tree[node-1]) & -(node & 1)
		c.tree[node]++
	}
	return smaller
}

// take removes and returns the point that has k smaller points in the set.
func (c counter) take(k int) int {
	node := 1
	for node < len(c.tree)/2 {
		if node *= 2; int(c.tree[node]) <= k {
			k, node = k-int(c.tree[node]), node+1
		}
		c.tree[node]--
	}
	word := node - len(c.tree)/2
	rest := c.words[word]
	for range k {
		rest &= rest - 1
	}
	c.words[word] ^= rest & -rest
	return 64*word + bits.TrailingZeros64(rest)
}
