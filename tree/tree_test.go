package tree

import (
	"strings"
	"testing"
)

var spellings = map[string]string{
	"(S (NP a) b)": "(S (NP (a)) (b))", " ( (S(NP  (a))\n\t(b) ) )": "(S (NP (a)) (b))", "S(NP(a) b)": "(S (NP (a)) (b))",
	"(S (, ,) (: ;))": "(S (, (,)) (: (;)))", "(P(LEX##,::,))": "(P (LEX##,::,))",
	"((a,b),c)": "( ( (a) (b)) (c))", "[&R] ( (a : 0.1, 'b''s'[x]:1e-3) 95:2 , c_d );": "( (95 (a) (b's)) (c d))", "": "",
}

func TestSpellings(t *testing.T) {
	for text, want := range spellings {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("%q: got %v (%v), want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"(a (b)", "(a))", "(a,b", "(a,,b;", "(a:x,b);", "('a,b);", strings.Repeat("(a ", MaxDepth+2) + strings.Repeat(")", MaxDepth+2)} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%.20q is read as %.20v", text, got)
		}
	}
	if got := Join("(a\n  b)\n(c)\n"); got != "(a   b)\n\n(c)\n" {
		t.Errorf("%q", got)
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		nodes, _ := Parse(text)
		for i, node := range nodes {
			next := node.First
			for _, child := range node.Children {
				if nodes[child].First != next {
					t.Fatal(nodes)
				}
				next = child + 1
			}
			if next != i {
				t.Fatal(nodes)
			}
		}
	})
}
