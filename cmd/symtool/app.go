package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/symtool/symtool/internal/outfile"
	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/script"
	"github.com/symtool/symtool/job"
)

// An app is one run: the flags that every command has, and where its output goes.
type app struct {
	formatName, outputPath, only string
	threads                      int

	*process
	status exitStatus     // of a run that has answered its question
	result *script.Result // where a script wants the answer
}

// A process is what all the commands of a script share.
type process struct {
	files     outfile.Set
	progress  progressBar
	ending    sync.Mutex                         // held by whichever of main and a signal ends the run
	interrupt atomic.Pointer[context.CancelFunc] // what Ctrl-C does instead, while a dialogue computes
}

func (a *process) cleanUp() {
	a.progress.stop()
	a.files.Discard()
}

// A spec describes a command.
type spec struct {
	use, short, long, example string
	least, most               int    // arguments
	files                     string // the extensions that it writes beside those of a report, as in "npy pictures"
}

const many = 1 << 30

// An answer is what a command computes: a report, and perhaps other kinds of file.
type answer struct {
	report.Report
	writers map[string]func(w io.Writer) error // by extension
	value   script.Held                        // what a script gets
}

func (a *answer) writes(extension string, write func(w io.Writer) error) {
	if a.writers == nil {
		a.writers = map[string]func(io.Writer) error{}
	}
	a.writers[extension] = write
}

func describeCommand(s spec) *cobra.Command {
	return &cobra.Command{Use: s.use, Short: s.short, Long: strings.TrimSpace(s.short + ".\n\n" + s.long), Example: "  " + strings.ReplaceAll(s.example, "\n", "\n  ")}
}

// context bounds the threads, and shows progress on a terminal.
func (a *app) context(c *cobra.Command) (context.Context, error) {
	ctx := c.Context()
	if a.threads < 0 || c.Flags().Changed("threads") && a.threads == 0 {
		return nil, errors.New("--threads must be 1 or more")
	}
	if threads := min(a.threads, runtime.NumCPU()); threads > 0 && a.result == nil {
		runtime.GOMAXPROCS(threads)
	} else if threads > 0 {
		ctx = job.WithThreads(ctx, threads)
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		ctx = job.WithProgress(ctx, a.progress.update)
	}
	return ctx, nil
}

// command wraps run in what all commands share. The output is opened first, so that
// a path that cannot be written is found before the work and not after.
func (a *app) command(s spec, run func(ctx context.Context, args []string, out *answer) error) *cobra.Command {
	c := describeCommand(s)
	c.RunE = func(c *cobra.Command, args []string) error {
		if len(args) < s.least || len(args) > s.most {
			return fmt.Errorf("the usage is: symtool %s (quote an argument that has spaces or brackets)", s.use)
		}
		ctx, threadsErr := a.context(c)
		format, kind, err := a.format(strings.Fields(strings.Replace(s.files, "pictures", picture.Formats, 1)))
		if err = cmp.Or(threadsErr, err); err != nil {
			return err
		}
		var file *outfile.File
		if a.outputPath != "" {
			if file, err = a.files.Create(a.outputPath); err != nil {
				return err
			}
		}
		var out answer
		if err := run(ctx, args, &out); err != nil {
			return err
		}
		if a.only != "" {
			if err := out.Select(a.only); err != nil {
				return err
			}
		}
		if a.result != nil {
			*a.result, a.status = script.Result{Report: &out.Report, Value: out.value}, 0
		}
		switch {
		case file == nil && a.result != nil:
		case kind != "" && out.writers[kind] == nil:
			err = fmt.Errorf("this result cannot be written as %s", kind)
		case file == nil && kind != "":
			err = out.writers[kind](os.Stdout)
		case file == nil:
			if term.IsTerminal(int(os.Stdout.Fd())) {
				a.progress.stop()
			}
			err = out.Write(ctx, os.Stdout, format)
		case kind != "":
			err = out.writers[kind](file)
		default:
			err = out.Write(ctx, file, format)
		}
		if err == nil && file != nil {
			err = file.Commit()
		}
		if err == nil && a.status != 0 {
			return a.status
		}
		return err
	}
	return c
}

var formats = map[string]report.Format{
	"text": report.Text, "txt": report.Text, "": report.Text, "json": report.JSON, "csv": report.CSV, "latex": report.LaTeX, "tex": report.LaTeX,
}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// format returns the format that the flags choose, or else which other kind of file.
func (a *app) format(kinds []string) (format report.Format, kind string, err error) {
	name := strings.ToLower(a.formatName)
	if ext := extension(a.outputPath); name == "" || slices.Contains(kinds, ext) {
		name = ext
	}
	format, known := formats[name]
	switch {
	case slices.Contains(kinds, name):
		return format, name, nil
	case !known:
		return format, "", fmt.Errorf("this command cannot write %q; it writes %s", name, strings.Join(append([]string{"text (.txt)", "json", "csv", "latex (.tex)"}, kinds...), ", "))
	}
	return format, "", nil
}

// exclusive refuses more than one of the flags.
func exclusive(c *cobra.Command, names ...string) error {
	var given []string
	for _, name := range names {
		if c.Flags().Changed(name) {
			given = append(given, "--"+name)
		}
	}
	if len(given) > 1 {
		return fmt.Errorf("%s cannot be used together", strings.Join(given, " and "))
	}
	return nil
}
