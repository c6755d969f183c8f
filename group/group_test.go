package group

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/perm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// reference returns the name, order, number of classes, degrees and generators of some groups.
func reference() [][]string {
	file := must(os.Open("../testdata/groups.tsv"))
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	return must(reader.ReadAll())[1:]
}

func TestGAPsAnswers(t *testing.T) {
	for _, row := range reference() {
		g := must(Parse(t.Context(), row[4]))
		table, err := g.Table(t.Context())
		switch {
		case g.Order().String() != row[1]:
			t.Errorf("%s has the order %v", row[0], g.Order())
		case row[2] == "":
			if !errors.Is(err, job.ErrTooLarge) || !strings.Contains(err.Error(), row[1]) {
				t.Errorf("%s gave %v", row[0], err)
			}
		case err != nil:
			t.Errorf("%s: %v", row[0], err)
		case strings.ReplaceAll(fmt.Sprint(table.Degrees), " ", ",") != row[3]:
			t.Errorf("%s has the degrees %v", row[0], table.Degrees)
		}
	}
}

func TestOrders(t *testing.T) {
	long := cycle(0, 70_000).String()
	for text, want := range map[string]string{
		"()": "1", "A2": "1", "S_1": "1", "(1 2); (1 2); ()": "2", "Group([ (1,2,3,4), (1,2) ])": "24", "[2,1,3]; [1,3,2]": "6",
		"D4": "4", "DihedralGroup(200)": "200", "S4wrS2": "1152", "(C2 x C3) wr A3": "648", "C2^10": "1024", "Group((1,2)) x Alt(5)": "120",
		"(1 70000)(2 3); (5 6 7)": "6", long: "70000", "D140002": "140002", "C3 wr Group((1,2),(3))": "54",
		cycle(0, 301).String() + "; (1 2 3)": new(big.Int).Rsh(exact.Factorial(301), 1).String(),
	} {
		g := must(Parse(t.Context(), text))
		if again := must(New(t.Context(), g.Generators()...)); g.Order().String() != want || again.Order().String() != want {
			t.Errorf("%.40s has the order %v, or from its generators %v", text, g.Order(), again.Order())
		}
		if back := must(Parse(t.Context(), g.String())); back.Degree() != g.Degree() || !back.Contains(g.Random(seeded())) {
			t.Errorf("%.40s is written %.40s", text, g)
		}
	}
	for _, text := range []string{"", "D5", "(1 2", "(1 1)", "S4 x", "M24", "S99999999999999999999", "C2^0", strings.Repeat("(", 99) + "S2"} {
		if _, err := Parse(t.Context(), text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

// closure multiplies until nothing is new.
func closure(n int, generators []perm.Perm) []perm.Perm {
	list, seen := []perm.Perm{perm.Identity(n)}, map[int]bool{0: true}
	for i := 0; i < len(list); i++ {
		for _, s := range generators {
			if next := s.Mul(list[i]); !seen[next.Index()] {
				seen[next.Index()], list = true, append(list, next)
			}
		}
	}
	slices.SortFunc(list, slices.Compare)
	return list
}

func TestRandomGroupsAgainstTheirDefinitions(t *testing.T) {
	defer func(old int) { mostListed = old }(mostListed)
	source, ctx := seeded(), t.Context()
	parents := []*Group{must(Parse(ctx, "S3 wr S3")), must(Parse(ctx, "S6")), must(Parse(ctx, "C2 wr S4")), must(Parse(ctx, "C4 x C6 x C2")), must(Parse(ctx, "S4 x D10"))}
	for trial := range 150 {
		parent := parents[trial%len(parents)]
		generators := []perm.Perm{parent.Random(source), parent.Random(source).Pow(1 + trial%3), parent.Random(source).Pow(trial % 7)}
		mostListed = []int{0, 1 << 20}[trial%2]
		g, want := must(New(ctx, generators...)), closure(parent.Degree(), generators)
		e, table := must(g.Elements(ctx)), must(g.Table(ctx))
		if !slices.EqualFunc(slices.Collect(must(g.All(ctx))), want, slices.Equal) {
			t.Fatalf("%v has other elements", g)
		}
		classes, inverses, products, sizes, fixing := must(table.OfEach(ctx)), e.Inverses(), must(e.Products()), make([]int, len(table.List)), 0
		for i, x := range want {
			y := want[source.IntN(len(want))]
			if !e.At(i).Equal(x) || !want[inverses[i]].Equal(x.Inverse()) || !want[products[i][must(e.Index(y))]].Equal(x.Mul(y)) ||
				must(table.Of(x.Conjugate(y))) != int(classes[i]) || must(table.Of(x.Pow(5))) != table.Power(int(classes[i]), 5) {
				t.Fatalf("%v is wrong at %v and %v", g, x, y)
			}
			if sizes[classes[i]]++; x[1] == 1 && x[4] == 4 {
				fixing++
			}
		}
		for i, class := range table.List {
			commuting := slices.DeleteFunc(slices.Clone(want), func(y perm.Perm) bool { return !class.Representative.Conjugate(y).Equal(class.Representative) })
			if class.Size != sizes[i] || class.Size*len(commuting) != len(want) {
				t.Fatalf("%v has a class of the size %d, not %d", g, class.Size, sizes[i])
			}
		}
		outside := parent.Random(source)
		if must(g.Stabilizer(ctx, 4, 1)).Order().Int64() != int64(fixing) || g.Contains(outside) != slices.ContainsFunc(want, outside.Equal) {
			t.Fatalf("%v has a wrong stabiliser, or is wrong about %v", g, outside)
		}
	}
}

func TestTheCheckRejectsAWrongTable(t *testing.T) {
	table := must(must(Parse(t.Context(), "A5")).Table(t.Context()))
	if got := table.At(1, 4).Pretty() + " " + table.At(1, 3).Pretty(); got != "(1+√5)/2 (1-√5)/2" && got != "(1-√5)/2 (1+√5)/2" {
		t.Error(got)
	}
	if table.Index[1][3] = table.Index[1][4]; table.check(t.Context()) == nil {
		t.Error("it passes")
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"(1 2 3); (1 2)", "Group([(1,2),(3,4)])", "(C2 x D8) wr A3", "Z3^2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if g, err := Parse(ctx, text); err == nil && !g.Contains(g.Random(seeded())) {
			t.Errorf("%q lacks its own element", text)
		}
	})
}

func BenchmarkTable(b *testing.B) {
	for _, row := range append(reference()[:11], []string{"D2000", "", "", "", "D2000"}, []string{"C2000", "", "", "", "C2000"}, []string{"A12", "", "", "", "A12"}, []string{"C2wrS8", "", "", "", "C2 wr S8"}) {
		b.Run(row[0], func(b *testing.B) {
			for b.Loop() {
				must(must(Parse(b.Context(), row[4])).Table(b.Context()))
			}
		})
	}
}
