package mapping

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
)

// Positional returns Σ rule(i, j)·k(x_i, y_j), for strings of up to the given length. A rule that
// its form does not prove is decided at that length.
func Positional(r *Rule, s *Substitution, longest int) kernel.Kernel[string] {
	k := onStrings(s, func(ctx context.Context, words [][]uint32, a alphabet) (*kernel.Table, error) {
		length := 0
		for _, word := range words {
			length = max(length, len(word))
		}
		if length > longest {
			return nil, fmt.Errorf("a string has %d letters, but the kernel is for up to %d", length, longest)
		}
		if list, ok := keys(r.syntax); ok {
			return byClasses(ctx, list, words, a, length)
		}
		return r.byWeights(ctx, words, a, length)
	})
	return kernel.Lazy(func(ctx context.Context) (kernel.Validity, error) {
		length := min(max(longest, 1), MaxPositions)
		switch d, err := r.Decide(ctx, length); {
		case err != nil:
			return kernel.Validity{}, err
		case d.Violation != nil && !d.Violation.Symmetric:
			return kernel.Validity{}, fmt.Errorf("%w, but the rule is not", kernel.ErrNotSymmetric)
		case d.Violation != nil:
			return kernel.Validity{Status: kernel.Refuted, Reason: fmt.Sprintf("the mapping %s: under the delta kernel, the Gram matrix of %.100s is not PSD", d.Violation.Reason(), strings.Join(d.Strings, ", "))}, nil
		case d.Proof == "" && d.CheckedUpTo < longest:
			return kernel.Validity{Status: kernel.Unproved, Reason: "the rule's form does not prove it, and a search at this length does not settle it"}, nil
		}
		return k.Validity(ctx)
	}, k.Prepare)
}

// byClasses counts the letters in each class of positions, and so visits no pair of them.
func byClasses(ctx context.Context, list []*formula.Syntax, words [][]uint32, a alphabet, length int) (*kernel.Table, error) {
	texts, numbers := make([]string, length), map[string]uint32{}
	for _, key := range list {
		g, err := key.Bind("i", "j")
		for i := 0; i < length && err == nil; i++ {
			var value symbolic.Expr
			value, err = g(symbolic.Int(i+1), symbolic.Int(i+1))
			texts[i] += value.String() + ";"
		}
		if err != nil {
			return nil, err
		}
	}
	classes := make([]uint32, length)
	for i, text := range texts {
		classes[i] = intern(numbers, text)
	}
	if a.values != nil {
		return bilinear(ctx, words, a, len(numbers), func(i int) int { return int(classes[i]) }, func(i int, add func(int, float64)) { add(int(classes[i]), 1) })
	}
	kinds, bags := map[[2]uint32]uint32{}, make([][]uint32, len(words))
	for w, word := range words {
		for i, letter := range word {
			bags[w] = append(bags[w], intern(kinds, [2]uint32{classes[i], letter}))
		}
	}
	return kernel.Bags(ctx, bags, len(kinds), nil)
}

func (r *Rule) byWeights(ctx context.Context, words [][]uint32, a alphabet, length int) (*kernel.Table, error) {
	_, weight, err := r.weights(ctx, length)
	reach := length
	if taps := tapsOf(r.syntax); taps != nil {
		reach = len(taps)
	}
	if err = cmp.Or(err, job.CheckSteps("this kernel", 5*float64(len(words)*length)*float64(reach))); err != nil {
		return nil, err
	}
	return bilinear(ctx, words, a, length, func(i int) int { return i }, func(j int, add func(int, float64)) {
		for i := max(0, j-reach); i < min(length, j+reach+1); i++ {
			if w := weight(i, j); w != 0 {
				add(i, w)
			}
		}
	})
}

// bilinear pairs the letters in each of some slots, on the left, with what the letters on the right
// spread over those slots.
func bilinear(ctx context.Context, words [][]uint32, a alphabet, slots int, slot func(i int) int, spread func(j int, add func(slot int, weight float64))) (*kernel.Table, error) {
	left, leftErr := kernel.NewFeatures(len(words), float64(slots*a.size))
	right, err := kernel.NewFeatures(len(words), float64(slots*a.size))
	if err = cmp.Or(leftErr, err); err != nil {
		return nil, err
	}
	return kernel.Products(left, right, 1), job.Each(ctx, "", len(words), func(_, w int) error {
		own, others := left.RawRowView(w), right.RawRowView(w)
		for i, letter := range words[w] {
			own[slot(i)*a.size+int(letter)]++
			spread(i, func(slot int, weight float64) {
				if a.values == nil {
					others[slot*a.size+int(letter)] += weight
				} else {
					floats.AddScaled(others[slot*a.size:][:a.size], weight, a.values[int(letter)*a.size:][:a.size])
				}
			})
		}
		return nil
	})
}
