package mapping

import (
	"cmp"
	"fmt"
	"os"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/tree"
)

// substitution reads the file that the argument matrix names, if any.
func substitution(a *kernel.Arguments) *Substitution {
	path, scale := a.Text("matrix", ""), a.Float("scale", 0)
	if path == "" {
		return nil
	}
	file, err := os.Open(path)
	if a.Fail(err); err != nil {
		return nil
	}
	defer file.Close()
	s, err := ReadSubstitution(file)
	if err != nil {
		a.Fail(fmt.Errorf("%s: %w", path, err))
	} else if scale != 0 {
		s = s.Exp(scale)
	}
	return s
}

func costs(a *kernel.Arguments, beta float64) Costs {
	return Costs{beta, a.Float("deletion", 1), a.Float("substitution", 1), substitution(a)}
}

// OnStrings names the kernels on strings of up to a length, as docs/mappings.md lists them.
func OnStrings(longest int) kernel.Vocabulary[string] {
	type K = kernel.Kernel[string]
	return kernel.Vocabulary[string]{Words: map[string]kernel.Word[string]{
		"spectrum": func(a *kernel.Arguments) (K, error) { return Spectrum(a.Int("k", 1, MaxPiece), substitution(a)) },
		"subsequence": func(a *kernel.Arguments) (K, error) {
			return Subsequence(a.Int("p", 1, MaxPiece), a.Float("lambda", 0.5), substitution(a))
		},
		"edit": func(a *kernel.Arguments) (K, error) { return Edit(costs(a, a.Float("beta"))) },
		"positional": func(a *kernel.Arguments) (K, error) {
			s := a.Syntax("rule", true)
			if s == nil {
				return nil, a.Err()
			}
			rule, err := NewRule(s)
			return Positional(rule, substitution(a), longest), err
		},
		"summary": func(a *kernel.Arguments) (K, error) {
			s := a.Syntax("polynomial", true)
			if s == nil {
				return nil, a.Err()
			}
			p, err := NewPolynomial(s)
			return Summary(p, substitution(a)), err
		},
	}}
}

func sizeFunc(a *kernel.Arguments) SizeFunc {
	s := a.Syntax("f", false)
	if s == nil || s.Text == "1" {
		return nil
	}
	f, err := s.Bind("size")
	a.Fail(err)
	return func(size int) (float64, error) {
		w, err := f(symbolic.Int(size))
		if err != nil {
			return 0, err
		}
		if sign, err := w.Sign(); err != nil || sign < 0 { // which its float may be too small to show
			return 0, cmp.Or(err, fmt.Errorf("the weight of the size %d must be finite and not negative, but is %.40v", size, w))
		}
		return w.Float64()
	}
}

// OnTrees names the kernels on trees.
func OnTrees() kernel.Vocabulary[tree.Tree] {
	type K = kernel.Kernel[tree.Tree]
	return kernel.Vocabulary[tree.Tree]{Words: map[string]kernel.Word[tree.Tree]{
		"subtree":     func(a *kernel.Arguments) (K, error) { return Subtree(a.Float("lambda", 1)) },
		"subset_tree": func(a *kernel.Arguments) (K, error) { return SubsetTree(a.Float("lambda", 1)) },
		"agreement":   func(a *kernel.Arguments) (K, error) { return AgreementSubtrees(sizeFunc(a)), nil },
		"compatible":  func(a *kernel.Arguments) (K, error) { return Compatible(sizeFunc(a)), nil },
		"tree_size": func(a *kernel.Arguments) (K, error) {
			f := sizeFunc(a)
			return TreeSize(Class(a.Text("mapping", string(Agreement))), f, substitution(a))
		},
		"tree_edit": func(a *kernel.Arguments) (K, error) {
			beta := a.Float("beta")
			return TreeEdit(Class(a.Text("mapping", string(Tai))), costs(a, beta))
		},
	}}
}
