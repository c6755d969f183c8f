package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/groups"
	"github.com/symtool/symtool/kernel/mapping"
	"github.com/symtool/symtool/kernel/rankings"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

const kernelHelp = `Kernels on rankings: kendall_tau, spearman_rho, weighted_kendall, mallows(t), heat(beta),
matern(nu, kappa), characters(c), band(order), random(seed), power_sum(z…), or a formula.
On strings: spectrum(k), subsequence(p, lambda), positional(rule), edit(beta), summary(…).
On trees: subtree, subset_tree, agreement, tree_size, tree_edit. They combine by +, *, ^, exp and
normalize. docs/kernels.md and docs/mappings.md have their arguments.`

// recordFlags are those by which gram and the learners read their objects.
type recordFlags struct {
	rankingFlags
	label, graph     string
	group            groupFlag
	expand, unproved bool
}

func (f *recordFlags) register(c *cobra.Command) {
	f.rankingFlags.register(c)
	c.Flags().StringVar(&f.label, "label", "", "the labels are in this `COLUMN` (default label, target, class or response)")
	c.Flags().StringVar(&f.graph, "graph", "", "the records are vertices of the graph in this edge list `FILE`")
	c.Flags().BoolVar(&f.expand, "expand", false, "repeat each record as often as its count says")
	f.group.register(c)
	c.Flags().BoolVar(&f.unproved, "allow-unproved", false, "use a kernel even if it is refuted, or is not proved to be PSD")
}

// records are the objects of some files, one file after another.
type records struct {
	ends   []int // of each file
	names  report.List
	labels []string // empty where a file has none
	copies []int    // the counts
	readAs string
	build  func(s *formula.Syntax) (boundKernel, error)

	kernel   *formula.Syntax
	unproved bool
}

// A boundKernel is a kernel with its objects, whose type no longer matters.
type boundKernel struct {
	validity func(context.Context) (kernel.Validity, error)
	prepare  func(context.Context) (*kernel.Table, error)
	features func(context.Context) (*mat.Dense, error) // or nil
}

func bind[T any](r *records, v kernel.Vocabulary[T], objects []T) {
	r.build = func(s *formula.Syntax) (b boundKernel, err error) {
		k, err := v.Build(s)
		if err != nil {
			return b, err
		}
		b.validity, b.prepare = k.Validity, func(ctx context.Context) (*kernel.Table, error) { return k.Prepare(ctx, objects) }
		if featured, ok := k.(kernel.Featured[T]); ok {
			b.features = func(ctx context.Context) (*mat.Dense, error) { return featured.Features(ctx, objects) }
		}
		return b, nil
	}
}

func (r *records) add(name, label string, copies int) {
	if r.names = append(r.names, report.Words(name)); name == "" {
		r.names[len(r.names)-1] = report.Number(len(r.names) - slices.Max(append(r.ends, 0)))
	}
	r.labels, r.copies = append(r.labels, label), append(r.copies, copies)
}

// file returns the records of the i-th file.
func (r *records) file(i int) kernel.Range {
	return kernel.Range{From: append([]int{0}, r.ends...)[i], To: r.ends[i]}
}

// read takes the kind of object from the flags and from the names in the kernel.
func (f *recordFlags) read(ctx context.Context, text string, paths []string) (r *records, err error) {
	r = &records{unproved: f.unproved}
	if r.kernel, err = scopeOf(ctx).ParseSyntax(text); err != nil {
		return nil, err
	}
	switch {
	case f.group != "" && f.graph != "":
		err = errors.New("--group and --graph cannot be used together")
	case f.group != "":
		err = f.readElements(ctx, r, paths)
	case f.graph != "":
		err = f.readVertices(ctx, r, paths)
	case mapping.OnStrings(0).Occurs(r.kernel):
		err = f.readStrings(ctx, r, paths)
	case mapping.OnTrees().Occurs(r.kernel):
		err = f.readTrees(ctx, r, paths)
	default:
		err = f.readRankings(ctx, r, paths)
	}
	return r, err
}

