package characters

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// A Table is the character table of S_n, or a share of its columns. It holds no
// values: its methods compute them as they go, in far less memory than they fill.
type Table struct {
	n        int
	index    *young.Index
	from, to int // the ranks of its classes
}

// NewTable returns the whole table of S_n.
func NewTable(n int) (*Table, error) { return NewTablePart(n, 1, 1) }

// NewTablePart returns share i of k, for 1 ≤ i ≤ k. The shares are consecutive
// ranges of classes, as equal as they can be, and each has every row.
func NewTablePart(n, i, k int) (*Table, error) {
	if i < 1 || i > k {
		return nil, fmt.Errorf("there is no part %d of %d: they count from 1", i, k)
	}
	what, count := fmt.Sprintf("the character table of S_%d", n), young.EstimateCount(n)
	if err := job.CheckSteps(what, 2*count*count/float64(k)); err != nil {
		return nil, err
	}
	if err := checkDense(what, n, 0); err != nil {
		return nil, err
	}
	if err := job.CheckMemory(what, towerBytes(n)); err != nil {
		return nil, err
	}
	t := &Table{n: n, index: young.NewIndex(n)}
	boundary := func(i int) int {
		scaled := big.NewInt(int64(t.index.Count(n)))
		return int(scaled.Quo(scaled.Mul(scaled, big.NewInt(int64(i))), big.NewInt(int64(k))).Int64())
	}
	t.from, t.to = boundary(i-1), boundary(i)
	return t, nil
}

// N returns the degree of the group.
func (t *Table) N() int { return t.n }

// Shapes returns the partitions that name the rows.
func (t *Table) Shapes() []young.Partition { return t.partitions(0, t.index.Count(t.n)) }

// Classes returns the partitions that name the columns.
func (t *Table) Classes() []young.Partition { return t.partitions(t.from, t.to) }

func (t *Table) partitions(from, to int) []young.Partition {
	list := make([]young.Partition, 0, to-from)
	for _, p := range t.index.Range(t.n, from, to) {
		list = append(list, slices.Clone(p))
	}
	return list
}

// Bound returns a bound on the size of every character value on a class: the
// square root of the order of its centraliser.
func Bound(class young.Partition) *big.Int {
	z := class.CentralizerOrder()
	return z.Sqrt(z)
}

// Rows yields each shape with its row, or else an error. The row is valid until
// the next one.
func (t *Table) Rows(ctx context.Context) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var row Row
		for band, err := range t.Bands(ctx) {
			if err != nil {
				yield(Row{}, err)
				return
			}
			for i := range band.Len() {
				if band.Get(&row, i); !yield(row, nil) {
					return
				}
			}
		}
	}
}

// A Row is one character's values on the classes of a table.
type Row struct {
	Shape  young.Partition
	Values exact.Ints
}

// A Band is consecutive rows of a table.
//
// Values arrive by column and leave by row, so it keeps them in tiles of a few
// rows: a tile is small enough to stay in cache while its rows are read, and a
// column writes whole cache lines.
type Band struct {
	table       *Table
	first, rows int
	offsets     []int // by column: where it begins in a tile
	widths      []uint8
	width, tile int // of the widest column, and the words in a tile
	words       []big.Word
}

const tileRows = 8

// Len returns the number of rows.
func (b *Band) Len() int { return b.rows }

// Get sets row to the i-th row of the band, reusing its memory. Several
// goroutines may call it at once.
func (b *Band) Get(row *Row, i int) {
	row.Shape = b.table.index.Unrank(b.table.n, b.first+i)
	row.Values.Reset(len(b.offsets), b.width)
	tile, i, words := b.words[i/tileRows*b.tile:], i%tileRows, row.Values.Words()
	for j, offset := range b.offsets {
		if b.width == 1 {
			words[j] = tile[offset+i]
		} else {
			width := int(b.widths[j])
			row.Values.SetWords(j, tile[offset+i*width:][:width])
		}
	}
}

// bandWords bounds a band's memory. Each band repeats the work on the classes'
// prefixes, which is about a third of the work on the whole table.
var bandWords = 1 << 26

// Bands is [Table.Rows] for a caller who wants to work on the rows in parallel.
// A band is valid until the next one.
func (t *Table) Bands(ctx context.Context) iter.Seq2[*Band, error] {
	return func(yield func(*Band, error) bool) {
		walk, err := newColumnWalk(ctx, t)
		if err != nil {
			yield(nil, err)
			return
		}
		b := &Band{table: t, offsets: make([]int, len(walk.classes)), widths: make([]uint8, len(walk.classes)), width: 1}
		for _, c := range walk.classes {
			b.offsets[c.column], b.widths[c.column] = b.tile, uint8(c.width)
			b.tile, b.width = b.tile+tileRows*c.width, max(b.width, c.width)
		}
		count := t.index.Count(t.n)
		tiles := min(max(1, bandWords/max(b.tile, 1)), (count+tileRows-1)/tileRows)
		b.words = exact.NewInts(tiles*b.tile, 1).Words()
		for ; b.first < count; b.first += b.rows {
			b.rows = min(tiles*tileRows, count-b.first)
			if err := b.fill(ctx, walk); err != nil {
				yield(nil, err)
				return
			}
			if !yield(b, nil) {
				return
			}
			job.Report(ctx, "computing rows", b.first+b.rows, count)
		}
	}
}

func (b *Band) fill(ctx context.Context, walk *columnWalk) error {
	rows := slices.Repeat([]int32{-1}, b.table.index.Count(b.table.n))
	for i := range b.rows {
		rows[b.first+i] = int32(i)
	}
	padded := (b.rows + tileRows - 1) / tileRows * tileRows
	return walk.run(ctx, "", rows, padded, func(_ int, c *tableClass, column exact.Ints) error {
		at := b.offsets[c.column]
		for piece := range slices.Chunk(column.Words(), tileRows*c.width) {
			copy(b.words[at:], piece)
			at += b.tile
		}
		return nil
	})
}
