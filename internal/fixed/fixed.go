// Package fixed proves facts about the eigenvalues of a symmetric matrix at any
// precision, in integer arithmetic whose every rounding is accounted for.
package fixed

import (
	"context"
	"math/big"

	"github.com/symtool/symtool/exact"
)

// A Matrix is a symmetric integer matrix that stands for a real one: the real
// matrix times 2^Scale is within Error of it in the spectral norm.
type Matrix struct {
	Rows  [][]big.Int // the lower triangle
	Scale int
	Error *big.Int
}

// Orthogonal converts a Fourier block of a symmetric function, given in the
// seminormal form, to the orthogonal form, keeping the rows and columns in keep.
// The block itself may be off by inexact. The forms differ by a positive diagonal
// similarity, so an orthogonal entry has the sign of M_ij and the square M_ij·M_ji.
func Orthogonal(block exact.Rats, d int, keep []int, scale int, inexact *big.Int) Matrix {
	m := Matrix{Rows: make([][]big.Int, len(keep)), Scale: scale}
	var x, y, square, remainder big.Int
	den := new(big.Int).Mul(block.Den, block.Den)
	den.Lsh(den, uint(2*max(0, -scale)))
	for a, i := range keep {
		m.Rows[a] = make([]big.Int, a+1)
		for b, j := range keep[:a+1] {
			square.Lsh(square.Mul(block.Num.Get(&x, i*d+j), block.Num.Get(&y, j*d+i)), uint(2*max(0, scale)))
			y.QuoRem(&square, den, &remainder)
			if m.Rows[a][b].Sqrt(&y); x.Sign() < 0 {
				m.Rows[a][b].Neg(&m.Rows[a][b])
			}
		}
	}
	// Each entry is off by less than 1.
	m.Error = new(big.Int).Rsh(x.Lsh(inexact, uint(max(0, scale))), uint(max(0, -scale)))
	m.Error.Add(m.Error, big.NewInt(int64(len(keep)+1)))
	return m
}

// ScaleFor returns the scale at which the block's entries have about the given bits.
func ScaleFor(block exact.Rats, bits int) int { return bits + block.Den.BitLen() - block.Num.BitLen() }

// All returns 0 … d−1.
func All(d int) []int {
	indices := make([]int, d)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// A Factor is a lower triangular G and signs J for which GJGᵀ is within Slack of
// the scaled real matrix less a shift, or of a leading part of it. By Sylvester's
// law, GJGᵀ has as many eigenvalues of each sign as J has.
type Factor struct {
	Rows      [][]big.Int
	Negative  []bool // J
	Negatives int
	Slack     *big.Int
}

// Factor factorises m − shift·I. If untilNegative, it stops after the first row
// whose sign is negative. What each square root and division leaves over is the
// exact difference in that entry, so Slack needs no analysis: it is the largest
// sum of those in a row, plus m.Error.
func (m Matrix) Factor(ctx context.Context, shift *big.Int, untilNegative bool) (Factor, error) {
	var f Factor
	leftOver := make([]big.Int, len(m.Rows))
	var rest, product, remainder big.Int
	for i, source := range m.Rows {
		row := make([]big.Int, i+1)
		f.Rows = append(f.Rows, row)
		for j := range row {
			rest.Set(&source[j])
			for k, other := 0, f.Rows[j]; k < j; k++ {
				if product.Mul(&row[k], &other[k]); f.Negative[k] {
					rest.Add(&rest, &product)
				} else {
					rest.Sub(&rest, &product)
				}
			}
			if j < i {
				if row[j].QuoRem(&rest, &f.Rows[j][j], &remainder); f.Negative[j] {
					row[j].Neg(&row[j])
				}
				leftOver[j].Add(&leftOver[j], remainder.Abs(&remainder))
			} else {
				f.Negative = append(f.Negative, rest.Sub(&rest, shift).Sign() < 0)
				if row[i].Sqrt(rest.Abs(&rest)).Sign() == 0 {
					row[i].SetInt64(1)
				}
				remainder.Abs(remainder.Sub(&rest, product.Mul(&row[i], &row[i])))
			}
			leftOver[i].Add(&leftOver[i], &remainder)
		}
		if err := ctx.Err(); err != nil {
			return f, err
		}
		if f.Negative[i] {
			if f.Negatives++; untilNegative {
				break
			}
		}
	}
	f.Slack = new(big.Int)
	for i := range leftOver {
		if leftOver[i].Cmp(f.Slack) > 0 {
			f.Slack.Set(&leftOver[i])
		}
	}
	f.Slack.Add(f.Slack, m.Error)
	return f, nil
}

// Clear factorises m − sign·δI for a δ above the slack. Then each sign of J that
// equals sign proves an eigenvalue of that sign. It gives up, returning a nil δ, if
// small pivots make the slack outrun δ.
func (m Matrix) Clear(ctx context.Context, sign int) (f Factor, delta *big.Int, err error) {
	bitLen := 0
	for _, row := range m.Rows {
		for j := range row {
			bitLen = max(bitLen, row[j].BitLen())
		}
	}
	delta = new(big.Int).Lsh(big.NewInt(int64(len(m.Rows))), uint(bitLen/2+8))
	delta.Add(delta, m.Error).Add(delta, m.Error)
	for range 4 {
		f, err = m.Factor(ctx, new(big.Int).Mul(delta, big.NewInt(int64(sign))), false)
		if err != nil || f.Slack.Cmp(delta) < 0 {
			return f, delta, err
		}
		delta.Lsh(f.Slack, 4)
	}
	return f, nil, nil
}

// NegativeDirection returns a v of the given length with vᵀGJGᵀv < 0, up to
// rounding, for a factor whose last sign is negative. It solves Gᵀv = c·e_last.
func (f Factor) NegativeDirection(length, bits int) []big.Int {
	v, last := make([]big.Int, length), len(f.Rows)-1
	v[last].Lsh(big.NewInt(1), uint(bits))
	var product big.Int
	for i := last - 1; i >= 0; i-- {
		for k := i + 1; k <= last; k++ {
			v[i].Sub(&v[i], product.Mul(&f.Rows[k][i], &v[k]))
		}
		v[i].Quo(&v[i], &f.Rows[i][i])
	}
	return v
}

// IsNegativeOn reports whether vᵀAv is proved negative for the real matrix A.
func (m Matrix) IsNegativeOn(v []big.Int) bool {
	var form, term big.Int
	for i, row := range m.Rows {
		for j := range i {
			form.Add(&form, term.Lsh(term.Mul(term.Mul(&row[j], &v[i]), &v[j]), 1))
		}
		form.Add(&form, term.Mul(term.Mul(term.Add(&row[i], m.Error), &v[i]), &v[i]))
	}
	return form.Sign() < 0
}

// IsDefiniteBy reports whether the lower triangular g proves the real matrix
// positive definite, by leaving a rest m − ggᵀ that is diagonally dominant by more
// than m.Error.
func (m Matrix) IsDefiniteBy(g [][]*big.Int) bool {
	dominance := make([]big.Int, len(m.Rows))
	var rest, product big.Int
	for i, row := range m.Rows {
		for j := range row {
			rest.Set(&row[j])
			for k := range j + 1 {
				rest.Sub(&rest, product.Mul(g[i][k], g[j][k]))
			}
			if j < i {
				dominance[j].Add(&dominance[j], rest.Neg(rest.Abs(&rest)))
			}
			dominance[i].Add(&dominance[i], &rest)
		}
	}
	for i := range dominance {
		if dominance[i].Cmp(m.Error) <= 0 {
			return false
		}
	}
	return true
}
