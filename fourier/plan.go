// Package fourier computes the Fourier transform on the symmetric group S_n,
//
//	f̂(λ) = Σ f(σ) ρ_λ(σ),   f(σ) = (1/n!) Σ d_λ tr[f̂(λ) ρ_λ(σ⁻¹)],
//
// with ρ_λ in Young's orthogonal form. A function is a slice of n! values in
// lexicographic order of one-line notation, so that f(σ) is f[σ.Index()]. NaN
// and infinities propagate as they do in any floating-point sum.
//
// A [Plan] transforms dense functions: real or complex, alone or in batches, exactly
// or modulo a prime. A [Sparse] function gives a band-limited [Spectrum] at any n, and a
// [Quotient] transforms functions of top-k lists and tied rankings.
//
// The context of a call bounds its threads, receives its progress and cancels
// it; see package job. The result is the same for every number of threads.
package fourier

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// MaxDegree is the largest n that can be planned. Its data fill 50 GB.
const MaxDegree = 13

const (
	passCount = 3

	// From this degree on the data outgrow the second-level cache, and both
	// threads and the prefixPass pay for themselves.
	largeDegree = 9
)

// A Plan transforms functions on S_n. It is safe for concurrent use. It keeps a
// work array of n! values for each call that has run at the same time.
//
// A transform makes three passes over memory: levels 1 … n−4 of the recursion,
// from the function into the work array; levels up to n−1, in place there; and
// level n, into the spectrum. Each pass loads a panel of eight independent
// lanes, runs a program of butterflies on it in cache, and stores it.
type Plan struct {
	n, length        int
	lattice          lattice
	forward, inverse simd.Scalars
	passes           [passCount]pass
	tasks            [passCount]int
	height           int // of the tallest panel
	kernels          simd.InstructionSet
	list             blockList
	wholePasses      func() [simd.Lanes]*columnPass // for batches

	mutex sync.Mutex
	idle  []*execution
}

// NewPlan plans the transform on S_n. It refuses an n for which a function and
// the work array would not fit in memory.
func NewPlan(n int) (*Plan, error) {
	if err := CheckDegree(n, 2); err != nil {
		return nil, err
	}
	low := 0
	if n >= largeDegree {
		low = n - suffixLength
	}
	return newPlan(n, low), nil
}

// newPlan gives the first pass the levels up to low, which is 0 or n−4.
func newPlan(n, low int) *Plan {
	planner, middle := newPlanner(newLattice(n, everyShape), 0), max(n-1, 0)
	l := newLayout(planner.lattice, n, low)
	p := &Plan{n: n, length: factorial(n), lattice: planner.lattice, kernels: simd.Best()}
	p.forward, p.inverse = p.lattice.orthogonalButterflies()
	p.wholePasses = sync.OnceValue(func() [simd.Lanes]*columnPass { return newWholePasses(p.lattice) })
	for _, lambda := range p.lattice[n] {
		p.list = p.list.with(lambda.partition, lambda.dimension, lambda.dimension)
	}
	if low > 0 {
		p.passes[0] = newPrefixPass(planner, l)
	} else {
		p.passes[0] = newShufflePass(l)
	}
	middlePass, starts := newMiddlePass(l, planner.programs(low, middle))
	p.passes[1], p.passes[2] = middlePass, newLastPass(l, planner.lattice[middle], planner.programs(middle, n), starts)
	for i, pass := range p.passes {
		tasks, height := pass.size()
		p.tasks[i], p.height = tasks, max(p.height, height)
	}
	return p
}

// CheckDegree refuses an n that cannot be planned, or for which the given number
// of arrays of n! values would not fit in memory.
func CheckDegree(n, arrays int) error {
	if n < 0 {
		return fmt.Errorf("the degree %d is negative", n)
	}
	what := fmt.Sprintf("working with dense functions on S_%d (%d × %d! values)", n, arrays, n)
	if err := job.CheckMemory(what, 8*float64(arrays)*math.Exp2(exact.Log2Factorial(n))); err != nil {
		return err
	}
	if n > MaxDegree {
		return fmt.Errorf("%w: dense transforms stop at S_%d", job.ErrTooLarge, MaxDegree)
	}
	return nil
}

