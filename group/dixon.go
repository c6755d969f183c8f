package group

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/job"
)

// Dixon and Schneider's method works modulo a prime that has the roots of unity of the group.
// For a class C, each character is an eigenvector of the operator that takes f to
// g ↦ Σ f(xg) over x in C. Those operators split the space of class functions until every part
// is a line. A part needs as many rows of an operator as its dimension, and from the smallest
// class that splits it, so that large classes are seldom listed.
type dixon struct {
	*Classes
	field  residue.Field
	source *rand.Rand
	lists  map[int][]int32     // of the classes in use
	rows   map[[2]int][]uint64 // by class and row
	steps  float64
}

// A space is spanned by some characters, and has a basis in reduced echelon form. The first
// pivot is at the identity.
type space struct {
	basis  [][]uint64
	pivots []int
}

// characters returns the irreducible ones, divided by their degrees.
func (d *dixon) characters(ctx context.Context) (lines [][]uint64, err error) {
	var whole space
	for i := range d.List {
		unit := make([]uint64, len(d.List))
		unit[i] = 1
		whole.basis, whole.pivots = append(whole.basis, unit), append(whole.pivots, i)
	}
	for pending := []space{whole}; len(pending) > 0 && err == nil; pending = pending[1:] {
		if s := pending[0]; len(s.basis) == 1 {
			lines = append(lines, s.basis[0])
		} else if pair := d.galoisPair(s); pair != nil {
			lines = append(lines, pair...)
		} else {
			var parts []space
			parts, err = d.split(ctx, s)
			pending = append(pending, parts...)
		}
		job.Report(ctx, "finding characters", len(lines), len(d.List))
	}
	return lines, err
}

// inner returns |G|·⟨a, b⟩.
func (d *dixon) inner(a, b []uint64) (sum uint64) {
	for i, class := range d.List {
		sum = d.field.Add(sum, d.field.Mul(d.field.Int(class.Size), d.field.Mul(a[i], b[d.Power(i, -1)])))
	}
	return sum
}

func (d *dixon) sqrt(x uint64) uint64 {
	root := new(big.Int)
	root.ModSqrt(new(big.Int).SetUint64(x), new(big.Int).SetUint64(d.field.P))
	return min(root.Uint64(), d.field.P-root.Uint64())
}

// galoisPair splits a plane whose two characters are exchanged by a power map, without any
// class: their sum and difference are known up to scale, and have the same length. The classes
// that tell such characters apart are often the largest.
func (d *dixon) galoisPair(s space) [][]uint64 {
	const mostTried = 200
	for k := -1; len(s.basis) == 2 && k < mostTried; k++ {
		f, difference, exchanges := d.field, s.basis[1], true
		for i := 0; i < len(d.List) && exchanges; i++ {
			j := d.Power(i, k)
			exchanges = d.List[j].Order == d.List[i].Order && f.Add(difference[i], difference[j]) == 0
		}
		if !exchanges {
			continue
		}
		mean := make([]uint64, len(d.List))
		for i := range mean {
			mean[i] = f.Mul(f.Add(s.basis[0][i], s.basis[0][d.Power(i, k)]), (f.P+1)/2)
		}
		scale, pair := d.sqrt(f.Mul(d.inner(mean, mean), f.Inverse(d.inner(difference, difference)))), [][]uint64{mean, slices.Clone(mean)}
		d.addScaled(pair[0], scale, difference)
		d.addScaled(pair[1], f.Sub(0, scale), difference)
		return pair
	}
	return nil
}

func (d *dixon) addScaled(dst []uint64, c uint64, x []uint64) {
	if c != 0 {
		residue.AddScaled(dst, c, x)
		d.field.ReduceAll(dst)
	}
}

// combine returns Σ coefficients[i]·rows[i].
func (d *dixon) combine(coefficients []uint64, rows [][]uint64) []uint64 {
	sum := make([]uint64, len(rows[0]))
	for i, c := range coefficients {
		if c != 0 {
			residue.AddScaled(sum, c, rows[i])
		}
	}
	d.field.ReduceAll(sum)
	return sum
}

// insert adds a vector to the space, unless it is there already.
func (d *dixon) insert(s *space, v []uint64) {
	for i, pivot := range s.pivots {
		if c := d.field.Reduce(v[pivot]); c != 0 {
			residue.AddScaled(v, d.field.P-c, s.basis[i])
		}
	}
	d.field.ReduceAll(v)
	pivot := slices.IndexFunc(v, func(x uint64) bool { return x != 0 })
	if pivot < 0 {
		return
	}
	d.field.Scale(v, d.field.Inverse(v[pivot]))
	for _, row := range s.basis {
		d.addScaled(row, d.field.Sub(0, row[pivot]), v)
	}
	at, _ := slices.BinarySearch(s.pivots, pivot)
	s.basis, s.pivots = slices.Insert(s.basis, at, v), slices.Insert(s.pivots, at, pivot)
}

// maxTableSteps bounds the products that are classified, to some minutes.
const maxTableSteps = 3e11

