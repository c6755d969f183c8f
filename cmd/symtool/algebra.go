package main

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

// parts are the real part of a spectrum, and perhaps the imaginary.
type parts = []*fourier.Spectrum

// operation returns a command that makes a function from others, by way of their spectra.
// If bandFirst, the chosen blocks of the result need only those of the operands.
func (a *app) operation(s spec, bandFirst bool, apply func(ctx context.Context, operands []parts, band []young.Partition) (parts, error)) *cobra.Command {
	var f operandFlags
	var at []string
	s.files, s.long = "npy npz", s.long+"\n\n"+operandHelp+" The result is its values, or with -o F.npz its spectrum."
	c := a.command(s, func(ctx context.Context, args []string, out *answer) error {
		if p, err := f.groupPlan(ctx); err != nil {
			return err
		} else if p != nil {
			return p.convolve(ctx, args, out)
		}
		operands, err := f.readAll(ctx, args)
		if err != nil {
			return err
		}
		band, err := f.band(operands[0].n)
		if err != nil {
			return err
		}
		spectra, err := lists.Map(operands, func(o *operand) (parts, error) {
			return o.transform(ctx, map[bool][]young.Partition{true: band}[bandFirst])
		})
		result := &operand{n: operands[0].n, plan: operands[0].plan, borrowed: operands[0].borrowed}
		if err == nil {
			result.spectra, err = apply(ctx, spectra, band)
		}
		if err != nil {
			return err
		}
		return a.showOperand(ctx, result, at, out)
	})
	f.register(c)
	f.registerBand(c)
	if registerAt(c, &at); c.Name() == "convolve" {
		f.group.register(c)
	}
	return c
}

var errComplex = errors.New("this takes real functions only")

func (a *app) convolve() *cobra.Command {
	var correlate bool
	var power int
	c := a.operation(spec{
		use: "convolve F [G]", short: "Convolve two functions: h(x) = Σ f(x y⁻¹) g(y)", least: 1, most: 2,
		long:    "Given one function, it takes a convolution power. The power -1 is the inverse in the\ngroup algebra.",
		example: "symtool convolve f.npy g.npy -o h.npy\nsymtool convolve f.npy g.npy --correlate\nsymtool convolve -n 3 '0.5^kendall' --power -1",
	}, true, func(ctx context.Context, operands []parts, _ []young.Partition) (result parts, err error) {
		f, g, result := operands[0], operands[len(operands)-1], make(parts, 1)
		switch isReal := len(f)+len(g) == 2; {
		case (len(operands) == 1) == (power == 1) || correlate && power != 1:
			return nil, errors.New("give two functions, or one with --power")
		case power != 1 && !isReal:
			return nil, errComplex
		case power != 1:
			result[0], err = f[0].Power(ctx, power)
		case isReal && correlate:
			result[0], err = f[0].Correlate(ctx, g[0])
		case isReal:
			result[0], err = f[0].Convolve(ctx, g[0])
		default:
			multiply := map[bool]func(fourier.Complex, context.Context, fourier.Complex) (fourier.Complex, error){false: fourier.Complex.Convolve, true: fourier.Complex.Correlate}
			h, err := multiply[correlate](fourier.NewComplex(f...), ctx, fourier.NewComplex(g...))
			return parts{h.Real, h.Imag}, err
		}
		return result, err
	})
	c.Flags().BoolVar(&correlate, "correlate", false, "give h(x) = Σ f(x y)·conj(g(y)) instead")
	c.Flags().IntVar(&power, "power", 1, "convolve `K` copies of one function")
	return c
}

func (a *app) translate() *cobra.Command {
	var sides [2]string
	c := a.operation(spec{
		use: "translate F", short: "Move a function's value at x to left·x·right", least: 1, most: 1,
		long:    "For rankings, --left permutes the ranks and --right renames the items.",
		example: "symtool translate f.npy --left '(1 2)' --right '(1 2 3)'",
	}, true, func(ctx context.Context, operands []parts, _ []young.Partition) (parts, error) {
		by, err := lists.Map(sides[:], parsePerm)
		if err != nil {
			return nil, err
		}
		return lists.Map(operands[0], func(s *fourier.Spectrum) (*fourier.Spectrum, error) { return s.Translate(ctx, by[0], by[1]) })
	})
	c.Flags().StringVar(&sides[0], "left", "()", "the `PERMUTATION` on the left")
	c.Flags().StringVar(&sides[1], "right", "()", "the `PERMUTATION` on the right")
	return c
}

func (a *app) project() *cobra.Command {
	return a.operation(spec{
		use: "project F", short: "Project a function onto some isotypic spaces", least: 1, most: 1,
		long:    "--order or --shapes chooses them.",
		example: "symtool project testdata/apa1980.csv --order 1 --at '[1,2,3,4,5]'\nsymtool project f.npy --shapes 2,1 -o g.npy",
	}, true, func(_ context.Context, operands []parts, band []young.Partition) (parts, error) {
		if band == nil {
			return nil, errors.New("give --order or --shapes")
		}
		return operands[0], nil
	})
}

func (a *app) multiply() *cobra.Command {
	return a.operation(spec{
		use: "multiply F G", short: "Multiply two functions pointwise, from their spectra", least: 2, most: 2,
		long:    "For band-limited spectra on a large group it couples the blocks by Clebsch–Gordan\nmatrices. --order or --shapes limits the result.",
		example: "symtool multiply f.npy g.npy -o H.npz",
	}, false, func(ctx context.Context, operands []parts, band []young.Partition) (product parts, err error) {
		f, g := operands[0][0], operands[1][0]
		if len(operands[0])+len(operands[1]) > 2 {
			return nil, errComplex
		}
		if band == nil {
			if band, err = fourier.Band(f.N(), f.Order()+g.Order()); err != nil {
				return nil, err
			}
		}
		h, err := f.Pointwise(ctx, g, band)
		return parts{h}, err
	})
}

