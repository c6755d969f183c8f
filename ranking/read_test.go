package ranking

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/symtool/symtool/perm"
)

var (
	ranks, orderings = Options{Notation: Ranks}, Options{Notation: Orderings}
	last, unknown    = Options{Unranked: Last}, Options{Unranked: Anywhere}
)

var readable = []struct {
	text    string
	options Options
	want    string
}{
	{"ranks,votes\n231,4\n123,1\n", Options{}, "[1 2 3] [{[1 2 0] 4} {[0 1 2] 1}]"},
	{"\ufeffElection 1980;;\r\n\r\nVotes;RANKS;\r\n4;231;\r\n;;\r\n1;123;\r\n", Options{}, "[1 2 3] [{[1 2 0] 4} {[0 1 2] 1}]"},
	{"ordering\tcount\n3 1 2\t4\n", Options{}, "[1 2 3] [{[1 2 0] 4}]"},
	{"ranks,votes\n[2,3,1],4\n", Options{}, "[1 2 3] [{[1 2 0] 4}]"},
	{"231,4\n123,7\n", ranks, "[1 2 3] [{[1 2 0] 4} {[0 1 2] 7}]"},
	{"2 3 1\n", orderings, "[1 2 3] [{[2 0 1] 1}]"},
	{"1,2,0\n", Options{Notation: Ranks, ZeroBased: true}, "[1 2 3] [{[1 2 0] 1}]"},
	{"ranks\n120\n", last, "[1 2 3] [{[0 1 2] 1}]"},
	{"ranks\n010\n201\n", unknown, "[1 2 3] [{[-1 0 -1] 1} {[1 -1 0] 1}]"},
	{"ranks\n10\n201\n", last, "[1 2 3] [{[1 0 1] 1} {[1 2 0] 1}]"},
	{"Survey\nTea,Coffee,Milk\n1,2,2\n1,1,3\n2.5,2.5,1\n", ranks, "[Tea Coffee Milk] [{[0 1 1] 1} {[0 0 2] 1} {[1 1 0] 1}]"},
	{"id;rank of Tea;rank of Milk;rank of Ale;n\n7;2;1;;3\n8;NA;1;2;1\n", last, "[Tea Milk Ale] [{[1 0 2] 3} {[2 0 1] 1}]"},
	{"Tea;Milk;Ale\n1,5;1,5;3\n", ranks, "[Tea Milk Ale] [{[0 0 2] 1}]"},
	{"1st,2nd,3rd\n3,1,2\n", Options{}, "[1 2 3] [{[1 2 0] 1}]"},
	{"Tea,Ale,Milk\nmilk,TEA,Ale\n", Options{}, "[Ale Milk Tea] [{[1 2 0] 1} {[2 0 1] 1}]"},
	{"Gold,Silver\nBo,Ann\nAnn,Bo\n", Options{}, "[Ann Bo] [{[1 0] 1} {[0 1] 1}]"},
	{"5,Bo,Ann\n2,Ann\n", last, "[Ann Bo] [{[1 0] 5} {[0 1] 2}]"},
	{"first,second,votes\n\"Lee, Bo\",Ann,5\n", Options{}, "[Ann Lee, Bo] [{[1 0] 5}]"},
	{"ballot,votes\nB > A = C,2\n\"{C,B},A\",1\n", Options{}, "[A B C] [{[1 0 1] 2} {[2 0 0] 1}]"},
	{"BCA\nABC\n", Options{}, "[A B C] [{[2 0 1] 1} {[0 1 2] 1}]"},
	{"# DATA TYPE: toi\n# NUMBER ALTERNATIVES: 3\n# ALTERNATIVE NAME 2: Bo, Jr\n4: {3, 1}\n", last, "[1 Bo, Jr 3] [{[0 2 0] 4}]"},
	{"3\n1,Ann\n2,Bo\n3,Cy\n5,5,2\n4,3,{1,2}\n1,2,1,3\n", Options{}, "[Ann Bo Cy] [{[1 1 0] 4} {[1 0 2] 1}]"},
}

