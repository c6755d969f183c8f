package kernel

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/perm"
)

// ByQuotient returns the table of f(y x⁻¹), for permutations of one degree. f may keep nothing of its argument.
func ByQuotient(perms []perm.Perm, f func(perm.Perm) (float64, error)) *Table {
	return &Table{Len: len(perms), Fill: func(ctx context.Context, dst *mat.Dense, row, column int) (err error) {
		quotient := make(perm.Perm, len(perms[0]))
		if fault := Pairwise(len(perms), func() func(i, j int) float64 {
			return func(i, j int) (value float64) {
				for item, rank := range perms[i] {
					quotient[rank] = perms[j][item]
				}
				if err == nil {
					value, err = f(quotient)
				}
				return value
			}
		}).Fill(ctx, dst, row, column); fault != nil {
			return fault
		}
		return err
	}}
}

// FirstRow returns the kernel between one object and each of some others, and [Table.Central].
func FirstRow[T any](ctx context.Context, k Kernel[T], first T, others []T) (values []float64, central bool, err error) {
	t, err := k.Prepare(ctx, append([]T{first}, others...))
	if err != nil {
		return nil, false, err
	}
	m, err := t.Matrix(ctx, Range{To: 1}, t.All())
	if err != nil {
		return nil, false, err
	}
	return m.RawRowView(0)[1:], t.Central, nil
}

// Compile reads a formula in the statistics of y x⁻¹, which may have no free parameter.
func Compile(s *formula.Syntax) (*formula.Formula, error) {
	f, err := s.Compile()
	if err == nil && f.Parameters() != nil {
		err = s.Errorf("%s is neither a statistic nor a kernel, and a kernel has no free parameter", f.Parameters()[0])
	}
	return f, err
}
