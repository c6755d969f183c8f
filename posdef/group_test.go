package posdef_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/posdef/certificate"
)

// The route for any group shares nothing with that for S_n but the values.
func TestSymmetricGroupsAsAnyOther(t *testing.T) {
	for n := 1; n <= 5; n++ {
		g := must(group.Symmetric(t.Context(), n))
		for _, text := range []string{"0.5^cayley", "0.4^cayley", "exp(-1)*(fixed - 1)", "kendall_tau", "0.5^ulam", "exp(-0.001*kendall)", "sqrt(2)*kendall_tau + exp(1)", "at(1)", "0"} {
			f := formula.MustParse(text)
			want, got := must(posdef.Decide(t.Context(), must(posdef.FromFormula(t.Context(), f, n)))), must(posdef.Decide(t.Context(), must(posdef.FormulaOnGroup(t.Context(), f, g))))
			if got.Verdict != want.Verdict || fmt.Sprint(got.Inertia) != fmt.Sprint(want.Inertia) ||
				got.Block != nil && (got.Least.Least.Lower.Cmp(want.Least.Least.Upper) > 0 || got.Least.Least.Upper.Cmp(want.Least.Least.Lower) < 0) {
				t.Errorf("%s on S_%d: got %v %v %v, want %v %v %v", text, n, got.Verdict, got.Inertia, got.Least.Least, want.Verdict, want.Inertia, want.Least.Least)
			}
		}
	}
}

// A square h*h~ of low rank, moved by a tiny multiple of the identity, is just inside, on or just outside the cone.
func TestFunctionsOnGroupsAgainstTheirWholeMatrices(t *testing.T) {
	source := rand.New(rand.NewPCG(7, 7))
	for _, text := range []string{"C6", "D10", "A4", "(1 2 3 4 5 6 7); (2 3 5)(4 7 6)", "(1,2,3,4)(5,6,7,8); (1,5,3,7)(2,8,4,6)"} {
		g := must(group.Parse(t.Context(), text))
		e := must(g.Elements(t.Context()))
		products, inverses, n := must(e.Products()), e.Inverses(), e.Len()
		for sign, verdict := range []posdef.Verdict{posdef.NotPSD, posdef.Semidefinite, posdef.Definite} {
			h, values, s := make([]int, n), make([]symbolic.Expr, n), 1+source.IntN(n-1)
			for x := range n {
				c := source.IntN(9)
				h[x], h[products[x][s]] = h[x]+c, h[products[x][s]]-c
			}
			for x := range n {
				for y := range n {
					values[products[x][inverses[y]]] = values[products[x][inverses[y]]].Add(symbolic.Int(h[x] * h[y]))
				}
			}
			values[0] = values[0].Add(symbolic.Rat(new(big.Rat).SetFloat64(float64(sign-1) * 0x1p-100)))
			var entries []*big.Rat
			for k := range n * n {
				x, _ := values[products[k%n][inverses[k/n]]].Rational()
				entries = append(entries, x)
			}
			f, m := must(posdef.ValuesOnGroup(t.Context(), g, false, values)), must(posdef.NewMatrix(entries))
			got, want := must(posdef.Decide(t.Context(), f)), must(posdef.DecideMatrix(t.Context(), m))
			if got.Verdict != verdict || want.Verdict != verdict || fmt.Sprint(got.Inertia) != fmt.Sprint(want.Inertia) || sign == 0 && m.Form(want.Vector).Sign() >= 0 {
				t.Errorf("%s: got %v %v, and from the matrix %v %v", text, got.Verdict, got.Inertia, want.Verdict, want.Inertia)
			}
			checkCertificate(t, f, got)
		}
	}
}

func checkCertificate(t *testing.T, f *posdef.Function, r *posdef.Result) {
	c := must(certificate.New(t.Context(), f, r))
	if err := c.Verify(t.Context()); err != nil {
		t.Error(err)
	}
	if r.Verdict == posdef.NotSymmetric {
		c.Witness.Permutation = []int{1}
	} else if first := &c.Characters[0]; first.Eigenvalue != "" {
		first.Eigenvalue += "+1/1000"
	} else {
		first.Inertia[0]++
	}
	if c.Verify(t.Context()) == nil {
		t.Error("a tampered certificate is sound")
	}
}

func TestComplexClassFunctions(t *testing.T) {
	g := must(group.Parse(t.Context(), "A4"))
	for rows, want := range map[string]string{
		"();1\n(1 2)(3 4);1\n(1 2 3);E(3)\n(1 3 2);E(3)^2":       "positive-semidefinite 1",
		"();4\n(1 3)(2 4);0\n(1 2 3);i\n(1 3 2);-i":              "not-psd 12",
		"();7\n(1 3)(2 4);0\n(1 2 3);i\n(1 3 2);-i":              "positive-definite 12",
		"();1\n(1 2)(3 4);1\n(1 2 3);E(3)\n(1 3 2);E(3)":         "not-symmetric <nil>",
		"();1\n(1 2)(3 4);1\n(1 2 3);0\n(1 3 2);0\n(1 4)(2 3);2": "line 6: this is not a class function: (1 2)(3 4) and (1 4)(2 3) are conjugate",
		"();1\n(1 2);1":                 "line 3: the permutation (1 2) is not in the group",
		"();1\n(1 2)(3 4);1\n(1 2 3);0": "the class of",
		"();1\n(1 2)(3 4);E(19997)*E(19993)\n(1 2 3);0\n(1 3 2);0\n": "line 3: column 1",
	} {
		f, err := posdef.ReadOnGroup(t.Context(), strings.NewReader("Representative;Value\n"+rows), g)
		got := fmt.Sprint(err)
		if err == nil {
			r := must(posdef.Decide(t.Context(), f))
			got = fmt.Sprint(r.Verdict, " ", r.Rank)
			checkCertificate(t, f, r)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", rows, got, want)
		}
	}
}
