package irreps

import (
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/perm"
)

// Seminormal returns ρ(σ) in Young's seminormal form, as rows.
func (r *Irrep) Seminormal(sigma perm.Perm) [][]*big.Rat {
	// Each row is held as integers over one denominator, which spares a gcd for
	// each entry at each step.
	d := r.dimension
	rows, denominators := make([][]big.Int, d), make([]big.Int, d)
	for i := range rows {
		rows[i] = make([]big.Int, d)
		rows[i][i].SetInt64(1)
		denominators[i].SetInt64(1)
	}
	for _, generator := range r.word(sigma) {
		for t, row := range generator {
			switch u := row.partner; {
			case row.axial == -1:
				denominators[t].Neg(&denominators[t])
			case row.axial < 0:
				mix(int64(row.axial), rows[t], rows[u], &denominators[t], &denominators[u])
			}
		}
	}
	matrix := make([][]*big.Rat, d)
	for i, row := range rows {
		matrix[i] = make([]*big.Rat, d)
		for j := range row {
			matrix[i][j] = new(big.Rat).SetFrac(&row[j], &denominators[i])
		}
		rows[i] = nil
	}
	return matrix
}

// mix replaces the rows x/p and y/q by x/pa + (1 − 1/a)y/q and (1 + 1/a)x/p − y/qa.
func mix(a int64, x, y []big.Int, p, q *big.Int) {
	var gcd, xScale, yScale, u, v big.Int
	gcd.GCD(nil, nil, p, q)
	xScale.Quo(q, &gcd)
	yScale.Quo(p, &gcd)
	axial := big.NewInt(a)
	q.Set(p.Mul(p.Mul(p, &xScale), axial))
	for j := range x {
		if x[j].Sign() == 0 && y[j].Sign() == 0 {
			continue
		}
		u.Mul(&x[j], &xScale)
		v.Mul(&y[j], &yScale)
		gap := gcd.Sub(&u, &v)
		x[j].Add(x[j].Mul(&v, axial), gap)
		y[j].Add(y[j].Mul(&u, axial), gap)
	}
}

// Exact returns ρ(σ) in Young's orthogonal form, as rows of exact entries.
//
// The two forms differ by a rescaling of the basis: orthogonal[T][U] is
// seminormal[T][U]·w_T/w_U, where w_T′/w_T = √((a−1)/(a+1)) for an earlier T.
func (r *Irrep) Exact(sigma perm.Perm) [][]exact.Surd {
	weights := make([]exact.Surd, r.dimension)
	weights[0] = exact.Root(1, 1)
	for t := range weights {
		for _, generator := range r.generators {
			if a, u := int(generator[t].axial), generator[t].partner; a < -1 && weights[u].Sign() == 0 {
				weights[u] = weights[t].Mul(exact.Root(1-a, -1-a))
			}
		}
	}
	inverses := make([]exact.Surd, r.dimension)
	for t, w := range weights {
		inverses[t] = w.Inverse()
	}
	matrix := make([][]exact.Surd, r.dimension)
	for t, row := range r.Seminormal(sigma) {
		matrix[t] = make([]exact.Surd, r.dimension)
		for u, entry := range row {
			if entry.Sign() != 0 {
				matrix[t][u] = weights[t].Mul(inverses[u]).Mul(exact.NewSurd(entry))
			}
		}
	}
	return matrix
}
