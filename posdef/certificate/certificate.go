// Package certificate writes down the proof of a verdict, and checks such proofs by
// a route that shares neither the FFT nor any floating-point step with the prover.
// docs/certificates.md describes the format.
package certificate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// Format and Version identify the files that this package writes.
const (
	Format  = "symtool-certificate"
	Version = 1
)

// MaxBytes is the size of the largest certificate that [Read] accepts.
const MaxBytes = 1 << 30

// A Certificate claims a verdict on a function, and has one of the three proofs.
// Exact numbers are strings, and permutations are one-line from 1.
type Certificate struct {
	Format   string         `json:"format"`
	Version  int            `json:"version"`
	Verdict  posdef.Verdict `json:"verdict"`
	N        int            `json:"n"`
	Group    string         `json:"group,omitempty"` // unless it is S_n
	Rank     string         `json:"rank,omitempty"`
	Function Function       `json:"function"`

	Witness      *Witness      `json:"witness,omitempty"`
	Coefficients []Coefficient `json:"coefficients,omitempty"`
	Blocks       []Block       `json:"blocks,omitempty"`
	Characters   []Character   `json:"characters,omitempty"`
}

// A Function is given in exactly one of three ways.
type Function struct {
	Formula         string   `json:"formula,omitempty"`
	Representatives [][]int  `json:"representatives,omitempty"` // of the classes of a group
	ClassValues     []string `json:"class_values,omitempty"`
	Values          []string `json:"values,omitempty"`
}

// A Witness refutes. If the function is not symmetric, it is a Permutation whose
// inverse has another value. Otherwise it names a block that is not PSD, with a
// Vector on which it is negative unless the function is a class function. It may
// also give Weights w with Σ w(x) w(y) f(y x⁻¹) < 0.
type Witness struct {
	Permutation []int           `json:"permutation,omitempty"`
	Partition   young.Partition `json:"partition,omitzero"`
	Eigenvalue  string          `json:"eigenvalue,omitempty"`
	Vector      []string        `json:"vector,omitempty"`
	Weights     []Weight        `json:"weights,omitempty"`
	Bits        int             `json:"bits,omitempty"` // of precision that checking Vector takes
}

// A Weight is an integer on a permutation.
type Weight struct {
	Permutation []int  `json:"permutation"`
	Weight      string `json:"weight"`
}

// A Coefficient is the c_λ ≥ 0 of f = Σ c_λ χ_λ: exactly if f is rational, and
// otherwise exactly if it is 0 and closely if not.
type Coefficient struct {
	Partition young.Partition `json:"partition"`
	Value     string          `json:"value"`
}

// A Block proves that f̂(λ) is PSD with the rank len(Pivots). Relations bound the
// rank from above, and are left out if it is full; see [posdef.Relations]. On the
// pivots, 2^Scale times the orthogonal form is FactorFactorᵀ plus a diagonally
// dominant rest, and so is definite.
type Block struct {
	Partition young.Partition `json:"partition"`
	Pivots    []int           `json:"pivots"` // from 1
	Relations [][]string      `json:"relations,omitempty"`
	Bits      int             `json:"bits,omitempty"`
	Scale     int             `json:"scale,omitempty"`
	Factor    [][]string      `json:"factor,omitempty"` // lower triangular
}

// Write writes c as JSON.
func (c *Certificate) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if c.N <= 5 || c.Blocks == nil && c.Function.Values == nil {
		encoder.SetIndent("", " ")
	}
	return encoder.Encode(c)
}

// Read reads a certificate, without checking its proof.
func Read(r io.Reader) (*Certificate, error) {
	decoder, c := json.NewDecoder(io.LimitReader(r, MaxBytes)), new(Certificate)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(c)
	if c.Format == Format && c.Version != Version {
		return nil, fmt.Errorf("the certificate has version %d, and this symtool reads version %d", c.Version, Version)
	}
	if err == nil && c.Format != Format {
		err = fmt.Errorf("its format is %.40q", c.Format)
	}
	if _, end := decoder.Token(); err == nil && end != io.EOF {
		err = errors.New("text follows its end")
	}
	if err != nil {
		return nil, fmt.Errorf("this is not a certificate of under %d bytes: %w", MaxBytes, err)
	}
	return c, nil
}

// Subject returns the function that c is about.
func (c *Certificate) Subject(ctx context.Context) (*posdef.Function, error) {
	f := c.Function
	switch {
	case f.Representatives != nil && (c.Group == "" || f.ClassValues == nil):
	case c.Group != "" && (f.Formula != "") != (f.ClassValues != nil || f.Values != nil) && (f.ClassValues == nil || f.Values == nil):
		return c.subjectOnGroup(ctx)
	case c.Group != "":
	case f.Formula != "" && f.ClassValues == nil && f.Values == nil:
		parsed, err := formula.Parse(f.Formula)
		if err != nil {
			return nil, err
		}
		return posdef.FromFormula(ctx, parsed, c.N)
	case f.Formula == "" && (f.ClassValues == nil) != (f.Values == nil):
		values, err := lists.Map(append(f.ClassValues, f.Values...), number)
		if err != nil {
			return nil, err
		}
		return posdef.FromValues(c.N, f.Values == nil, values)
	}
	return nil, errors.New("the function must be given by exactly one of formula, class_values and values")
}

// maxDigits bounds each number, since reading one takes quadratic time.
const maxDigits = 1 << 20

func rational(text string) (*big.Rat, error) {
	if len(text) > maxDigits {
		return nil, fmt.Errorf("a number is longer than the limit of %d digits", maxDigits)
	}
	return exact.ParseRat(text)
}

func integer(text string) (*big.Int, error) {
	x, err := rational(text)
	if err != nil || !x.IsInt() {
		return nil, fmt.Errorf("%.40q is not an integer", text)
	}
	return x.Num(), nil
}

func number(text string) (symbolic.Expr, error) {
	if x, err := rational(text); err == nil {
		return symbolic.Rat(x), nil
	}
	return formula.Constant(text)
}
