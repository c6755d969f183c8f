package job

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
)

// addressSpace returns what ulimit -v leaves for data, beside the addresses that are only reserved.
func addressSpace() (uint64, error) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64, err
	}
	var pages uint64
	var heap runtime.MemStats
	sizes, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(sizes), &pages)
	}
	runtime.ReadMemStats(&heap)
	return limit.Cur + heap.Sys - pages*uint64(os.Getpagesize()), err
}