func (f *recordFlags) readRankings(ctx context.Context, r *records, paths []string) error {
	var objects []ranking.Ranking
	var items []string
	for _, path := range paths {
		data, err := f.rankingFlags.read(ctx, path, f.label)
		if err != nil {
			return err
		}
		if items == nil {
			items, r.readAs = data.Items, data.ReadAs.String()
		} else if err := data.Reorder(items); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		labels := append(data.Labels, make([]string, len(data.Ballots)-len(data.Labels))...)
		for i, b := range data.Ballots {
			rows, copies := 1, b.Votes
			if f.expand {
				rows, copies = copies, rows
				if err := job.CheckMemory("a row for each vote", 200*float64(len(objects)+rows)); err != nil {
					return err
				}
			}
			for range rows {
				objects = append(objects, b.Ranking)
				r.add("", labels[i], copies)
			}
		}
		if r.ends = append(r.ends, len(objects)); r.file(len(r.ends)-1).Len() == 0 {
			return fmt.Errorf("%s: there are no votes", path)
		}
	}
	bind(r, rankings.Vocabulary(ctx, len(items)), objects)
	return nil
}

// readEach reads files of records, and parses the text of each.
func readEach[T any](ctx context.Context, r *records, paths []string, split func(text string) ([]sheet.Record, error), parse func(string) (T, error)) (objects []T, err error) {
	for _, path := range paths {
		_, err := readText(ctx, path, func(file io.Reader) (list []sheet.Record, err error) {
			text, err := sheet.Text(file)
			if err == nil {
				list, err = split(text)
			}
			for _, record := range list {
				object, err := parse(record.Text)
				if err != nil {
					return nil, record.Errorf("%w", err)
				}
				objects = append(objects, object)
				r.add(record.Name, record.Label, 1)
			}
			if err == nil && list == nil {
				err = errors.New("the file has no records")
			}
			return list, err
		})
		if err != nil {
			return nil, err
		}
		r.ends = append(r.ends, len(objects))
	}
	return objects, nil
}

func (f *recordFlags) column(headings ...string) func(string) ([]sheet.Record, error) {
	return func(text string) ([]sheet.Record, error) { return sheet.Records(text, headings, f.label) }
}

func (f *recordFlags) readVertices(ctx context.Context, r *records, paths []string) error {
	names, h, err := readGraph(f.graph)
	if err != nil {
		return err
	}
	vertices, err := readEach(ctx, r, paths, f.column("vertex", "node"), func(name string) (int, error) {
		if i := slices.Index(names, name); i >= 0 {
			return i, nil
		}
		return 0, fmt.Errorf("the graph has no vertex %.40q", name)
	})
	r.readAs = "Read as vertices of the graph."
	bind(r, kernel.OnVertices(h), vertices)
	return err
}

func (f *recordFlags) readElements(ctx context.Context, r *records, paths []string) error {
	g, err := f.group.open(ctx)
	if err != nil {
		return err
	}
	elements, err := readEach(ctx, r, paths, f.column("element", "permutation", "ranks"), func(text string) (perm.Perm, error) {
		sigma, err := perm.Parse(text)
		return sigma, cmp.Or(err, g.Check(sigma))
	})
	r.readAs = "Read as elements of the group."
	bind(r, groups.Vocabulary(ctx, g), elements)
	return err
}

// admit refuses a kernel that is not proved valid, unless the user allows it.
func admit(v kernel.Validity, allowed bool, out *answer) error {
	if v.Status != kernel.Proved && !allowed {
		return fmt.Errorf("%w; give --allow-unproved to use it anyway", v.Err())
	}
	out.Set("validity", report.Words(v.Status.String()))
	out.Set("reason", report.Words(v.Reason))
	out.Say("That the kernel is positive semidefinite is %v, because %s.", v.Status, v.Reason)
	return nil
}

// table prepares a kernel on the records, if it is admitted.
func (r *records) table(ctx context.Context, s *formula.Syntax, out *answer) (*kernel.Table, error) {
	k, err := r.build(s)
	if err != nil {
		return nil, err
	}
	v, err := k.validity(ctx)
	out.Say("%s", r.readAs)
	if err = cmp.Or(err, admit(v, r.unproved, out)); err != nil {
		return nil, err
	}
	return k.prepare(ctx)
}
