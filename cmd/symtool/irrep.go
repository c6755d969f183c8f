package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/young"
)

func (a *app) irrep() *cobra.Command {
	var exactly, seminormal bool
	var vector string
	var named groupFlag
	var c *cobra.Command
	c = a.command(spec{
		use: "irrep SHAPE PERMUTATION", short: "Give the matrix of a permutation in an irrep", least: 2, most: 2,
		long:    "The form is Young's orthogonal one, on the standard tableaux in last-letter order.\nOn another group, name the irrep as its table does; the matrix is unitary.",
		example: "symtool irrep 3,2 '(1 2 3)'\nsymtool irrep 3,2 '(3 4)' --exact\nsymtool irrep 2,1 '(2 3)' --seminormal\nsymtool irrep 2,1 '(2 3)' --apply 1,0\nsymtool irrep --group A5 X.2 '(1 2 3)'",
	}, func(ctx context.Context, args []string, out *answer) error {
		g, err := named.open(ctx)
		if err = cmp.Or(err, exclusive(c, "group", "exact", "seminormal", "apply")); err != nil {
			return err
		}
		if g != nil && !g.IsSymmetric() {
			return showGroupIrrep(ctx, g, args[0], args[1], out)
		}
		shape, shapeErr := young.Parse(args[0])
		sigma, err := parsePerm(args[1])
		if err = errors.Join(shapeErr, err, exclusive(c, "exact", "seminormal", "apply")); err != nil {
			return err
		}
		if len(sigma) > shape.Size() {
			return fmt.Errorf("the permutation has the point %d, but %s is a partition of %d", len(sigma), shape.Compact(), shape.Size())
		}
		if vector == "" {
			if err := irreps.CheckMatrix(shape, sigma, exactly || seminormal); err != nil {
				return err
			}
		}
		rho, err := irreps.New(shape)
		if err != nil {
			return err
		}
		var entry func(i, j int) report.Value
		switch {
		case vector != "":
			v, err := lists.Map(splitList(vector), parseFloat)
			if err == nil && len(v) != rho.Dimension() {
				err = fmt.Errorf("the vector has %d entries, but the irrep has dimension %d", len(v), rho.Dimension())
			}
			if err == nil {
				out.Show("vector", report.Map(rho.Apply(v, sigma, v), func(x float64) report.Value { return report.Float(x) }))
			}
			return err
		case exactly:
			m := rho.Exact(sigma)
			entry = func(i, j int) report.Value { return report.Exact(m[i][j].String()) }
		case seminormal:
			m := rho.Seminormal(sigma)
			entry = func(i, j int) report.Value { return report.Rat(m[i][j]) }
		default:
			m := rho.Matrix(sigma)
			entry = func(i, j int) report.Value { return report.Float(m.At(i, j)) }
		}
		basis := report.Map(rho.Tableaux(), func(t young.Tableau) report.Value { return report.Tableau(t) })
		out.Set("tableaux", basis)
		out.Add(report.Matrix("matrix", "tableau", basis, basis, entry))
		return nil
	})
	named.register(c)
	c.Flags().BoolVar(&exactly, "exact", false, "give exact entries, such as 2√2/3")
	c.Flags().BoolVar(&seminormal, "seminormal", false, "use the seminormal form, whose entries are rational")
	c.Flags().StringVar(&vector, "apply", "", "multiply this `VECTOR` without forming the matrix")
	return c
}

func parseFloat(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(x) < 1e300) {
		return 0, fmt.Errorf("%.40q is not a number below 1e300", text)
	}
	return x, nil
}
