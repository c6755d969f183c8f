package kernel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/memory"
)

// Constant returns the kernel that is c everywhere.
func Constant[T any](c float64) Kernel[T] {
	v := Theorem("a constant that is not negative is PSD")
	if !(c >= 0) {
		v = Validity{Refuted, fmt.Sprintf("the constant %g is negative", c)}
	}
	return constant[T]{c, New(v, func(_ context.Context, objects []T) (*Table, error) {
		return &Table{Len: len(objects), Cheap: true, Central: true, Fill: func(_ context.Context, dst *mat.Dense, _, _ int) error {
			eachRow(dst, func(_ int, values []float64) {
				clear(values)
				floats.AddConst(c, values)
			})
			return nil
		}}, nil
	})}
}

type constant[T any] struct {
	value float64
	Kernel[T]
}

// A multiple is a kernel made from another by a positive number, or by normalising.
type multiple[T any] struct {
	of Kernel[T]
	Kernel[T]
}

// Unscaled returns k without any positive factors and normalising around it. On a group,
// those change neither a kernel's rank nor the ratios of its eigenvalues.
func Unscaled[T any](k Kernel[T]) Kernel[T] {
	if m, ok := k.(multiple[T]); ok {
		return Unscaled(m.of)
	}
	return k
}

func eachRow(m *mat.Dense, do func(i int, values []float64)) {
	for i := range m.RawMatrix().Rows {
		do(i, m.RawRowView(i))
	}
}

// combine makes a kernel from others by a rule that keeps PSD kernels PSD. A part that
// is refuted refutes nothing about the whole.
func combine[T any](rule string, parts []Kernel[T], join func(ctx context.Context, tables []*Table) (*Table, error)) Kernel[T] {
	return Lazy(func(ctx context.Context) (Validity, error) {
		for _, part := range parts {
			if v, err := part.Validity(ctx); err != nil || v.Status != Proved {
				return Validity{Unproved, fmt.Sprintf("a part of it is %v: %s", v.Status, v.Reason)}, err
			}
		}
		return Theorem(rule), nil
	}, func(ctx context.Context, objects []T) (t *Table, err error) {
		tables := make([]*Table, len(parts))
		for i, part := range parts {
			if tables[i], err = part.Prepare(ctx, objects); err != nil {
				return nil, err
			}
		}
		if t, err = join(ctx, tables); err == nil {
			t.Len, t.Cheap, t.Central = len(objects), true, true
			for _, part := range tables {
				t.Cheap, t.Central = t.Cheap && part.Cheap, t.Central && part.Central
			}
		}
		return t, err
	})
}

// fold fills a block from each table in turn, and merges the later into the first.
func fold(tables []*Table, merge func(dst, values []float64)) *Table {
	return &Table{Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
		err, next := tables[0].Fill(ctx, dst, row, column), mat.NewDense(dst.RawMatrix().Rows, dst.RawMatrix().Cols, nil)
		for i := 1; i < len(tables) && err == nil; i++ {
			err = tables[i].Fill(ctx, next, row, column)
			eachRow(dst, func(i int, values []float64) { merge(values, next.RawRowView(i)) })
		}
		return err
	}}
}

// exponents merges those of each object over the tables, or is nil if none has any.
func exponents(tables []*Table, merge func(a, b int) int) (merged []int) {
	if !slices.ContainsFunc(tables, func(t *Table) bool { return t.Exponents != nil }) {
		return nil
	}
	for i := range tables[0].Len {
		merged = append(merged, tables[0].exponent(i))
		for _, t := range tables[1:] {
			merged[i] = merge(merged[i], t.exponent(i))
		}
	}
	return merged
}

func (t *Table) exponent(i int) int {
	if t.Exponents == nil {
		return 0
	}
	return t.Exponents[i]
}

// rescaled multiplies the entry (i, j) by scales[i]·scales[j].
func (t *Table) rescaled(scales []float64) *Table {
	return &Table{Len: t.Len, Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
		err := t.Fill(ctx, dst, row, column)
		eachRow(dst, func(i int, values []float64) {
			for j, scale := range scales[column:][:len(values)] {
				values[j] *= scale * scales[row+i]
			}
		})
		return err
	}}
}

// Sum returns the sum of one or more kernels.
func Sum[T any](first Kernel[T], rest ...Kernel[T]) Kernel[T] {
	return combine("a sum of PSD kernels is PSD", append([]Kernel[T]{first}, rest...), func(_ context.Context, tables []*Table) (*Table, error) {
		largest, aligned := exponents(tables, func(a, b int) int { return max(a, b) }), slices.Clone(tables)
		for i := 0; largest != nil && i < len(tables); i++ {
			scales := make([]float64, len(largest))
			for j := range scales {
				scales[j] = math.Ldexp(1, tables[i].exponent(j)-largest[j])
			}
			aligned[i] = tables[i].rescaled(scales)
		}
		sum := fold(aligned, floats.Add)
		sum.Exponents = largest
		return sum, nil
	})
}

