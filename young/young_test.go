package young

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/symtool/symtool/exact"
)

func TestParse(t *testing.T) {
	for _, text := range []string{"3,1,1", "[3,1,1]", "3,1^2", " ( 3, 1 ^ 2 ) ", "3 1 1", "3,2^0,1,1"} {
		if got := MustParse(text).String(); got != "3,1,1" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
	for text, want := range map[string]string{
		"1,3": "part 2 is 3, after 1", "3,0": `"0" is not`, "3,,1": `"" is not`, "": "blank", "[3,1": `"[3"`, "2^-1": "2^-1",
		"1^99999999999": "over the limit", "4611686018427387904^4": "over the limit",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"3,1^5", "[]", "4,3/2", "124/35", "..1/2", "1,10/2", "10,/11"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := ParseSkew(text); err == nil {
			if again, err := ParseSkew(s.String()); err != nil || again.String() != s.String() || s.Validate() != nil {
				t.Errorf("the shape %q comes back as %v, %v", text, again, err)
			}
		}
		if tableau, err := ParseTableau(text); err == nil {
			if again, err := ParseTableau(tableau.String()); err != nil || !cmp.Equal(again, tableau) {
				t.Errorf("the tableau %q comes back as %v, %v", text, again, err)
			}
		}
	})
}

func TestEnumerationAndCounts(t *testing.T) {
	index := NewIndex(MaxIndexed)
	for n := range 18 {
		all := slices.Collect(Partitions(n))
		if !slices.IsSortedFunc(all, Partition.Compare) || len(all) != index.Count(n) {
			t.Fatalf("the partitions of %d are listed wrongly", n)
		}
		var squares, classes, roots big.Int
		for rank, p := range all {
			if p.Validate() != nil || p.Size() != n || index.Rank(p) != rank || !slices.Equal(index.Unrank(n, rank), p) || !slices.Equal(p.Conjugate().Conjugate(), p) {
				t.Fatalf("%v should have rank %d", p, rank)
			}
			d, size := p.Dimension(), p.ClassSize()
			if product := exact.Product(slices.Concat(p.Hooks()...)); product.Mul(product, d).Cmp(size.Mul(size, p.CentralizerOrder())) != 0 {
				t.Fatalf("%v: the hooks times the dimension are not the class times its centraliser", p)
			}
			squares.Add(&squares, d.Mul(d, d))
			classes.Add(&classes, p.ClassSize())
			roots.Add(&roots, size.Mul(p.ClassSize(), p.SquareRoots()))
		}
		if order := exact.Factorial(n); squares.Cmp(order) != 0 || classes.Cmp(order) != 0 || roots.Cmp(order) != 0 {
			t.Errorf("S_%d: %v, %v and %v should all be n!", n, &squares, &classes, &roots)
		}
	}
	for _, n := range []int{6, 7, 50, 100, MaxIndexed} {
		if count := index.Count(n); Count(n).Cmp(big.NewInt(int64(count))) != 0 || math.Abs(EstimateCount(n)/float64(count)-1) > 0.04 {
			t.Errorf("p(%d): %v, %d and about %g", n, Count(n), count, EstimateCount(n))
		}
	}
	if got := fmt.Sprint(Count(100), MustParse("9,7,6,4,3,3,2,1,1").Dimension()); got != "190569292 40971642983700000000" {
		t.Error(got)
	}
}

func TestLattice(t *testing.T) {
	for p := range Partitions(9) {
		var down, up big.Int
		for q, box := range p.Below() {
			if down.Add(&down, q.Dimension()); !p.Contains(q) || q.Contains(p) || q.Part(box.Row) != box.Column {
				t.Errorf("%v is not %v less %v", q, p, box)
			}
		}
		for q, box := range p.Above() {
			if up.Add(&up, q.Dimension()); !slices.Equal(p.Meet(q), p) || !slices.Equal(p.Join(q), q) || p.Part(box.Row) != box.Column {
				t.Errorf("%v is not %v with %v", q, p, box)
			}
		}
		if d := p.Dimension().Int64(); down.Int64() != d || up.Int64() != 10*d {
			t.Errorf("%v: the branching rules fail", p)
		}
		// A shape has a tableau of weight q exactly when it dominates q.
		for q := range Partitions(9) {
			found := false
			for tableau := range (Skew{Outer: p}).SemistandardTableaux(q) {
				if found = true; !tableau.IsSemistandard() {
					t.Fatalf("%v is not semistandard", tableau)
				}
			}
			if p.Dominates(q) != found || q.Conjugate().Dominates(p.Conjugate()) != found {
				t.Errorf("dominance of %v over %v should be %v", p, q, found)
			}
		}
	}
}

func TestTableaux(t *testing.T) {
	if got := fmt.Sprint(slices.Collect(MustParse("3,2").StandardTableaux())); got != "[123/45 124/35 134/25 125/34 135/24]" {
		t.Error(got)
	}
	for text, want := range map[string]int{"[]": 1, "4,2,1": 35, "3,2,1/2,1": 6, "4,3,2,1/2,1": 272, "2,2/2,2": 1} {
		shape, _ := ParseSkew(text)
		seen := map[string]bool{}
		for tableau := range shape.StandardTableaux() {
			if seen[tableau.String()] = true; !tableau.IsStandard() || !tableau.Transpose().IsStandard() || len(tableau.Path()) != shape.Size() {
				t.Errorf("%v is not standard", tableau)
			}
		}
		if len(seen) != want {
			t.Errorf("%s has %d tableaux, want %d", text, len(seen), want)
		}
	}
	for _, text := range []string{"21", "12/13", "1./2", "1/.", "11/2"} {
		if tableau, _ := ParseTableau(text); tableau.IsStandard() {
			t.Errorf("%s is not standard", text)
		}
	}
}

func TestRSK(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOfN(rapid.IntRange(0, 35), 0, 40).Draw(t, "pairs")
		biword := func(flip bool) (top, bottom []int) {
			keys := slices.Clone(pairs)
			for i, key := range keys {
				if flip {
					keys[i] = key%6*6 + key/6
				}
			}
			slices.Sort(keys)
			for _, key := range keys {
				top, bottom = append(top, key/6+1), append(bottom, key%6+1)
			}
			return top, bottom
		}
		top, bottom := biword(false)
		p, q, _ := BiwordRSK(top, bottom)
		if gotTop, gotBottom, err := InverseRSK(p, q); err != nil || !slices.Equal(gotTop, top) || !slices.Equal(gotBottom, bottom) {
			t.Fatalf("%v comes back as %v, %v", bottom, gotBottom, err)
		}
		if flippedP, flippedQ, _ := BiwordRSK(biword(true)); !cmp.Equal(flippedP, q) || !cmp.Equal(flippedQ, p) {
			t.Fatal("exchanging the rows does not exchange the tableaux")
		}
	})
	if _, _, err := InverseRSK(Tableau{{2, 1}}, Tableau{{1, 2}}); err == nil {
		t.Error("accepted a decreasing row")
	}
}
