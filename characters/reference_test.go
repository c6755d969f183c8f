package characters

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/symtool/symtool/young"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	shape   = young.MustParse
	exactly = cmp.Options{
		cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 }),
		cmp.Comparer(func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }),
	}
)

// reference returns the rows, header first, of a file computed by GAP or lrcalc.
func reference(name string) [][]string {
	reader := csv.NewReader(strings.NewReader(string(must(os.ReadFile("../testdata/" + name)))))
	if strings.HasSuffix(name, ".tsv") {
		reader.Comma = '\t'
	}
	return must(reader.ReadAll())
}

func TestTablesMatchGAP(t *testing.T) {
	defer func(words int) { bandWords = words }(bandWords)
	for _, n := range []int{5, 8, 12} {
		want := reference(fmt.Sprintf("s%d.csv", n))
		check := func(route string, i, j int, got fmt.Stringer) {
			if got.String() != want[i+1][j+1] {
				t.Fatalf("%s: χ_%s(%s) = %v, want %s", route, want[i+1][0], want[0][j+1], got, want[i+1][j+1])
			}
		}
		for _, bandWords = range []int{1, 1 << 20} {
			i := 0
			for row, err := range must(NewTable(n)).Rows(t.Context()) {
				if err != nil || row.Shape.Compare(shape(want[i+1][0])) != 0 || row.Values.Len() != len(want)-1 {
					t.Fatalf("row %d is %v, of length %d; error %v", i, row.Shape, row.Values.Len(), err)
				}
				for j := range row.Values.Len() {
					check("table", i, j, row.Values.At(j))
				}
				i++
			}
			if i != len(want)-1 {
				t.Errorf("S_%d has %d rows", n, i)
			}
		}
		for i, p := range want[0][1:] {
			row, column := must(Character(t.Context(), shape(p))), must(Column(t.Context(), shape(p)))
			for j, q := range want[0][1:] {
				check("row", i, j, row.At(shape(q)).Num())
				check("column", j, i, column.At(j))
				check("value", i, j, must(Value(t.Context(), shape(p), shape(q))))
			}
		}
	}
}

func TestStatsMatchGAP(t *testing.T) {
	for _, want := range reference("digests.tsv")[1:] {
		n := must(strconv.Atoi(want[0]))
		table := must(NewTable(n))
		s := must(table.Stats(t.Context()))
		if got := strings.Fields(fmt.Sprint(n, len(table.Classes()), s.Zeros, s.Sum, s.SumAbs, s.Min, s.Max)); !cmp.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestValuesMatchGAP(t *testing.T) {
	for _, row := range reference("values.tsv")[1:] {
		lambda, mu := shape(row[0]), shape(row[1])
		if got := must(Value(t.Context(), lambda, mu)); got.String() != row[2] {
			t.Errorf("χ_%v(%v) = %v, want %s", lambda, mu, got, row[2])
		}
		if n := mu.Size(); n <= 40 {
			if got := must(Column(t.Context(), mu)).At(young.NewIndex(n).Rank(lambda)); got.String() != row[2] {
				t.Errorf("column %v has %v at %v, want %s", mu, got, lambda, row[2])
			}
			if got := must(Character(t.Context(), lambda)).At(mu); got.RatString() != row[2] {
				t.Errorf("row %v has %v at %v, want %s", lambda, got, mu, row[2])
			}
		}
	}
}

func TestCoefficientsMatchGAPAndLrcalc(t *testing.T) {
	for _, row := range reference("kronecker.tsv")[1:] {
		if got := must(Kronecker(t.Context(), shape(row[0]), shape(row[1]), shape(row[2]))); got.String() != row[3] {
			t.Errorf("Kronecker %v: got %v", row, got)
		}
	}
	for _, row := range reference("lr.tsv")[1:] {
		if got := must(LittlewoodRichardson(t.Context(), shape(row[0]), shape(row[1]), shape(row[2]))); got.String() != row[3] {
			t.Errorf("Littlewood–Richardson %v: got %v", row, got)
		}
	}
}
