package rankings

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// maxListed is the largest n for which a class kernel has a value for every class.
const maxListed = 64

// A typeTable finds a class's value by the sum of a random key for each cycle, which needs
// no sorting. It is built again until no two classes have the same sum.
type typeTable struct {
	keys  [256]uint64
	slots []typeSlot
	shift int
}

type typeSlot struct {
	key   uint64 // 0 if it is empty
	value float64
}

func newTypeTable(n int, values []float64) *typeTable {
	t := &typeTable{shift: 64 - bits.Len(uint(4*len(values)))}
	for source := rand.New(rand.NewPCG(1, 1)); ; {
		for i := range t.keys {
			t.keys[i] = source.Uint64()
		}
		t.slots = make([]typeSlot, 1<<(64-t.shift))
		distinct := true
		for rank, class := range young.NewIndex(n).All(n) {
			key := uint64(0)
			for _, length := range class {
				key += t.keys[length]
			}
			slot := t.find(key)
			distinct, *slot = distinct && slot.key != key, typeSlot{key, values[rank]}
		}
		if distinct {
			return t
		}
	}
}

func (t *typeTable) find(key uint64) *typeSlot {
	i := key >> t.shift
	for t.slots[i].key != key && t.slots[i].key != 0 {
		i = (i + 1) % uint64(len(t.slots))
	}
	return &t.slots[i]
}

// keyOf returns the key of y x⁻¹, given x⁻¹ and scratch space.
func (t *typeTable) keyOf(inverse, y []uint8, next *[256]uint8) (key uint64) {
	for i, item := range inverse {
		next[uint8(i)] = y[item]
	}
	for left := uint64(1)<<len(inverse) - 1; left != 0; {
		first, length := uint8(bits.TrailingZeros64(left)), uint8(1)
		left &= left - 1
		for at := next[first]; at != first; at, length = next[at], length+1 {
			left &^= 1 << (at % maxListed)
		}
		key += t.keys[length]
	}
	return key
}

// byType returns the table of a class function, given by rank.
func byType(perms []perm.Perm, values []float64) *kernel.Table {
	n := len(perms[0])
	t, images, inverses := newTypeTable(n, values), make([]uint8, n*len(perms)), make([]uint8, n*len(perms))
	for i, sigma := range perms {
		for item, rank := range sigma {
			images[i*n+item], inverses[i*n+rank] = uint8(rank), uint8(item)
		}
	}
	return &kernel.Table{Len: len(perms), Central: true, Finite: memory.Finite(values), Fill: func(_ context.Context, dst *mat.Dense, row, column int) error {
		var next [256]uint8
		for i := range dst.RawMatrix().Rows {
			inverse, values := inverses[(row+i)*n:][:n], dst.RawRowView(i)
			for j := range values {
				values[j] = t.find(t.keyOf(inverse, images[(column+j)*n:][:n], &next)).value
			}
		}
		return nil
	}}
}

// byClass returns the table of a class function whose values are found as they are needed.
func byClass(perms []perm.Perm, value func(class young.Partition) (float64, error)) *kernel.Table {
	var known sync.Map
	t := kernel.ByQuotient(perms, func(sigma perm.Perm) (float64, error) {
		class := sigma.CycleType()
		if x, found := known.Load(string(memory.Bytes(class))); found {
			return x.(float64), nil
		}
		x, err := value(class)
		if err == nil {
			known.Store(string(memory.Bytes(class)), x)
		}
		return x, err
	})
	t.Central = true
	return t
}
