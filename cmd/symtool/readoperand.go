package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/internal/script"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/posdef"
)

// readAll reads single functions on one group.
func (f *operandFlags) readAll(ctx context.Context, args []string) (operands []*operand, err error) {
	n := f.degree()
	for _, arg := range args {
		o, err := f.read(ctx, arg, n)
		if err != nil {
			return nil, err
		}
		if o.rows > 1 {
			return nil, fmt.Errorf("%s holds %d functions, but only fft and ifft take a batch", arg, o.rows)
		}
		if n, operands = o.n, append(operands, o); len(operands) > 1 {
			o.plan = operands[0].plan
		}
	}
	return operands, nil
}

func (f *operandFlags) degree() int {
	if f.command.Flags().Changed("degree") {
		return max(f.n, 0)
	}
	return posdef.AnyDegree
}

func (f *operandFlags) read(ctx context.Context, arg string, n int) (o *operand, err error) {
	_, missing := os.Stat(arg)
	value, isHeld := held[script.Held](ctx, arg)
	switch kind := extension(arg); {
	case isHeld:
		o, err = f.operandOfScript(ctx, value, n)
	case strings.HasPrefix(arg, "["):
		var values []float64
		if values, err = lists.Map(splitList(arg), parseFloat); err == nil {
			o, err = f.operandOfScript(ctx, values, n)
		}
	case f.n < 0:
		err = errors.New("-n must not be negative")
	case kind == "npy":
		o, err = readDense(ctx, arg)
	case kind == "npz":
		var stack npy.Stack
		if stack, err = readSpectra(ctx, arg, f.bandLimited, nil); err == nil {
			o, err = operandOf(stack)
		}
	case missing == nil || arg == "-" || fileLike.MatchString(arg):
		o, err = readFile(arg, func(file *os.File) (*operand, error) { return f.readTable(ctx, file, n) })
	default:
		o, err = readFormula(ctx, arg, n)
	}
	if err == nil && n != posdef.AnyDegree && max(o.n, 1) != max(n, 1) {
		return nil, fmt.Errorf("%s: the function is on S_%d, but n is %d", arg, o.n, n)
	}
	return o, err
}

// operandOfScript leaves the script's value as it is, though transforms work in place.
func (f *operandFlags) operandOfScript(ctx context.Context, value script.Held, n int) (o *operand, err error) {
	switch value := value.(type) {
	case []float64:
		n, err = fourier.Degree(len(value))
		o = newOperand(n)
		o.dense, o.borrowed = [][]float64{value}, true
	case *fourier.Spectrum:
		o = newOperand(value.N())
		o.spectra, o.borrowed = parts{value}, true
	case *posdef.Function:
		o = newOperand(value.N())
		o.function = value
	case script.Lines:
		return f.readTable(ctx, strings.NewReader(string(value)), n)
	default:
		err = errors.New("a function should stand where this group does")
	}
	return o, err
}

var fileLike = regexp.MustCompile(`\.[A-Za-z]{2,5}$`)

func readFormula(ctx context.Context, text string, n int) (*operand, error) {
	parsed, err := scopeOf(ctx).ParseFormula(text)
	if err != nil {
		return nil, err
	}
	if n == posdef.AnyDegree {
		return nil, fmt.Errorf("there is no file %.60s, and a formula needs the degree of the group, as in -n 5", text)
	}
	o := newOperand(n)
	o.function, err = posdef.FromFormula(ctx, parsed, n)
	return o, err
}

func readDense(ctx context.Context, path string) (*operand, error) {
	return openArray(path, func(array *npy.Array) (*operand, error) {
		n, err := array.Degree()
		if err = cmp.Or(err, fourier.CheckDegree(n, 2)); err != nil {
			return nil, err
		}
		o := newOperand(n)
		go o.plan() // while the values are read
		o.rows = array.Rows()
		o.dense, err = array.ReadParts(ctx)
		return o, err
	})
}

// readSpectra reads a transform on the quotient with the given groups, or with those that
// the archive names, or else on S_n.
func readSpectra(ctx context.Context, path string, bandLimited bool, groups func(n int) ([]int, error)) (npy.Stack, error) {
	return readFile(path, func(file *os.File) (s npy.Stack, err error) {
		size, err := sizeOf(file)
		if err != nil {
			return s, err
		}
		archive, err := npy.OpenArchive(file, size)
		if err == nil && groups != nil {
			archive.Groups, err = groups(archive.N)
		}
		if err != nil {
			return s, err
		}
		newBlocks := archive.NewSpectrum
		if archive.BandLimited = archive.BandLimited || bandLimited; archive.Groups != nil {
			q, err := fourier.NewQuotient(archive.Groups)
			if err != nil {
				return s, err
			}
			newBlocks = func() (npy.Blocks, error) { return q.NewSpectrum(), nil }
		}
		if s, err = archive.Read(ctx, newBlocks); errors.Is(err, npy.ErrMissingBlock) && archive.Groups == nil {
			err = fmt.Errorf("%w; if it is meant to be 0, give --band-limited", err)
		}
		return s, err
	})
}

func operandOf(stack npy.Stack) (*operand, error) {
	if stack.Groups != nil || stack.Batch {
		return nil, errors.New("only ifft takes a batch of spectra, or a transform on a quotient")
	}
	o := newOperand(stack.Parts[0][0].N())
	for _, part := range stack.Parts {
		o.spectra = append(o.spectra, part[0].(*fourier.Spectrum))
	}
	return o, nil
}

func (f *operandFlags) readTable(ctx context.Context, file io.Reader, n int) (o *operand, err error) {
	text, err := sheet.Text(file)
	if err != nil {
		return nil, err
	}
	o = new(operand)
	switch head, _ := sheet.Parse(text[:min(len(text), 1<<14)], []string{"value", "coefficient", "permutation", "class", "partition"}); {
	case head == nil || head.Column([]string{"value", "coefficient"}) < 0:
		if o.votes, err = f.parse(strings.NewReader(text), ""); err == nil {
			n = len(o.votes.Items)
		}
	case head.Column([]string{"permutation"}) >= 0:
		var sparse fourier.Sparse
		sparse, err = posdef.ReadSparse(strings.NewReader(text), n)
		n, o.terms, o.text = sparse.N, sparse.Terms, text
	default:
		if o.function, err = posdef.Read(ctx, strings.NewReader(text), n); err == nil {
			n = o.function.N()
		}
	}
	o.n, o.rows, o.plan = n, 1, newOperand(n).plan
	return o, err
}
