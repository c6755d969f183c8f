package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"symtool": main}) }

// run runs transcripts, each in a folder with a copy of the project's testdata.
func run(t *testing.T, folder string) {
	testscript.Run(t, testscript.Params{
		Dir:           folder,
		UpdateScripts: os.Getenv("SYMTOOL_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SHARED", os.Getenv("SYMTOOL_SHARED"))
			copy := func(name string) error { return os.CopyFS(filepath.Join(env.WorkDir, name), os.DirFS("../../"+name)) }
			return errors.Join(copy("testdata"), copy("examples"))
		},
		Condition: func(name string) (bool, error) { return name == "shared" && os.Getenv("SYMTOOL_SHARED") != "", nil },
	})
}

func TestTranscripts(t *testing.T) { run(t, "testdata") }

func TestEveryExampleInTheHelpRuns(t *testing.T) {
	script := "cp testdata/numpy/float64.npy f.npy\ncp f.npy g.npy\n"
	for _, c := range (&app{process: new(process)}).root().Commands() {
		if strings.TrimSpace(c.Example) == "" {
			t.Errorf("%s has no example", c.Name())
		}
		script += "cp testdata/numpy/float64.npy g.npy\n" + strings.ReplaceAll(c.Example, " && ", "\n") + "\n"
	}
	runText(t, map[string]string{"examples": script})
}

func runText(t *testing.T, scripts map[string]string) {
	folder := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(folder, name+".txtar"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run(t, folder)
}

func TestTheManualRunsAndItsLinksHold(t *testing.T) {
	command, starlark := regexp.MustCompile(`(?m)^    (?:symtool|go run \./cmd/symtool) (.*)$`), regexp.MustCompile("(?s)```starlark\n(.*?)```")
	link := regexp.MustCompile(`\]\(([^:)#]+)[)#]`)
	pages, _ := filepath.Glob("../../docs/*.md")
	scripts := map[string]string{}
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		var commands, files string
		for _, match := range command.FindAllSubmatch(text, -1) {
			commands += fmt.Sprintf("symtool %s\n", match[1])
		}
		for i, match := range starlark.FindAllSubmatch(text, -1) {
			commands, files = commands+fmt.Sprintf("symtool run %d.star\n", i), files+fmt.Sprintf("-- %d.star --\n%s", i, match[1])
		}
		if commands != "" {
			scripts[filepath.Base(page)] = commands + files
		}
		for _, match := range link.FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(match[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
	runText(t, scripts)
}
