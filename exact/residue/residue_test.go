package residue

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/perm"
)

var largest, _ = NewField(Limit - 5)

func randomResidues(source *rand.Rand, length int) []uint64 {
	x := make([]uint64, length)
	for i := range x {
		x[i] = source.Uint64N(largest.P)
	}
	return x
}

func evaluate(p Poly, x uint64) (value uint64) {
	for _, c := range slices.Backward(p) {
		value = (value*x + c) % largest.P
	}
	return value
}

func TestLiftRecoversIntegersOfEitherSign(t *testing.T) {
	const bitLen = 200
	var v exact.Ints
	limit := new(big.Int).Lsh(big.NewInt(1), bitLen)
	for _, x := range []*big.Int{big.NewInt(0), big.NewInt(-1), limit.Sub(limit, big.NewInt(1)), new(big.Int).Neg(limit)} {
		v = v.Append(x)
	}
	var lift Lift
	for f := range Fields() {
		if lift.Covers(bitLen) {
			break
		}
		residues := make([]uint64, v.Len())
		for i := range residues {
			residues[i] = f.Entry(v, i)
		}
		lift.Add(f, residues)
	}
	for i := range v.Len() {
		if got := lift.Ints().At(i); got.Cmp(v.At(i)) != 0 {
			t.Errorf("%v came back as %v", v.At(i), got)
		}
	}
}

func TestCharacteristicAgreesWithLeibnizsFormula(t *testing.T) {
	source, f := rand.New(rand.NewPCG(1, 1)), largest
	for trial := range 60 {
		d, x := 1+trial%5, source.Uint64N(f.P)
		entries := randomResidues(source, d*d)
		for range trial % 4 * d { // zeros force the pivots to move
			entries[source.IntN(d*d)] = 0
		}
		want := uint64(0)
		for sigma := range perm.All(d) {
			term := f.Int(sigma.Sign())
			for i, j := range sigma {
				term = f.Mul(term, f.Sub(map[bool]uint64{true: x}[i == j], entries[i*d+j]))
			}
			want = f.Add(want, term)
		}
		if got := evaluate(f.Characteristic(slices.Collect(slices.Chunk(entries, d))), x); got != want {
			t.Fatalf("trial %d: got %d, want %d", trial, got, want)
		}
	}
}

func TestSpanCountsIndependentVectors(t *testing.T) {
	source, span := rand.New(rand.NewPCG(2, 2)), Span{Field: largest}
	basis := slices.Collect(slices.Chunk(randomResidues(source, 3*7), 7))
	for range 10 {
		v := make([]uint64, 7)
		for _, b := range basis {
			AddScaled(v, source.Uint64N(largest.P), b)
		}
		span.Add(v)
	}
	if span.Rank() != len(basis) {
		t.Errorf("the rank is %d", span.Rank())
	}
}

func TestInterpolateInvertsEvaluation(t *testing.T) {
	p := Poly(randomResidues(rand.New(rand.NewPCG(3, 3)), 30))
	var rows [][]uint64
	for x := range p {
		rows = append(rows, []uint64{evaluate(p, uint64(x))})
	}
	if largest.Interpolate(rows); !slices.Equal(slices.Concat(rows...), p) {
		t.Errorf("got %v, want %v", rows, p)
	}
}

func TestNewFieldTakesOnlySmallPrimes(t *testing.T) {
	for p, want := range map[int]bool{2: true, 11: true, 1: false, 9: false, -7: false, Limit + 15: false} {
		if _, err := NewField(p); (err == nil) != want {
			t.Errorf("%d gave %v", p, err)
		}
	}
}
