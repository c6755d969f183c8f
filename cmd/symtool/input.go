package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/npy"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

func parseShapes(args []string) ([]young.Partition, error) { return lists.Map(args, young.Parse) }

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%.40q is not a whole number from 0 to 2^63", strings.TrimSpace(text))
	}
	return n, nil
}

// splitList splits a list such as 1,2,3 or [1 2 3].
func splitList(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Trim(text, "[] \n"), ",", " "))
}

// readFile passes a file, or standard input for "-", to read, and names it in errors.
func readFile[T any](path string, read func(file *os.File) (T, error)) (value T, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return value, err
		}
		defer file.Close()
	}
	if value, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return value, err
}

// argumentOrInput returns an argument, or standard input if that is "-".
func argumentOrInput(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	const limit = 1 << 26
	text, err := io.ReadAll(io.LimitReader(os.Stdin, limit+1))
	if len(text) > limit {
		err = fmt.Errorf("standard input is over the limit of %d bytes", limit)
	}
	return string(text), err
}

func sizeOf(file *os.File) (int64, error) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0, errors.New("an array must be read from a file, not from a pipe or folder")
	}
	return info.Size(), nil
}

// openArray passes a .npy file to read.
func openArray[T any](path string, read func(*npy.Array) (T, error)) (T, error) {
	return readFile(path, func(file *os.File) (value T, err error) {
		size, err := sizeOf(file)
		if err != nil {
			return value, err
		}
		array, err := npy.Open(file, size)
		if err != nil {
			return value, err
		}
		return read(array)
	})
}

// A source holds the flags by which a command is given functions.
type source struct {
	command *cobra.Command
	n       int
	files   []string
	group   groupFlag
}

func (s *source) register(c *cobra.Command) {
	s.command = c
	c.Flags().IntVarP(&s.n, "degree", "n", 0, "work on S_`N`")
	c.Flags().StringArrayVar(&s.files, "file", nil, "read a function from `FILE`: .npy, or CSV headed class,value or permutation,value or partition,coefficient")
}

// A named function remembers what the user called it.
type named struct {
	*posdef.Function
	name string
}

// where names the group in a sentence.
func (f named) where() string {
	switch {
	case f.Function == nil:
		return ""
	case f.Group() == nil:
		return fmt.Sprint("S_", f.N())
	case len(f.Group().String()) > 60:
		return fmt.Sprint("this group of order ", f.Order())
	}
	return fmt.Sprintf("the group %v, of order %v", f.Group(), f.Order())
}

// read returns the functions of the files, and then of the formulas.
func (s *source) read(ctx context.Context, formulas []string, want int) (functions []named, err error) {
	if len(formulas)+len(s.files) != want {
		return nil, fmt.Errorf("give %s, as a formula in quotes or by --file", [...]string{1: "one function", 2: "two functions"}[want])
	}
	n := posdef.AnyDegree
	g, err := s.group.open(ctx)
	switch err = cmp.Or(err, exclusive(s.command, "group", "degree")); {
	case err != nil:
		return nil, err
	case g != nil && g.IsSymmetric() && (s.files == nil || extension(s.files[0]) == "npy"):
		n = g.Degree()
	case g != nil:
		f, err := s.readOnGroup(ctx, g, formulas)
		return []named{f}, err
	}
	if s.command.Flags().Changed("degree") {
		if n = s.n; n < 0 {
			return nil, errors.New("-n must not be negative")
		}
	}
	for _, path := range s.files {
		f, err := readFunction(ctx, path, n)
		if err != nil {
			return nil, err
		}
		n, functions = f.N(), append(functions, named{f, "the function in " + path})
	}
	for _, text := range formulas {
		if f, ok := held[*posdef.Function](ctx, text); ok {
			n, functions = f.N(), append(functions, named{f, "the script's function"})
			continue
		}
		if _, ok := held[[]float64](ctx, text); ok {
			return nil, errors.New("these values are floats, which are not exact; make each exact(x), or judge them from a .npy file, which reports on their rounding")
		}
		parsed, err := scopeOf(ctx).ParseFormula(text)
		if _, missing := os.Stat(text); missing == nil && extension(text) != "" && (err != nil || n == posdef.AnyDegree) {
			return nil, fmt.Errorf("to read the file %s, write --file before it", text)
		}
		if err != nil {
			return nil, err
		}
		if n == posdef.AnyDegree {
			return nil, errors.New("a formula needs the degree of the group, as in -n 5")
		}
		f, err := posdef.FromFormula(ctx, parsed, n)
		if err != nil {
			return nil, err
		}
		functions = append(functions, named{f, parsed.String()})
	}
	return functions, nil
}

func (s *source) readOnGroup(ctx context.Context, g *group.Group, formulas []string) (f named, err error) {
	if s.files == nil {
		parsed, err := scopeOf(ctx).ParseFormula(formulas[0])
		if err == nil {
			f.name = parsed.String()
			f.Function, err = posdef.FormulaOnGroup(ctx, parsed, g)
		}
		return f, err
	}
	if f.name = "the function in " + s.files[0]; extension(s.files[0]) != "npy" {
		f.Function, err = readFile(s.files[0], func(file *os.File) (*posdef.Function, error) { return posdef.ReadOnGroup(ctx, file, g) })
		return f, err
	}
	f.Function, err = openArray(s.files[0], func(array *npy.Array) (*posdef.Function, error) {
		values, err := array.Read(ctx)
		if err != nil {
			return nil, err
		}
		return posdef.FloatsOnGroup(ctx, g, values, array.MantissaBits)
	})
	return f, err
}

func readFunction(ctx context.Context, path string, n int) (*posdef.Function, error) {
	if extension(path) != "npy" {
		return readFile(path, func(file *os.File) (*posdef.Function, error) { return posdef.Read(ctx, file, n) })
	}
	return openArray(path, func(array *npy.Array) (*posdef.Function, error) {
		degree, err := array.Degree()
		switch {
		case err != nil:
			return nil, err
		case array.Rows() > 1:
			return nil, fmt.Errorf("the array has the shape %v, but a function is one list of n! values", array.Shape)
		case n != posdef.AnyDegree && max(n, 1) != degree:
			return nil, fmt.Errorf("the function is on S_%d, but n is %d", degree, n)
		}
		if err := posdef.CheckDense(degree); err != nil {
			return nil, err
		}
		values, err := array.Read(ctx)
		if err != nil {
			return nil, err
		}
		return posdef.FromFloats(values, array.MantissaBits)
	})
}
