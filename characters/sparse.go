package characters

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
)

// A keySet numbers keys of a fixed number of words, in order of arrival. It is
// an open-addressed hash table: a Go map needs a key type for each length, or a
// string for each key.
type keySet struct {
	words int
	count int
	keys  []uint64
	slots []uint32 // a key's number + 1, or 0
}

// reset empties s and sizes it for about the expected number of keys.
func (s *keySet) reset(words, expected int) {
	s.words, s.count, s.keys = words, 0, s.keys[:0]
	s.resize(max(8, 4<<bits.Len(uint(expected))))
}

func (s *keySet) resize(slots int) {
	s.slots = slices.Grow(s.slots[:0], slots)[:slots]
	clear(s.slots)
	for i := range s.count {
		*s.slot(s.key(i)) = uint32(i + 1)
	}
}

func (s *keySet) key(i int) []uint64 { return s.keys[i*s.words : (i+1)*s.words] }

// slot returns the slot that holds key, or the empty one where it belongs.
func (s *keySet) slot(key []uint64) *uint32 {
	var hash uint64
	for _, word := range key {
		high, low := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	for i := int(hash >> 32); ; i++ {
		slot := &s.slots[i&(len(s.slots)-1)]
		if *slot == 0 || slices.Equal(s.key(int(*slot)-1), key) {
			return slot
		}
	}
}

// find returns the number of key, or −1.
func (s *keySet) find(key []uint64) int { return int(*s.slot(key)) - 1 }

// insert returns the number of key, adding it if it is new.
func (s *keySet) insert(key []uint64) int {
	slot := s.slot(key)
	if *slot != 0 {
		return int(*slot) - 1
	}
	//lint:ignore S1011 a key is mostly one word, for which a call of memmove is slow
	for _, word := range key {
		s.keys = append(s.keys, word)
	}
	s.count++
	if *slot = uint32(s.count); 2*s.count > len(s.slots) {
		s.resize(4 * len(s.slots))
	}
	return s.count - 1
}

// A sparseVector is an integer for each of some states of a dynamic programme.
type sparseVector struct {
	keySet
	values exact.Ints
	moves  exact.SignMatrix // from the states of the vector before it
}

// start makes v the vector with a 1 at key.
func (v *sparseVector) start(key []uint64) {
	v.reset(len(key), 1)
	v.insert(key)
	v.values.Reset(1, 1)
	v.values.SetInt64(0, 1)
}

// maxStateWords bounds the states of a sparseVector, and its moves four times over.
const maxStateWords = 1 << 25

// advance sets v to the image of from under one step. For each state of from that
// is not 0, next must call v.move for each state that it leads to.
func (v *sparseVector) advance(ctx context.Context, from *sparseVector, next func(state int)) error {
	v.reset(from.words, from.count)
	v.moves.Reset()
	for state := range from.count {
		if from.values.Sign(state) != 0 {
			next(state)
		}
		if len(v.keys) > maxStateWords || v.moveCount() > 4*maxStateWords {
			return fmt.Errorf("%w: one step of the recursion passes through more than %d shapes, which is the limit", job.ErrTooLarge, v.count)
		}
		if state%(1<<14) == 1<<14-1 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	// No sum has more terms than there are moves.
	source := from.values.Widen(exact.WidthFor(from.values.BitLen() + bits.Len(uint(v.moveCount()))))
	v.values.Reset(v.count, source.Width())
	v.values.AddProduct(v.moves, source)
	return ctx.Err()
}

func (v *sparseVector) moveCount() int { return len(v.moves.Plus) + len(v.moves.Minus) }

// move adds (−1)^parity times the value of a state to that of key.
func (v *sparseVector) move(state int, key []uint64, parity int) {
	v.moves.Insert(v.insert(key), state, parity)
}
