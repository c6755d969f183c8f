package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/script"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/internal/simd"
)

type scopeKey struct{}

// scopeOf returns what a script has passed to this command, or nil.
func scopeOf(ctx context.Context) *script.Scope {
	scope, _ := ctx.Value(scopeKey{}).(*script.Scope)
	return scope
}

// held returns the value of a script that an argument stands for, if it has that type.
func held[T any](ctx context.Context, arg string) (value T, ok bool) {
	if scope := scopeOf(ctx); scope != nil {
		value, ok = scope.Values[arg].(T)
	}
	return value, ok
}

// readText is readFile for text, which a script may pass as a list.
func readText[T any](ctx context.Context, path string, read func(io.Reader) (T, error)) (T, error) {
	if lines, ok := held[script.Lines](ctx, path); ok {
		return read(strings.NewReader(string(lines)))
	}
	return readFile(path, func(file *os.File) (T, error) { return read(file) })
}

// Commands implements [script.Host].
func (a *app) Commands() (commands []script.Command) {
	for _, c := range (&app{process: a.process}).root().Commands() {
		if c.GroupID == scriptingGroup {
			continue
		}
		command := script.Command{Name: c.Name(), Flags: map[string]string{}}
		c.InheritedFlags() // which merges them
		c.Flags().VisitAll(func(f *pflag.Flag) { command.Flags[f.Name] = f.Value.Type() })
		command.Help = func() string { return c.Long + "\n\nEach flag is a named argument, and -n is n.\n\n" + c.UsageString() }
		commands = append(commands, command)
	}
	return commands
}

// Call implements [script.Host].
func (a *app) Call(ctx context.Context, args []string, scope *script.Scope) (*script.Result, error) {
	inner := &app{process: a.process, result: new(script.Result)}
	root := inner.root()
	root.SetArgs(args)
	return inner.result, root.ExecuteContext(context.WithValue(ctx, scopeKey{}, scope))
}

// Write implements [script.Host].
func (a *app) Write(path string, write func(io.Writer) error) error {
	file, err := a.files.Create(path)
	if err == nil {
		err = write(file)
	}
	if err != nil {
		return err
	}
	return file.Commit()
}

func (a *app) run() *cobra.Command {
	var source string
	c := describeCommand(spec{
		use: "run SCRIPT [ARG...]", short: "Run a Starlark script",
		long:    "Every command is a function there, and numbers are exact. The script has its arguments in\nargs. docs/scripting.md describes the language.",
		example: "symtool run -e 'print(posdef(\"q^cayley\", n=10, q=3/10).witness.eigenvalue)'\nsymtool run examples/zagier.star 3",
	})
	c.RunE = func(c *cobra.Command, args []string) error {
		ctx, err := a.context(c)
		if err == nil && a.outputPath+a.formatName+a.only != "" {
			err = errors.New("a script writes its own files, with output= on a command")
		}
		name := "-e"
		if err == nil && !c.Flags().Changed("eval") {
			if len(args) == 0 {
				return errors.New("give a script, or its text with -e")
			}
			name, args = args[0], args[1:]
			source, err = readText(ctx, name, sheet.Text)
		}
		if err != nil {
			return err
		}
		_, err = script.NewSession(a, a.progress.above(os.Stdout), args).Run(ctx, name, source)
		return err
	}
	c.Flags().StringVarP(&source, "eval", "e", "", "run this `TEXT` instead of a file")
	c.Flags().SetInterspersed(false)
	return c
}

// release is set when an archive is built.
var release string

func (a *app) version() *cobra.Command {
	return a.command(spec{use: "version", short: "Give the version", example: "symtool version"}, func(_ context.Context, _ []string, out *answer) error {
		info, _ := debug.ReadBuildInfo()
		version := cmp.Or(release, info.Main.Version)
		out.Say("symtool %s, built with %s for %s/%s, using %v kernels", version, info.GoVersion, runtime.GOOS, runtime.GOARCH, simd.Best())
		out.Set("version", report.Words(version))
		return nil
	})
}
