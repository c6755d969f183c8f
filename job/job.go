// Package job controls long computations through their context: how many
// threads they use, and where they report progress. Cancelling the context
// stops them.
package job

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

type (
	threadsKey  struct{}
	progressKey struct{}
)

// WithThreads returns a context under which work uses at most n threads.
func WithThreads(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, threadsKey{}, max(n, 1))
}

// Threads returns the bound set by [WithThreads], or else GOMAXPROCS.
func Threads(ctx context.Context) int {
	if n, ok := ctx.Value(threadsKey{}).(int); ok {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// A Progress is told that done of the total steps of a stage are finished.
// Several goroutines may call it at once.
type Progress func(stage string, done, total int)

// WithProgress returns a context under which work reports to p, or to nobody
// if p is nil.
func WithProgress(ctx context.Context, p Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, p)
}

// Report passes progress to the function set by [WithProgress], if any.
func Report(ctx context.Context, stage string, done, total int) {
	if p, _ := ctx.Value(progressKey{}).(Progress); p != nil {
		p(stage, done, total)
	}
}

// Each runs the tasks 0 … count−1, starting them in order, on up to
// Threads(ctx) threads. It stops at the first error, or when ctx is cancelled.
// A task's worker number is below Threads(ctx) and is shared with no task
// running at the same time, so it can index scratch space. Progress is
// reported under the name stage, unless that is empty.
func Each(ctx context.Context, stage string, count int, do func(worker, task int) error) error {
	var next, done atomic.Int64
	work := func(ctx context.Context, worker int) error {
		for ctx.Err() == nil {
			task := int(next.Add(1)) - 1
			if task >= count {
				break
			}
			if err := do(worker, task); err != nil {
				return err
			}
			if stage != "" {
				Report(ctx, stage, int(done.Add(1)), count)
			}
		}
		return ctx.Err()
	}
	workers := min(Threads(ctx), count)
	if workers <= 1 {
		return work(ctx, 0)
	}
	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() error { return work(ctx, worker) })
	}
	return group.Wait()
}

// Ranges is [Each] for many small tasks: do receives consecutive ranges
// [from, to) of at most size indices, which together cover 0 … count−1.
func Ranges(ctx context.Context, stage string, count, size int, do func(worker, from, to int) error) error {
	return Each(ctx, stage, (count+size-1)/size, func(worker, task int) error {
		return do(worker, task*size, min((task+1)*size, count))
	})
}

// InOrder is [Each] for tasks with a serial ending, such as writing what they have
// formatted: each task's finish runs after that of the task before it.
func InOrder(ctx context.Context, stage string, count int, do func(worker, task int) (finish func() error)) error {
	finished := make([]chan struct{}, count+1)
	for i := range finished {
		finished[i] = make(chan struct{})
	}
	close(finished[0])
	var err error
	return Each(ctx, stage, count, func(worker, task int) error {
		defer close(finished[task+1])
		finish := do(worker, task)
		if <-finished[task]; err == nil {
			err = finish()
		}
		return err
	})
}
