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

// seminormalBounds returns a denominator for every entry of every ρ(σ) in the
// seminormal form, and the bits that a sum of n! such numerators can take.
func seminormalBounds(n int) (den *big.Int, bitLen int) {
	// Every σ is a product in which s_j occurs at most n − j times, and the entries
	// of ρ(s_j) have denominators up to j.
	den, lcm := big.NewInt(1), young.Partition{}
	for j := 1; j < n; j++ {
		lcm = lcm.Union(young.Partition{j})
		den.Mul(den, new(big.Int).Exp(lcm.Order(), big.NewInt(int64(n-j)), nil))
	}
	// An orthogonal entry is at most 1. A seminormal one is that times a ratio of
	// two weights, each a product of at most C(n,2) factors between 1 and √3.
	return den, den.BitLen() + int(exact.Log2Factorial(n)) + 2 + 2*n*(n-1)/5
}

// eachPrime calls do for enough primes to recover some integers of the given length.
func (p *Plan) eachPrime(ctx context.Context, count, bitLen int, do func(residue.Field) error) error {
	if err := job.CheckMemory(fmt.Sprintf("an exact transform on S_%d", p.n), float64(count)*float64(64+bitLen/3)); err != nil {
		return err
	}
	var cover residue.Lift
	primes := 0
	for field := range residue.Fields() {
		if count == 0 || cover.Covers(bitLen) {
			break
		}
		if err := do(field); err != nil {
			return err
		}
		cover.Add(field, nil)
		primes++
		job.Report(ctx, "transforming exactly", primes, bitLen/25+2)
	}
	return nil
}

// dimensions returns those of some partitions of n, and the sum of their squares.
func (p *Plan) dimensions(shapes []young.Partition) (dimensions []int, entries int, err error) {
	for _, lambda := range shapes {
		s := find(p.lattice[p.n], lambda)
		if s == nil {
			return nil, 0, fmt.Errorf("%s is not a partition of %d", lambda.Compact(), p.n)
		}
		dimensions, entries = append(dimensions, s.dimension), entries+s.dimension*s.dimension
	}
	return dimensions, entries, nil
}

// ForwardExact returns the given blocks of the transform of f in Young's
// seminormal form, each row after row, from its transforms modulo enough primes.
func (p *Plan) ForwardExact(ctx context.Context, f exact.Rats, shapes []young.Partition) ([]exact.Rats, error) {
	dimensions, entries, err := p.dimensions(shapes)
	if err != nil {
		return nil, err
	}
	den, growth := seminormalBounds(p.n)
	lifts, blocks := make([]residue.Lift, len(shapes)), make([]exact.Rats, len(shapes))
	var residues *Residues
	err = p.eachPrime(ctx, entries, f.Num.BitLen()+growth, func(field residue.Field) (err error) {
		if residues, err = p.ForwardModulo(ctx, residues, f.Num, int(field.P)); err != nil {
			return err
		}
		return job.Each(ctx, "", len(shapes), func(_, i int) error {
			block := residues.rows(shapes[i], dimensions[i])
			field.Scale(block, field.Big(den))
			lifts[i].Add(field, block)
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	den.Mul(den, f.Den)
	for i := range lifts {
		blocks[i], lifts[i] = exact.Rats{Num: lifts[i].Ints(), Den: den}, residue.Lift{}
	}
	return blocks, nil
}

// InverseExact inverts [Plan.ForwardExact]. A block that is left out is 0.
func (p *Plan) InverseExact(ctx context.Context, shapes []young.Partition, blocks []exact.Rats) (exact.Rats, error) {
	common, whole, bitLen := big.NewInt(1), make([]exact.Rats, len(blocks)), 0
	for _, b := range blocks {
		common = exact.LCM(common, b.Den)
	}
	for i, b := range blocks {
		whole[i] = exact.Rats{Num: b.Scale(new(big.Rat).SetFrac(common, b.Den)).Num, Den: big.NewInt(1)}
		bitLen = max(bitLen, whole[i].Num.BitLen())
	}
	den, growth := seminormalBounds(p.n)
	den.Mul(den, exact.Factorial(p.n))
	var lift residue.Lift
	// The weights d_λ add at most √n! to the sum.
	err := p.eachPrime(ctx, p.length, bitLen+growth+int(exact.Log2Factorial(p.n))/2+1, func(field residue.Field) error {
		values, err := p.inverseOfBlocks(ctx, shapes, whole, int(field.P))
		if err == nil {
			field.Scale(values, field.Big(den))
			lift.Add(field, values)
		}
		return err
	})
	return exact.Rats{Num: lift.Ints(), Den: den.Mul(den, common)}, err
}
