package posdef

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/internal/fixed"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
)

// MaxMatrix is the size of the largest matrix that is decided.
const MaxMatrix = 4000

// A Matrix is square, with exact entries, row after row.
type Matrix struct {
	Size    int
	Entries exact.Rats
	margin  *big.Rat
}

// NewMatrix returns the matrix with the given entries, row after row.
func NewMatrix(entries []*big.Rat) (m Matrix, err error) {
	if m.Size, err = matrixSize(len(entries)); err == nil {
		m.Entries, err = exact.NewRats(entries)
	}
	return m, err
}

func matrixSize(entries int) (int, error) {
	size := int(math.Sqrt(float64(entries)))
	if size > MaxMatrix {
		return 0, fmt.Errorf("%w: verdicts stop at matrices of %d rows", job.ErrTooLarge, MaxMatrix)
	}
	if size == 0 || size*size != entries {
		return 0, errors.New("the matrix is empty, or is not square")
	}
	return size, nil
}

// MatrixOfFloats is [FromFloats] for a matrix.
func MatrixOfFloats(entries []float64, mantissaBits int) (m Matrix, err error) {
	if m.Size, err = matrixSize(len(entries)); err != nil {
		return m, err
	}
	if m.Entries, err = exact.FromFloats(entries); err == nil && mantissaBits > 0 && m.Entries.Den.BitLen() > 1 {
		m.margin = roundingMargin(entries, m.Size, mantissaBits)
	}
	return m, err
}

// MatrixOfRounded is for floats that are known to stand for other numbers, even if they are whole or 0.
func MatrixOfRounded(entries []float64) (Matrix, error) {
	m, err := MatrixOfFloats(entries, 0)
	if err == nil {
		m.margin = roundingMargin(entries, m.Size, 53)
		m.margin.Add(m.margin, exact.Pow2(-1000)) // for what has underflowed
	}
	return m, err
}

func roundingMargin(entries []float64, size, mantissaBits int) *big.Rat {
	largest := 0.0 // of the rows' sums, which bounds the norm
	for row := range slices.Chunk(entries, size) {
		largest = max(largest, min(floats.Norm(row, 1), math.MaxFloat64))
	}
	return new(big.Rat).SetFloat64(math.Ldexp(largest, 1-mantissaBits) * roundingUnits * 1.01)
}

// ReadMatrix reads a table of decimals or fractions, which may have a header and names.
func ReadMatrix(r io.Reader) (m Matrix, err error) {
	type cell struct{ value, off *big.Rat }
	names, cells, err := sheet.Matrix(r, func(text string) (cell, error) {
		x, err := sheet.Number(text)
		if err != nil {
			return cell{}, err
		}
		return cell{x, possibleRounding(text, x)}, nil
	})
	if err != nil {
		return m, err
	}
	var entries []*big.Rat
	var margin *big.Rat
	for row := range slices.Chunk(cells, len(names)) {
		sum := new(big.Rat)
		for _, c := range row {
			if entries = append(entries, c.value); c.off != nil {
				sum.Add(sum, c.off)
			}
		}
		if sum.Sign() > 0 && (margin == nil || sum.Cmp(margin) > 0) {
			margin = sum
		}
	}
	m, err = NewMatrix(entries)
	m.margin = margin
	return m, err
}

// Symmetrize returns (M + Mᵀ)/2, which has the same quadratic form.
func (m Matrix) Symmetrize() Matrix {
	sums := exact.Rats{Num: exact.NewInts(m.Size*m.Size, exact.WidthFor(m.Entries.Num.BitLen()+1)), Den: new(big.Int).Lsh(m.Entries.Den, 1)}
	var x, y big.Int
	for i := range sums.Num.Len() {
		sums.Num.Set(i, x.Add(m.Entries.Num.Get(&x, i), m.Entries.Num.Get(&y, i%m.Size*m.Size+i/m.Size)))
	}
	return Matrix{m.Size, sums, m.margin}
}

// A MatrixResult is a verdict on a matrix, whose one block is the matrix itself.
type MatrixResult struct {
	*Result
	Row, Column int        // from 0: an entry that differs from its mirror image, if there is one
	Vector      []*big.Int // v, if it is not PSD
	Form        *big.Rat   // vᵀMv < 0
}

