package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/posdef/certificate"
)

// The exit statuses of --check, beside 0 for yes and 1 for an error.
const (
	statusNo        exitStatus = 3
	statusUndecided exitStatus = 4
)

type posdefFlags struct {
	source
	all, check, symmetrize, negativeType, divisible bool
	solve, certificate, nearest, matrix             string
}

func (a *app) posdef() *cobra.Command {
	var f posdefFlags
	c := a.command(spec{
		use: "posdef [FORMULA]", short: "Prove whether a function on a group is positive definite", most: 1, files: "pictures",
		long: `That is, whether the kernel K(x, y) = f(y x⁻¹) is. The verdict is one of
positive-definite, positive-semidefinite, not-psd, not-symmetric and undecided.

A formula has exact numbers, + - * / % ^, comparisons, and, or, not, abs, min, max,
factorial, binomial, exp, log and sqrt. Its class statistics are n, cycles, fixed,
cayley, hamming, sign, order, m(k) and chi(3,1,1), and its others are kendall,
footrule, spearman, ulam, descents and at(i). Any other name is a free parameter.`,
		example: `symtool posdef -n 10 '0.3^cayley'
symtool posdef -n 6 'exp(-0.5*kendall)' --all
symtool posdef -n 6 'q^cayley' --solve q
symtool posdef -n 5 ulam --negative-type
symtool posdef -n 4 '0.5^ulam' --certificate c.json --nearest g.npy
symtool posdef --file f.npy
symtool posdef --group A5 '0.4^cayley' --all`,
	}, func(ctx context.Context, args []string, out *answer) error {
		if f.matrix != "" && len(args) == 0 {
			return a.decideMatrix(ctx, &f, out)
		}
		err := a.runPosdef(ctx, &f, args, out)
		if errors.Is(err, symbolic.ErrUndecided) && f.solve+f.certificate+f.nearest == "" {
			*out = answer{}
			return a.finishVerdict(ctx, &f, named{}, &posdef.Result{N: f.n, Verdict: posdef.Undecided, Reason: err.Error()}, out)
		}
		return err
	})
	f.register(c)
	f.group.register(c)
	flags := c.Flags()
	flags.StringVar(&f.matrix, "matrix", "", "judge the Gram matrix in `FILE` instead: .npy, or a table")
	flags.BoolVar(&f.all, "all", false, "list every block; with a free parameter, its eigenvalue or characteristic polynomial")
	flags.StringVar(&f.solve, "solve", "", "give the exact set of values of the parameter `NAME` at which the function is PSD")
	flags.StringVar(&f.certificate, "certificate", "", "write a proof that symtool verify checks to `FILE`")
	flags.BoolVar(&f.check, "check", false, "exit with 0 if the answer is yes (PSD), 3 if no, and 4 if undecided")
	flags.BoolVar(&f.symmetrize, "symmetrize", false, "judge (f(σ) + f(σ⁻¹))/2 instead")
	flags.BoolVar(&f.negativeType, "negative-type", false, "ask whether the distance is of negative type: exp(-t*d) PSD for all t > 0")
	flags.BoolVar(&f.divisible, "infinitely-divisible", false, "ask whether f^t is PSD for all t > 0")
	flags.StringVar(&f.nearest, "nearest", "", "write the nearest PSD function to `FILE`: .csv for a class function, .npy for another")
	return c
}

func (a *app) runPosdef(ctx context.Context, flags *posdefFlags, args []string, out *answer) error {
	if flags.matrix != "" {
		return errors.New("--matrix takes no formula")
	}
	for _, other := range []string{"certificate", "nearest", "check"} {
		if err := exclusive(flags.command, "solve", other); err != nil {
			return err
		}
	}
	if err := exclusive(flags.command, "solve", "negative-type", "infinitely-divisible"); err != nil {
		return err
	}
	if err := exclusive(flags.command, "nearest", "negative-type", "infinitely-divisible"); err != nil {
		return err
	}
	functions, err := flags.read(ctx, args, 1)
	if err != nil {
		return err
	}
	f := functions[0]
	if flags.symmetrize {
		if f.Function, err = f.Symmetrize(); err != nil {
			return err
		}
		f.name = "the symmetric part of " + f.name
	}
	if flags.solve != "" {
		return showFamily(ctx, f, flags.solve, flags.all, out)
	}
	if flags.negativeType || flags.divisible {
		return a.relatedQuestion(ctx, flags, f, out)
	}
	r, err := posdef.Decide(ctx, f.Function)
	if errors.Is(err, posdef.ErrParameter) {
		if flags.all && !flags.check && flags.certificate+flags.nearest == "" {
			return showFamily(ctx, f, "", true, out)
		}
		return fmt.Errorf("%w; a parameter needs --solve NAME or --all, and has no single verdict", err)
	}
	if err != nil {
		return err
	}
	return a.finishVerdict(ctx, flags, f, r, out)
}

func (a *app) setStatus(flags *posdefFlags, verdict posdef.Verdict) {
	if flags.check && verdict == posdef.Undecided {
		a.status = statusUndecided
	} else if flags.check && !verdict.IsPSD() {
		a.status = statusNo
	}
}

