package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/symtool/symtool/internal/lists"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier/finite"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

// A groupPlan transforms on a group other than S_n.
type groupPlan struct {
	*finite.Plan
	group *group.Group
}

// groupPlan returns nil if the work is on S_n, whose degree it then sets if --group named it.
func (f *operandFlags) groupPlan(ctx context.Context) (*groupPlan, error) {
	g, err := f.group.open(ctx)
	if g == nil {
		return nil, err
	}
	if err := exclusive(f.command, "group", "degree"); err != nil {
		return nil, err
	}
	if g.IsSymmetric() {
		return nil, f.command.Flags().Set("degree", strconv.Itoa(g.Degree()))
	}
	for _, name := range []string{"order", "shapes", "exact", "modulo", "top", "groups", "energies", "at", "power", "correlate"} {
		if f.command.Flags().Changed(name) {
			return nil, fmt.Errorf("--%s is for S_n only", name)
		}
	}
	plan, err := finite.NewPlan(ctx, g)
	if err != nil {
		return nil, err
	}
	return &groupPlan{plan, g}, nil
}

func (p *groupPlan) read(ctx context.Context, arg string) (values []complex128, err error) {
	var parts [][]float64
	if f, ok := held[*posdef.Function](ctx, arg); ok && f.Group() == p.group {
		return f.OnElements(ctx)
	}
	switch _, missing := os.Stat(arg); {
	case extension(arg) == "npy":
		parts, err = openArray(arg, func(array *npy.Array) ([][]float64, error) { return array.ReadParts(ctx) })
	case missing == nil || fileLike.MatchString(arg):
		f, err := readFile(arg, func(file *os.File) (*posdef.Function, error) { return posdef.ReadOnGroup(ctx, file, p.group) })
		if err != nil {
			return nil, err
		}
		return f.OnElements(ctx)
	default:
		parts = make([][]float64, 1)
		parts[0], err = p.evaluate(ctx, arg)
	}
	if err != nil {
		return nil, err
	}
	return npy.Complex(parts), nil
}

func (p *groupPlan) evaluate(ctx context.Context, text string) ([]float64, error) {
	f, err := scopeOf(ctx).ParseFormula(text)
	if err != nil {
		return nil, err
	}
	if err := job.CheckSteps("evaluating the formula on every element", 20*float64(p.Elements.Len())*float64(p.group.Degree())); err != nil {
		return nil, err
	}
	table, err := f.OnEach(ctx, p.group.Degree(), p.Elements.Len(), func(i int, sigma perm.Perm) { copy(sigma, p.Elements.At(i)) })
	if err != nil {
		return nil, err
	}
	return table.Floats()
}

func (p *groupPlan) blocks(spectrum []complex128) func(int) (string, *mat.CDense) {
	return func(i int) (string, *mat.CDense) { return group.CharacterName(i), p.Block(spectrum, i) }
}

func (p *groupPlan) forward(ctx context.Context, arg string, out *answer) error {
	f, err := p.read(ctx, arg)
	if err == nil {
		f, err = p.Forward(ctx, f)
	}
	if err != nil {
		return err
	}
	return p.showBlocks(ctx, f, 0, p.Irreps(), out)
}

func (p *groupPlan) showBlocks(ctx context.Context, spectrum []complex128, from, to int, out *answer) error {
	parts := npy.Parts(spectrum)
	out.writes("npy", func(w io.Writer) error { return npy.Write(ctx, w, []int{len(spectrum)}, parts...) })
	out.writes("npz", func(w io.Writer) error { return npy.WriteMatrices(w, p.Irreps(), p.blocks(spectrum)) })
	type entry struct{ irrep, i, j int }
	entries := func(yield func(entry) bool) {
		for irrep := from; irrep < to; irrep++ {
			d, _ := p.Block(spectrum, irrep).Dims()
			for k := range d * d {
				if !yield(entry{irrep, k / d, k % d}) {
					return
				}
			}
		}
	}
	out.Add(report.Table{Key: "entries", Columns: valueColumns(false, 2, "<character", "row", "column"), Rows: report.Stream(entries, func(e entry, row *report.Row) {
		z := p.Block(spectrum, e.irrep).At(e.i, e.j)
		row.Add(report.Words(group.CharacterName(e.irrep)), report.Number(e.i+1), report.Number(e.j+1), report.Float(real(z)), report.Float(imag(z)))
	})})
	return checkFinite(parts...)
}

func (p *groupPlan) inverse(ctx context.Context, path string, out *answer) (err error) {
	spectrum := make([]complex128, p.Elements.Len())
	if extension(path) == "npy" {
		spectrum, err = p.read(ctx, path)
	} else {
		_, err = readFile(path, func(file *os.File) (size int64, err error) {
			if size, err = sizeOf(file); err == nil {
				err = npy.ReadMatrices(file, size, p.Irreps(), p.blocks(spectrum))
			}
			return size, err
		})
	}
	if err == nil {
		spectrum, err = p.Inverse(ctx, spectrum)
	}
	if err != nil {
		return err
	}
	return showOnGroup(ctx, "element", p.Elements.At, npy.Parts(spectrum), out)
}

func (p *groupPlan) convolve(ctx context.Context, args []string, out *answer) error {
	operands, err := lists.Map(args, func(arg string) ([]complex128, error) { return p.read(ctx, arg) })
	if err != nil || len(args) != 2 {
		return cmp.Or(err, errors.New("give two functions"))
	}
	h, err := p.Convolve(ctx, operands[0], operands[1])
	if err != nil {
		return err
	}
	parts := npy.Parts(h)
	if !slices.ContainsFunc(slices.Concat(operands...), func(z complex128) bool { return imag(z) != 0 }) {
		parts = parts[:1]
	}
	return showOnGroup(ctx, "element", p.Elements.At, parts, out)
}

func showOnGroup(ctx context.Context, heading string, element func(int) perm.Perm, parts [][]float64, out *answer) error {
	return showNamedValues(ctx, heading, func(i int) report.Value { return cycles(element(i)) }, parts, out)
}

func showGroupIrrep(ctx context.Context, g *group.Group, name, element string, out *answer) error {
	sigma, permErr := parsePerm(element)
	plan, err := finite.NewPlan(ctx, g)
	if err = cmp.Or(permErr, err); err != nil {
		return err
	}
	i, err := group.ParseCharacter(name, plan.Irreps())
	if err != nil {
		return err
	}
	matrices, err := plan.Matrices(ctx, sigma)
	if err != nil {
		return err
	}
	return (&groupPlan{plan, g}).showBlocks(ctx, matrices, i, i+1, out)
}
