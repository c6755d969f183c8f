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

// residuesOf returns rationals modulo the prime, from 0 up.
func (r *Residues) residuesOf(x exact.Rats) ([]uint64, error) {
	p := big.NewInt(int64(r.prime))
	inverse := new(big.Int).ModInverse(x.Den, p)
	if inverse == nil {
		return nil, fmt.Errorf("a denominator is a multiple of the modulus %d", r.prime)
	}
	values, scale := make([]uint64, x.Num.Len()), r.modulus.Reduce(float64(inverse.Int64()))
	for i := range values {
		values[i] = r.modulus.Least(r.modulus.Mul(r.modulus.Reduce(float64(x.Num.Remainder(i, p.Int64()))), scale))
	}
	return values, nil
}

func wholeNumbers(values []uint64) exact.Rats {
	v := exact.NewInts(len(values), 1)
	for i, x := range values {
		v.SetInt64(i, int64(x))
	}
	return exact.Rats{Num: v, Den: big.NewInt(1)}
}

// rows returns the block λ, row after row.
func (r *Residues) rows(lambda young.Partition, d int) []uint64 {
	block, column := make([]uint64, d*d), make([]uint64, 0, d)
	for j := range d {
		for row, x := range r.Column(column, lambda, j) {
			block[row*d+j] = x
		}
	}
	return block
}

// setRows sets the block λ to rationals, row after row.
func (r *Residues) setRows(lambda young.Partition, d int, block exact.Rats) error {
	values, err := r.residuesOf(block)
	for j, column := 0, make([]uint64, d); j < d && err == nil; j++ {
		for row := range column {
			column[row] = values[row*d+j]
		}
		r.SetColumn(lambda, j, column)
	}
	return err
}

// ForwardResidues is [Plan.ForwardExact] modulo a prime: its entries are from 0 to p − 1.
func (p *Plan) ForwardResidues(ctx context.Context, f exact.Rats, shapes []young.Partition, prime int) (blocks []exact.Rats, err error) {
	dimensions, _, shapeErr := p.dimensions(shapes)
	r, err := p.NewResidues(prime)
	if err = cmp.Or(shapeErr, err); err != nil {
		return nil, err
	}
	values, err := r.residuesOf(f)
	if err == nil {
		_, err = p.ForwardModulo(ctx, r, wholeNumbers(values).Num, prime)
	}
	for i := 0; i < len(shapes) && err == nil; i++ {
		blocks = append(blocks, wholeNumbers(r.rows(shapes[i], dimensions[i])))
	}
	return blocks, err
}

// InverseResidues inverts [Plan.ForwardResidues]. A block that is left out is 0.
func (p *Plan) InverseResidues(ctx context.Context, shapes []young.Partition, blocks []exact.Rats, prime int) (exact.Rats, error) {
	values, err := p.inverseOfBlocks(ctx, shapes, blocks, prime)
	return wholeNumbers(values), err
}

func (p *Plan) inverseOfBlocks(ctx context.Context, shapes []young.Partition, blocks []exact.Rats, prime int) ([]uint64, error) {
	dimensions, _, shapeErr := p.dimensions(shapes)
	r, err := p.NewResidues(prime)
	err = cmp.Or(shapeErr, err)
	for i := 0; i < len(shapes) && err == nil; i++ {
		if d := dimensions[i]; len(blocks) != len(shapes) || blocks[i].Num.Len() != d*d {
			return nil, fmt.Errorf("the block %s must have %d × %d entries", shapes[i].Compact(), d, d)
		}
		err = r.setRows(shapes[i], dimensions[i], blocks[i])
	}
	if err != nil {
		return nil, err
	}
	return p.InverseModulo(ctx, r)
}
