package fourier

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

// Up to this degree, eight whole functions fit in the second-level cache as one panel.
const batchDegree = 7

// A Batch is the spectra of many functions, in one array.
type Batch struct {
	plan *Plan
	data []float64
}

// Len returns the number of spectra.
func (b Batch) Len() int { return len(b.data) / b.plan.length }

// At returns a view of the i-th spectrum.
func (b Batch) At(i int) *Spectrum {
	return b.plan.spectrumIn(b.data[i*b.plan.length:][:b.plan.length])
}

// Set copies s, which is on the same group and may be band-limited, into the i-th spectrum.
func (b Batch) Set(i int, s *Spectrum) {
	clear(b.At(i).data)
	s.copyTo(b.At(i))
}

// NewBatch returns spectra of zeros.
func (p *Plan) NewBatch(count int) Batch { return Batch{p, memory.Make[float64](count * p.length)} }

// ForwardBatch transforms functions that stand one after another, and takes over their
// memory. For small n it is faster than one call for each, since every lane is full.
func (p *Plan) ForwardBatch(ctx context.Context, functions []float64) (Batch, error) {
	if len(functions)%p.length != 0 {
		return Batch{}, fmt.Errorf("%d values are not a whole number of functions on S_%d", len(functions), p.n)
	}
	b := Batch{p, functions}
	return b, b.run(ctx, false)
}

// Inverse returns the functions, one after another, which take over the memory of b.
func (b Batch) Inverse(ctx context.Context) ([]float64, error) { return b.data, b.run(ctx, true) }

func (b Batch) run(ctx context.Context, inverse bool) error {
	p, scalars := b.plan, &b.plan.forward
	if inverse {
		scalars = &p.inverse
	}
	if p.n > batchDegree || b.Len() < simd.Lanes {
		each := ctx
		if p.n >= largeDegree {
			each = job.WithThreads(ctx, 1) // the transform has threads of its own
		}
		return job.Each(each, "", b.Len(), func(_, i int) error { return p.run(ctx, b.At(i).data, b.At(i), scalars, inverse) })
	}
	whole, workers := p.wholePasses(), make([]*worker, job.Threads(ctx))
	return job.Ranges(ctx, "transforming", b.Len(), simd.Lanes*(1+8192/p.length), func(i, from, to int) error {
		if workers[i] == nil {
			workers[i] = &worker{transform: &transform{kernels: p.kernels, scalars: scalars, inverse: inverse}, panel: simd.NewPanel(p.length)}
		}
		for w := workers[i]; from < to; from += simd.Lanes {
			w.work = b.data[from*p.length:]
			w.spectrum = w.work
			whole[min(to-from, simd.Lanes)-1].run(w, 0, 1)
		}
		return nil
	})
}

// newWholePasses returns, for 1 to 8 functions, the pass that does every level on them.
func newWholePasses(l lattice) (passes [simd.Lanes]*columnPass) {
	n := len(l) - 1
	program, length, values := newPlanner(l, 0).program(l[0][0], n), factorial(n), perm.Identity(n)
	var inputs []simd.Row
	for sigma := range perm.All(n) {
		inputs = append(inputs, simd.RowAt(coset(n, values, sigma)))
	}
	for i := range passes {
		starts := func(offset int) [simd.Lanes]int {
			return laneStarts(0, i+1, func(lane int) int { return lane*length + offset })
		}
		p := panel{program: program, input: simd.Columns{Starts: starts(0), Rows: inputs, Length: length}}
		for _, lambda := range l[n] {
			rows := program.block(lambda)
			p.outputs = append(p.outputs, output{simd.Columns{Starts: starts(lambda.start), Rows: rows, Length: len(rows)}, rootHooks(n, lambda.dimension)})
		}
		passes[i] = &columnPass{panels: []panel{p}, last: true}
	}
	return passes
}
