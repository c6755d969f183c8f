// Command bench times symtool beside its peers and prints the tables of
// docs/benchmarks.md, which says how to install the peers. Run it from the
// checkout, with the names of some suites or with none for all.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

type suite struct {
	name string
	run  func(*workspace)
}

var suites = []suite{
	{"fft", fft}, {"tables", tables}, {"values", values}, {"verdicts", verdicts}, {"transforms", transforms}, {"kernels", kernels}, {"groups", groups}, {"mappings", mappings}, {"scripts", scripts}, {"records", records},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	chosen := os.Args[1:]
	if len(chosen) == 0 {
		chosen = names
	}
	if slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		log.Fatalf("the suites are %s", strings.Join(names, ", "))
	}
	w := newWorkspace()
	defer os.RemoveAll(w.folder)
	for _, name := range chosen {
		fmt.Printf("\n## %s\n", name)
		suites[slices.Index(names, name)].run(w)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
