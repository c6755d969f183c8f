package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/posdef/family"
)

// showFamily reports on a function with a parameter: where it is PSD, if a name is
// given to solve for, and its blocks if all are wanted.
func showFamily(ctx context.Context, f named, name string, all bool, out *answer) error {
	if formula := f.Formula(); formula != nil && name != "" && !slices.Equal(formula.Parameters(), []string{name}) {
		return fmt.Errorf("to solve for %s, it must be the formula's one free parameter, but those are %q", name, formula.Parameters())
	}
	fam, err := family.New(ctx, f.Function)
	if err != nil {
		return err
	}
	out.Set("n", report.Number(f.N()))
	if name != "" {
		if fam.Parameter != "" && fam.Parameter != name {
			return fmt.Errorf("the function's parameter is %s, not %s", fam.Parameter, name)
		}
		set, err := fam.Solve(ctx)
		if err != nil {
			return err
		}
		showSet(f, name, set, out)
		out.draws(func() (*picture.Picture, error) { return drawFamily(ctx, f, fam, set) })
	}
	if !all {
		return nil
	}
	blocks, err := fam.Blocks(ctx)
	if err != nil {
		return err
	}
	x, subject := "x", "f"
	if fam.Parameter == x {
		x = "y"
	}
	if fam.Shift > 0 {
		subject = fmt.Sprintf("f*%s^%d", fam.Variable(), fam.Shift)
		out.Set("multiplied_by", report.Exact(subject[2:]))
	}
	key, column, what := "characteristic_polynomials", "<polynomial", "the characteristic polynomial, in "+x+", of each Fourier block"
	if fam.IsClassFunction {
		key, column, what = "eigenvalues", "<value", "the eigenvalue at each "+f.blockKey()
	}
	out.Say("Let f be %s on %s. This is %s of %s.", f.name, f.where(), what, subject)
	out.Add(report.Table{Key: key, Columns: report.Keys("<"+f.blockKey(), column), Rows: report.Rows(len(blocks), func(i int, row *report.Row) {
		row.Add(blockName(posdef.Block{Shape: blocks[i].Shape, Character: i}), report.Exact(blocks[i].Text(x, fam.Variable())))
	})})
	return nil
}

func showSet(f named, name string, set []family.Interval, out *answer) {
	ends := func(e *family.Endpoint) (float, exact report.Value) {
		if e == nil {
			return report.Null, report.Null
		}
		return report.Decimal{X: e.Approximation}, report.Exact(e.Exact)
	}
	words := func(e *family.Endpoint) string {
		if short := (report.Decimal{X: e.Approximation}).String(); short != e.Exact {
			return fmt.Sprintf("%s (%s)", e.Exact, short)
		}
		return e.Exact
	}
	out.Set("parameter", report.Words(name))
	if len(set) == 0 {
		out.Say("On %s, %s is positive semidefinite for no real %s.", f.where(), f.name, name)
	} else {
		out.Say("On %s, %s is positive semidefinite for these real %s, and no others:", f.where(), f.name, name)
	}
	for _, i := range set {
		switch {
		case i.From == nil && i.To == nil:
			out.List("every %s", name)
		case i.From == nil:
			out.List("%s ≤ %s", name, words(i.To))
		case i.To == nil:
			out.List("%s ≥ %s", name, words(i.From))
		case i.From == i.To:
			out.List("%s = %s", name, words(i.From))
		default:
			out.List("%s ≤ %s ≤ %s", words(i.From), name, words(i.To))
		}
	}
	out.Add(report.Table{Key: "psd_set", ForPrograms: true, Columns: report.Keys("from", "to", "from_exact", "to_exact"), Rows: report.Rows(len(set), func(i int, row *report.Row) {
		from, fromExact := ends(set[i].From)
		to, toExact := ends(set[i].To)
		row.Add(from, to, fromExact, toExact)
	})})
}
