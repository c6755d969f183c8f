// Package posdef decides whether a function f on a finite group is positive definite,
// that is, whether the kernel K(x, y) = f(y x⁻¹) is.
//
// By Bochner's theorem that holds exactly when it holds for every Fourier block
// f̂(λ): the eigenvalues of K are those of the blocks, each d_λ times. Every
// verdict but [Undecided] is proved. docs/verdicts.md gives the proofs.
package posdef

import (
	"context"
	"errors"
	"math/big"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A Verdict says what was proved.
type Verdict string

// The verdicts.
const (
	Definite     Verdict = "positive-definite"     // every eigenvalue is above 0
	Semidefinite Verdict = "positive-semidefinite" // none is below 0, and some are 0
	NotPSD       Verdict = "not-psd"
	NotSymmetric Verdict = "not-symmetric" // f(σ⁻¹) ≠ f(σ) for some σ
	Undecided    Verdict = "undecided"
)

// IsPSD reports whether v is [Definite] or [Semidefinite].
func (v Verdict) IsPSD() bool { return v == Definite || v == Semidefinite }

// An Interval is proved to contain a number. Its ends are equal if that is known.
type Interval struct{ Lower, Upper *big.Rat }

// Exact returns the number, if it is known.
func (i Interval) Exact() (x *big.Rat, ok bool) { return i.Lower, i.Lower.Cmp(i.Upper) == 0 }

// Mid returns the middle of the interval.
func (i Interval) Mid() *big.Rat {
	sum := new(big.Rat).Add(i.Lower, i.Upper)
	return sum.Mul(sum, big.NewRat(1, 2))
}

// Scale returns the interval times c > 0.
func (i Interval) Scale(c *big.Rat) Interval {
	return Interval{new(big.Rat).Mul(i.Lower, c), new(big.Rat).Mul(i.Upper, c)}
}

// Inertia counts eigenvalues by their proved signs.
type Inertia struct{ Positive, Zero, Negative, Unknown *big.Int }

func newInertia(positive, zero, negative, unknown int) Inertia {
	return Inertia{big.NewInt(int64(positive)), big.NewInt(int64(zero)), big.NewInt(int64(negative)), big.NewInt(int64(unknown))}
}

// A Block describes the matrix f̂(λ). For a class function, that is Least times
// the identity.
type Block struct {
	Shape     young.Partition // on S_n
	Character int             // on another group: its place in the table
	Dimension *big.Int
	Inertia   Inertia
	Least     Interval           // the least eigenvalue
	Exact     *cyclotomic.Number // that, for an exact class function on another group
}

// Name returns what people call the block.
func (b Block) Name() string {
	if b.Shape == nil {
		return group.CharacterName(b.Character)
	}
	return b.Shape.Compact()
}

// A Result is a verdict with what proves it. If f is not symmetric, it has only
// N, Verdict, Asymmetric and Rounding.
type Result struct {
	N       int
	Verdict Verdict
	Reason  string // why it is undecided, or why some signs are unknown

	Inertia Inertia  // of K
	Rank    *big.Int // of K; nil if some sign is unknown
	Least   Block    // has the least eigenvalue of K, and so is the witness of NotPSD

	// Blocks is the number of partitions of n, and Block describes one, by rank.
	Blocks int
	Block  func(rank int) Block

	IsClassFunction bool
	Decomposition   *characters.Decomposition // of a rational class function

	Asymmetric perm.Perm // a σ with f(σ⁻¹) ≠ f(σ)
	Rounding   *Rounding // if the values of f may have been rounded
}

// Rounding says how far a verdict on rounded values carries over to the values
// that they were rounded from.
type Rounding struct {
	Margin    *big.Rat // the most that rounding can have moved an eigenvalue
	Sensitive bool     // whether that could have changed the verdict
}

// Decide proves a verdict on f.
func Decide(ctx context.Context, f *Function) (*Result, error) {
	r, err := decide(ctx, f)
	if errors.Is(err, symbolic.ErrUndecided) {
		return &Result{N: f.n, Verdict: Undecided, Reason: err.Error()}, nil
	}
	if err == nil && f.margin != nil {
		r.Rounding = f.rounding(r)
	}
	return r, err
}

func decide(ctx context.Context, f *Function) (*Result, error) {
	if err := f.requireNoParameter(); err != nil {
		return nil, err
	}
	if f.group != nil {
		return decideOnGroup(ctx, f)
	}
	if f = f.OnClasses(); f.onClasses {
		return decideOnClasses(ctx, f)
	}
	if sigma, err := f.asymmetry(); sigma != nil || err != nil {
		return &Result{N: f.n, Verdict: NotSymmetric, Asymmetric: sigma}, err
	}
	return decideByBlocks(ctx, f)
}

// resultOf concludes from the blocks, each of which K has as often as its dimension.
func resultOf(n int, blocks []Block) *Result {
	return resultWith(n, blocks, func(b Block) *big.Int { return b.Dimension })
}

func resultWith(n int, blocks []Block, copies func(Block) *big.Int) *Result {
	r := &Result{N: n, Inertia: newInertia(0, 0, 0, 0), Least: blocks[0], Blocks: len(blocks), Block: func(rank int) Block { return blocks[rank] }}
	for _, b := range blocks {
		add := func(total, count *big.Int) { total.Add(total, new(big.Int).Mul(count, copies(b))) }
		add(r.Inertia.Positive, b.Inertia.Positive)
		add(r.Inertia.Zero, b.Inertia.Zero)
		add(r.Inertia.Negative, b.Inertia.Negative)
		add(r.Inertia.Unknown, b.Inertia.Unknown)
		if b.Least.Upper.Cmp(r.Least.Least.Upper) < 0 {
			r.Least = b
		}
	}
	r.conclude()
	return r
}

// conclude draws the verdict from the inertia of K.
func (r *Result) conclude() {
	switch k := r.Inertia; {
	case k.Negative.Sign() > 0:
		r.Verdict = NotPSD
	case k.Unknown.Sign() > 0:
		r.Verdict = Undecided
	case k.Zero.Sign() > 0:
		r.Verdict = Semidefinite
	default:
		r.Verdict = Definite
	}
	if r.Inertia.Unknown.Sign() == 0 {
		r.Rank, r.Reason = new(big.Int).Add(r.Inertia.Positive, r.Inertia.Negative), ""
	}
}

func (f *Function) rounding(r *Result) *Rounding {
	rounding := &Rounding{Margin: f.margin}
	if r.Verdict == NotSymmetric {
		rounding.Sensitive = f.roots == nil && f.distanceFromSymmetric().Cmp(f.margin) <= 0
	} else if least := r.Least.Least; f.margin.Sign() > 0 {
		rounding.Sensitive = least.Lower.Cmp(f.margin) <= 0 && new(big.Rat).Neg(least.Upper).Cmp(f.margin) <= 0
	}
	return rounding
}
