package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/ranking"
	"github.com/symtool/symtool/young"
)

const operandHelp = `A function is a .npy file of n! values in lexicographic order, real or complex; a
spectrum in .npz; a table headed permutation,value or class,value; a file of
rankings; or a formula, with -n.`

// operandFlags are those by which the Fourier commands read functions.
type operandFlags struct {
	rankingFlags
	command     *cobra.Command
	n, order    int
	shapes      string
	bandLimited bool
	group       groupFlag
}

func (f *operandFlags) register(c *cobra.Command) {
	f.command = c
	c.Flags().IntVarP(&f.n, "degree", "n", 0, "work on S_`N`")
	c.Flags().BoolVar(&f.bandLimited, "band-limited", false, "take the blocks that a spectrum leaves out to be 0")
	f.rankingFlags.register(c)
}

func (f *operandFlags) registerBand(c *cobra.Command) {
	c.Flags().IntVar(&f.order, "order", 0, "keep the partitions with λ₁ ≥ n − `K`")
	c.Flags().StringVar(&f.shapes, "shapes", "", "keep these `PARTITIONS`, as in '4,1; 3,2'")
}

// band returns the chosen shapes, or nil for all.
func (f *operandFlags) band(n int) ([]young.Partition, error) {
	switch err := exclusive(f.command, "order", "shapes"); {
	case err != nil:
		return nil, err
	case f.command.Flags().Changed("order"):
		return fourier.Band(n, f.order)
	case f.command.Flags().Changed("shapes"):
		return parseShapes(strings.Split(f.shapes, ";"))
	}
	return nil, nil
}

// An operand is a function on S_n, in the one form that the user gave it.
type operand struct {
	n    int
	plan func() (*fourier.Plan, error)

	dense    [][]float64 // the real part, and perhaps the imaginary
	borrowed bool        // those, or the spectra, must not be overwritten
	rows     int         // how many functions those hold
	spectra  []*fourier.Spectrum
	terms    []fourier.Term
	text     string // of the terms, whose exact values are seldom needed
	votes    *ranking.Data
	function *posdef.Function
}

func newOperand(n int) *operand {
	return &operand{n: n, rows: 1, plan: sync.OnceValues(func() (*fourier.Plan, error) { return fourier.NewPlan(n) })}
}

// exactly returns the function with its exact value at each permutation.
func (o *operand) exactly(ctx context.Context) (*posdef.Function, error) {
	switch {
	case o.function != nil:
		return o.function.OnGroup()
	case o.terms != nil:
		return posdef.Read(ctx, strings.NewReader(o.text), o.n)
	case o.votes != nil:
		counts, err := ranking.Counts(ctx, o.votes.Ballots)
		if err != nil {
			return nil, err
		}
		return posdef.FromRats(counts)
	case len(o.dense) == 1 && o.rows == 1:
		return posdef.FromFloats(o.dense[0], 0)
	}
	return nil, errors.New("this needs the values of one real function")
}

// values returns the parts of the dense function. It may use up the spectra.
func (o *operand) values(ctx context.Context) (parts [][]float64, err error) {
	if o.dense != nil {
		return o.dense, nil
	}
	if o.terms != nil {
		values, err := fourier.Sparse{N: o.n, Terms: o.terms}.Dense()
		return [][]float64{values}, err
	}
	if o.spectra == nil {
		f, err := o.exactly(ctx)
		if err != nil {
			return nil, err
		}
		values, err := f.Floats()
		return [][]float64{values}, err
	}
	plan, err := o.plan()
	if err != nil {
		return nil, fmt.Errorf("%w; write the spectrum with -o F.npz, or give --at", err)
	}
	o.dense, err = lists.Map(o.spectra, func(s *fourier.Spectrum) ([]float64, error) {
		if o.borrowed {
			return plan.Inverse(ctx, nil, s)
		}
		return plan.InverseInPlace(ctx, s)
	})
	o.spectra = nil
	return o.dense, err
}

// sparse returns the function as a list of terms, if that is how it was given.
func (o *operand) sparse() (f fourier.Sparse, ok bool) {
	if o.votes != nil {
		return ranking.Sparse(o.votes.Ballots)
	}
	return fourier.Sparse{N: o.n, Terms: o.terms}, o.terms != nil
}

// transform returns the parts of the spectrum, with the given blocks or, for nil, with all
// that it has. It uses up the dense values.
func (o *operand) transform(ctx context.Context, shapes []young.Partition) ([]*fourier.Spectrum, error) {
	if f, ok := o.sparse(); ok && shapes != nil {
		s, err := f.Forward(ctx, shapes)
		return []*fourier.Spectrum{s}, err
	}
	if o.spectra == nil {
		plan, err := o.plan()
		if err != nil {
			return nil, fmt.Errorf("%w; a sparse function can have a band-limited transform, with --order", err)
		}
		parts, err := o.values(ctx)
		if err == nil {
			o.spectra, err = lists.Map(parts, func(f []float64) (*fourier.Spectrum, error) {
				if o.borrowed {
					return plan.Forward(ctx, nil, f)
				}
				return plan.ForwardInPlace(ctx, f)
			})
		}
		if o.dense = nil; err != nil {
			return nil, err
		}
	}
	if shapes == nil {
		return o.spectra, nil
	}
	return lists.Map(o.spectra, func(s *fourier.Spectrum) (*fourier.Spectrum, error) { return s.Keep(shapes) })
}
