package report

import (
	"encoding/csv"
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/symtool/symtool/job"
)

func render(t *testing.T, table Table, f Format) string {
	var r Report
	var text strings.Builder
	r.Add(table)
	if err := r.Write(job.WithThreads(t.Context(), 4), &text, f); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestUsersTextStaysText(t *testing.T) {
	const name = `=HYPERLINK("x"), \input{y} & 5%`
	table := Table{Key: "items", Columns: Keys("<name"), Bare: true, Rows: Rows(1, func(_ int, row *Row) { row.Add(Words(name)) })}
	if rows, err := csv.NewReader(strings.NewReader(render(t, table, CSV))).ReadAll(); err != nil || rows[1][0] != "'"+name {
		t.Errorf("CSV holds %q (%v)", rows, err)
	}
	var decoded struct{ Items []string }
	if err := json.Unmarshal([]byte(render(t, table, JSON)), &decoded); err != nil || decoded.Items[0] != name {
		t.Errorf("JSON holds %q (%v)", decoded.Items, err)
	}
	if got := render(t, table, LaTeX); !strings.Contains(got, `\textbackslash{}input\{y\} \& 5\%`) {
		t.Errorf("LaTeX holds %s", got)
	}
}

func TestRowsMadeInParallelKeepTheirOrder(t *testing.T) {
	const count = 100_000
	lines := strings.Fields(render(t, Table{Columns: Keys("i"), Rows: Rows(count, func(i int, row *Row) { row.Add(Number(i)) })}, Text))
	for i := range count {
		if lines[i+1] != strconv.Itoa(i) {
			t.Fatalf("row %d is %s", i, lines[i+1])
		}
	}
}

func TestAWrittenBoundStaysABound(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		x := big.NewRat(source.Int64()-source.Int64(), 1+source.Int64N(1<<source.IntN(62)))
		for _, f := range []Format{Text, JSON} {
			for _, round := range []Rounding{Down, Up} {
				written, _ := new(big.Rat).SetString(string(Decimal{x, round}.appendTo(nil, f)))
				ratio, _ := new(big.Rat).Quo(written, x).Float64()
				if written.Cmp(x)*int(round) < 0 || ratio < 1-1e-7 || ratio > 1+1e-7 {
					t.Fatalf("%v rounded by %d is %v", x, round, written)
				}
			}
		}
	}
}
