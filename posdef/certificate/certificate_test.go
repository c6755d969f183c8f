package certificate_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/posdef/certificate"
	"github.com/symtool/symtool/young"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func function(n int, text string) *posdef.Function {
	return must(posdef.FromFormula(context.Background(), formula.MustParse(text), n))
}

// written returns the file that certifies the verdict on f.
func written(f *posdef.Function) []byte {
	var file bytes.Buffer
	if err := must(certificate.New(context.Background(), f, must(posdef.Decide(context.Background(), f)))).Write(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func certify(f *posdef.Function) *certificate.Certificate {
	return must(certificate.Read(bytes.NewReader(written(f))))
}

func Example() {
	ctx := context.Background()
	f, _ := posdef.FromFormula(ctx, formula.MustParse("0.5^ulam"), 4)
	r, _ := posdef.Decide(ctx, f)
	c, _ := certificate.New(ctx, f, r)
	fmt.Println(c.Verdict, c.Witness.Partition, c.Verify(ctx))
	// Output: not-psd 2,2 <nil>
}

// One of each kind of proof.
var subjects = []struct {
	n       int
	formula string
}{
	{0, "1"}, {1, "-1"}, {3, "0"}, {4, "at(1)"},
	{5, "0.6^cayley"}, {10, "0.3^cayley"}, {5, "exp(-0.5*cayley)"},
	{6, "0.1^cayley"}, {6, "(1/3)^cayley"}, {5, "exp(-2*cayley)"}, {6, "exp(-1)*(fixed - 1)"},
	{4, "0.5^ulam"}, {5, "exp(-0.3*ulam)"}, {4, "(1 + 1e-40)^kendall"},
	{5, "0.5^kendall"}, {5, "exp(-0.001*kendall)"}, {5, "10 - 2*kendall"}, {4, "(sqrt(2) - 1)^ulam"}, {4, "log(2)*(3 - kendall) + exp(1)*fixed"},
}

func TestEveryKindOfCertificateVerifies(t *testing.T) {
	for _, s := range subjects {
		f := function(s.n, s.formula)
		if err := certify(f).Verify(t.Context()); err != nil {
			t.Errorf("%s: %v", s.formula, err)
		}
		listed := must(f.Symmetrize()) // which has no formula, unless it is a class function
		if err := certify(listed).Verify(t.Context()); err != nil {
			t.Errorf("%s, by its values: %v", s.formula, err)
		}
	}
}

func TestNoOtherVerdictVerifies(t *testing.T) {
	for _, s := range subjects {
		c := certify(function(s.n, s.formula))
		truth := c.Verdict
		for _, c.Verdict = range []posdef.Verdict{posdef.Definite, posdef.Semidefinite, posdef.NotPSD, posdef.NotSymmetric, posdef.Undecided, ""} {
			if c.Verdict != truth && c.Verify(t.Context()) == nil {
				t.Errorf("%s is %s, but verifies as %q", s.formula, truth, c.Verdict)
			}
		}
	}
}

func TestTamperingIsCaught(t *testing.T) {
	type cert = certificate.Certificate
	about := func(text string) func(*cert) { return func(c *cert) { c.Function.Formula = text } }
	for i, c := range []struct {
		formula string
		tamper  func(*cert)
	}{
		{"0.41^ulam", about("0.42^ulam")},
		{"0.42^ulam", about("0.41^ulam")},
		{"0.5^kendall", about("0.5^kendall + 1e-60*(at(1) == 2)")},
		{"0.5^kendall", about("q^kendall")},
		{"3 - kendall", about("3 - kendall - 1e-60*(kendall == 0)")},
		{"(1/3)^cayley", about("(1/3 + 1e-60)^cayley")},
		{"exp(-1)*fixed", about("exp(-1)*fixed - 1e-90*sign")},
		{"exp(-2*cayley)", about("exp(-cayley)")},
		{"at(1)", about("kendall")},
		{"0.5^kendall", func(c *cert) { c.N = 5 }},
		{"0.5^kendall", func(c *cert) { c.Blocks = c.Blocks[1:] }},
		{"0.5^kendall", func(c *cert) { c.Blocks[1] = c.Blocks[3] }},
		{"0.5^kendall", func(c *cert) { c.Blocks[1].Factor[1][0] += "0" }},
		{"0.5^kendall", func(c *cert) { c.Blocks[1].Pivots = []int{1, 1, 2} }},
		{"0.5^kendall", func(c *cert) { c.Blocks[1].Scale = 1 << 60 }},
		{"3 - kendall", func(c *cert) { c.Rank = "7" }},
		{"3 - kendall", func(c *cert) { c.Blocks[1].Relations[0][2] = "5" }},
		{"3 - kendall", func(c *cert) { c.Blocks[1], c.Rank = certificate.Block{Partition: c.Blocks[1].Partition}, "3" }},
		{"fixed", func(c *cert) { c.Coefficients[0].Value = "2" }},
		{"fixed", func(c *cert) { c.Coefficients = c.Coefficients[:2] }},
		{"fixed", func(c *cert) { c.Function.Formula, c.Coefficients[0].Value = "fixed - 2", "-1" }},
		{"0.6^cayley", func(c *cert) { c.Witness.Eigenvalue = "-1" }},
		{"0.6^cayley", func(c *cert) { c.Witness.Partition, c.Witness.Eigenvalue = young.Partition{4}, "" }},
		{"0.6^cayley", func(c *cert) { c.Witness.Weights = c.Witness.Weights[:1] }},
		{"0.5^ulam", func(c *cert) { c.Witness.Vector = []string{"0", "0"} }},
		{"0.5^ulam", func(c *cert) { c.Witness.Partition = young.Partition{1, 3} }},
		{"0.5^ulam", func(c *cert) { c.Witness.Bits = 1 << 40 }},
		{"at(1)", func(c *cert) { c.Witness.Permutation = []int{2, 1, 3, 4} }},
	} {
		tampered := certify(function(4, c.formula))
		if c.tamper(tampered); tampered.Verify(t.Context()) == nil {
			t.Errorf("change %d to the certificate of %s is accepted", i, c.formula)
		}
	}
}

// These files are never rewritten: what users have stored must go on verifying.
func TestStoredCertificatesVerify(t *testing.T) {
	paths := must(filepath.Glob("../../testdata/certificates/*.json"))
	if len(paths) == 0 {
		t.Fatal("there are no stored certificates")
	}
	for _, path := range paths {
		if err := must(certificate.Read(bytes.NewReader(must(os.ReadFile(path))))).Verify(t.Context()); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestReadRefusesOtherFiles(t *testing.T) {
	good := string(written(function(3, "fixed")))
	for text, want := range map[string]string{
		"{}": "not a certificate", good[:50]: "not a certificate", good + "{}": "text follows",
		strings.Replace(good, `"version": 1`, `"version": 2`, 1): "version 2",
		strings.Replace(good, `"rank"`, `"note"`, 1):             "unknown field",
	} {
		if _, err := certificate.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Whatever verifies must carry the true verdict.
func FuzzVerify(f *testing.F) {
	for _, text := range []string{"at(1)", "fixed", "0.6^cayley", "0.5^kendall", "2^kendall", "3 - 2*kendall", "exp(-1)*fixed"} {
		f.Add(written(function(3, text)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		c, err := certificate.Read(bytes.NewReader(file))
		if err != nil || c.N > 4 || c.Verify(t.Context()) != nil {
			return
		}
		if r := must(posdef.Decide(t.Context(), must(c.Subject(t.Context())))); r.Verdict != c.Verdict {
			t.Errorf("the function is %s, but verifies as %s", r.Verdict, c.Verdict)
		}
	})
}
