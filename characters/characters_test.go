package characters

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func partitions(n int) []young.Partition { return slices.Collect(young.Partitions(n)) }

func entries(v byPartition) (list []*big.Rat) {
	for _, x := range v.All() {
		list = append(list, x)
	}
	return list
}

// randomValues are of the given length in bits, and 0 with the given chance.
func randomValues(source *rand.Rand, n, bitLen int, zeros float64) (values []*big.Rat) {
	for range young.Partitions(n) {
		x := new(big.Int)
		for keep := source.Float64() >= zeros; keep && x.BitLen() < bitLen; {
			x.Add(x.Lsh(x, 1), big.NewInt(source.Int64N(2)))
		}
		values = append(values, new(big.Rat).SetFrac(x, big.NewInt([]int64{1, -1, 2, -3}[source.IntN(4)])))
	}
	return values
}

func TestTransformMatchesTheDefinition(t *testing.T) {
	ctx, source := t.Context(), rand.New(rand.NewPCG(1, 1))
	for n := range 13 {
		for _, bitLen := range []int{1, 30, 61, 64, 200, 700} {
			f := must(NewFunction(n, randomValues(source, n, bitLen, source.Float64())))
			d := must(f.Decompose(ctx))
			for lambda, c := range d.All() {
				want := new(big.Rat)
				for mu, x := range f.All() {
					want.Add(want, x.Mul(x, new(big.Rat).SetFrac(must(Value(ctx, lambda, mu)), mu.CentralizerOrder())))
				}
				if c.Cmp(want) != 0 {
					t.Fatalf("%d bits: the coefficient of %v is %v, want %v", bitLen, lambda, c, want)
				}
			}
			if diff := cmp.Diff(entries(f.byPartition), entries(must(d.Compose(ctx)).byPartition), exactly); diff != "" {
				t.Fatalf("S_%d, %d bits: the round trip differs: %s", n, bitLen, diff)
			}
		}
	}
}

// The extremes of the bounds that choose the widths: a constant function, whose
// one sum is n! times it, and equal coefficients, which count square roots.
func TestTransformAtTheEdgeOfEachWidth(t *testing.T) {
	const n = 14
	ctx, transform := t.Context(), must(NewTransform(t.Context(), n))
	for bitLen := range 135 {
		c := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(-1), uint(bitLen)))
		for _, c := range []*big.Rat{c, new(big.Rat).Sub(big.NewRat(-1, 1), c)} {
			constant := slices.Repeat([]*big.Rat{c}, len(partitions(n)))
			if got := must(transform.Decompose(ctx, must(NewFunction(n, constant)))).At(young.Partition{n}); got.Cmp(c) != 0 {
				t.Fatalf("the constant %v has the mean %v", c, got)
			}
			for class, got := range must(transform.Compose(ctx, must(NewDecomposition(ctx, n, constant)))).All() {
				if want := new(big.Rat).SetInt(class.SquareRoots()); got.Cmp(want.Mul(want, c)) != 0 {
					t.Fatalf("%v Σχ(%v) = %v, want %v", c, class, got, want)
				}
			}
		}
	}
}

// q^cycles has the eigenvalues Π(q + content).
func TestTransformPastOneWord(t *testing.T) {
	n := 38
	if os.Getenv("SYMTOOL_SLOW") != "" {
		n = 60
	}
	ctx, q := t.Context(), int64(-7)
	f := must(FunctionOf(ctx, n, func(class young.Partition) *big.Rat {
		return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(q), big.NewInt(int64(len(class))), nil))
	}))
	d := must(f.Decompose(ctx))
	for lambda := range young.Partitions(n) {
		want := big.NewRat(1, 1)
		for box := range lambda.Boxes() {
			want.Num().Mul(want.Num(), big.NewInt(q+int64(box.Content())))
		}
		if got := d.Eigenvalue(lambda); got.Cmp(want) != 0 {
			t.Fatalf("the eigenvalue at %v is %v, want %v", lambda, got, want)
		}
	}
	if !cmp.Equal(entries(f.byPartition), entries(must(d.Compose(ctx)).byPartition), exactly) {
		t.Error("the round trip differs")
	}
}

