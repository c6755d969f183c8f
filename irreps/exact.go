package irreps

import (
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/perm"
)

// Seminormal returns ρ(σ) in Young's seminormal form, as rows.
func (r *Irrep) Seminormal(sigma perm.Perm) [][]*big.Rat {
	m, rows := exact.NewMatrix(r.dimension), make([][]*big.Rat, r.dimension)
	for i := range rows {
		m.Rows[i][i].SetInt64(1)
	}
	r.ApplySeminormal(sigma, m)
	for i := range rows {
		rows[i] = make([]*big.Rat, r.dimension)
		for j := range rows {
			rows[i][j] = m.At(i, j)
		}
	}
	return rows
}

// ApplySeminormal replaces m by ρ(σ)·m, in the seminormal form.
func (r *Irrep) ApplySeminormal(sigma perm.Perm, m *exact.Matrix) {
	var a, gap, product big.Int
	for _, generator := range r.word(sigma) {
		for t, row := range generator {
			if row.axial == -1 {
				m.Dens[t].Neg(&m.Dens[t])
			}
			if row.axial >= -1 {
				continue
			}
			// The rows x and y become y + (x − y)/a and x + (x − y)/a.
			u := int(row.partner)
			m.Align(t, m, u)
			m.Dens[u].Set(m.Dens[t].Mul(&m.Dens[t], a.SetInt64(int64(row.axial))))
			for j, x, y := 0, m.Rows[t], m.Rows[u]; j < len(x); j++ {
				gap.Sub(&x[j], &y[j])
				product.Mul(&x[j], &a)
				x[j].Add(x[j].Mul(&y[j], &a), &gap)
				y[j].Add(&product, &gap)
			}
		}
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
