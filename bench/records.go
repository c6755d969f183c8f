package main

import "os"

// records are the largest jobs, which no peer here can do.
func records(w *workspace) {
	heading("whole process", "time", "memory")
	for _, args := range [][]string{{"table", "40", "--stats"}, {"table", "45", "--stats"}, {"table", "50", "--stats"}} {
		elapsed, memory := w.process(append(args, "-o", "stats.json")...)
		row(commandLine(args), elapsed.String(), memory)
		must(os.Stderr.Write(must(os.ReadFile(w.path("stats.json")))))
	}
}