func TestSharesAddUp(t *testing.T) {
	for _, n := range []int{0, 1, 2, 3, 17} {
		whole := must(NewTable(n))
		for _, k := range []int{1, 3, 10} {
			sum, classes := newStats(), []young.Partition(nil)
			for i := 1; i <= k; i++ {
				part := must(NewTablePart(n, i, k))
				stats := must(part.Stats(job.WithThreads(t.Context(), i)))
				if diff := cmp.Diff(statsByRows(t, part), stats, exactly); diff != "" {
					t.Errorf("S_%d, part %d/%d: %s", n, i, k, diff)
				}
				sum.Add(stats)
				classes = append(classes, part.Classes()...)
			}
			if !cmp.Equal(sum, must(whole.Stats(t.Context())), exactly) || !cmp.Equal(classes, whole.Classes()) {
				t.Errorf("S_%d: %d shares do not add up", n, k)
			}
		}
	}
}

func statsByRows(t *testing.T, table *Table) Stats {
	s := newStats()
	for row, err := range table.Rows(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		for j := range row.Values.Len() {
			x := row.Values.At(j)
			s.Add(Stats{1, 1 - x.Sign()*x.Sign(), x, new(big.Int).Abs(x), x, x})
		}
	}
	return s
}

// The last classes of S_37 are of both widths.
func TestWideColumns(t *testing.T) {
	part := must(NewTablePart(37, 1000, 1000))
	stats := must(part.Stats(t.Context()))
	if diff := cmp.Diff(statsByRows(t, part), stats, exactly); diff != "" || stats.Max.BitLen() <= 64 {
		t.Errorf("the largest entry is %v; %s", stats.Max, diff)
	}
}

