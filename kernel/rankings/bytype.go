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
	keys  [maxListed + 1]uint64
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

// keyOf joins the arcs i → next[i] into paths, one at a time, and adds a key when one
// closes. Unlike a walk round each cycle, that has no branch to mispredict.
func (t *typeTable) keyOf(inverse, y []uint8, fresh *paths) (key uint64) {
	p := *fresh
	for i, item := range inverse {
		next := y[item] % maxListed
		first, last := p.other[i%maxListed]%maxListed, p.other[next]%maxListed
		length, closed := p.length[i%maxListed], uint64(0)
		if first == next {
			closed = t.keys[length%(maxListed+1)]
		}
		length += p.length[next]
		p.other[first], p.other[last], p.length[first], p.length[last] = last, first, length, length
		key += closed
	}
	return key
}

// paths has, at each end of a path, its other end and its number of points.
type paths struct{ other, length [maxListed]uint8 }

// byType returns the table of a class function, given by rank.
func byType(perms []perm.Perm, values []float64) *kernel.Table {
	n := len(perms[0])
	t, images, inverses, fresh := newTypeTable(n, values), make([]uint8, n*len(perms)), make([]uint8, n*len(perms)), new(paths)
	for i := range maxListed {
		fresh.other[i], fresh.length[i] = uint8(i), 1
	}
	for i, sigma := range perms {
		for item, rank := range sigma {
			images[i*n+item], inverses[i*n+rank] = uint8(rank), uint8(item)
		}
	}
	return &kernel.Table{Len: len(perms), Central: true, Finite: memory.Finite(values), Fill: func(_ context.Context, dst *mat.Dense, row, column int) error {
		for i := range dst.RawMatrix().Rows {
			inverse, values := inverses[(row+i)*n:][:n], dst.RawRowView(i)
			for j := range values {
				values[j] = t.find(t.keyOf(inverse, images[(column+j)*n:][:n], fresh)).value
			}
		}
		return nil
	}}
}

// byClass returns the table of a class function whose values are found as they are needed.
func byClass(perms []perm.Perm, value func(class young.Partition) (float64, error)) *kernel.Table {
	var known sync.Map
	t := byQuotient(perms, func(sigma perm.Perm) (float64, error) {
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
