package formula

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A Table lists a function's values: entry i is Values[Index[i]]. Formulas mostly
// take few values, each of which is computed and stored about once.
type Table struct {
	Values []symbolic.Expr
	Index  []uint32
}

// TableOf returns the table with these entries.
func TableOf(entries []symbolic.Expr) Table {
	t := Table{entries, make([]uint32, len(entries))}
	for i := range t.Index {
		t.Index[i] = uint32(i)
	}
	return t
}

// Floats returns each entry to a float's accuracy.
func (t Table) Floats() (entries []float64, err error) {
	values := make([]float64, len(t.Values))
	for i, x := range t.Values {
		if values[i], err = x.Float64(); err != nil {
			return nil, err
		}
	}
	entries = make([]float64, len(t.Index))
	for i, value := range t.Index {
		entries[i] = values[value]
	}
	return entries, nil
}

// ClassFunction returns the formula as a rational class function on S_n.
func (f *Formula) ClassFunction(ctx context.Context, n int) (*characters.Function, error) {
	table, err := f.OnClasses(ctx, n)
	if err != nil {
		return nil, err
	}
	values := make([]*big.Rat, len(table.Index))
	for rank, i := range table.Index {
		var rational bool
		if values[rank], rational = table.Values[i].Rational(); !rational {
			return nil, fmt.Errorf("the formula must be rational, but on the class %s it is %.60s", young.NewIndex(n).Unrank(n, rank).Compact(), table.Values[i])
		}
	}
	return characters.NewFunction(n, values)
}

// OnClasses evaluates the formula on each class of S_n, in order.
func (f *Formula) OnClasses(ctx context.Context, n int) (Table, error) {
	if i := slices.IndexFunc(f.statistics, func(s statisticUse) bool { return s.ofPerm != nil }); i >= 0 {
		return Table{}, f.statistics[i].fault(errors.New("this statistic is not constant on conjugacy classes"))
	}
	if f.native {
		return Table{}, errors.New("a function of the permutation is not one on classes")
	}
	if err := characters.CheckFunction(n); err != nil {
		return Table{}, err
	}
	index := young.NewIndex(n)
	return f.tabulate(ctx, n, index.Count(n), func(w *tabulator, from, to int) error {
		for rank, class := range index.Range(n, from, to) {
			w.class = class
			if err := w.record(rank); err != nil {
				return within(err, "on the class "+class.Compact())
			}
		}
		return nil
	})
}

// OnGroup evaluates the formula on each permutation of S_n, in lexicographic order.
func (f *Formula) OnGroup(ctx context.Context, n int) (Table, error) {
	const largest = 12 // the last n! that an index holds
	if err := job.CheckMemory(fmt.Sprintf("a dense function on S_%d", n), 4*math.Exp2(exact.Log2Factorial(max(n, 0)))); err != nil {
		return Table{}, err
	}
	if n < 0 || n > largest {
		return Table{}, fmt.Errorf("the degree %d is outside 0 … %d", n, largest)
	}
	return f.tabulate(ctx, n, int(exact.Factorial(n).Int64()), func(w *tabulator, from, to int) (err error) {
		if w.sigma, err = perm.Unrank(n, big.NewInt(int64(from))); err != nil {
			return err
		}
		for rank := from; rank < to; rank++ {
			w.stale = true
			if err := w.record(rank); err != nil {
				return within(err, "at "+w.sigma.OneLineString())
			}
			perm.Advance(w.sigma)
		}
		return nil
	})
}

// OnEach evaluates the formula on count permutations of degree n. Several goroutines
// call element, which must store the i-th in sigma.
func (f *Formula) OnEach(ctx context.Context, n, count int, element func(i int, sigma perm.Perm)) (Table, error) {
	return f.tabulate(ctx, n, count, func(w *tabulator, from, to int) error {
		for w.sigma = make(perm.Perm, n); from < to; from++ {
			element(from, w.sigma)
			w.stale = true
			if err := w.record(from); err != nil {
				return within(err, fmt.Sprintf("at %.60v", w.sigma))
			}
		}
		return nil
	})
}

func within(err error, where string) error {
	if placed, ok := errors.AsType[*Error](err); ok {
		return &Error{placed.Formula, placed.Column, fmt.Errorf("%s: %w", where, placed.Err)}
	}
	return err
}