func TestFormsOfFiles(t *testing.T) {
	for _, c := range readable {
		if d, err := Read(strings.NewReader(c.text), c.options); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := fmt.Sprint(d.Items, " ", d.Ballots); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestWhatIsAmbiguousOrMalformedIsRefused(t *testing.T) {
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{"ranking\n231\n", Options{}, ErrNotation.Error()},
		{"Tea,Milk\n1,2\n", Options{}, ErrNotation.Error()},
		{"ranks\n120\n", Options{}, ErrZeroBased.Error()},
		{"ranks\n123\n100\n", Options{}, "line 3: it leaves items out"},
		{"ranks\n231\n", orderings, "the header says"},
		{"ranks\n123\n12\n", Options{}, "line 3: it has 2 digits"},
		{"1,2,3\n1,2\n", ranks, "line 2: the numbers of items are mixed"},
		{"ranks\n123\n125\n", Options{}, "line 3: it has the rank 5"},
		{"ranks\n1234\n1144\n", Options{}, "line 3: it skips a rank"},
		{"ordering\n123\n122\n", Options{}, "line 3: it lists the item 2 twice"},
		{"ranks\n123\n213\n1x3\n", Options{}, "line 4: \"1x3\" is not"},
		{"ranks,votes\n123,1000000000000000000000000000000\n", Options{}, "line 2: the count 1000000000000000000000000000000 is over the limit"},
		{"ranks,votes\n123,-1\n", Options{}, "line 2: the count"},
		{"ranks,age\n123,40\n", Options{}, "the column \"age\""},
		{"ranks\n123\n", Options{Label: "y"}, "no column \"y\""},
		{"1,A,B\n2,B,A\n3,A,B\n", Options{}, "could be counts"},
		{"A,B,C\nB,C,A\nA,Judge,B\nA,B,C\n", last, "line 1: this looks like a ranking"},
		{"# DATA TYPE: soc\n# NUMBER ALTERNATIVES: 3\n1: 1,2\n", last, "line 3: it ranks 2 of the 3"},
		{"# NUMBER ALTERNATIVES: 2\n1: 1,{2\n", last, "line 2: a brace"},
		{"# NUMBER ALTERNATIVES: 2\n# NUMBER VOTERS: 5\n1: 1,2\n", last, "promises 5 voters"},
		{"", last, "no rankings"},
	} {
		if _, err := Read(strings.NewReader(c.text), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestPrefLibFiles(t *testing.T) {
	if os.Getenv("SYMTOOL_SHARED") == "" {
		t.Skip("set SYMTOOL_SHARED to the folder of data that may not be redistributed")
	}
	results := map[string]string{}
	for name, c := range map[string]struct {
		options Options
		votes   int
	}{
		"00012-00000001.soc": {Options{}, 30}, "00006-00000001.toc": {Options{}, 9}, "old_00006-00000001.toc": {Options{}, 9},
		"00008-00000003.soi": {last, 5199}, "00017-00000001.toi": {last, 4173}, "00034-00000001.soi": {unknown, 392},
	} {
		d := readFile(t, filepath.Join(os.Getenv("SYMTOOL_SHARED"), "preflib", name), c.options)
		s := must(Analyze(t.Context(), d.Ballots, 2))
		if results[name] = fmt.Sprint(d.Items, s.FirstOrder.Floats(), s.Components[3].Energy); s.Votes != c.votes {
			t.Errorf("%s has %d votes", name, s.Votes)
		}
	}
	if results["00006-00000001.toc"] != results["old_00006-00000001.toc"] {
		t.Error("the two skating files differ")
	}
}

func FuzzRead(f *testing.F) {
	for i, c := range readable {
		f.Add(c.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		d, err := Read(strings.NewReader(text), Options{Notation: []Notation{"", Ranks, Orderings}[choice%3], Unranked: []Omission{"", Last, Anywhere}[choice/3%3], ZeroBased: choice > 200})
		for i := 0; err == nil && i < len(d.Ballots); i++ {
			if r := d.Ballots[i].Ranking; len(r) != len(d.Items) || r.Validate() != nil {
				t.Fatal(errors.Join(r.Validate(), fmt.Errorf("%v of %q", r, d.Items)))
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	for range 100_000 {
		fmt.Fprintln(&text, strings.Trim(perm.Perm(rand.Perm(30)).OneLineString(), "[]"))
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		must(Read(strings.NewReader(text.String()), ranks))
	}
}
