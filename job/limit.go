package job

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// ErrTooLarge is wrapped by every refusal of a job for its size.
var ErrTooLarge = errors.New("too large")

// MemoryLimit returns the bytes that the machine, its control group, ulimit -v and GOMEMLIMIT allow.
func MemoryLimit() int64 {
	limit := uint64(debug.SetMemoryLimit(-1))
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, addressSpace} {
		if n, err := provider(); err == nil {
			limit = min(limit, n)
		}
	}
	return int64(limit)
}

// CheckMemory refuses the job described by what if it needs more bytes than
// [MemoryLimit]. Sizes are floats so that estimates cannot overflow.
func CheckMemory(what string, bytes float64) error {
	if bytes < 32<<20 {
		return nil // not worth the system calls
	}
	limit := float64(MemoryLimit())
	if bytes <= limit {
		return nil
	}
	return fmt.Errorf("%w: %s would need %s of memory, and the limit here is %s", ErrTooLarge, what, size(bytes), size(limit))
}

// MaxSteps is the most work that one job may take, in steps of about a
// nanosecond: a few hours on one core.
const MaxSteps = 1e13

// CheckSteps refuses the job described by what if its estimated work exceeds
// [MaxSteps].
func CheckSteps(what string, steps float64) error {
	if steps <= MaxSteps {
		return nil
	}
	return fmt.Errorf("%w: %s would take %s steps (%s core-hours), and the limit is %.0e", ErrTooLarge, what, roughly(steps), roughly(steps/3.6e12), MaxSteps)
}

func size(bytes float64) string {
	if bytes < 1e21 {
		return humanize.SIWithDigits(bytes, 1, "B")
	}
	return roughly(bytes) + " bytes"
}

func roughly(x float64) string {
	if math.IsInf(x, 1) {
		return "over 1e+308"
	}
	return fmt.Sprintf("about %.2g", x)
}