func TestStatsCatchAWrongColumn(t *testing.T) {
	for _, c := range []struct {
		sum, norm int64
		sound     bool
	}{{4, 6, true}, {3, 6, false}, {4, 5, false}} {
		if err := checkColumn(shape("1^3"), big.NewInt(c.sum), big.NewInt(c.norm)); (err == nil) != c.sound {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestValuesOnShortCycles(t *testing.T) {
	for _, class := range []string{"2^20", "3^8,2^8", "4^10", "2^15,1^10", "5^4,4^3,2^4"} {
		column := must(Column(t.Context(), shape(class)))
		index := young.NewIndex(40)
		for rank := 0; rank < column.Len(); rank += 211 {
			if lambda := index.Unrank(40, rank); must(Value(t.Context(), lambda, shape(class))).Cmp(column.At(rank)) != 0 {
				t.Errorf("χ_%v(%s) disagrees with its column", lambda, class)
			}
		}
	}
}

// The hook n−k,1^k is the k-th exterior power of the standard representation, so
// its character is the coefficient of t^k in Π(1 − (−t)^μ_i)/(1 + t).
func TestHookShapesAcrossManyWords(t *testing.T) {
	for _, text := range []string{"130,70,64,3^20,2^30,1^7", "65^3,64^2", "200,128,2^10"} {
		class := shape(text)
		n := class.Size()
		poly := make([]big.Int, n+1) // in s = −t
		poly[0].SetInt64(1)
		for _, part := range class {
			for k := n; k >= part; k-- {
				poly[k].Sub(&poly[k], &poly[k-part])
			}
		}
		want := new(big.Int)
		for k := range n {
			want.Add(want, &poly[k])
			got := must(Value(t.Context(), young.Partition{n - k}.Union(slices.Repeat(young.Partition{1}, k)), class))
			if k%2 == 1 {
				got.Neg(got)
			}
			if got.Cmp(want) != 0 {
				t.Fatalf("k = %d on %s: got %v, want %v", k, text, got, want)
			}
		}
	}
}

func TestKroneckerIsAnInnerProduct(t *testing.T) {
	ctx := t.Context()
	for n := range 8 {
		for _, lambda := range partitions(n) {
			for _, mu := range partitions(n) {
				product := must(must(Character(ctx, lambda)).Mul(must(Character(ctx, mu))))
				for nu, want := range must(product.Decompose(ctx)).All() {
					inner := must(product.Inner(must(Character(ctx, nu))))
					if got := must(Kronecker(ctx, lambda, mu, nu)); got.Cmp(want.Num()) != 0 || inner.Cmp(want) != 0 {
						t.Fatalf("g(%v; %v; %v) = %v, and the inner product %v; want %v", lambda, mu, nu, got, inner, want)
					}
				}
			}
		}
	}
	// g(λ, λ, (n−1,1)) is one less than the number of corners of λ.
	fat := shape("18,16,14,12,10,8,8,6,4,2,2")
	if got := must(Kronecker(ctx, fat, shape("99,1"), fat)); got.Int64() != 8 {
		t.Errorf("got %v, want 8", got)
	}
}

func TestInductionAndRestrictionGiveLittlewoodRichardson(t *testing.T) {
	ctx := t.Context()
	for _, sizes := range [][2]int{{0, 0}, {0, 3}, {1, 4}, {4, 4}, {6, 5}} {
		a, n := sizes[0], sizes[0]+sizes[1]
		restricted := map[string][]*Decomposition{}
		for _, nu := range partitions(n) {
			restricted[nu.String()] = must(must(Character(ctx, nu)).DecomposeOnProduct(ctx, a))
		}
		for i, lambda := range partitions(a) {
			for _, mu := range partitions(n - a) {
				induced := must(must(Character(ctx, lambda)).Outer(ctx, must(Character(ctx, mu))))
				for nu, want := range must(induced.Decompose(ctx)).All() {
					got, down := must(LittlewoodRichardson(ctx, lambda, mu, nu)), restricted[nu.String()][i].At(mu)
					if got.Cmp(want.Num()) != 0 || down.Cmp(want) != 0 {
						t.Fatalf("c(%v; %v; %v) = %v, and by restriction %v; want %v", lambda, mu, nu, got, down, want)
					}
				}
			}
		}
	}
}

func TestFrobeniusReciprocity(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	for m := range 9 {
		f, g := must(NewFunction(m, randomValues(source, m, 70, 0))), must(NewFunction(8, randomValues(source, 8, 70, 0)))
		if up, down := must(must(f.Induce(t.Context(), 8)).Inner(g)), must(f.Inner(must(g.Restrict(m)))); up.Cmp(down) != 0 {
			t.Errorf("from S_%d: %v and %v", m, up, down)
		}
	}
}

func TestKostkaCountsTableaux(t *testing.T) {
	for _, text := range []string{"[]", "4,2,1", "3,3,2", "1^5", "5,4,2/3,1", "4,4,4/2,2", "3,2,1/2,1"} {
		skew := must(young.ParseSkew(text))
		for _, weight := range partitions(skew.Size()) {
			slices.Reverse(weight)
			want := len(slices.Collect(skew.SemistandardTableaux(weight)))
			if got := must(Kostka(t.Context(), skew, append(weight, 0))); got.Int64() != int64(want) {
				t.Errorf("K(%v; %v) = %v, want %d", skew, weight, got, want)
			}
		}
	}
	large := shape("9,7,6,4,3,3,2,1,1")
	if got := must(Kostka(t.Context(), young.Skew{Outer: large, Inner: shape("1")}, shape("1^35"))); got.String() != "40971642983700000000" {
		t.Errorf("got %v standard tableaux", got)
	}
}

func TestClassCoefficientCountsFactorisations(t *testing.T) {
	const n = 6
	for _, gamma := range partitions(n) {
		counts, z := map[[2]string]int64{}, perm.OfCycleType(gamma)
		for y := range perm.All(n) {
			counts[[2]string{z.Div(y).CycleType().String(), y.CycleType().String()}]++
		}
		for _, alpha := range partitions(n) {
			for _, beta := range partitions(n) {
				if got, want := must(ClassCoefficient(t.Context(), alpha, beta, gamma)), counts[[2]string{alpha.String(), beta.String()}]; got.Int64() != want {
					t.Errorf("a(%v; %v; %v) = %v, want %d", alpha, beta, gamma, got, want)
				}
			}
		}
	}
	// An odd permutation is an n-cycle times an (n−1)-cycle in 2(n−2)! ways.
	got := must(ClassCoefficient(t.Context(), shape("40"), shape("39,1"), shape("9,8,5,4,2,1^12")))
	if want := exact.Factorial(38); got.Cmp(want.Lsh(want, 1)) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func failure[T any](_ T, err error) error { return err }

func TestRefusals(t *testing.T) {
	ctx, fat := t.Context(), shape("18,16,14,12,10,8,8,6,4,2,2")
	for i, err := range []error{
		failure(NewTable(100)), failure(NewTable(1 << 40)), failure(NewTransform(ctx, 126)), failure(Column(ctx, shape("1^200"))),
		failure(Character(ctx, shape("500,500"))), failure(Value(ctx, shape("20000"), shape("20000"))),
		failure(Kronecker(ctx, fat.Union(fat), fat.Union(fat), fat.Union(fat))),
	} {
		if !errors.Is(err, job.ErrTooLarge) {
			t.Errorf("large job %d: %v", i, err)
		}
	}
	for i, err := range []error{
		failure(Value(ctx, shape("3"), shape("4"))), failure(Kronecker(ctx, shape("3"), shape("3"), shape("4"))),
		failure(LittlewoodRichardson(ctx, shape("3"), shape("3"), shape("4"))), failure(Kostka(ctx, young.Skew{Outer: shape("3")}, []int{2})),
	} {
		if err == nil || !strings.Contains(err.Error(), "sizes disagree") {
			t.Errorf("mismatch %d: %v", i, err)
		}
	}
	for i, err := range []error{
		failure(NewTable(-1)), failure(NewTablePart(5, 0, 3)), failure(NewTablePart(5, 4, 3)), failure(NewFunction(3, nil)),
		failure(Value(ctx, young.Partition{1, 2}, shape("3"))), failure(Kostka(ctx, young.Skew{Outer: shape("3")}, []int{4, -1})),
	} {
		if err == nil {
			t.Errorf("bad argument %d was accepted", i)
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	for i, err := range []error{
		failure(must(NewTable(45)).Stats(ctx)), failure(NewTransform(ctx, 50)), failure(Column(ctx, shape("1^60"))),
		failure(Character(ctx, shape("10^6"))), failure(Value(ctx, fat, shape("3^20,2^20"))), failure(Kronecker(ctx, shape("10^6"), shape("10^6"), shape("10^6"))),
	} {
		if err != context.Canceled {
			t.Errorf("cancelled job %d: %v", i, err)
		}
	}
}

func TestSparseAndDenseColumnsAgree(t *testing.T) {
	classes := append(slices.Collect(young.Partitions(9)), nil, shape("1"), shape("32"), shape("33,1^5"), shape("17,13,2,2"))
	for _, class := range classes {
		want, index := must(denseColumn(t.Context(), class)), young.NewIndex(class.Size())
		got := exact.NewInts(want.Len(), want.Width())
		if err := sparseColumn(t.Context(), class, func(e Entry) bool { got.Set(index.Rank(e.Shape), e.Value); return true }); err != nil || !slices.Equal(got.Words(), want.Words()) {
			t.Errorf("the columns of %v differ (%v)", class, err)
		}
	}
}

func TestNonzeroColumnIsTheWholeColumn(t *testing.T) {
	for _, class := range []young.Partition{nil, shape("2^5,1"), shape("300"), shape("70,40,1^3")} {
		norm, previous := new(big.Int), young.Partition{class.Size() + 1}
		for e, err := range NonzeroColumn(t.Context(), class) {
			if err != nil || e.Value.Sign() == 0 || e.Value.Cmp(must(Value(t.Context(), e.Shape, class))) != 0 || previous.Compare(e.Shape) >= 0 {
				t.Fatalf("the column of %v has %v at %v, after %v (%v)", class, e.Value, e.Shape, previous, err)
			}
			previous = slices.Clone(e.Shape)
			norm.Add(norm, new(big.Int).Mul(e.Value, e.Value))
		}
		if norm.Cmp(class.CentralizerOrder()) != 0 {
			t.Errorf("the column of %v has the norm %v", class, norm)
		}
	}
}
