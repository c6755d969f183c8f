package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/learn"
)

func (a *app) regress() *cobra.Command {
	var in recordFlags
	var ridge float64
	var tuned []string
	var c *cobra.Command
	c = a.command(spec{
		use: "regress KERNEL TRAIN [TEST]", short: "Fit a Gaussian process, or kernel ridge regression, and predict", least: 2, most: 3,
		long: `The scale and the noise are chosen by marginal likelihood, as are the kernel's arguments
that --tune names. Without TEST, each record is predicted from the others. Labels of two
classes are fitted as -1 and 1.` + "\n\n" + kernelHelp,
		example: "symtool regress 'mallows(t=0.5)' testdata/train.csv testdata/test.csv --tune t\nsymtool regress kendall_tau testdata/train.csv --ridge 0.1",
	}, func(ctx context.Context, args []string, out *answer) error {
		if !c.Flags().Changed("ridge") {
			ridge = learn.Chosen
		} else if ridge < 0 {
			return errors.New("--ridge must not be negative")
		}
		r, err := in.read(ctx, args[0], args[1:])
		if err != nil {
			return err
		}
		coding, err := r.coding()
		if err != nil || len(coding.Classes) > 2 {
			return cmp.Or(err, fmt.Errorf("the labels are %d classes, but regression takes numbers or two classes; gram can write the kernel for LIBSVM", len(coding.Classes)))
		}
		y := make([]float64, r.ends[0])
		for i := range y {
			y[i], _ = coding.Encode(r.labels[i])
		}
		m, err := r.fit(ctx, tuned, y, ridge, out)
		if err != nil {
			return err
		}
		var predictions []learn.Prediction
		rows := r.file(len(r.ends) - 1)
		if len(args) == 2 {
			predictions, err = m.LeaveOneOut(ctx)
		} else {
			predictions, err = m.Predict(ctx, rows)
		}
		out.Show("log_likelihood", report.Float(m.LogLikelihood))
		out.Show("mean", report.Float(m.Mean))
		out.Show("scale", report.Float(m.Scale))
		out.Show("ridge", report.Float(m.Ridge))
		out.Show("noise_variance", report.Float(m.Scale*m.Ridge))
		r.showPredictions(coding, rows, predictions, out)
		return err
	})
	in.register(c)
	c.Flags().Float64Var(&ridge, "ridge", 0, "add `λ` to the diagonal, instead of choosing it")
	c.Flags().StringSliceVar(&tuned, "tune", nil, "also choose the kernel's arguments with these `NAMES`, from where they stand")
	return c
}

// fit tunes every argument that has one of the names.
func (r *records) fit(ctx context.Context, names []string, y []float64, ridge float64, out *answer) (*learn.Model, error) {
	var places []*formula.Syntax
	var start []float64
	for part := range r.kernel.All() {
		if part.Keyword != "" && slices.Contains(names, part.Keyword) {
			f, err := part.Bind()
			if err != nil {
				return nil, err
			}
			value, err := f.Float()
			if places, start = append(places, part), append(start, value); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(places, func(s *formula.Syntax) bool { return s.Keyword == name }) {
			return nil, fmt.Errorf("to tune %s, write it in the kernel with a starting value, as in %[1]s=0.5", name)
		}
	}
	var last answer
	rounded := func(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }
	values, m, err := learn.Tune(ctx, start, func(values []float64) (*kernel.Table, error) {
		last = answer{}
		return r.table(ctx, r.kernel.Replace(func(part *formula.Syntax) *formula.Syntax {
			if i := slices.Index(places, part); i >= 0 {
				value, _ := new(big.Rat).SetString(rounded(values[i]))
				return &formula.Syntax{Kind: formula.Number, Text: rounded(values[i]), Value: value}
			}
			return nil
		}), &last)
	}, y, ridge)
	out.Report = last.Report
	var parameters []report.List
	for i, x := range values {
		x, _ = strconv.ParseFloat(rounded(x), 64)
		parameters = append(parameters, report.List{report.Words(places[i].Keyword), report.Float(x)})
	}
	if parameters != nil {
		out.Add(report.Table{Key: "parameters", Detail: true, Columns: report.Keys("<argument", "value"), Rows: report.Listed(parameters)})
	}
	return m, err
}

func (r *records) showPredictions(coding learn.Coding, rows kernel.Range, predictions []learn.Prediction, out *answer) {
	known, wrong, distance := 0, 0, 0.0
	for i, p := range predictions {
		if y, ok := coding.Encode(r.labels[rows.From+i]); ok {
			if known, distance = known+1, math.Hypot(distance, y-p.Mean); coding.Classes != nil && coding.Decode(p.Mean) != r.labels[rows.From+i] {
				wrong++
			}
		}
	}
	columns := report.Keys("<record", "mean", "variance", "label")
	if coding.Classes != nil {
		columns = append(columns, report.Keys("predicted")...)
	}
	if known > 0 && coding.Classes != nil {
		out.Show("errors", report.Number(wrong))
	} else if known > 0 {
		out.Show("rmse", report.Float(distance/math.Sqrt(float64(known))))
	}
	if rows.From == 0 {
		out.Say("Each record is predicted from all the others.")
	}
	out.Say("The variance is that of the function, without the noise.")
	out.Add(report.Table{Key: "predictions", Columns: columns, Rows: report.Rows(len(predictions), func(i int, row *report.Row) {
		row.Add(r.names[rows.From+i], report.Float(predictions[i].Mean), report.Float(predictions[i].Variance))
		switch y, ok := coding.Encode(r.labels[rows.From+i]); {
		case coding.Classes != nil:
			row.Add(report.Words(r.labels[rows.From+i]), report.Words(coding.Decode(predictions[i].Mean)))
		case ok:
			row.Add(report.Float(y))
		default:
			row.Add(report.Null)
		}
	})})
}

func (a *app) mmd() *cobra.Command {
	var in recordFlags
	var shuffles int
	var source func() *rand.Rand
	c := a.command(spec{
		use: "mmd KERNEL FILE [OTHER]", short: "Test whether two samples have one distribution", least: 2, most: 3,
		long:    "The samples are two files, or the two labels of one. A record with a count is that many\nobservations. The statistic is the unbiased squared maximum mean discrepancy.\n\n" + kernelHelp,
		example: "symtool mmd 'mallows(t=0.5)' testdata/train.csv testdata/test.csv",
	}, func(ctx context.Context, args []string, out *answer) error {
		r, err := in.read(ctx, args[0], args[1:])
		if err != nil {
			return err
		}
		classes := slices.Compact(slices.Sorted(slices.Values(r.labels)))
		if len(args) == 2 && (len(classes) != 2 || classes[0] == "") {
			return errors.New("give two files, or one whose column of labels has two values")
		}
		first, second := slices.Clone(r.copies), make([]int, len(r.copies))
		for i := range first {
			if i >= r.ends[0] || len(args) == 2 && r.labels[i] == classes[1] {
				first[i], second[i] = second[i], first[i]
			}
		}
		t, err := r.table(ctx, r.kernel, out)
		if err != nil {
			return err
		}
		d, err := learn.TwoSample(ctx, t, first, second, shuffles, source())
		out.Show("mmd_squared", report.Float(d.Squared))
		out.Show("p_value", report.Float(d.P))
		out.Show("shuffles", report.Number(shuffles))
		return err
	})
	in.register(c)
	source = registerSeed(c)
	c.Flags().IntVar(&shuffles, "shuffles", 999, "compare with `K` random splits")
	return c
}
