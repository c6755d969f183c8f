// Package gemm multiplies matrices with the vector kernels, which gonum lacks.
package gemm

import (
	"context"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
)

// A slab of B this deep and wide stays in the second-level cache, while a few rows of
// A, which stay in the first, sweep across it.
const (
	slabDepth = 256
	slabWidth = 192
)

// A strided matrix has the entry (i, j) at i·down + j·across.
type strided struct {
	data                        []float64
	rows, columns, down, across int
}

func stride(m mat.Matrix) strided {
	switch m := m.(type) {
	case mat.Transpose:
		s := stride(m.Matrix)
		return strided{s.data, s.columns, s.rows, s.across, s.down}
	case *mat.Dense:
		raw := m.RawMatrix()
		return strided{raw.Data, raw.Rows, raw.Cols, raw.Stride, 1}
	}
	return stride(mat.DenseCopyOf(m))
}

// Mul returns ab.
func Mul(ctx context.Context, a, b mat.Matrix) (*mat.Dense, error) {
	rows, _ := a.Dims()
	_, columns := b.Dims()
	c := mat.NewDense(rows, columns, memory.Make[float64](rows*columns))
	return c, Add(ctx, c, 1, a, b)
}

// Add adds scale·ab to c, which must not overlap them. It panics if the sizes
// disagree. The result is the same for every number of threads.
func Add(ctx context.Context, c *mat.Dense, scale float64, a, b mat.Matrix) error {
	return product{simd.Best(), stride(a), stride(b), stride(c), scale}.add(ctx)
}

type product struct {
	kernels simd.InstructionSet
	a, b, c strided
	scale   float64
}

type scratch struct {
	slab []float64
	rows [simd.MaxTileRows * slabDepth]float64
	tile [simd.MaxTileRows * simd.MaxTileColumns]float64
}

var scratches = sync.Pool{New: func() any { return &scratch{slab: memory.Make[float64](slabDepth * slabWidth)} }}

func (p product) add(ctx context.Context) error {
	if p.a.columns != p.b.rows || p.a.rows != p.c.rows || p.b.columns != p.c.columns {
		panic(mat.ErrShape)
	}
	depth := p.a.columns
	step := (depth-1)/((depth-1)/slabDepth+1) + 1 // equal steps, so that the last is not short
	return job.Ranges(ctx, "", p.c.columns, slabWidth, func(_, from, to int) error {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		for k := 0; k < depth && ctx.Err() == nil; k += step {
			p.pack(s.slab, k, min(step, depth-k), from, to)
			p.sweep(s, k, min(step, depth-k), from, to)
		}
		return nil
	})
}

// pack copies some rows of B, from k on, into strips as wide as a tile.
func (p product) pack(slab []float64, k, depth, from, to int) {
	_, width := p.kernels.TileSize()
	for i := range depth {
		for j := from; j < to; j += width {
			row, source, used := slab[(j-from)*depth+i*width:][:width], p.b.data[(k+i)*p.b.down+j*p.b.across:], min(width, to-j)
			if p.b.across == 1 && p.scale == 1 {
				copy(row, source[:used])
			} else {
				for x := range row[:used] {
					row[x] = p.scale * source[x*p.b.across]
				}
			}
			if used < width {
				clear(row[used:])
			}
		}
	}
}

// sweep multiplies every row of A by the slab. Tiles at the edges go through scratch
// space, so that no kernel needs a mask.
func (p product) sweep(s *scratch, k, depth, from, to int) {
	height, width := p.kernels.TileSize()
	for i := 0; i < p.c.rows; i += height {
		t, rows := simd.Tile{A: p.a.data[i*p.a.down+k*p.a.across:], RowStep: p.a.down, DepthStep: p.a.across}, min(height, p.c.rows-i)
		if rows < height || p.a.across != 1 {
			for x := range depth {
				for r := range height {
					s.rows[x*height+r] = t.A[min(r, rows-1)*p.a.down+x*p.a.across]
				}
			}
			t.A, t.RowStep, t.DepthStep = s.rows[:], 1, height
		}
		for j := from; j < to; j += width {
			c, columns := p.c.data[i*p.c.down+j:], min(width, to-j)
			t.B, t.C, t.Stride = s.slab[(j-from)*depth:][:width*depth], c, p.c.down
			if rows == height && columns == width {
				p.kernels.MultiplyTile(&t)
				continue
			}
			clear(s.tile[:])
			t.C, t.Stride = s.tile[:], width
			p.kernels.MultiplyTile(&t)
			for r := range rows {
				for x, sum := range s.tile[r*width:][:columns] {
					c[r*p.c.down+x] += sum
				}
			}
		}
	}
}
