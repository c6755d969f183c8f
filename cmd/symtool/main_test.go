package main

import (
	"errors"
	"os"
	"path/filepath"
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
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "examples.txtar"), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, folder)
}
