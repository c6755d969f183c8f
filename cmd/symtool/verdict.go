package main

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/posdef"
)

func showRounding(r *posdef.Result, out *answer) {
	if r.Rounding == nil {
		return
	}
	margin := report.Decimal{X: r.Rounding.Margin, Round: report.Up}
	out.Set("rounding_sensitive", report.Bool(r.Rounding.Sensitive))
	out.Set("margin", margin)
	if !r.Rounding.Sensitive {
		return
	}
	within, advice := "the least eigenvalue is within that margin of 0", "A formula, or exact fractions, would settle it."
	if r.Verdict == posdef.NotSymmetric {
		within, advice = "the function is within that margin of a symmetric one", "Give --symmetrize to judge that one."
	}
	out.Say("Rounding could have changed this verdict. Rounding the input can move an eigenvalue by up to %v, and %s. So the function that these numbers were rounded from may or may not be a valid kernel. %s The verdict below is on the numbers exactly as they stand.", margin, within, advice)
}

// describe writes an eigenvalue for people.
func describe(i posdef.Interval) string {
	x, known := i.Exact()
	lower, upper := report.Decimal{X: i.Lower, Round: report.Down}, report.Decimal{X: i.Upper, Round: report.Up}
	switch {
	case !known:
		return fmt.Sprintf("between %v and %v", lower, upper)
	case len(x.RatString()) > 200:
		return fmt.Sprintf("about %v", report.Decimal{X: x})
	case x.IsInt():
		return x.RatString()
	}
	return fmt.Sprintf("%s (about %v)", x.RatString(), report.Decimal{X: x})
}

// brief writes a value of a function for people. A float's fraction would be unreadable.
func brief(x string) string {
	if r, err := exact.ParseRat(x); err == nil {
		if float, isFloat := r.Float64(); isFloat {
			return fmt.Sprint(float)
		}
	}
	return fmt.Sprintf("%.60s", x)
}

// valueOf is exact where the eigenvalue is known to be rational, and otherwise a float.
func valueOf(i posdef.Interval) report.Value {
	if x, known := i.Exact(); known {
		return report.Rat(x)
	}
	return report.Decimal{X: i.Mid()}
}

func bounds(i posdef.Interval) (lower, upper report.Value) {
	return report.Decimal{X: i.Lower, Round: report.Down}, report.Decimal{X: i.Upper, Round: report.Up}
}

func showVerdict(ctx context.Context, f named, r *posdef.Result, all bool, out *answer) error {
	showRounding(r, out)
	out.Show("verdict", report.Words(r.Verdict))
	out.Set("n", report.Number(r.N))
	subject := fmt.Sprintf("Let f be %s on %s, and K(x, y) = f(y x⁻¹).", f.name, f.where())
	if r.Reason != "" {
		out.Set("reason", report.Words(r.Reason))
	}
	if r.Verdict == posdef.NotSymmetric {
		sigma := r.Asymmetric
		out.Set("witness", report.Object{}.With("permutation", report.Points(sigma.OneLine())))
		out.Say("%s K is not symmetric: f is %s at %v, but %s at its inverse.", subject, brief(f.Text(sigma)), sigma, brief(f.Text(sigma.Inverse())))
		return nil
	}
	if r.Verdict == posdef.Undecided {
		out.Say("No verdict was proved: %s.", r.Reason)
	}
	if r.Block == nil {
		return nil
	}
	least, k := r.Least, r.Inertia
	lower, upper := bounds(least.Least)
	eigenvalue := report.Object{}.With(f.blockKey(), blockName(least)).With("eigenvalue", eigenvalueOf(least)).With("lower", lower).With("upper", upper)
	theorem := "By Bochner's theorem, the eigenvalues of K are those of the Fourier blocks Σ f(σ) ρ_λ(σ), each repeated d_λ times."
	if r.IsClassFunction {
		theorem = "Since f is a class function, K has for each partition λ the eigenvalue Σ f(σ) χ_λ(σ)/d_λ, with multiplicity d_λ²."
	}
	place := "λ = " + least.Name()
	if f.Group() != nil {
		theorem, place = strings.NewReplacer("partition", "irrep", "_λ", "", " λ", "").Replace(theorem), "the character "+least.Name()
	}
	smallest := describe(least.Least) + ", at " + place
	if least.Exact != nil && least.Exact.Order() > 1 {
		smallest = fmt.Sprintf("%.200s (about %v), at %s", least.Exact.Pretty(), report.Decimal{X: least.Least.Mid()}, place)
	}
	switch r.Verdict {
	case posdef.NotPSD:
		if r.IsClassFunction && r.Decomposition == nil && f.Group() == nil {
			e, err := f.OnClasses().Eigenvalue(ctx, least.Shape)
			if err != nil {
				return err
			}
			eigenvalue = eigenvalue.With("exact", report.Exact(e.String()))
		}
		out.Set("witness", eigenvalue)
		out.Say("%s %s The least is %s. So K is not positive semidefinite (not PSD); %v of its %v eigenvalues are proved negative.", subject, theorem, smallest, k.Negative, f.Order())
	case posdef.Semidefinite:
		out.Set("rank", report.Int(r.Rank))
		out.Say("%s %s None is negative, and %v are exactly 0, the first at %s. So K is positive semidefinite, of rank %v.", subject, theorem, k.Zero, place, r.Rank)
	case posdef.Definite:
		out.Set("rank", report.Int(r.Rank))
		out.Say("%s %s The least is %s. So K is positive definite, of full rank %v.", subject, theorem, smallest, r.Rank)
	}
	out.Set("class_function", report.Bool(r.IsClassFunction))
	out.Set("least", eigenvalue)
	out.Set("inertia", inertiaOf(k))
	switch {
	case !r.IsClassFunction:
		blocks := blockTable(f, r)
		if blocks.ForPrograms, blocks.Detail = !all, !all; !all {
			out.Say("--all lists the inertia and least eigenvalue of each block.")
		}
		out.Add(blocks)
	case all:
		out.Add(eigenvalueTable(f, r))
	default:
		showShortDecomposition(r, out)
	}
	return nil
}

