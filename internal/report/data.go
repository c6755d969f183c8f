package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/symtool/symtool/job"
)

// String returns a value as people see it.
func String(v Value) string { return string(v.appendTo(nil, Text)) }

// Keys returns those of the fields and tables, in order.
func (r *Report) Keys() (keys []string) {
	for _, it := range r.items {
		if it.table != nil {
			keys = append(keys, it.table.Key)
		} else if it.field.Value != nil {
			keys = append(keys, it.field.Key)
		}
	}
	return keys
}

// HasTable reports whether any of the keys is that of a table.
func (r *Report) HasTable() bool {
	return slices.ContainsFunc(r.items, func(it item) bool { return it.table != nil })
}

// Get returns a field, or a table in the shape that JSON gives it. It is nil for another key.
func (r *Report) Get(ctx context.Context, key string) (Value, error) {
	for _, it := range r.items {
		if it.table != nil && it.table.Key == key {
			return it.table.values(ctx)
		} else if it.field.Value != nil && it.field.Key == key {
			return it.field.Value, nil
		}
	}
	return nil, nil
}

func (t *Table) values(ctx context.Context) (Value, error) {
	rows, row := List{}, Row{table: t, format: captured}
	for batch, err := range t.Rows {
		if err = cmp.Or(err, ctx.Err(), job.CheckMemory("holding this table in a script", 150*float64(len(rows)+batch.Count)*float64(len(t.Columns)))); err != nil {
			return nil, err
		}
		for i := range batch.Count {
			row.cells = row.cells[:0]
			switch batch.Fill(i, &row); {
			case t.Matrix:
				rows = append(rows, slices.Clone(row.cells[1:]))
			case t.Bare:
				rows = append(rows, row.cells[0])
			default:
				object := make(Object, len(row.cells))
				for j, cell := range row.cells {
					object[j] = Member{t.Columns[j].Key, cell}
				}
				rows = append(rows, object)
			}
		}
	}
	return rows, nil
}

// Plain returns a value in one of the few types that a program must tell apart: Null, [Truth],
// Exact, Float, Words, Partition, Points, Tableau, List and Object.
func Plain(v Value) Value {
	switch v := v.(type) {
	case literal:
		if v == "true" || v == "false" {
			return Truth(v == "true")
		} else if v != Null {
			return Exact(v)
		}
	case Decimal:
		x, _ := v.X.Float64()
		return Float(x)
	case Fraction:
		return Rat(v.X)
	case roots:
		return Exact(v.plain())
	}
	return v
}

// A Truth is what [Plain] makes of [Bool].
type Truth bool

func (x Truth) appendTo(b []byte, f Format) []byte { return Bool(bool(x)).appendTo(b, f) }
