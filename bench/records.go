package main

import (
	"encoding/json"
	"os"
)

// records are the largest jobs, which no peer here can do.
func records(w *workspace) {
	heading("whole process", "time", "memory", "entries", "zeros", "sum of the entries")
	for _, n := range []string{"40", "45", "50"} {
		args := []string{"table", n, "--stats"}
		elapsed, memory := w.process(append(args, "-o", "stats.json")...)
		var stats struct{ Entries, Zeros, Sum string }
		check(json.Unmarshal(must(os.ReadFile(w.path("stats.json"))), &stats))
		row(commandLine(args), elapsed.String(), memory, stats.Entries, stats.Zeros, stats.Sum)
	}
}
