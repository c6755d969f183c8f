// Package script runs Starlark with symtool's values and commands. It holds no mathematics: a
// command becomes a function of the same name, and a Go method becomes one by being listed.
package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/internal/sheet"
)

// A Host is the command line that scripts call back into.
type Host interface {
	Commands() []Command
	// Call runs a command line, in which the keys of a [Scope] stand for values.
	Call(ctx context.Context, args []string, scope *Scope) (*Result, error)
	// Write replaces a file, but only if all of it can be written.
	Write(path string, write func(io.Writer) error) error
}

// A Command has flags, by name, with the types of their values as pflag names those.
type Command struct {
	Name  string
	Help  func() string
	Flags map[string]string
}

// A Scope holds what a script passes to one command, other than text.
type Scope struct {
	Values    map[string]Held
	Functions map[string]*formula.Syntax // by the name that stands for each in a formula
}

// Held is one of the Go values that commands pass on: a *posdef.Function, a *fourier.Spectrum, a
// *group.Group, a []float64, or the [Lines] of a file.
type Held any

// Lines are a list, written as a file would have it.
type Lines string

// A Result is a command's report, with the value that it describes if it has one.
type Result struct {
	Report *report.Report
	Value  Held
}

// A Session keeps the variables of a script, or of a dialogue.
type Session struct {
	host     Host
	out      io.Writer
	builtins starlark.StringDict
	globals  starlark.StringDict
	docs     map[string]func() string
	random   *rand.Rand
	loaded   map[string]starlark.StringDict // by path; nil while that file is running
}

var options = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true, LoadBindsGlobally: true}

// NewSession returns one that prints to out, and has the given arguments as args.
func NewSession(host Host, out io.Writer, args []string) *Session {
	s := &Session{host: host, out: out, builtins: starlark.StringDict{}, docs: map[string]func() string{}, loaded: map[string]starlark.StringDict{}}
	s.defineOperators()
	s.defineBuiltins()
	s.defineConstructors()
	s.definePictures()
	for _, c := range host.Commands() {
		s.builtins[c.Name], s.docs[c.Name] = starlark.NewBuiltin(c.Name, s.command(c)), c.Help
	}
	list, _ := lists.Map(args, func(arg string) (starlark.Value, error) { return starlark.String(arg), nil })
	s.builtins["args"] = starlark.NewList(list)
	s.globals = maps.Clone(s.builtins)
	return s
}

type builtinFunc = func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

func (s *Session) define(name, doc string, f builtinFunc) {
	s.builtins[name], s.docs[name] = starlark.NewBuiltin(name, f), func() string { return doc }
}

func contextOf(thread *starlark.Thread) context.Context {
	return thread.Local("context").(context.Context)
}

// maxDepth bounds recursion, well before Go's stack does.
const maxDepth = 10_000

func (s *Session) newThread(ctx context.Context) (thread *starlark.Thread, release func() bool) {
	thread = &starlark.Thread{Print: func(thread *starlark.Thread, text string) {
		if _, err := fmt.Fprintln(s.out, text); err != nil {
			thread.Cancel(err.Error())
		}
	}}
	thread.OnMaxSteps = func(thread *starlark.Thread) {
		if thread.SetMaxExecutionSteps(thread.Steps + maxDepth); thread.CallStackDepth() > maxDepth {
			thread.Cancel(fmt.Sprintf("the calls nest deeper than the limit of %d", maxDepth))
		}
	}
	thread.Load = s.load
	thread.SetMaxExecutionSteps(maxDepth)
	thread.SetLocal("context", ctx)
	thread.SetLocal("session", s)
	return thread, context.AfterFunc(ctx, func() { thread.Cancel("interrupted") })
}

// Run runs a script, and returns its variables. An error shows the line that it is on.
func (s *Session) Run(ctx context.Context, name, source string) (globals starlark.StringDict, err error) {
	file, err := options.Parse(name, source, 0)
	if err == nil {
		thread, release := s.newThread(ctx)
		defer release()
		rewrite(file)
		var program *starlark.Program
		if program, err = starlark.FileProgram(file, s.builtins.Has); err == nil {
			globals, err = program.Init(thread, s.builtins)
		}
	}
	return globals, located(err, name, source)
}

// load runs a file once. Its path is relative to the script that loads it.
func (s *Session) load(thread *starlark.Thread, path string) (globals starlark.StringDict, err error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(thread.CallFrame(0).Pos.Filename()), path)
	}
	if globals, seen := s.loaded[path]; seen && globals == nil {
		return nil, errors.New("it loads itself")
	} else if seen {
		return globals, nil
	}
	s.loaded[path] = nil
	source, err := readText(path)
	if err == nil {
		s.loaded[path], err = s.Run(contextOf(thread), path, source)
	}
	if globals = s.loaded[path]; err != nil {
		delete(s.loaded, path)
	}
	return globals, err
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return sheet.Text(file)
}

// located adds the line of the script to an error.
func located(err error, name, source string) error {
	var at syntax.Position
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if frame.Pos.Filename() == name {
				at = frame.Pos
			}
		}
		err = fmt.Errorf("%v: %s", at, e.Msg)
	} else if e, ok := errors.AsType[syntax.Error](err); ok {
		if at = e.Pos; strings.Contains(lineOf(source, at), "**") {
			err = fmt.Errorf("%w; write a power with ^", err)
		}
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		at = list[0].Pos
	}
	if line := lineOf(source, at); line != "" {
		return fmt.Errorf("%w\n%5d | %.200s", err, at.Line, line)
	}
	return err
}

func lineOf(source string, at syntax.Position) string {
	if lines := strings.Split(source, "\n"); at.Line >= 1 && int(at.Line) <= len(lines) {
		return lines[at.Line-1]
	}
	return ""
}

// elements returns those of a list, or of anything else that can be looped over.
func elements(v starlark.Value) (list []starlark.Value, err error) {
	iterable, ok := v.(starlark.Iterable)
	if !ok {
		return nil, fmt.Errorf("a list should stand where this %s does", v.Type())
	}
	return slices.Collect(starlark.Elements(iterable)), nil
}
