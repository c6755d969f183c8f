package main

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

// sizes returns those of the groups that --top or --groups names.
func (f *transformFlags) sizes(n int) ([]int, error) {
	if f.has("groups") {
		return lists.Map(splitList(f.groups), parseCount)
	}
	if n < 1 {
		return nil, errors.New("--top needs the number of items, as in -n 20")
	}
	return fourier.TopSizes(n, f.top)
}

func (f *transformFlags) forwardOnQuotient(ctx context.Context, path string, out *answer) (err error) {
	var parts [][]float64
	var votes *ranking.Data
	n := f.n
	if extension(path) == "npy" {
		parts, err = openArray(path, func(array *npy.Array) ([][]float64, error) { return array.ReadParts(ctx) })
	} else if votes, err = f.rankingFlags.read(ctx, path, ""); err == nil {
		n, parts = len(votes.Items), make([][]float64, 1)
	}
	if err != nil {
		return err
	}
	sizes, err := f.sizes(n)
	if err != nil {
		return err
	}
	q, err := fourier.NewQuotient(sizes)
	if err == nil && votes != nil {
		parts[0], err = ranking.OnQuotient(q, votes.Ballots)
	}
	if err != nil {
		return err
	}
	spectra, err := lists.Map(parts, func(values []float64) (*fourier.QuotientSpectrum, error) { return q.Forward(ctx, values) })
	if err == nil {
		stack := stackOf(spectra)
		stack.Groups = sizes
		showSpectra(ctx, stack, out)
	}
	return err
}

func inverseOnQuotient(ctx context.Context, stack npy.Stack, out *answer) error {
	q, err := fourier.NewQuotient(stack.Groups)
	if err != nil || stack.Batch {
		return cmp.Or(err, errors.New("a transform on a quotient cannot be a batch"))
	}
	parts, err := lists.Map(stack.Parts, func(part []npy.Blocks) ([]float64, error) { return q.Inverse(ctx, part[0].(*fourier.QuotientSpectrum)) })
	if err != nil {
		return err
	}
	out.writes("npy", func(w io.Writer) error { return npy.Write(ctx, w, []int{q.Len()}, parts...) })
	out.Set("n", report.Number(q.N()))
	out.Say("Each row gives the group of every item, from 1 for the best.")
	rows := func(yield func(report.List) bool) {
		i := 0
		for groups := range q.Rankings() {
			row := report.List{report.Points(perm.Perm(groups).OneLine())}
			for _, part := range parts {
				row = append(row, report.Float(part[i]))
			}
			if i++; !yield(row) {
				return
			}
		}
	}
	out.Add(report.Table{Key: "values", Columns: valueColumns(false, len(parts), "<groups"), Rows: report.Stream(rows, func(cells report.List, row *report.Row) { row.Add(cells...) })})
	return checkFinite(parts...)
}
