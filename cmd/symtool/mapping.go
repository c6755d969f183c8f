package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/kernel/mapping"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/tree"
)

func (f *recordFlags) readStrings(ctx context.Context, r *records, paths []string) error {
	longest := 0
	r.readAs = "Read as strings, in which letter case matters."
	texts, err := readEach(ctx, r, paths, func(text string) ([]sheet.Record, error) {
		if !sheet.IsFASTA(text) {
			return f.column("sequence", "string", "text", "seq")(text)
		}
		r.readAs = "Read as FASTA, in upper case; N is a letter like any other."
		return sheet.FASTA(text)
	}, func(text string) (string, error) {
		longest = max(longest, utf8.RuneCountInString(text))
		return text, nil
	})
	bind(r, mapping.OnStrings(longest), texts)
	return err
}

func (f *recordFlags) readTrees(ctx context.Context, r *records, paths []string) error {
	trees, err := readEach(ctx, r, paths, func(text string) ([]sheet.Record, error) { return f.column("tree")(tree.Join(text)) }, tree.Parse)
	r.readAs = "Read as trees."
	bind(r, mapping.OnTrees(), trees)
	return err
}

func (a *app) mapping() *cobra.Command {
	var length int
	c := a.command(spec{
		use: "mapping RULE", short: "Decide whether a rule on positions gives a valid kernel on strings", least: 1, most: 1,
		long: `The kernel Σ rule(i, j)·k(x_i, y_j) is PSD for every PSD k exactly when the rule is symmetric
and transitive or, if it has weights, when their matrix is PSD. Positions count from 1.`,
		example: "symtool mapping 'abs(i-j) <= 3'\nsymtool mapping 'i % 3 == j % 3'\nsymtool mapping 'max(0, 4 - abs(i-j))'",
	}, func(ctx context.Context, args []string, out *answer) error {
		s, err := scopeOf(ctx).ParseSyntax(args[0])
		if err != nil {
			return err
		}
		rule, err := mapping.NewRule(s)
		if err != nil {
			return err
		}
		d, err := rule.Decide(ctx, length)
		if err != nil {
			return err
		}
		answer, property := report.Bool(d.Proof != ""), map[bool]string{false: "transitive", true: "PSD"}[d.Weighted]
		if d.Proof == "" && d.Violation == nil {
			answer = report.Null
		}
		out.Set("weighted", report.Bool(d.Weighted))
		out.Set("transitive", map[bool]report.Value{false: answer, true: report.Null}[d.Weighted])
		switch out.Set("valid", answer); {
		case d.Proof != "":
			out.Set("reason", report.Words(d.Proof))
			out.Say("The rule %v is %s at all lengths, because %s. So its kernel is positive semidefinite for every PSD kernel on letters.", s, property, d.Proof)
		case d.Violation == nil && d.CheckedUpTo == 0:
			out.Set("checked_up_to", report.Number(0))
			out.Say("The rule %v is undecided: its form gives no proof, and its irrational weights come too near to failing for floats to tell.", s)
		case d.Violation == nil:
			out.Set("checked_up_to", report.Number(d.CheckedUpTo))
			out.Say("The rule %v is %s on strings of up to %d letters. That is not a proof for longer ones, and its form gives none.", s, property, d.CheckedUpTo)
		default:
			out.Say("The rule %v %s.", s, d.Violation.Reason())
			return showViolation(ctx, d, out)
		}
		return nil
	})
	c.Flags().IntVar(&length, "up-to", 100, "without a proof, search the positions up to `L`")
	return c
}

