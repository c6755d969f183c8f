package sheet

import (
	"strings"
	"testing"
)

func FuzzReaders(f *testing.F) {
	for _, seed := range []string{"name;a;b\na;2,5;1\nb;1;2\n", ">x one\nAC gt\n>y\n", "label,sequence\n1,\"A,C\"\n2,(a,b)\n", "  A B\nA 1 0\nB 0 1\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if names, values, err := Matrix(strings.NewReader(text), Float); err == nil && len(values) != len(names)*len(names) {
			t.Errorf("%d names, but %d values", len(names), len(values))
		}
		sequences, _ := FASTA(text)
		records, _ := Records(text, []string{"sequence"}, "")
		for _, r := range append(sequences, records...) {
			if r.Line < 1 || r.Line > 1+strings.Count(text, "\n") {
				t.Errorf("a record is on line %d", r.Line)
			}
		}
	})
}