// Product returns the pointwise product of one or more kernels.
func Product[T any](first Kernel[T], rest ...Kernel[T]) Kernel[T] {
	parts := append([]Kernel[T]{first}, rest...)
	k := combine("a product of PSD kernels is PSD, by Schur's theorem", parts, func(_ context.Context, tables []*Table) (*Table, error) {
		product := fold(tables, floats.Mul)
		product.Exponents = exponents(tables, func(a, b int) int { return a + b })
		return product, nil
	})
	if varying := slices.DeleteFunc(slices.Clone(parts), func(k Kernel[T]) bool { c, ok := k.(constant[T]); return ok && c.value > 0 }); len(varying) == 1 {
		return multiple[T]{varying[0], k}
	}
	return k
}

// Scale returns c·k.
func Scale[T any](c float64, k Kernel[T]) Kernel[T] { return Product(k, Constant[T](c)) }

// Power returns the pointwise power k^p.
func Power[T any](k Kernel[T], p uint16) Kernel[T] {
	return combine("a power of a PSD kernel is PSD, by Schur's theorem", []Kernel[T]{k}, func(_ context.Context, tables []*Table) (*Table, error) {
		power := tables[0].Map(func(x float64) float64 { return math.Pow(x, float64(p)) })
		for _, e := range tables[0].Exponents {
			power.Exponents = append(power.Exponents, e*int(p))
		}
		return power, nil
	})
}

// Map returns the table of f of each entry. It leaves the exponents behind.
func (t *Table) Map(f func(float64) float64) *Table {
	return t.mapRows(func(_ int, row []float64) {
		for j, x := range row {
			row[j] = f(x)
		}
	})
}

// Index is [Table.Map] for entries that are positions among some values.
func (t *Table) Index(values []float64) *Table {
	looked := t.mapRows(func(_ int, row []float64) {
		for j, x := range row {
			row[j] = values[int(x)]
		}
	})
	looked.Finite = memory.Finite(values)
	return looked
}

func (t *Table) mapRows(do func(i int, row []float64)) *Table {
	return &Table{Len: t.Len, Cheap: t.Cheap, Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
		err := t.Fill(ctx, dst, row, column)
		if err == nil {
			eachRow(dst, do)
		}
		return err
	}}
}

// Polynomial returns Σ coefficients[p]·k^p, which is valid if none is negative.
func Polynomial[T any](k Kernel[T], coefficients ...float64) Kernel[T] {
	var terms []Kernel[T]
	for p, c := range coefficients {
		terms = append(terms, Scale(c, Power(k, uint16(p))))
	}
	return Sum(Constant[T](0), terms...)
}

// Exp returns the pointwise exponential of k.
func Exp[T any](k Kernel[T]) Kernel[T] {
	return combine("the exponential of a PSD kernel is a sum of its powers", []Kernel[T]{k}, func(_ context.Context, tables []*Table) (*Table, error) {
		t := tables[0]
		whole := &Table{Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
			if err := t.Fill(ctx, dst, row, column); err != nil {
				return err
			}
			return t.finish(dst, row, column)
		}}
		return whole.Map(math.Exp), nil
	})
}

// Normalize returns k(x, y)/√(k(x, x) k(y, y)). That is 0 where k(x, x) is 0, as for an
// empty string, whose whole row is 0.
func Normalize[T any](k Kernel[T]) Kernel[T] {
	return multiple[T]{k, combine("normalising keeps a kernel PSD", []Kernel[T]{k}, func(ctx context.Context, tables []*Table) (*Table, error) {
		scales, err := tables[0].scaledDiagonal(ctx, tables[0].All())
		if err != nil {
			return nil, err
		}
		for i, x := range scales {
			switch {
			case x < 0:
				return nil, errors.New("the kernel has a negative value on its diagonal, so it cannot be normalised")
			case x-x != 0 || x > 0 && x < 0x1p-1000:
				return nil, ErrOverflow
			case x > 0:
				scales[i] = 1 / math.Sqrt(x)
			}
		}
		scaled := tables[0].rescaled(scales)
		return &Table{Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
			err := scaled.Fill(ctx, dst, row, column)
			eachRow(dst, func(i int, values []float64) {
				if j := row + i - column; j >= 0 && j < len(values) && scales[row+i] > 0 {
					values[j] = 1
				}
			})
			return err
		}}, nil
	})}
}