func showViolation(ctx context.Context, d *mapping.Decision, out *answer) error {
	v, positions := d.Violation, report.Points{}
	for _, place := range v.Places {
		positions = append(positions, place.Part+1)
	}
	switch {
	case !v.Symmetric:
		out.Say("It differs between the positions (%d, %d) and (%[2]d, %[1]d).", positions[0], positions[1])
	case !v.Weighted:
		out.Say("It relates %d to %d, and %[2]d to %[3]d, but not %[1]d to %[3]d.", positions[0], positions[1], positions[2%len(positions)])
	}
	if v.Symmetric {
		out.Say("Let g be %v at the positions %v, and 0 elsewhere. The kernel g(u)·g(v) on letters with their positions is PSD, but gives a string that long a negative value with itself.", v.G, positions)
	}
	r, err := posdef.DecideMatrix(ctx, d.Gram)
	if err != nil {
		return err
	}
	names, rows := report.Map(d.Strings, words), make(report.List, d.Gram.Size)
	entry := func(i, j int) report.Value { return report.Fraction{X: d.Gram.Entries.At(i*d.Gram.Size + j)} }
	for i := range rows {
		rows[i] = report.Map(perm.Identity(len(rows)), func(j int) report.Value { return entry(i, j) })
	}
	out.Set("symmetric", report.Bool(v.Symmetric))
	out.Set("counterexample", report.Object{}.With("strings", names).With("gram", rows).With("verdict", report.Words(r.Verdict)).With("positions", positions).With("g", report.Map(v.G, report.Int)))
	if r.Verdict.IsPSD() {
		out.Say("The fault is too small to show in the Gram matrix of these strings, whose irrational entries are rounded:")
	} else {
		out.Say("Under the plain delta kernel, the Gram matrix of these strings is %s:", r.Verdict)
	}
	out.Add(report.Matrix("gram", "string", names, report.Numbered(len(names)), entry))
	if d.Repair != "" {
		out.Set("repair", report.Words(d.Repair))
		out.Say("The weights %s are PSD %s.", d.Repair, map[bool]string{true: "at all lengths", false: fmt.Sprintf("up to the length %d", d.RepairedUpTo)}[d.RepairedUpTo == 0])
	}
	return nil
}

func readMatrix(ctx context.Context, path string) (posdef.Matrix, error) {
	if extension(path) != "npy" {
		return readFile(path, func(file *os.File) (posdef.Matrix, error) { return posdef.ReadMatrix(file) })
	}
	m, mantissaBits, err := readSquareArray(ctx, path)
	if err != nil {
		return posdef.Matrix{}, err
	}
	return posdef.MatrixOfFloats(m.RawMatrix().Data, mantissaBits)
}

func (a *app) decideMatrix(ctx context.Context, flags *posdefFlags, out *answer) error {
	for _, other := range strings.Fields("file degree group solve certificate nearest negative-type infinitely-divisible") {
		if err := exclusive(flags.command, "matrix", other); err != nil {
			return err
		}
	}
	m, err := readMatrix(ctx, flags.matrix)
	if err != nil {
		return err
	}
	if flags.symmetrize {
		m = m.Symmetrize()
	}
	r, err := posdef.DecideMatrix(ctx, m)
	if err != nil {
		return err
	}
	a.setStatus(flags, r.Verdict)
	showRounding(r.Result, out)
	out.Show("verdict", report.Words(r.Verdict))
	out.Set("size", report.Number(m.Size))
	switch r.Verdict {
	case posdef.NotSymmetric:
		out.Set("witness", report.Object{}.With("row", report.Number(r.Row+1)).With("column", report.Number(r.Column+1)))
		out.Say("The entries at (%d, %d) and (%[2]d, %[1]d) differ.", r.Row+1, r.Column+1)
		return nil
	case posdef.Undecided:
		out.Show("reason", report.Words(r.Reason))
	case posdef.NotPSD:
		out.Set("witness", report.Object{}.With("vector", report.Map(r.Vector, report.Int)).With("value", report.Rat(r.Form)))
		out.Say("The matrix M has %v negative eigenvalues. For v = %.2000s, the product of v with Mv is %s.", r.Inertia.Negative, fmt.Sprint(r.Vector), describe(posdef.Interval{Lower: r.Form, Upper: r.Form}))
	default:
		out.Show("rank", report.Int(r.Rank))
	}
	lower, upper := bounds(r.Least.Least)
	out.Set("least", report.Object{}.With("lower", lower).With("upper", upper))
	out.Set("inertia", inertiaOf(r.Inertia))
	out.Say("The least eigenvalue is %s.", describe(r.Least.Least))
	return nil
}
