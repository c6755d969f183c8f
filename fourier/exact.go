package fourier

import (
	"context"
	"fmt"
	"math/big"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/young"
)

// Residues is a transform modulo a prime, in Young's seminormal form.
type Residues struct {
	field    residue.Field
	spectrum *Spectrum
	scales   [][]uint64
}

// Column appends column j of the block λ to dst.
func (r *Residues) Column(dst []uint64, lambda young.Partition, j int) []uint64 {
	s := find(r.spectrum.shapes, lambda)
	for _, x := range r.spectrum.data[s.start+j*s.dimension:][:s.dimension] {
		dst = append(dst, r.field.Mul(uint64(int64(x)+int64(r.field.P)), r.scales[s.id][j]))
	}
	return dst
}

// ForwardModulo stores the transform of the integers f, modulo a prime above n, in
// dst, or in a new value if dst is nil, and returns it. It runs the same programs as
// [Plan.Forward], on residues that float64 holds exactly.
func (p *Plan) ForwardModulo(ctx context.Context, dst *Residues, f exact.Ints, field residue.Field) (*Residues, error) {
	if field.P <= uint64(p.n) {
		return nil, fmt.Errorf("the prime must be above n = %d, but it is %d", p.n, field.P)
	}
	if dst == nil {
		dst = &Residues{spectrum: p.NewSpectrum()}
	}
	data := dst.spectrum.data
	if f.Len() != len(data) {
		return nil, fmt.Errorf("a function on S_%d has %d values, but this has %d", dst.spectrum.n, len(data), f.Len())
	}
	err := job.Ranges(ctx, "", len(data), 1<<15, func(_, from, to int) error {
		for i := from; i < to; i++ {
			data[i] = float64(field.Centred(field.Entry(f, i)))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	scalars := p.lattice.seminormalButterflies(field)
	dst.field, dst.scales = field, p.lattice.seminormalScales(field)
	return dst, p.run(job.WithProgress(ctx, nil), data, dst.spectrum, &scalars)
}

// ForwardExact returns the given blocks of the transform of f in Young's
// seminormal form, each row after row, from its transforms modulo enough primes.
func (p *Plan) ForwardExact(ctx context.Context, f exact.Rats, shapes []young.Partition) ([]exact.Rats, error) {
	// Every σ is a product in which s_j occurs at most n − j times, and the entries
	// of ρ(s_j) have denominators up to j. That gives a common denominator.
	den, lcm := big.NewInt(1), young.Partition{}
	for j := 1; j < p.n; j++ {
		lcm = lcm.Union(young.Partition{j})
		den.Mul(den, new(big.Int).Exp(lcm.Order(), big.NewInt(int64(p.n-j)), nil))
	}
	// An orthogonal entry is at most 1. A seminormal one is that times a ratio of
	// two weights, each a product of at most C(n,2) factors between 1 and √3.
	bitLen := f.Num.BitLen() + den.BitLen() + int(exact.Log2Factorial(p.n)) + 2 + 2*p.n*(p.n-1)/5
	entries := 0
	for _, lambda := range shapes {
		d := find(p.lattice[p.n], lambda).dimension
		entries += d * d
	}
	if err := job.CheckMemory(fmt.Sprintf("an exact transform on S_%d", p.n), float64(entries)*float64(64+bitLen/3)); err != nil {
		return nil, err
	}
	lifts, blocks := make([]residue.Lift, len(shapes)), make([]exact.Rats, len(shapes))
	var residues *Residues
	primes := 0
	for field := range residue.Fields() {
		if len(lifts) == 0 || lifts[0].Covers(bitLen) {
			break
		}
		var err error
		if residues, err = p.ForwardModulo(ctx, residues, f.Num, field); err != nil {
			return nil, err
		}
		err = job.Each(ctx, "", len(shapes), func(_, i int) error {
			d := find(p.lattice[p.n], shapes[i]).dimension
			block, column := make([]uint64, d*d), make([]uint64, 0, d)
			for j := range d {
				for row, x := range residues.Column(column, shapes[i], j) {
					block[row*d+j] = x
				}
			}
			field.Scale(block, field.Big(den))
			lifts[i].Add(field, block)
			return nil
		})
		if err != nil {
			return nil, err
		}
		primes++
		job.Report(ctx, "transforming exactly", primes, bitLen/25+2)
	}
	den.Mul(den, f.Den)
	for i := range lifts {
		blocks[i], lifts[i] = exact.Rats{Num: lifts[i].Ints(), Den: den}, residue.Lift{}
	}
	return blocks, nil
}
