package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/symtool/symtool/internal/script"
)

func (a *app) repl() *cobra.Command {
	c := describeCommand(spec{
		use: "repl", short: "Work in Starlark, a line at a time",
		long:    "Tab completes a name, the arrows recall earlier lines, and help() lists the functions.\nCtrl-C stops a computation, and Ctrl-D leaves.",
		example: "symtool repl",
	})
	c.Args = cobra.NoArgs
	c.RunE = func(c *cobra.Command, _ []string) error {
		ctx, err := a.context(c)
		if err != nil {
			return err
		}
		session, lines := script.NewSession(a, a.progress.above(os.Stdout), nil), bufio.NewReader(os.Stdin)
		readLine := func(bool) (string, error) {
			line, err := lines.ReadString('\n')
			if line != "" {
				err = nil
			}
			return strings.TrimRight(line, "\r\n"), err
		}
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Println("symtool: help() lists the functions, and Ctrl-D leaves.")
			readLine = editedLines(session)
		}
		for {
			err := session.Step(readLine, func() context.Context {
				ctx, cancel := context.WithCancel(ctx)
				a.interrupt.Store(&cancel)
				return ctx
			})
			a.interrupt.Store(nil)
			a.files.Discard()
			if _, unreadable := errors.AsType[*os.PathError](err); err == io.EOF || unreadable {
				return nil
			} else if err != nil {
				fmt.Fprintln(a.progress.above(os.Stderr), err)
			}
		}
	}
	return c
}

// keys are those typed, with Ctrl-C as Ctrl-U: it clears the line, where the editor would leave.
type keys struct{}

func (keys) Read(p []byte) (int, error) {
	n, err := os.Stdin.Read(p)
	return copy(p, bytes.ReplaceAll(p[:n], []byte{'C' - '@'}, []byte{'U' - '@'})), err
}

// editedLines reads from the terminal, with completion, and a history that outlasts the run.
func editedLines(session *script.Session) func(continued bool) (string, error) {
	t := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys{}, os.Stdout}, "")
	t.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		names, typed := session.Complete(line[:at])
		added := ""
		if strings.TrimSpace(line[:at]) == "" {
			added = "    "
		} else if len(names) > 0 {
			for added = names[0]; !strings.HasPrefix(names[len(names)-1], added); {
				added = added[:len(added)-1]
			}
			if added = added[typed:]; added == "" && len(names) > 1 {
				go fmt.Fprintln(t, strings.Join(names, "  ")) // once the terminal is free
			}
		}
		return line[:at] + added + line[at:], at + len(added), true
	}
	// The history is a convenience, so a failure to keep it is not an error.
	folder, _ := os.UserCacheDir()
	path := filepath.Join(folder, "symtool_history")
	earlier, _ := os.ReadFile(path)
	for line := range strings.Lines(string(earlier)) {
		t.History.Add(strings.TrimSuffix(line, "\n"))
	}
	return func(continued bool) (string, error) {
		state, err := term.MakeRaw(int(os.Stdin.Fd()))
		if err != nil {
			return "", io.EOF
		}
		defer term.Restore(int(os.Stdin.Fd()), state)
		if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
			t.SetSize(width, height)
		}
		t.SetPrompt(map[bool]string{false: ">>> ", true: "... "}[continued])
		line, err := t.ReadLine()
		if file, fault := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); fault == nil {
			if strings.TrimSpace(line) != "" {
				fmt.Fprintln(file, line)
			}
			file.Close()
		}
		return line, err
	}
}
