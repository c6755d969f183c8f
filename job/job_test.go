package job_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/symtool/symtool/job"
)

func TestRangesCoverEachIndexOnce(t *testing.T) {
	for _, threads := range []int{1, 3, 50} {
		var reports atomic.Int64
		ctx := job.WithProgress(job.WithThreads(t.Context(), threads), func(string, int, int) { reports.Add(1) })
		seen := make([]int, 100)
		perWorker := make([]int, threads) // unsynchronised, for the race detector
		err := job.Ranges(ctx, "stage", len(seen), 7, func(worker, from, to int) error {
			perWorker[worker]++
			for i := from; i < to; i++ {
				seen[i]++
			}
			return nil
		})
		if err != nil || reports.Load() != 15 {
			t.Fatalf("%d threads: error %v, %d reports", threads, err, reports.Load())
		}
		for i, n := range seen {
			if n != 1 {
				t.Fatalf("%d threads: index %d visited %d times", threads, i, n)
			}
		}
	}
}

func TestEachStops(t *testing.T) {
	failure := errors.New("failure")
	for _, threads := range []int{1, 4} {
		ctx, cancel := context.WithCancel(job.WithThreads(t.Context(), threads))
		if err := job.Each(ctx, "", 1<<60, func(_, _ int) error { return failure }); err != failure {
			t.Errorf("got %v, want the task's error", err)
		}
		if err := job.Each(ctx, "", 1<<60, func(_, _ int) error { cancel(); return nil }); err != context.Canceled {
			t.Errorf("got %v, want cancellation", err)
		}
	}
}
