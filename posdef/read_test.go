package posdef_test

import (
	"context"
	"strings"
	"testing"

	"github.com/symtool/symtool/posdef"
)

func read(text string) (*posdef.Function, error) {
	return posdef.Read(context.Background(), strings.NewReader(text), posdef.AnyDegree)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := function(3, "0.5^cayley")
	for _, text := range []string{
		"class,value\n\"[3]\",1/4\n\"[2,1]\",0.5\n\"[1,1,1]\",1\n",
		"class,value\n1^3,1\n2,1,5e-1\n3,.25",
		"\ufeffMy kernel\r\n\r\nValue;Class\r\n0,25;3\r\n;\r\n0,5;2,1\r\n1;1,1,1\r\n",
		"# exported\ncycle type\tvalue\n3\t 0.25\n2 1\t0.5\n1 1 1\t1\n",
		"permutation,value\n(),1\n(1 2),1/2\n(1 3),1/2\n(2,3),1/2\n[2,3,1],1/4\n\"[3,1,2]\",1/4\n",
		"partition,coefficient\n3,1/2\n\"2,1\",1/4\n",
	} {
		if got, err := read(text); err != nil || !got.Equal(want) {
			t.Errorf("%q is misread: %v", text, err)
		}
	}
}

func TestBadFilesNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "needs a header",
		"class,value\n":                       "no rows",
		"class,value\n2,1\n":                  "the class 1,1 is missing",
		"class,value\n2,1\n2,3\n":             "line 3: 2 is on line 2 too",
		"class,value\n2,1\n3,1\n":             "line 3: 3 is a partition of 3, not of 2",
		"class,value\n2,NaN\n":                "line 2: \"NaN\" is not a number",
		"class,value\n2,1/0\n":                "line 2: \"1/0\" divides by zero",
		"class;value\n2;1,234\n":              "line 2: the comma",
		"class,value\n2,\n":                   "line 2: the value is missing",
		"class,value\n900,1\n":                "line 2: too large",
		"permutation,value\n(1 1),1\n":        "line 2",
		"permutation,value\n(1 20),1\n":       "line 2: too large",
		"permutation,value\n(1 2),1\n(2 1),2": "line 3: the permutation (1 2) is on line 2 too",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestLongDecimalsMayHaveBeenRounded(t *testing.T) {
	// (1/3)^cayley is singular on S_4.
	r := decide(must(read("class;value\n4;0.0370370\n3,1;0.111111\n2,2;0.111111\n2,1,1;0.333333\n1^4;1\n")))
	if r.Rounding == nil || !r.Rounding.Sensitive {
		t.Errorf("got %s with the rounding %v", r.Verdict, r.Rounding)
	}
	if r := decide(must(read("class;value\n2;0.5\n1,1;1\n"))); r.Rounding != nil {
		t.Errorf("short decimals have the margin %v", r.Rounding.Margin)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("class,value\n2,1/2\n1,1,1.0000001e-3\n")
	f.Add("Title\npermutation;value\n(1 2);0,5\n[1,2,3];1\n")
	f.Add("partition,coefficient\n2,1,3\n")
	f.Fuzz(func(t *testing.T, text string) {
		const n = 3
		if g, err := posdef.Read(t.Context(), strings.NewReader(text), n); err == nil && (g.N() != n || decide(g).Verdict == posdef.Undecided) {
			t.Errorf("%q gives a function on S_%d that is %s", text, g.N(), decide(g).Verdict)
		}
	})
}
