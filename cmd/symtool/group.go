package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// A groupFlag lets a command work on any group. It holds that as the user wrote it.
type groupFlag string

func (f *groupFlag) register(c *cobra.Command) {
	c.Flags().StringVar((*string)(f), "group", "", "work on this `GROUP`: generators, a name such as A5, or a file of either")
}

// open returns nil if no group was named.
func (f groupFlag) open(ctx context.Context) (*group.Group, error) {
	text := string(f)
	if g, ok := held[*group.Group](ctx, text); ok || text == "" {
		return g, nil
	}
	if _, missing := os.Stat(text); text == "-" || missing == nil && extension(text) != "" {
		return readFile(text, func(file *os.File) (*group.Group, error) {
			text, err := sheet.Text(file)
			if err != nil {
				return nil, err
			}
			return group.Parse(ctx, text)
		})
	}
	return group.Parse(ctx, text)
}

func cycles(sigma perm.Perm) report.Value { return report.Words(sigma.String()) }

func (a *app) group() *cobra.Command {
	var classes, elements bool
	var contains []string
	var fixed string
	var random int
	var source func() *rand.Rand
	c := a.command(spec{
		use: "group GROUP", short: "Describe a permutation group", least: 1, most: 1,
		long: `A group is generators, as in '(1 2 3 4); (1 2)' or GAP's 'Group((1,2,3,4), (1,2))'; a
name: S4, A5, C12, or D8 for the dihedral group of order 8; a product, as in
'(C2 x C3) wr S3' or C2^4; or a file with one of those. table, posdef, irrep, fft, ifft,
convolve, kernel, gram and the learners take one by --group.`,
		example: `symtool group '(1 2 3 4); (1 2)'
symtool group 'S3 wr C2' --classes --contains '(1 4)(2 5)(3 6)'
symtool group D8 --stabilizer 1 --elements`,
	}, func(ctx context.Context, args []string, out *answer) error {
		g, err := groupFlag(cmp.Or(args[0], " ")).open(ctx)
		if err == nil && fixed != "" {
			g, err = stabilizer(ctx, g, fixed)
		}
		if err != nil {
			return err
		}
		out.Show("order", report.Int(g.Order()))
		out.Show("degree", report.Number(g.Degree()))
		out.Show("abelian", report.Bool(g.IsAbelian()))
		show := map[bool]func(string, report.Value){true: out.Show, false: out.Set}[g.Degree() <= 100]
		show("generators", report.Map(g.Generators(), cycles))
		show("orbits", report.Map(g.Orbits(), func(orbit []int) report.Value { return report.Points(perm.Perm(orbit).OneLine()) }))
		members, err := lists.Map(contains, parsePerm)
		if err != nil || random < 0 || random > 1<<26/max(g.Degree(), 1) {
			return cmp.Or(err, errors.New("--random must not be negative, nor give over 2^26 points in all"))
		}
		if len(members) == 1 {
			out.Show("contains", report.Bool(g.Contains(members[0])))
		} else if len(members) > 1 {
			out.Show("contains", report.Map(members, func(sigma perm.Perm) report.Value { return report.Bool(g.Contains(sigma)) }))
		}
		if random > 0 {
			drawn, source := make([]perm.Perm, random), source()
			for i := range drawn {
				drawn[i] = g.Random(source)
			}
			out.Add(elementTable("random", slices.Values(drawn)))
		}
		if classes {
			if err := showClasses(ctx, g, false, out); err != nil {
				return err
			}
		}
		if elements {
			all, err := g.All(ctx)
			out.Add(elementTable("elements", all))
			return cmp.Or(g.CheckOrder("listing the elements", 1e9), err)
		}
		return nil
	})
	source = registerSeed(c)
	c.Flags().BoolVar(&classes, "classes", false, "list the conjugacy classes, with their sizes and power maps")
	c.Flags().BoolVar(&elements, "elements", false, "list the elements, in the order of a dense function's values")
	c.Flags().StringArrayVar(&contains, "contains", nil, "say whether this `PERMUTATION` is an element")
	c.Flags().StringVar(&fixed, "stabilizer", "", "describe instead the subgroup that fixes each of these `POINTS`")
	c.Flags().IntVar(&random, "random", 0, "draw `K` uniform elements")
	return c
}

func stabilizer(ctx context.Context, g *group.Group, list string) (*group.Group, error) {
	points, err := lists.Map(splitList(list), parseCount)
	for i, point := range points {
		if points[i]--; point < 1 || point > g.Degree() {
			return nil, cmp.Or(err, fmt.Errorf("the points are 1 to %d, and %d is not one", g.Degree(), point))
		}
	}
	return g.Stabilizer(ctx, points...)
}

func elementTable(key string, elements iter.Seq[perm.Perm]) report.Table {
	columns := report.Keys("<element")
	columns[0].Width = 1
	return report.Table{Key: key, Bare: true, Columns: columns, Rows: report.Stream(elements, func(sigma perm.Perm, row *report.Row) { row.Add(cycles(sigma)) })}
}

func showClasses(ctx context.Context, g *group.Group, detail bool, out *answer) error {
	c, err := g.Classes(ctx)
	if err != nil {
		return err
	}
	columns, primes := report.Keys("<name", "size", "order"), []int{}
	for p := range cyclotomic.Primes(c.Exponent()) {
		columns, primes = append(columns, report.Keys(fmt.Sprint("power_", p))...), append(primes, p)
	}
	out.Add(report.Table{Key: "classes", Detail: detail, Columns: append(columns, report.Keys("<representative")...), Rows: report.Rows(len(c.List), func(i int, row *report.Row) {
		row.Add(report.Words(c.Name(i)), report.Count(c.List[i].Size), report.Number(c.List[i].Order))
		for _, p := range primes {
			row.Add(report.Words(c.Name(c.Power(i, p))))
		}
		row.Add(cycles(c.List[i].Representative))
	})})
	return nil
}

func showGroupTable(ctx context.Context, g *group.Group, out *answer) error {
	t, err := g.Table(ctx)
	if err != nil {
		return err
	}
	out.Show("order", report.Int(g.Order()))
	out.Set("degrees", report.Points(t.Degrees))
	var characters, classes report.List
	for i := range t.List {
		characters, classes = append(characters, report.Words(group.CharacterName(i))), append(classes, report.Words(t.Name(i)))
	}
	out.draws(func() (*picture.Picture, error) { return drawGroupTable(g, t, characters, classes) })
	cells := report.Map(t.Values, report.Cyclotomic)
	out.Add(report.Matrix("table", "character", characters, classes, func(i, j int) report.Value { return cells[t.Index[i][j]] }))
	if slices.ContainsFunc(t.Values, func(x cyclotomic.Number) bool { return x.Order() > 1 }) {
		out.Say("E(n) is exp(2πi/n), and √-n is i√n.")
	}
	return showClasses(ctx, g, true, out)
}

// showDegrees gives those of S_n, in increasing order.
func showDegrees(shapes []young.Partition, out *answer) {
	degrees, _ := lists.Map(shapes, func(p young.Partition) (*big.Int, error) { return p.Dimension(), nil })
	slices.SortFunc(degrees, (*big.Int).Cmp)
	out.Set("degrees", report.Map(degrees, report.Whole))
}