// row counts the classes of xg, for x in a class and g the representative of another.
func (d *dixon) row(ctx context.Context, class, at int) (row []uint64, err error) {
	if row = d.rows[[2]int{class, at}]; row != nil {
		return row, nil
	}
	if d.List[at].Size < d.List[class].Size { // the counts are those with the roles exchanged, in proportion
		other, err := d.row(ctx, at, class)
		row = slices.Clone(other)
		d.field.Scale(row, d.field.Mul(d.field.Int(d.List[class].Size), d.field.Inverse(d.field.Int(d.List[at].Size))))
		return row, err
	}
	size, n := d.List[class].Size, len(d.group.moved)
	if d.steps += 20 * float64(size) * float64(min(n, 64)); d.steps > maxTableSteps {
		return nil, fmt.Errorf("%w: the table of this group of order %v needs a class of %d elements, and over the limit of %.0e steps", job.ErrTooLarge, d.group.order, size, maxTableSteps)
	}
	if d.lists[class] == nil {
		if d.lists[class], err = d.members(ctx, class); err != nil {
			return nil, err
		}
	}
	counts, members := make([][]uint64, job.Threads(ctx)), d.lists[class]
	err = job.Ranges(ctx, "", size, 2048, func(worker, from, to int) error {
		if counts[worker] == nil {
			counts[worker] = make([]uint64, len(d.List))
		}
		for classify := d.classifier(); from < to; from++ {
			counts[worker][classify(members[from*n:][:n], d.List[at].element)]++
		}
		return nil
	})
	row = make([]uint64, len(d.List))
	for _, count := range counts {
		if count != nil {
			d.addScaled(row, 1, count)
		}
	}
	d.rows[[2]int{class, at}] = row
	return row, err
}

// split divides a space by the smallest class on which its characters, over their degrees, differ.
func (d *dixon) split(ctx context.Context, s space) ([]space, error) {
	best := -1
	for i, class := range d.List {
		if (best < 0 || class.Size < d.List[best].Size) && slices.ContainsFunc(s.basis[1:], func(row []uint64) bool { return row[i] != 0 }) {
			best = i
		}
	}
	// Row b is the image of the b-th basis vector, in that basis.
	operator := make([][]uint64, len(s.basis))
	for _, pivot := range s.pivots {
		row, err := d.row(ctx, best, pivot)
		if err != nil {
			return nil, err
		}
		var used []int
		for i, count := range row {
			if count != 0 {
				used = append(used, i)
			}
		}
		for b, vector := range s.basis {
			sum := uint64(0)
			for _, i := range used {
				sum += row[i] * vector[i]
			}
			operator[b] = append(operator[b], d.field.Reduce(sum))
		}
	}
	parts, err := d.eigenspaces(ctx, operator)
	for _, part := range parts { // a product of echelon forms is one
		for i, coordinates := range part.basis {
			part.basis[i], part.pivots[i] = d.combine(coordinates, s.basis), s.pivots[part.pivots[i]]
		}
	}
	return parts, err
}

// eigenspaces projects random vectors onto each eigenspace of a diagonalisable operator, until
// the dimensions add up. With m its minimal polynomial, m/(x − λ) of the operator projects.
func (d *dixon) eigenspaces(ctx context.Context, operator [][]uint64) ([]space, error) {
	f, size, copied := d.field, len(operator), make([][]uint64, len(operator))
	for i, row := range operator {
		copied[i] = slices.Clone(row)
	}
	characteristic := f.Characteristic(copied)
	derivative := slices.Clone(characteristic[1:])
	for i := range derivative {
		derivative[i] = f.Mul(derivative[i], uint64(i+1))
	}
	minimal, _ := f.DivPoly(characteristic, f.GCD(characteristic, derivative))
	factors := f.Factor(minimal)
	if len(factors) != minimal.Degree() || len(factors) < 2 {
		return nil, errors.New("group: a class operator does not split; this is a fault in symtool")
	}
	projectors, lacking, parts := make([]residue.Poly, len(factors)), make([]int, len(factors)), make([]space, len(factors))
	for i, factor := range factors {
		projectors[i], _ = f.DivPoly(minimal, factor)
		for rest, remainder := f.DivPoly(characteristic, factor); len(remainder) == 0; rest, remainder = f.DivPoly(rest, factor) {
			lacking[i]++
		}
	}
	for slices.Max(lacking) > 0 && ctx.Err() == nil {
		powers := [][]uint64{make([]uint64, size)}
		for i := range size {
			powers[0][i] = d.source.Uint64N(f.P)
		}
		for len(powers) < len(factors) {
			powers = append(powers, d.combine(powers[len(powers)-1], operator))
		}
		for i := range parts {
			if before := len(parts[i].basis); lacking[i] > 0 {
				d.insert(&parts[i], d.combine(projectors[i], powers))
				lacking[i] -= len(parts[i].basis) - before
			}
		}
	}
	return parts, ctx.Err()
}
