package characters

import (
	"context"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A columnWalk computes many columns of a table. A column is the product of the
// hook matrices of its parts. With the parts in increasing order and the classes
// sorted, neighbours share all but their last few factors, and the only factor
// of full size is the sparsest. That takes under two additions an entry.
type columnWalk struct {
	n       int
	builder hookBuilder
	tower   [][]hookMatrix
	classes []tableClass
}

type tableClass struct {
	parts         string // increasing, a byte each
	column, width int
}

func (c *tableClass) partition() young.Partition {
	p := make(young.Partition, len(c.parts))
	for i := range p {
		p[i] = int(c.parts[len(p)-1-i])
	}
	return p
}

func newColumnWalk(ctx context.Context, t *Table) (w *columnWalk, err error) {
	w = &columnWalk{n: t.n, builder: newHookBuilder(ctx, t.n), classes: make([]tableClass, 0, t.to-t.from)}
	var parts []byte
	for rank, class := range t.index.Range(t.n, t.from, t.to) {
		parts = parts[:0]
		for _, part := range slices.Backward(class) {
			parts = append(parts, byte(part))
		}
		w.classes = append(w.classes, tableClass{string(parts), rank - t.from, columnWidth(class)})
	}
	slices.SortFunc(w.classes, func(a, b tableClass) int { return strings.Compare(a.parts, b.parts) })
	w.tower, err = w.builder.tower(ctx, t.n)
	return w, err
}

// run passes each column to visit, in parallel. rows gives the position of each
// shape in a column of the given height, or is negative to leave the shape out.
func (w *columnWalk) run(ctx context.Context, stage string, rows []int32, height int, visit func(worker int, c *tableClass, column exact.Ints) error) (err error) {
	if w.tower[w.n], err = w.builder.matrices(ctx, w.n, w.n, rows); err != nil {
		return err
	}
	stacks := make([]columnStack, job.Threads(ctx))
	batch := min(256, len(w.classes)/(8*len(stacks))+1)
	return job.Ranges(ctx, stage, len(w.classes), batch, func(worker, from, to int) error {
		for i := from; i < to && ctx.Err() == nil; i++ {
			if err := visit(worker, &w.classes[i], stacks[worker].column(w, &w.classes[i], height)); err != nil {
				return err
			}
		}
		return nil
	})
}

// A columnStack holds the products for each prefix of the last class computed.
type columnStack struct {
	parts  string
	bySize []exact.Ints
}

func (s *columnStack) column(w *columnWalk, c *tableClass, height int) exact.Ints {
	if s.bySize == nil {
		s.bySize = make([]exact.Ints, w.n+1)
		s.bySize[0] = unit()
	}
	if w.n == 0 {
		s.bySize[0].Reset(height, 1)
		s.bySize[0].SetInt64(0, 1)
	}
	shared, m := true, 0
	for i, part := range []byte(c.parts) {
		k := int(part)
		m += k
		if shared = shared && i < len(s.parts) && s.parts[i] == part && m < w.n; shared {
			continue
		}
		length, width := height, c.width
		if m < w.n {
			length, width = w.builder.index.Count(m), columnWidth(c.partition()[len(c.parts)-1-i:])
		}
		s.bySize[m].Reset(length, width)
		w.tower[m][k].addTo(s.bySize[m], s.bySize[m-k].Widen(width))
	}
	s.parts = c.parts
	return s.bySize[w.n]
}