func (a *app) marginals() *cobra.Command {
	var f operandFlags
	var k int
	c := a.command(spec{
		use: "marginals F", short: "Sum a function over the permutations that take one list of points to another", least: 1, most: 1, files: "npy pictures",
		long:    operandHelp + " For rankings, the rows are items and the columns ranks.",
		example: "symtool marginals testdata/apa1980.csv --order 2 -o M.npy\nsymtool marginals -n 4 kendall",
	}, func(ctx context.Context, args []string, out *answer) error {
		operands, err := f.readAll(ctx, args)
		if err != nil {
			return err
		}
		var m *mat.Dense
		if sparse, ok := operands[0].sparse(); ok {
			m, err = sparse.Marginals(ctx, k)
		} else if s, fault := operands[0].transform(ctx, nil); fault != nil || len(s) > 1 {
			err = cmp.Or(fault, errComplex)
		} else {
			m, err = s[0].Marginals(ctx, k)
		}
		if err != nil {
			return err
		}
		var lists report.List
		for list := range fourier.Lists(operands[0].n, k) {
			lists = append(lists, report.Points(perm.Perm(list).OneLine()))
		}
		out.Set("lists", lists)
		return showMatrix(ctx, "marginals", "points", lists, lists, m, out)
	})
	f.register(c)
	c.Flags().IntVar(&k, "order", 1, "take lists of `K` points")
	return c
}

// showMatrix gives a matrix as a table and as an array. m must not be a view.
func showMatrix(ctx context.Context, key, corner string, rows, columns report.List, m *mat.Dense, out *answer) error {
	out.writes("npy", func(w io.Writer) error { return npy.Write(ctx, w, []int{len(rows), len(columns)}, m.RawMatrix().Data) })
	out.draws(func() (*picture.Picture, error) {
		return picture.HeatMap(picture.Axes{Y: corner}, texts(rows), texts(columns), m, nil)
	})
	out.Add(floatMatrix(key, corner, rows, columns, m))
	return checkFinite(m.RawMatrix().Data)
}

func (a *app) walk() *cobra.Command {
	var f operandFlags
	var last, every int
	c := a.command(spec{
		use: "walk WEIGHTS", short: "Give a shuffle's distance from uniform after each number of steps", least: 1, most: 1, files: "pictures",
		long:    "A step is σ with a probability in proportion to its weight. A class function works on\nS_52 and beyond.\n\n" + operandHelp,
		example: "symtool walk -n 6 'kendall <= 1' --steps 60 --every 10\nsymtool walk -n 20 'n*(cayley == 0) + 2*(cayley == 1)' --steps 50 --every 10",
	}, func(ctx context.Context, args []string, out *answer) error {
		if every < 1 || last < every || last/every > 100_000 {
			return errors.New("--every must be from 1 to --steps, and give at most 100,000 rows")
		}
		operands, err := f.readAll(ctx, args)
		if err != nil {
			return err
		}
		var steps []int
		for i := range last / every {
			steps = append(steps, (i+1)*every)
		}
		distances, err := operands[0].walk(ctx, steps)
		out.draws(func() (*picture.Picture, error) { return drawWalk(steps, distances) })
		out.Set("n", report.Number(operands[0].n))
		out.Add(report.Table{Key: "distances", Columns: report.Keys("steps", "total_variation", "separation", "chi_square"), Rows: report.Rows(len(distances), func(i int, row *report.Row) {
			row.Add(report.Number(steps[i]), report.Float(distances[i].TotalVariation), report.Float(distances[i].Separation), report.Float(distances[i].ChiSquare))
		})})
		return err
	})
	f.register(c)
	c.Flags().IntVar(&last, "steps", 10, "go up to `T` steps")
	c.Flags().IntVar(&every, "every", 1, "report every `K` steps")
	return c
}

func (o *operand) walk(ctx context.Context, steps []int) ([]fourier.Distance, error) {
	if o.function != nil && o.function.IsOnClasses() {
		if weights, err := o.function.ClassFunction(); err == nil {
			return fourier.ClassWalk(ctx, weights, steps)
		}
	}
	weights, err := o.values(ctx)
	if err != nil || len(weights) > 1 {
		return nil, cmp.Or(err, errComplex)
	}
	plan, err := o.plan()
	if err != nil {
		return nil, err
	}
	return plan.Walk(ctx, weights[0], steps)
}

func (a *app) tensor() *cobra.Command {
	return a.command(spec{
		use: "tensor λ μ ν", short: "Give the Clebsch–Gordan matrix of ν in λ ⊗ μ", least: 3, most: 3, files: "npy",
		long:    "Its columns are orthonormal, d_ν for each copy of ν, and carry ρ_λ ⊗ ρ_μ to ρ_ν. Row\n(i − 1)·d_μ + j belongs to the tableaux i and j. symtool product lists the ν that occur.",
		example: "symtool tensor 2,1 2,1 2,1",
	}, func(ctx context.Context, args []string, out *answer) error {
		shapes, err := parseShapes(args)
		if err != nil {
			return err
		}
		copies, err := irreps.ClebschGordan(ctx, shapes[0], shapes[1], shapes[2])
		if out.Show("multiplicity", report.Number(len(copies))); len(copies) == 0 {
			return err
		}
		rows, d := copies[0].Dims()
		m := mat.NewDense(rows, d*len(copies), nil)
		for i, c := range copies {
			m.Slice(0, rows, i*d, (i+1)*d).(*mat.Dense).Copy(c)
		}
		return showMatrix(ctx, "matrix", "row", report.Numbered(rows), report.Numbered(d*len(copies)), m, out)
	})
}