func (f named) blockKey() string {
	if f.Group() != nil {
		return "character"
	}
	return "partition"
}

func blockName(b posdef.Block) report.Value {
	if b.Shape == nil {
		return report.Words(b.Name())
	}
	return report.Partition(b.Shape)
}

func eigenvalueOf(b posdef.Block) report.Value {
	if b.Exact != nil {
		return report.Cyclotomic(*b.Exact)
	}
	return valueOf(b.Least)
}

func blockTable(f named, r *posdef.Result) report.Table {
	columns := report.Keys("<"+f.blockKey(), "dimension", "positive", "zero", "negative", "unknown", "least_lower", "least_upper")
	return report.Table{Key: "blocks", Columns: columns, Rows: report.Rows(r.Blocks, func(rank int, row *report.Row) {
		b := r.Block(rank)
		row.Add(blockName(b), report.Int(b.Dimension), report.Int(b.Inertia.Positive), report.Int(b.Inertia.Zero), report.Int(b.Inertia.Negative), report.Int(b.Inertia.Unknown))
		row.Add(bounds(b.Least))
	})}
}

func eigenvalueTable(f named, r *posdef.Result) report.Table {
	columns, order := report.Keys("<"+f.blockKey(), "dimension", "value", "coefficient"), f.Order()
	if r.Decomposition == nil {
		columns = append(columns, report.Keys("lower", "upper")...)
	}
	return report.Table{Key: "eigenvalues", Columns: columns, Rows: report.Rows(r.Blocks, func(rank int, row *report.Row) {
		b := r.Block(rank)
		row.Add(blockName(b), report.Int(b.Dimension), eigenvalueOf(b), valueOf(b.Least.Scale(new(big.Rat).SetFrac(b.Dimension, order))))
		if r.Decomposition == nil {
			row.Add(bounds(b.Least))
		}
	})}
}

// showShortDecomposition writes f = Σ c_λ χ_λ out, if it fits in a few lines.
func showShortDecomposition(r *posdef.Result, out *answer) {
	const longest = 240
	var text strings.Builder
	for rank := 0; r.Decomposition != nil && rank < r.Blocks && text.Len() <= longest; rank++ {
		if c := r.Decomposition.Values(); c.Num.Sign(rank) != 0 {
			term := strings.TrimPrefix(fmt.Sprintf("%s*chi(%s)", new(big.Rat).Abs(c.At(rank)).RatString(), r.Decomposition.Partition(rank).Compact()), "1*")
			fmt.Fprintf(&text, " %c %s", "-++"[c.Num.Sign(rank)+1], term)
		}
	}
	if text.Len() == 0 || text.Len() > longest {
		out.Say("--all lists every eigenvalue, and the coefficients of f = Σ c_λ χ_λ.")
		return
	}
	out.Say("In characters, f = %s.", strings.TrimPrefix(text.String(), " + "))
}

func inertiaOf(k posdef.Inertia) report.Value {
	return report.Object{}.With("positive", report.Int(k.Positive)).With("zero", report.Int(k.Zero)).With("negative", report.Int(k.Negative)).With("unknown", report.Int(k.Unknown))
}
