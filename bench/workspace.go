package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// patience is how long a peer may take over a single value.
const patience seconds = 10

// A workspace is a temporary folder, in which symtool and the peers' drivers run.
type workspace struct{ folder string }

func newWorkspace() *workspace {
	w := &workspace{must(os.MkdirTemp("", "symtool-bench"))}
	output(exec.Command("go", "build", "-o", w.path("symtool"), "./cmd/symtool"))
	return w
}

func (w *workspace) path(name string) string { return filepath.Join(w.folder, name) }

func output(c *exec.Cmd) string {
	c.Stderr = os.Stderr
	text, err := c.Output()
	if err != nil {
		log.Fatalf("%v: %v", c, err)
	}
	return string(text)
}

// compile builds a driver from bench/peers.
func (w *workspace) compile(name, library string) string {
	output(exec.Command("cc", "-O2", "-w", "-o", w.path(name), "bench/peers/"+name+".c", "-l"+library, "-lm"))
	return w.path(name)
}

// process times symtool as a whole, and gives its peak memory by GNU time. Each run
// starts without the file that -o names.
func (w *workspace) process(args ...string) (elapsed seconds, memory string) {
	run := func(program string, before ...string) seconds {
		if last := len(args) - 1; args[last-1] == "-o" {
			os.Remove(w.path(args[last]))
		}
		c := exec.Command(program, append(before, args...)...)
		c.Dir = w.folder
		return repeated(1, func() { output(c) })
	}
	times := []seconds{run("time", "-f", "%M", "-o", "memory", w.path("symtool"))}
	for start := time.Now(); times[0] < 10 && since(start) < 2; {
		times = append(times, run(w.path("symtool")))
	}
	kibibytes := must(strconv.ParseFloat(strings.TrimSpace(string(must(os.ReadFile(w.path("memory"))))), 64))
	return median(times), digits(kibibytes*1024/1e6) + " MB"
}

// peer runs a program that prints its own time and then its answer. Any limit above 0
// is the time after which it is stopped.
func (w *workspace) peer(limit seconds, input string, command ...string) (elapsed seconds, answer string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(cmp.Or(limit, 1e6))*time.Second)
	defer cancel()
	c := exec.CommandContext(ctx, command[0], command[1:]...)
	c.Stdin, c.Stderr, c.Dir = strings.NewReader(input), os.Stderr, w.folder
	text, err := c.Output()
	if ctx.Err() != nil {
		return seconds(math.Inf(1)), ""
	}
	words := strings.Fields(string(must(text, err)))
	return seconds(must(strconv.ParseFloat(words[0], 64))), strings.ReplaceAll(strings.Join(words[1:], ""), `\`, "")
}

// gap times the body of a function, without GAP's start-up.
func (w *workspace) gap(limit seconds, body string) (seconds, string) {
	return w.peer(limit, `f := function() `+body+` end;; runs := 0;; start := NanosecondsSinceEpoch();;
		repeat answer := f(); runs := runs + 1; spent := NanosecondsSinceEpoch() - start; until spent > 2*10^8;
		Print(QuoInt(spent, runs), "e-9 ", answer, "\n"); QUIT;`, "gap", "-q", "-b", "-T", "-o", "16g")
}

// numpy returns the median time of a statement, after some setup. $PYTHON names the interpreter.
func (w *workspace) numpy(threads int, setup, statement string) seconds {
	elapsed, _ := w.peer(0, fmt.Sprintf("import os\nos.environ['OPENBLAS_NUM_THREADS'] = os.environ['OMP_NUM_THREADS'] = '%d'\nimport numpy as np, time\n", threads)+setup+`
times = []
while len(times) < 3 and sum(times) < 10 or sum(times) < 1:
    start = time.perf_counter()
    `+statement+`
    times.append(time.perf_counter() - start)
print(np.median(times))`, program("PYTHON", "python3"))
	return elapsed
}

func program(variable, usual string) string { return cmp.Or(os.Getenv(variable), usual) }
