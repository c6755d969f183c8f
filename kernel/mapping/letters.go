package mapping

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/posdef"
)

// A Substitution is an underlying kernel on letters or labels. A nil one is the delta kernel.
type Substitution struct {
	Names  []string
	Values []float64 // row after row
}

// ReadSubstitution reads a square table with its names, such as NCBI's BLOSUM62.
func ReadSubstitution(r io.Reader) (*Substitution, error) {
	names, values, err := sheet.Matrix(r, sheet.Float)
	return &Substitution{names, values}, err
}

// Exp returns the matrix of exp(scale·score), as scores of log odds need.
func (s *Substitution) Exp(scale float64) *Substitution {
	values := slices.Clone(s.Values)
	for i, x := range values {
		values[i] = math.Exp(scale * x)
	}
	return &Substitution{s.Names, values}
}

// validity is that of a transitive mapping kernel over s, whose floats are judged exactly.
func (s *Substitution) validity(ctx context.Context) (kernel.Validity, error) {
	if s == nil {
		return transitive, nil
	}
	m, err := posdef.MatrixOfFloats(s.Values, 0)
	if err != nil {
		return kernel.Validity{}, err
	}
	switch r, err := posdef.DecideMatrix(ctx, m); {
	case err != nil:
		return kernel.Validity{}, err
	case r.Verdict == posdef.NotSymmetric:
		return kernel.Validity{}, fmt.Errorf("%w, but the substitution matrix is not, at %s and %s", kernel.ErrNotSymmetric, s.Names[r.Row], s.Names[r.Column])
	case !r.Verdict.IsPSD():
		return kernel.Validity{Status: kernel.Unproved, Reason: fmt.Sprintf("the substitution matrix is %s; for scores, scale=β takes exp(β·score) instead", r.Verdict)}, nil
	}
	return transitive, nil
}

// An alphabet numbers the letters in use.
type alphabet struct {
	size   int
	values []float64 // of the underlying kernel; nil for the delta kernel
}

func (a alphabet) at(x, y uint32) float64 {
	if a.values != nil {
		return a.values[int(x)*a.size+int(y)]
	}
	if x == y {
		return 1
	}
	return 0
}

// on returns s on the given names. One that it lacks may be there in the other letter case.
func (s *Substitution) on(names []string) (a alphabet, err error) {
	if a.size = len(names); s == nil {
		return a, nil
	}
	rows := make([]int, len(names))
	for i, name := range names {
		if rows[i] = slices.Index(s.Names, name); rows[i] < 0 {
			rows[i] = slices.IndexFunc(s.Names, func(other string) bool { return strings.EqualFold(name, other) })
		}
		if rows[i] < 0 {
			return a, fmt.Errorf("the substitution matrix has no row for %.40q", name)
		}
	}
	for _, i := range rows {
		for _, j := range rows {
			a.values = append(a.values, s.Values[i*len(s.Names)+j])
		}
	}
	return a, nil
}

// spellOut numbers the characters of some strings.
func (s *Substitution) spellOut(texts []string) (words [][]uint32, a alphabet, err error) {
	var names []string
	var common [128]uint32 // each number plus 1
	rare, total := map[rune]uint32{}, 0
	for _, text := range texts {
		total += len(text)
	}
	all := make([]uint32, 0, total)
	for _, text := range texts {
		start := len(all)
		for _, r := range text {
			number := common[r%128]
			if r >= 128 {
				number = rare[r]
			}
			if number == 0 {
				if names = append(names, string(r)); r < 128 {
					common[r] = uint32(len(names))
				} else {
					rare[r] = uint32(len(names))
				}
				number = uint32(len(names))
			}
			all = append(all, number-1)
		}
		words = append(words, all[start:len(all):len(all)])
	}
	a, err = s.on(names)
	return words, a, err
}

// onStrings returns a kernel over s that is prepared from numbered letters.
func onStrings(s *Substitution, prepare func(ctx context.Context, words [][]uint32, a alphabet) (*kernel.Table, error)) kernel.Kernel[string] {
	return kernel.Lazy(s.validity, func(ctx context.Context, texts []string) (*kernel.Table, error) {
		words, a, err := s.spellOut(texts)
		if err != nil {
			return nil, err
		}
		return prepare(ctx, words, a)
	})
}

// checkPairs refuses a programme that takes some steps for each pair of parts of each two objects.
func checkPairs[S ~[]E, E any](objects []S, steps float64) error {
	total := 0.0
	for _, parts := range objects {
		total += float64(len(parts))
	}
	return job.CheckSteps("this kernel", total*total/2*steps)
}