// Degree returns the n for which length is n!. For length 1 that is 1.
func Degree(length int) (int, error) {
	n := 1
	for n < perm.MaxIndexed && factorial(n) < length {
		n++
	}
	if factorial(n) != length {
		below := max(n-1, 1)
		return 0, fmt.Errorf("a function on S_n has n! values, but this has %d (%d! is %d and %d! is %d)", length, below, factorial(below), below+1, factorial(below+1))
	}
	return n, nil
}

// N returns the degree that p transforms.
func (p *Plan) N() int { return p.n }

// NewFunction returns n! zeros, aligned and paged for the fastest transform.
// Any other slice works too.
func (p *Plan) NewFunction() []float64 { return memory.Make[float64](p.length) }

// NewSpectrum returns the spectrum of the zero function.
func (p *Plan) NewSpectrum() *Spectrum { return p.spectrumIn(p.NewFunction()) }

func (p *Plan) spectrumIn(data []float64) *Spectrum { return &Spectrum{matrices{p.n, p.list, data}} }

// Forward stores the transform of f in dst, or in a new spectrum if dst is nil,
// and returns it.
func (p *Plan) Forward(ctx context.Context, dst *Spectrum, f []float64) (*Spectrum, error) {
	if dst == nil {
		if err := CheckDegree(p.n, 3); err != nil {
			return nil, err
		}
		dst = p.NewSpectrum()
	}
	if err := p.run(ctx, f, dst, &p.forward, false); err != nil {
		return nil, err
	}
	return dst, nil
}

// Inverse stores the function whose transform is s in dst, or in a new slice if
// dst is nil, and returns it. s may be band-limited.
func (p *Plan) Inverse(ctx context.Context, dst []float64, s *Spectrum) ([]float64, error) {
	if dst == nil {
		if err := CheckDegree(p.n, 3); err != nil {
			return nil, err
		}
		dst = p.NewFunction()
	}
	if s.n == p.n && len(s.list) < len(p.list) && len(dst) == p.length {
		whole := p.spectrumIn(dst)
		clear(dst)
		s.copyTo(whole)
		s = whole
	}
	if err := p.run(ctx, dst, s, &p.inverse, true); err != nil {
		return nil, err
	}
	return dst, nil
}

// ForwardInPlace is [Plan.Forward] in twice the memory of the data, not three
// times: the spectrum takes over the memory of f.
func (p *Plan) ForwardInPlace(ctx context.Context, f []float64) (*Spectrum, error) {
	return p.Forward(ctx, p.spectrumIn(f), f)
}

// InverseInPlace is [Plan.Inverse] with the function taking over the memory of s.
func (p *Plan) InverseInPlace(ctx context.Context, s *Spectrum) ([]float64, error) {
	if len(s.list) < len(p.list) {
		return p.Inverse(ctx, nil, s)
	}
	return p.Inverse(ctx, s.data, s)
}

func (p *Plan) checkLength(length int) error {
	if length != p.length {
		return fmt.Errorf("a function on S_%d has %d values, but this has %d", p.n, p.length, length)
	}
	return nil
}

func (p *Plan) run(ctx context.Context, f []float64, s *Spectrum, scalars *simd.Scalars, inverse bool) error {
	if err := p.checkLength(len(f)); err != nil {
		return err
	}
	if s.n != p.n || len(s.data) != p.length {
		return fmt.Errorf("the plan is for whole spectra on S_%d, but this has %d blocks on S_%d", p.n, len(s.list), s.n)
	}
	return p.execute(ctx, f, s.data, scalars, inverse)
}

// RoundingBound returns an ε such that, barring overflow and underflow, a
// computed transform is the true transform of a function within ε‖f‖₂ of f.
//
// A value meets fewer than n²/2 butterflies. Each is orthogonal, of size at most
// 5, with entries within 5u of the true ones (u = 2⁻⁵³), and each sum adds at
// most 5u more, so it errs by under 10u·√5 < 24u in norm. The last scaling adds 3u.
func (p *Plan) RoundingBound() float64 { return float64(12*p.n*p.n+3) * 0x1p-53 }
