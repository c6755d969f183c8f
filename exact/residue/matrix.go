package residue

import "slices"

// A Span is the span of some vectors, kept in echelon form.
type Span struct {
	Field
	basis [][]uint64 // each from its first entry that is not 0, which is 1
}

// Rank returns the dimension of the span.
func (s *Span) Rank() int { return len(s.basis) }

// Add adds a vector of at most [MaxTerms] entries, which it overwrites.
func (s *Span) Add(v []uint64) {
	for _, b := range s.basis {
		tail := v[len(v)-len(b):]
		if c := s.Reduce(tail[0]); c != 0 {
			AddScaled(tail, s.P-c, b)
		}
	}
	s.ReduceAll(v)
	if first := slices.IndexFunc(v, func(x uint64) bool { return x != 0 }); first >= 0 {
		b := slices.Clone(v[first:])
		s.Scale(b, s.Inverse(b[0]))
		s.basis = append(s.basis, b)
	}
}

// Characteristic returns det(xI − A) for the square matrix with the given rows,
// which it overwrites. It brings A to Hessenberg form, whose leading minors
// satisfy a recurrence.
func (f Field) Characteristic(a [][]uint64) Poly {
	d := len(a)
	factors := make([]uint64, d)
	for k := 1; k < d-1; k++ {
		pivot := k + slices.IndexFunc(a[k:], func(row []uint64) bool { return row[k-1] != 0 })
		if pivot < k {
			continue
		}
		a[k], a[pivot] = a[pivot], a[k]
		for _, row := range a {
			row[k], row[pivot] = row[pivot], row[k]
		}
		inverse := f.Inverse(a[k][k-1])
		for i := k + 1; i < d; i++ {
			factors[i] = f.Mul(a[i][k-1], inverse)
			AddScaled(a[i][k-1:], f.P-factors[i], a[k][k-1:])
			f.ReduceAll(a[i][k-1:])
		}
		for _, row := range a {
			for i := k + 1; i < d; i++ {
				row[k] += factors[i] * row[i]
			}
			row[k] = f.Reduce(row[k])
		}
	}
	minors := []Poly{{1}}
	for k := range d {
		next, below := append(Poly{0}, minors[k]...), uint64(1)
		for i := k; i >= 0; i-- {
			if AddScaled(next, f.P-f.Mul(below, a[i][k]), minors[i]); i > 0 {
				below = f.Mul(below, a[i][i-1])
			}
		}
		f.ReduceAll(next)
		minors = append(minors, next)
	}
	return minors[d]
}
