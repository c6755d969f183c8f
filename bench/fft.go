package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/npy"
)

func randomFunction(plan *fourier.Plan) []float64 {
	f, source := plan.NewFunction(), rand.New(rand.NewPCG(1, 1))
	for i := range f {
		f[i] = source.NormFloat64()
	}
	return f
}

func (w *workspace) save(name string, f []float64) {
	file := must(os.Create(w.path(name)))
	check(npy.WriteFunction(context.Background(), file, f))
	check(file.Close())
}

// fft takes turns with FFTW, so that a noisy moment costs both alike.
func fft(w *workspace) {
	const rounds = 9
	driver, cache := w.compile("fftw", "fftw3"), filepath.Join(must(os.UserCacheDir()), "symtool-bench")
	check(os.MkdirAll(cache, 0o777))
	one, two := job.WithThreads(context.Background(), 1), job.WithThreads(context.Background(), 2)
	var largest seconds
	heading("n", "direction", "FFTW", "symtool, 1 thread", "ratio to FFTW", "2 threads", "gain from 2")
	for n := 5; n <= 11; n++ {
		plan := must(fourier.NewPlan(n))
		f := randomFunction(plan)
		s, repeats := must(plan.Forward(two, nil, f)), max(1, 20_000_000/len(f))
		fftw := exec.Command(driver, fmt.Sprint(len(f)), filepath.Join(cache, "fftw.wisdom"))
		requests, replies := must(fftw.StdinPipe()), bufio.NewReader(must(fftw.StdoutPipe()))
		check(fftw.Start())
		must(replies.ReadString('\n'))
		for _, direction := range []string{"forward", "inverse"} {
			var times [3][]seconds
			for range rounds {
				var elapsed seconds
				must(fmt.Fprintln(requests, direction, repeats))
				must(fmt.Fscanln(replies, &elapsed))
				times[0] = append(times[0], elapsed)
				for i, ctx := range []context.Context{one, two} {
					times[i+1] = append(times[i+1], repeated(repeats, func() {
						if direction == "forward" {
							must(plan.Forward(ctx, s, f))
						} else {
							must(plan.Inverse(ctx, f, s))
						}
					}))
				}
			}
			peer, single, double := median(times[0]), median(times[1]), median(times[2])
			row(fmt.Sprint(n), direction, peer.String(), single.String(), speedUp(peer, single), double.String(), speedUp(double, single))
			if direction == "forward" {
				largest = peer
			}
		}
		requests.Close()
		check(fftw.Wait())
		if n == 11 {
			w.save("f.npy", f)
		}
	}
	heading("whole process, n = 11", "time", "memory", "ratio to FFTW's forward transform")
	for _, args := range [][]string{{"fft", "f.npy", "-o", "F.npz"}, {"ifft", "F.npz", "-o", "g.npy"}} {
		elapsed, memory := w.process(args...)
		row(commandLine(args), elapsed.String(), memory, speedUp(largest, elapsed))
	}
}
