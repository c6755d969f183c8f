package posdef

import (
	"errors"
	"hash/maphash"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// ReadSparse is [Read] for the columns permutation and value, in floats and at any degree.
func ReadSparse(r io.Reader, n int) (f fourier.Sparse, err error) {
	text, err := sheet.Text(r)
	if err != nil {
		return f, err
	}
	s, rows := sheet.Open(text, slices.Concat(permutationHeadings, valueHeadings))
	t := valueTable{sheet: s, key: s.Column(permutationHeadings), value: s.Column(valueHeadings)}
	noHeader := errors.New("the file needs the header permutation,value and some rows")
	if t.key < 0 || t.value < 0 {
		return f, noHeader
	}
	lines := min(strings.Count(text, "\n"), len(text)/16)
	values := make([]float64, 0, lines)
	support, err := t.eachTerm(rows, lines, n, fourier.MaxSparseDegree, func(row sheet.Row, text string) error {
		x, err := sheet.Float(text)
		if values = append(values, x); err != nil {
			return row.Errorf("%w", err)
		}
		return nil
	})
	if err == nil && len(values) == 0 {
		err = noHeader
	}
	f = fourier.Sparse{N: support.degree, Terms: make([]fourier.Term, len(support.perms))}
	for i, sigma := range support.perms {
		f.Terms[i] = fourier.Term{Perm: sigma, Value: values[i]}
	}
	return f, err
}

// keep reads the exact value at one permutation.
func (t *valueTable) keep(row sheet.Row, text string) error {
	x, err := t.number(row, text, func() *big.Int { return big.NewInt(1) })
	if err == nil {
		t.values = append(t.values, symbolic.Rat(x))
	}
	return err
}

// A support is distinct permutations.
type support struct {
	degree int
	perms  []perm.Perm
	lines  []int
	seed   maphash.Seed
	places map[uint64]int32 // by hash; nil while the permutations increase, as they do in our own files
}

// add returns the line that has σ already, or 0.
func (s *support) add(sigma perm.Perm, line int) int {
	if last := len(s.perms) - 1; s.places == nil && last >= 0 && (len(sigma) != len(s.perms[last]) || slices.Compare(s.perms[last], sigma) >= 0) {
		s.seed, s.places = maphash.MakeSeed(), map[uint64]int32{}
		for i, earlier := range s.perms {
			s.place(earlier, i)
		}
	}
	if s.places != nil {
		if i := s.place(sigma, len(s.perms)); i < len(s.perms) {
			return s.lines[i]
		}
	}
	s.perms, s.lines = append(s.perms, sigma), append(s.lines, line)
	return 0
}

// place returns the position of σ, which is i if it is new.
func (s *support) place(sigma perm.Perm, i int) int {
	for len(sigma) > 0 && sigma[len(sigma)-1] == len(sigma)-1 {
		sigma = sigma[:len(sigma)-1]
	}
	for key := maphash.Bytes(s.seed, memory.Bytes(sigma)); ; key++ {
		if j, taken := s.places[key]; !taken {
			s.places[key] = int32(i)
			return i
		} else if s.perms[j].Equal(sigma) {
			return int(j)
		}
	}
}

// eachTerm reads each row's permutation, and passes on the text of its value.
func (t *valueTable) eachTerm(rows iter.Seq[sheet.Row], expected, n, limit int, visit func(row sheet.Row, value string) error) (s support, err error) {
	const checkedPoints = 1 << 24
	s = support{degree: n, perms: make([]perm.Perm, 0, expected), lines: make([]int, 0, expected)}
	points := 0 // (1 10000) is short, but is held as 10,000 of them
	for row := range rows {
		key, value, err := t.cells(row)
		if err != nil {
			return s, err
		}
		sigma, err := perm.Parse(key)
		if points += len(sigma); err == nil && points%checkedPoints < len(sigma) {
			err = job.CheckMemory("holding these permutations", 24*float64(points))
		}
		if err != nil {
			return s, row.Errorf("%w", err)
		}
		if s.degree = max(s.degree, len(sigma)); n != AnyDegree && s.degree > n {
			return s, row.Errorf("%.60s has the point %d, but n is %d", key, s.degree, n)
		}
		if len(sigma) > limit {
			return s, row.Errorf("%w", CheckDense(s.degree))
		}
		if err := visit(row, value); err != nil {
			return s, err
		}
		if line := s.add(sigma, row.Line); line > 0 {
			return s, row.Errorf("the permutation %.60v is on line %d too", sigma, line)
		}
	}
	return s, nil
}