// DecideMatrix proves a verdict on m, as [Decide] does on each Fourier block.
func DecideMatrix(ctx context.Context, m Matrix) (r MatrixResult, err error) {
	var x, y, largest big.Int
	for i := range m.Size {
		var sum big.Int
		for j := range m.Size {
			if !m.Entries.Num.Equal(i*m.Size+j, j*m.Size+i) {
				sum.Add(&sum, x.Abs(x.Sub(m.Entries.Num.Get(&x, i*m.Size+j), m.Entries.Num.Get(&y, j*m.Size+i))))
				r.Row, r.Column = j, i
			}
		}
		if sum.Cmp(&largest) > 0 {
			largest.Set(&sum)
		}
	}
	if largest.Sign() > 0 {
		if r.Result = (&Result{Verdict: NotSymmetric}); m.margin != nil {
			r.Rounding = &Rounding{m.margin, new(big.Rat).SetFrac(&largest, y.Lsh(m.Entries.Den, 1)).Cmp(m.margin) <= 0}
		}
		return r, nil
	}
	f, b := &Function{rationals: m.Entries, margin: m.margin}, &blockProof{dimension: m.Size, rank: m.Size}
	entries := make([]float64, m.Size*m.Size)
	scale := floatsOf(entries, m.Entries.Num)
	direction, err := b.useFloats(ctx, mat.NewDense(m.Size, m.Size, entries), 2*unitRoundoff*floats.Norm(entries, 2), scale, new(big.Rat).SetFrac(big.NewInt(1), m.Entries.Den))
	if err == nil {
		p := prover{f: f, source: matrixSource{}, blocks: []*blockProof{b}}
		r.Result, err = p.finish(ctx, p.blocks, 1)
	}
	if err != nil {
		return r, err
	}
	if m.margin != nil {
		r.Rounding = f.rounding(r.Result)
	}
	if r.Verdict == NotPSD {
		r.Vector, r.Form, err = m.witness(ctx, direction, r.Least.Least.Upper)
	}
	return r, err
}

// A matrixSource has the entries as its one block.
type matrixSource struct{}

func (matrixSource) modulo(_ context.Context, values exact.Ints, field residue.Field) (columnFunc, error) {
	return func(dst []uint64, b *blockProof, j int) []uint64 {
		for i := range b.dimension {
			dst = append(dst, field.Entry(values, j*b.dimension+i))
		}
		return dst
	}, nil
}

func (matrixSource) exactly(_ context.Context, values exact.Ints, _ []*blockProof) ([]exact.Rats, error) {
	return []exact.Rats{{Num: values, Den: big.NewInt(1)}}, nil
}

// Form returns vᵀMv.
func (m Matrix) Form(v []*big.Int) *big.Rat {
	var weights exact.Ints
	for _, x := range v {
		weights = weights.Append(x)
	}
	total, row := new(big.Int), new(big.Int)
	for i, x := range v {
		var sum exact.Sum
		for j := 0; j < len(v) && x.Sign() != 0; j++ {
			sum.AddProduct(m.Entries.Num, i*m.Size+j, weights, j)
		}
		total.Add(total, row.Mul(sum.Take(row), x))
	}
	return new(big.Rat).SetFrac(total, m.Entries.Den)
}

// witness rounds the least eigenvector as coarsely as it can. If floats are too coarse themselves,
// it takes a direction from factorisations of rising precision, less half of atMost, a negative
// bound on the least eigenvalue.
func (m Matrix) witness(ctx context.Context, direction []float64, atMost *big.Rat) (v []*big.Int, form *big.Rat, err error) {
	v = make([]*big.Int, m.Size)
	largest := direction[floats.MaxIdx(direction)]
	if least := floats.Min(direction); -least > largest {
		largest = least
	}
	for scale := 1.0; scale < 1e15; scale = math.Floor(1.6*scale + 1) {
		for i, x := range direction {
			v[i] = big.NewInt(int64(math.Round(scale * x / largest)))
		}
		if form = m.Form(v); form.Sign() < 0 {
			return v, form, nil
		}
	}
	for bits := 128; ; bits *= 2 {
		rounded := fixed.Orthogonal(m.Entries, m.Size, fixed.All(m.Size), fixed.ScaleFor(m.Entries, 2*bits), new(big.Int))
		shift := new(big.Rat).Mul(atMost, exact.Pow2(rounded.Scale-1))
		factor, err := rounded.Factor(ctx, new(big.Int).Quo(shift.Num(), shift.Denom()), true)
		if err != nil {
			return nil, nil, err
		}
		found := factor.NegativeDirection(m.Size, bits)
		for i := range found {
			v[i] = &found[i]
		}
		if form = m.Form(v); form.Sign() < 0 {
			return v, form, nil
		}
	}
}
