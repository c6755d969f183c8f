package script

import (
	"context"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Step reads one statement of a dialogue, which may take several lines, runs it, and prints the
// value of an expression. It returns io.EOF at the end of the input. start is called before it runs.
func (s *Session) Step(readLine func(continued bool) (string, error), start func() context.Context) error {
	const name = "<input>"
	var source strings.Builder
	var ended error
	file, err := options.ParseCompoundStmt(name, func() ([]byte, error) {
		line, err := readLine(source.Len() > 0)
		if ended = err; err == io.EOF && source.Len() > 0 {
			ended, err = nil, nil // which ends a block as a blank line does
			if strings.HasSuffix(source.String(), "\n\n") {
				return nil, io.EOF
			}
		}
		source.WriteString(line + "\n")
		return []byte(line + "\n"), err
	})
	if ended != nil {
		return ended
	}
	if err != nil || len(file.Stmts) == 0 {
		return located(err, name, source.String())
	}
	thread, release := s.newThread(start())
	defer release()
	rewrite(file)
	if statement, ok := file.Stmts[0].(*syntax.ExprStmt); !ok || len(file.Stmts) > 1 {
		err = starlark.ExecREPLChunk(file, thread, s.globals)
	} else if v, fault := starlark.EvalExprOptions(options, thread, statement.X, s.globals); fault != nil {
		err = fault
	} else if v != starlark.None {
		s.globals["_"] = v
		_, err = fmt.Fprintln(s.out, v)
	}
	return located(err, name, source.String())
}

var lastName = regexp.MustCompile(`(?:(\w+)\.)?(\w*)$`)

// Complete returns the names that could finish a line, and how much of them it has.
func (s *Session) Complete(line string) (names []string, typed int) {
	match := lastName.FindStringSubmatch(line)
	if names = slices.Concat(slices.Collect(maps.Keys(s.globals)), starlark.Universe.Keys()); match[1] != "" {
		names = nil
		if v, ok := s.globals[match[1]].(starlark.HasAttrs); ok {
			names = v.AttrNames()
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, match[2]) || strings.Contains(name, " ") })
	slices.Sort(names)
	return slices.Compact(names), len(match[2])
}
