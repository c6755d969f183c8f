package fourier

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// MaxPrime is above every modulus. Below 2²⁶ the transform is faster.
const MaxPrime = simd.MaxModulus

// Residues is a transform modulo a prime, in Young's seminormal form. It runs the
// same programs as [Plan.Forward], on residues that float64 holds exactly.
type Residues struct {
	prime    int
	modulus  simd.Modulus
	spectrum *Spectrum
	scales   [][]float64
}

// NewResidues returns the transform of 0 modulo a prime above n.
func (p *Plan) NewResidues(prime int) (*Residues, error) {
	r := &Residues{spectrum: p.NewSpectrum()}
	return r, r.setPrime(p, prime)
}

func (r *Residues) setPrime(p *Plan, prime int) error {
	if prime <= p.n || prime >= MaxPrime || !big.NewInt(int64(prime)).ProbablyPrime(0) { // which is certain below 2⁶⁴
		return fmt.Errorf("the modulus must be a prime above n = %d and below 2^50, and %d is not", p.n, prime)
	}
	r.prime, r.modulus = prime, simd.NewModulus(prime)
	r.scales = p.lattice.seminormalScales(r.modulus)
	return nil
}

func (r *Residues) column(lambda young.Partition, j int) (held []float64, scale float64) {
	i := r.spectrum.indexOf(lambda)
	b := r.spectrum.list[i]
	return r.spectrum.values(b)[j*b.rows:][:b.rows], r.scales[i][j]
}

// Column appends column j of the block λ to dst, as values from 0 to p − 1.
func (r *Residues) Column(dst []uint64, lambda young.Partition, j int) []uint64 {
	held, scale := r.column(lambda, j)
	for _, x := range held {
		dst = append(dst, r.modulus.Least(r.modulus.Mul(x, scale)))
	}
	return dst
}

// SetColumn sets column j of the block λ to d_λ values, modulo p.
func (r *Residues) SetColumn(lambda young.Partition, j int, values []uint64) {
	held, scale := r.column(lambda, j)
	scale = r.modulus.Quo(1, scale)
	for i := range held {
		held[i] = r.modulus.Mul(r.modulus.Reduce(float64(values[i]%uint64(r.prime))), scale)
	}
}

const valuesInTask = 1 << 15

// ForwardModulo stores the transform of the integers f, modulo a prime above n, in
// dst, or in a new value if dst is nil, and returns it.
func (p *Plan) ForwardModulo(ctx context.Context, dst *Residues, f exact.Ints, prime int) (*Residues, error) {
	if dst == nil {
		dst = &Residues{spectrum: p.NewSpectrum()}
	}
	data := dst.spectrum.data
	if err := cmp.Or(p.checkLength(f.Len()), p.checkLength(len(data)), dst.setPrime(p, prime)); err != nil {
		return nil, err
	}
	err := job.Ranges(ctx, "", len(data), valuesInTask, func(_, from, to int) error {
		for i := from; i < to; i++ {
			data[i] = dst.modulus.Reduce(float64(f.Remainder(i, int64(prime))))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	scalars := p.lattice.seminormalButterflies(dst.modulus, false)
	return dst, p.run(job.WithProgress(ctx, nil), data, dst.spectrum, &scalars, false)
}

// InverseModulo returns the function whose transform is r, as values from 0 to p − 1.
func (p *Plan) InverseModulo(ctx context.Context, r *Residues) ([]uint64, error) {
	f, values, scalars := p.NewFunction(), memory.Make[uint64](p.length), p.lattice.seminormalButterflies(r.modulus, true)
	if err := p.run(job.WithProgress(ctx, nil), f, r.spectrum, &scalars, true); err != nil {
		return nil, err
	}
	return values, job.Ranges(ctx, "", len(f), valuesInTask, func(_, from, to int) error {
		for i := from; i < to; i++ {
			values[i] = r.modulus.Least(f[i])
		}
		return nil
	})
}