// A tabulator is one thread's values, remembered by the statistics that gave them.
type tabulator struct {
	point
	formula *Formula
	index   []uint32
	values  []symbolic.Expr
	known   map[string]uint32
	key     []byte
	ranges  [][2]int

	bytes, checked float64 // taken by the values, now and when last checked
}

func (f *Formula) tabulate(ctx context.Context, n, count int, fill func(w *tabulator, from, to int) error) (Table, error) {
	const batch = 1024
	rows, err := f.characterRows(ctx, n)
	if err != nil {
		return Table{}, err
	}
	table, workers := Table{Index: make([]uint32, count)}, make([]*tabulator, job.Threads(ctx))
	for i := range workers {
		workers[i] = f.newTabulator(rows, table.Index)
	}
	faults := make([]error, (count+batch-1)/batch)
	err = job.Ranges(ctx, "evaluating the formula", count, batch, func(worker, from, to int) error {
		workers[worker].ranges = append(workers[worker].ranges, [2]int{from, to})
		faults[from/batch] = fill(workers[worker], from, to)
		return faults[from/batch]
	})
	// The first fault in order, so that the message is the same on every run.
	if i := slices.IndexFunc(faults, func(err error) bool { return err != nil }); i >= 0 {
		err = faults[i]
	}
	if err != nil {
		return Table{}, err
	}
	for _, w := range workers {
		for _, r := range w.ranges {
			for i := r[0]; i < r[1]; i++ {
				table.Index[i] += uint32(len(table.Values))
			}
		}
		table.Values = append(table.Values, w.values...)
	}
	return table, nil
}

func (f *Formula) newTabulator(rows []*characters.Function, index []uint32) *tabulator {
	return &tabulator{point: point{rows: rows}, formula: f, index: index, known: map[string]uint32{}}
}

func (f *Formula) characterRows(ctx context.Context, n int) ([]*characters.Function, error) {
	rows := make([]*characters.Function, len(f.characters))
	for i, chi := range f.characters {
		err := fmt.Errorf("%s is a partition of %d, but n is %d", chi.shape.Compact(), chi.shape.Size(), n)
		if chi.shape.Size() == n {
			rows[i], err = characters.Character(ctx, chi.shape)
		}
		if err != nil {
			return nil, chi.fault(err)
		}
	}
	return rows, nil
}

// Evaluator returns the formula as a function of permutations of degree n, to a float's
// accuracy. It is safe for concurrent use, and remembers the values that it has found.
func (f *Formula) Evaluator(ctx context.Context, n int) (func(sigma perm.Perm) (float64, error), error) {
	type evaluator struct {
		*tabulator
		floats []float64
	}
	rows, err := f.characterRows(ctx, n)
	pool := sync.Pool{New: func() any { return &evaluator{tabulator: f.newTabulator(rows, make([]uint32, 1))} }}
	return func(sigma perm.Perm) (float64, error) {
		e := pool.Get().(*evaluator)
		e.sigma, e.stale = sigma, true
		err := e.record(0)
		if err == nil && len(e.floats) < len(e.values) {
			e.floats = append(e.floats, 0)
			e.floats[e.index[0]], err = e.values[e.index[0]].Float64()
		}
		if err != nil {
			return 0, within(err, fmt.Sprintf("at %.60v", sigma))
		}
		defer pool.Put(e)
		return e.floats[e.index[0]], nil
	}, err
}

func (w *tabulator) record(rank int) error {
	w.key = w.key[:0]
	for _, s := range w.formula.statistics {
		// An error here is the formula's only if the formula reaches it.
		value, err := s.measure(&w.point)
		if err != nil {
			value = overflow
		}
		w.key = binary.AppendVarint(w.key, int64(value))
	}
	for i := 0; w.formula.native && i < len(w.sigma); i++ {
		w.key = binary.AppendVarint(w.key, int64(w.sigma[i]))
	}
	for _, row := range w.rows {
		w.key = append(row.Values().Num.AppendText(w.key, row.Rank(w.cycleType())), ' ')
	}
	i, known := w.known[string(w.key)]
	if !known {
		value, err := w.formula.root.evaluate(&w.point)
		if err != nil {
			return err
		}
		i = uint32(len(w.values))
		w.values, w.known[string(w.key)] = append(w.values, value), i
		terms, bits := value.Size()
		if w.bytes += float64(200*terms + bits/8); w.bytes > 2*w.checked {
			w.checked = w.bytes
			if err := job.CheckMemory("holding the values of the formula", 4*w.bytes); err != nil {
				return err
			}
		}
	}
	w.index[rank] = i
	return nil
}
