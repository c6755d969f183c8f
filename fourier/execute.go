package fourier

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
)

// A pass sweeps the data once, in independent tasks.
type pass interface {
	// size returns the number of tasks, and the panel rows that one needs.
	size() (tasks, height int)
	run(w *worker, from, to int)
}

// A transform is one call's arguments.
type transform struct {
	kernels                  simd.InstructionSet
	scalars                  *simd.Scalars
	inverse, prefetch        bool
	function, work, spectrum []float64
}

// An execution holds everything that a transform writes besides its result. A
// plan keeps them for reuse. It schedules its own threads, where other packages
// call job.Each, so that a repeated transform allocates nothing.
type execution struct {
	transform
	workers []*worker

	ctx          context.Context
	pass         pass
	tasks, batch int
	passesDone   int
	next         atomic.Int64
	running      sync.WaitGroup
}

// A worker is one thread's scratch space.
type worker struct {
	*transform
	panel  simd.Panel
	ahead  []simd.Span
	cursor cursor
	start  func()   // made once, since a go statement with arguments allocates
	_      [64]byte // keeps the next worker off this one's cache lines
}

func (p *Plan) execute(ctx context.Context, function, spectrum []float64, scalars *simd.Scalars, inverse bool) error {
	threads := 1
	if p.n >= largeDegree {
		threads = min(job.Threads(ctx), p.tasks[0])
	}
	e := p.acquire(threads)
	defer p.release(e)
	e.ctx, e.kernels, e.scalars, e.inverse, e.function, e.spectrum = ctx, p.kernels, scalars, inverse, function, spectrum
	for step := range p.passes {
		i := step
		if inverse {
			i = len(p.passes) - 1 - step
		}
		if p.n < largeDegree {
			p.passes[i].run(e.workers[0], 0, p.tasks[i])
			continue
		}
		// Neighbouring tasks share pages, so a worker takes several at once.
		e.pass, e.tasks, e.batch, e.passesDone = p.passes[i], p.tasks[i], max(1, p.tasks[i]/(16*threads)), step
		e.next.Store(0)
		e.running.Add(threads - 1)
		for _, w := range e.workers[1:threads] {
			go w.start()
		}
		e.drain(e.workers[0])
		e.running.Wait()
	}
	return ctx.Err()
}

func (e *execution) drain(w *worker) {
	const stepsInPass = 1000
	for e.ctx.Err() == nil {
		from := int(e.next.Add(int64(e.batch))) - e.batch
		if from >= e.tasks {
			return
		}
		to := min(from+e.batch, e.tasks)
		e.pass.run(w, from, to)
		job.Report(e.ctx, "transforming", e.passesDone*stepsInPass+to*stepsInPass/e.tasks, passCount*stepsInPass)
	}
}

func (p *Plan) acquire(threads int) *execution {
	p.mutex.Lock()
	var e *execution
	if last := len(p.idle) - 1; last >= 0 {
		e, p.idle = p.idle[last], p.idle[:last]
	}
	p.mutex.Unlock()
	if e == nil {
		e = &execution{transform: transform{work: memory.Make[float64](p.length), prefetch: p.n > largeDegree}}
	}
	for len(e.workers) < threads {
		e.addWorker(p.height)
	}
	return e
}

func (e *execution) addWorker(height int) {
	const extraSpans = 512 // no task prefetches more spans than this and one for each row
	w := &worker{transform: &e.transform, panel: simd.NewPanel(height), ahead: make([]simd.Span, 0, height/suffixPanels+extraSpans)}
	w.start = func() {
		e.drain(w)
		e.running.Done()
	}
	e.workers = append(e.workers, w)
}

func (p *Plan) release(e *execution) {
	e.ctx, e.function, e.spectrum = nil, nil, nil
	p.mutex.Lock()
	p.idle = append(p.idle, e)
	p.mutex.Unlock()
}