func (a *app) finishVerdict(ctx context.Context, flags *posdefFlags, f named, r *posdef.Result, out *answer) error {
	a.setStatus(flags, r.Verdict)
	err := showVerdict(ctx, f, r, flags.all, out)
	if err == nil && flags.certificate != "" {
		err = a.writeCertificate(ctx, flags.certificate, f.Function, r)
	}
	if err == nil && flags.nearest != "" {
		err = a.writeNearest(ctx, flags.nearest, f.Function, out)
	}
	return err
}

// relatedQuestion answers a question that is the verdict on another function.
func (a *app) relatedQuestion(ctx context.Context, flags *posdefFlags, f named, out *answer) (err error) {
	var test *posdef.Function
	key, property, meaning := "negative_type", "of negative type", "exp(-t*d) is positive semidefinite for every t > 0"
	obstacle, name := posdef.Obstacle("with d for that distance, mean(d) − d is not positive semidefinite"), "mean(d) − d"
	if flags.negativeType {
		test, err = posdef.NegativeTypeTest(ctx, f.Function)
	} else {
		key, property, meaning = "infinitely_divisible", "infinitely divisible", "its t-th power is positive semidefinite for every t > 0"
		test, obstacle, err = posdef.InfiniteDivisibilityTest(ctx, f.Function)
		name = map[posdef.Obstacle]string{posdef.NegativeValue: "-1", posdef.Support: "the indicator of its support", posdef.Logarithm: "its logarithm, less the mean of that"}[obstacle]
	}
	if err != nil {
		return err
	}
	r, err := posdef.Decide(ctx, test)
	if err != nil {
		return err
	}
	showRounding(r, out)
	switch {
	case r.Verdict == posdef.Undecided:
		out.Set(key, report.Null)
	case r.Verdict.IsPSD():
		out.Set(key, report.Bool(true))
		out.Say("On %s, %s is %s: %s. This follows from the verdict below.", f.where(), f.name, property, meaning)
	default:
		out.Set(key, report.Bool(false))
		out.Say("On %s, %s is not %s: %s.", f.where(), f.name, property, obstacle)
	}
	r.Rounding = nil
	return a.finishVerdict(ctx, flags, named{test, name}, r, out)
}

func (a *app) writeCertificate(ctx context.Context, path string, f *posdef.Function, r *posdef.Result) error {
	file, err := a.files.Create(path)
	if err != nil {
		return err
	}
	c, err := certificate.New(ctx, f, r)
	if err == nil {
		err = c.Write(file)
	}
	if err != nil {
		return err
	}
	return file.Commit()
}

func (a *app) writeNearest(ctx context.Context, path string, f *posdef.Function, out *answer) error {
	// Each kind of function has the one format that keeps it exactly PSD.
	if want := map[bool]string{true: "csv", false: "npy"}[f.OnClasses().IsOnClasses()]; extension(path) != want {
		return fmt.Errorf("--nearest writes this function to a .%s file", want)
	}
	file, err := a.files.Create(path)
	if err != nil {
		return err
	}
	g, distance, err := posdef.Nearest(ctx, f)
	if err != nil {
		return err
	}
	var contents answer
	if values, _ := g.Rationals(); g.IsOnClasses() {
		contents.Add(classValues(g.N(), values))
		err = contents.Write(ctx, file, report.CSV)
	} else {
		err = npy.WriteFunction(ctx, file, values.Floats())
	}
	if err != nil {
		return err
	}
	length, _ := distance.Rat(new(big.Rat))
	out.Set("nearest_distance", report.Decimal{X: length})
	out.Say("The nearest positive semidefinite function g is in %s. The square root of Σ (f(σ) − g(σ))² is about %v.", path, report.Decimal{X: length})
	return file.Commit()
}

func (a *app) verify() *cobra.Command {
	var in source
	c := a.command(spec{
		use: "verify CERTIFICATE [FORMULA]", short: "Check a certificate from posdef", least: 1, most: 2,
		long:    "It exits with 0 only if the certificate proves its verdict for the function that it\nnames. Given a formula or a file too, it also checks that this is the same function.",
		example: "symtool verify c.json\nsymtool verify c.json -n 4 '0.5^ulam'",
	}, func(ctx context.Context, args []string, out *answer) error {
		c, err := readFile(args[0], func(file *os.File) (*certificate.Certificate, error) { return certificate.Read(file) })
		if err != nil {
			return err
		}
		if err := c.Verify(ctx); err != nil {
			return fmt.Errorf("%s is not a sound certificate: %w", args[0], err)
		}
		name := "the function whose values it lists"
		if c.Function.Formula != "" {
			name = fmt.Sprintf("%+q", c.Function.Formula)
		}
		if len(args)+len(in.files) > 1 {
			given, err := in.read(ctx, args[1:], 1)
			if err != nil {
				return err
			}
			if subject, err := c.Subject(ctx); err != nil || !subject.Equal(given[0].Function) {
				return errors.Join(err, fmt.Errorf("%s is sound, but it is about another function than %s", args[0], given[0].name))
			}
			name = given[0].name
		}
		out.Say("The certificate is sound: on %.100s, the verdict on %s is %s.", cmp.Or(c.Group, fmt.Sprint("S_", c.N)), name, c.Verdict)
		out.Set("sound", report.Bool(true))
		out.Set("verdict", report.Words(c.Verdict))
		out.Set("n", report.Number(c.N))
		return nil
	})
	in.register(c)
	in.group.register(c)
	return c
}
