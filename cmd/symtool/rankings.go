package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/ranking"
)

// rankingFlags say what a file of rankings does not.
type rankingFlags struct {
	ranks, orderings, zeroBased bool
	unranked                    string
}

func (f *rankingFlags) register(c *cobra.Command) {
	c.Flags().BoolVar(&f.ranks, "ranks", false, "the i-th number in a row is the rank of item i")
	c.Flags().BoolVar(&f.orderings, "orderings", false, "a row lists the items, best first")
	c.Flags().BoolVar(&f.zeroBased, "zero-based", false, "the numbers count from 0")
	c.Flags().StringVar(&f.unranked, "unranked", "", "an item that a ballot leaves out is `last|unknown`")
}

func (f *rankingFlags) read(ctx context.Context, path, label string) (*ranking.Data, error) {
	return readText(ctx, path, func(file io.Reader) (*ranking.Data, error) { return f.parse(file, label) })
}

func (f *rankingFlags) parse(r io.Reader, label string) (*ranking.Data, error) {
	options := ranking.Options{Unranked: ranking.Omission(strings.ToLower(f.unranked)), ZeroBased: f.zeroBased, Label: label}
	switch {
	case f.ranks && f.orderings:
		return nil, errors.New("--ranks and --orderings cannot be used together")
	case f.ranks:
		options.Notation = ranking.Ranks
	case f.orderings:
		options.Notation = ranking.Orderings
	}
	data, err := ranking.Read(r, options)
	switch {
	case errors.Is(err, ranking.ErrNotation):
		err = fmt.Errorf("%w; give --ranks or --orderings", err)
	case errors.Is(err, ranking.ErrZeroBased):
		err = fmt.Errorf("%w; give --zero-based, or --unranked last or --unranked unknown", err)
	case errors.Is(err, ranking.ErrUnranked):
		err = fmt.Errorf("%w; give --unranked last or --unranked unknown", err)
	}
	return data, err
}
