package posdef_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

// kernelMatrix returns K(x, y) = f(y x⁻¹).
func kernelMatrix(n int, f []*big.Int) (k [][]*big.Int) {
	for x := range perm.All(n) {
		var row []*big.Int
		for y := range perm.All(n) {
			row = append(row, new(big.Int).Set(f[y.Mul(x.Inverse()).Index()]))
		}
		k = append(k, row)
	}
	return k
}

// inertia counts the signs of the pivots in Bareiss's elimination of a symmetric matrix.
func inertia(a [][]*big.Int) (positive, negative int64) {
	previous, product := big.NewInt(1), new(big.Int)
	for ; len(a) > 0; a = a[1:] {
		j := slices.IndexFunc(a[0], func(x *big.Int) bool { return x.Sign() != 0 })
		// Adding row and column j, once or twice, makes the pivot nonzero.
		for j > 0 && a[0][0].Sign() == 0 {
			for i := range a {
				a[0][i].Add(a[0][i], a[j][i])
			}
			for i := range a {
				a[i][0].Add(a[i][0], a[i][j])
			}
		}
		for i := 1; i < len(a); i++ {
			for k := 1; k <= i && j >= 0; k++ {
				x := a[i][k]
				a[k][i].Set(x.Quo(x.Sub(x.Mul(x, a[0][0]), product.Mul(a[0][i], a[0][k])), previous))
			}
		}
		for i := 1; i < len(a); i++ {
			a[i] = a[i][1:]
		}
		if j < 0 {
			continue
		}
		if a[0][0].Sign() == previous.Sign() {
			positive++
		} else {
			negative++
		}
		previous = a[0][0]
	}
	return positive, negative
}

// onTheCone returns the autocorrelation of a random function that is constant on the
// cosets of a cyclic subgroup. It is PSD, and singular if that subgroup is not trivial.
func onTheCone(n int, source *rand.Rand) []*big.Int {
	group, generator := slices.Collect(perm.All(n)), perm.Random(n, source)
	g, f := make([]int64, len(group)), make([]*big.Int, len(group))
	for range 1 + source.IntN(5) {
		x, weight := perm.Random(n, source), source.Int64N(7)-3
		for k := range int(generator.Order().Int64()) {
			g[x.Mul(generator.Pow(k)).Index()] += weight
		}
	}
	for i, sigma := range group {
		sum := int64(0)
		for j, x := range group {
			sum += g[j] * g[sigma.Mul(x).Index()]
		}
		f[i] = big.NewInt(sum)
	}
	return f
}

func TestVerdictsAgreeWithEliminationOnTheFullMatrix(t *testing.T) {
	seen := map[posdef.Verdict]int{}
	for trial := range 160 {
		source, n := rand.New(rand.NewPCG(uint64(trial), 4)), 2+trial%3
		if trial < 12 {
			n = 5
		}
		f, scale := onTheCone(n, source), []uint{0, 70, 300}[source.IntN(3-n/5)]
		for i := range f {
			f[i].Lsh(f[i], scale)
		}
		// Stay on the cone, or move a hair's breadth inside, outside or askew.
		sigma := perm.Random(n, source)
		switch one := big.NewInt(1); trial % 4 {
		case 1:
			f[0].Add(f[0], one)
		case 2:
			f[0].Sub(f[0], one)
		case 3:
			f[sigma.Index()].Add(f[sigma.Index()], one)
			f[sigma.Inverse().Index()].Add(f[sigma.Inverse().Index()], one)
		}
		positive, negative := inertia(kernelMatrix(n, f))
		zero, want := int64(len(f))-positive-negative, posdef.Definite
		if negative > 0 {
			want = posdef.NotPSD
		} else if zero > 0 {
			want = posdef.Semidefinite
		}
		seen[want]++
		// A positive factor changes no sign, and an irrational one takes another route.
		for _, factor := range []symbolic.Expr{symbolic.Rat(big.NewRat(3, 7)), must(symbolic.Int(2).Log())} {
			r := decide(must(posdef.FromFunc(n, func(sigma perm.Perm) symbolic.Expr { return factor.Scale(new(big.Rat).SetInt(f[sigma.Index()])) })))
			if k := r.Inertia; r.Verdict != want || k.Positive.Int64() != positive || k.Zero.Int64() != zero || k.Negative.Int64() != negative {
				t.Fatalf("trial %d, times %v: got %s with the inertia %v, want %s with %d %d %d", trial, factor, r.Verdict, k, want, positive, zero, negative)
			}
		}
	}
	if min(seen[posdef.Definite], seen[posdef.Semidefinite], seen[posdef.NotPSD]) < 20 {
		t.Errorf("the trials are too one-sided: %v", seen)
	}
}

func TestTheLeastEigenvalueIsThatOfTheFullMatrix(t *testing.T) {
	for trial := range 20 {
		const n, order = 4, 24
		source, f, k := rand.New(rand.NewPCG(uint64(trial), 5)), make([]*big.Int, order), mat.NewSymDense(order, nil)
		for sigma := range perm.All(n) {
			f[sigma.Index()] = big.NewInt(source.Int64N(100) - 50)
			f[sigma.Inverse().Index()] = f[sigma.Index()]
		}
		for i, row := range kernelMatrix(n, f) {
			for j, x := range row {
				k.SetSym(i, j, float64(x.Int64()))
			}
		}
		var solver mat.EigenSym
		solver.Factorize(k, false)
		want := solver.Values(nil)[0]
		got := decide(must(posdef.FromFunc(n, func(sigma perm.Perm) symbolic.Expr { return symbolic.Int(int(f[sigma.Index()].Int64())) }))).Least.Least
		if lower, upper := float(got.Lower), float(got.Upper); lower > want+1e-12 || upper < want-1e-12 || upper-lower > 1e-8 {
			t.Errorf("trial %d: the least eigenvalue is %v, but the enclosure is [%v, %v]", trial, want, lower, upper)
		}
	}
}
