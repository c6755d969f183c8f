package mapping

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func whole(t testing.TB, table *kernel.Table) *mat.Dense {
	return must(table.Matrix(t.Context(), table.All(), table.All()))
}

// gram takes kernels that are not valid too.
func gram[T any](t testing.TB, v kernel.Vocabulary[T], text string, objects ...T) *mat.Dense {
	k, err := v.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return whole(t, must(k.Prepare(t.Context(), objects)))
}

func verdictOn(t *testing.T, m posdef.Matrix) posdef.Verdict {
	return must(posdef.DecideMatrix(t.Context(), m)).Verdict
}

// A relation is transitive exactly when its matrix is PSD.
func TestEveryRelationOnFourParts(t *testing.T) {
	for code := range 1 << 10 {
		related := func(a, b int) float64 { return float64(code >> (max(a, b)*(max(a, b)+1)/2 + min(a, b)) & 1) }
		m := Mapping[int, int]{func(x int) []int { return []int{2 * x, 2*x + 1} }, func(_, u, _, v int) float64 { return related(u, v) }}
		transitive := true
		for k := range 64 {
			transitive = transitive && related(k%4, k/4%4)*related(k/4%4, k/16) <= related(k%4, k/16)
		}
		if v := must(m.Check(t.Context(), []int{0, 1})); transitive != (v == nil) || v != nil && verdictOn(t, v.Gram) != posdef.NotPSD {
			t.Fatalf("relation %b: %+v", code, v)
		}
	}
	window := mat.NewSymDense(3, []float64{1, 1, 0, 1, 1, 1, 0, 1, 1})
	if repaired := must(Repair(window)); !verdictOn(t, must(posdef.MatrixOfFloats(repaired.RawMatrix().Data, 0))).IsPSD() || !mat.EqualApprox(repaired, window, 0.21) {
		t.Error(mat.Formatted(repaired))
	}
}

func TestRules(t *testing.T) {
	for text, want := range map[string]string{
		"1": "proved", "i == j": "proved", "i % 3 == j % 3": "proved", "(i - j) % 3 == 0 and i < 9 and j < 9": "proved", "abs(i-j) < 1": "proved",
		"max(0, 4 - abs(i-j))": "proved", "exp(-(i-j)^2/8)": "proved", "0.5^abs(i-j) + i*j": "proved", "min(i, j)": "proved", "2*(abs(i-j) == 0) + (abs(i-j) == 3)": "proved",
		"i == j or i > 50 and j > 50": "searched",
		"i == j or i + j == 301 and i != 150 and j != 150 or abs(i-j) == 120 and i > 200": "searched",
		"abs(i-j) <= 3":                   "7 max(0, 4 - abs(i-j))",
		"abs(i-j) == 0 or abs(i-j) == 3":  "11 2*(abs(i-j) == 0) + (abs(i-j) == 3)",
		"abs(i-j) == 0 or abs(i-j) == 70": "refuted", "i <= j": "refuted", "i != j": "refuted", "i + j == 9": "refuted", "2^abs(i-j)": "refuted", "exp(abs(i-j)/9)": "refuted",
		"max(0, 16 - (i-j)^2)": "refuted", "i + j": "refuted", "abs(i-j) % 3 == 1": "refuted", "3*(i == j) + 2*(abs(i-j) == 1)": "refuted",
	} {
		d, got := must(must(ParseRule(text)).Decide(t.Context(), 100)), "refuted"
		switch {
		case d.Proof != "":
			got = "proved"
			exactly, nearly, _ := must(ParseRule(text)).weights(t.Context(), 8)
			if !verdictOn(t, must(leading(8, exactly, nearly))).IsPSD() {
				got = "wrongly proved"
			}
		case d.Violation == nil:
			got = "searched"
		case verdictOn(t, d.Gram).IsPSD():
			got = "wrongly refuted"
		case d.Repair != "" && must(must(ParseRule(d.Repair)).Decide(t.Context(), 100)).Violation != nil:
			got = "wrongly repaired"
		case want != got:
			got = fmt.Sprint(len(strings.Join(d.Strings, "")), " ", d.Repair)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// Each is proved by Bochner's criterion, and is a mapping kernel with a key, which is transitive.
func TestKendallAndHammingByBothCriteria(t *testing.T) {
	const n = 4
	type part struct{ key, value int }
	all := slices.Collect(perm.All(n))
	for text, parts := range map[string]func(perm.Perm) []part{
		"6*kendall_tau": func(sigma perm.Perm) (list []part) {
			for k := range n * n {
				if k/n < k%n {
					list = append(list, part{k, cmp.Compare(sigma[k/n], sigma[k%n])})
				}
			}
			return list
		},
		"n - hamming": func(sigma perm.Perm) (list []part) {
			for item, rank := range sigma {
				list = append(list, part{item*n + rank, 1})
			}
			return list
		},
	} {
		product := func(u, v part) float64 { return float64(u.value * v.value) }
		got := must(kernel.Gram(t.Context(), ByKey(parts, func(u part) int { return u.key }, product), all))
		m := Mapping[int, part]{func(i int) []part { return parts(all[i]) }, func(_ int, u part, _ int, v part) float64 { return map[bool]float64{true: 1}[u.key == v.key] }}
		f, indices := must(posdef.FromFormula(t.Context(), formula.MustParse(text), n)), []int(perm.Identity(len(all)))
		if !must(posdef.Decide(t.Context(), f)).Verdict.IsPSD() || !mat.Equal(got, must(kernel.Gram(t.Context(), Kernel(m, product, indices), indices))) {
			t.Errorf("%s is not proved both ways", text)
		}
		for j, y := range all {
			if want, _ := f.At(y.Div(all[5])).Rational(); want.Cmp(new(big.Rat).SetFloat64(got.At(5, j))) != 0 {
				t.Errorf("%s at %v is %g", text, y, got.At(5, j))
			}
		}
	}
}

func randomStrings(count, longest int, letters string, fixed bool) (list []string) {
	source := rand.New(rand.NewPCG(uint64(count), 1))
	for range count {
		word := make([]byte, map[bool]int{true: longest, false: source.IntN(longest + 1)}[fixed])
		for i := range word {
			word[i] = letters[source.IntN(len(letters))]
		}
		list = append(list, string(word))
	}
	return list
}

// A choice is some letters of a string, with their positions.
type choice struct {
	letters   string
	positions []int
}

func choices(x string) (list []choice) {
	for set := range 1 << len(x) {
		var c choice
		for i := range x {
			if set>>i&1 == 1 {
				c.letters, c.positions = c.letters+x[i:i+1], append(c.positions, i)
			}
		}
		list = append(list, c)
	}
	return list
}

func TestStringKernelsMatchTheGenericDefinition(t *testing.T) {
	path := filepath.Join(t.TempDir(), "matrix")
	if err := os.WriteFile(path, []byte("# scores\n   A  B  C\nA  2  1  0\nB  1  3 0.5\nC  0 0.5 1\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	span := func(c choice) int { return c.positions[len(c.positions)-1] - c.positions[0] + 1 }
	ofLength := func(p int, w func(u, v choice) float64) func(string, choice, string, choice) float64 {
		return func(_ string, u choice, _ string, v choice) float64 {
			if len(u.letters) != p || len(v.letters) != p {
				return 0
			}
			return w(u, v)
		}
	}
	indicator := map[bool]float64{true: 1}
	gaps := func(u, v choice) float64 { return math.Pow(0.7, float64(span(u)+span(v))) }
	for text, weight := range map[string]func(string, choice, string, choice) float64{
		"spectrum(2":         ofLength(2, func(u, v choice) float64 { return indicator[span(u)+span(v) == 4] }),
		"subsequence(1, 0.7": ofLength(1, gaps), "subsequence(3, 0.7": ofLength(3, gaps), "subsequence(6, 0.7": ofLength(6, gaps),
		"positional((i-j)%2 == 0":       ofLength(1, func(u, v choice) float64 { return indicator[(u.positions[0]+v.positions[0])%2 == 0] }),
		"positional(max(0, 3-abs(i-j))": ofLength(1, func(u, v choice) float64 { return max(0, 3-math.Abs(float64(u.positions[0]-v.positions[0]))) }),
		"positional(1/(i+j)":            ofLength(1, func(u, v choice) float64 { return 1 / float64(u.positions[0]+v.positions[0]+2) }),
		"edit(0.3, 2, 1e5": func(x string, u choice, y string, v choice) float64 {
			return indicator[len(u.letters) == len(v.letters)] * math.Exp(-0.6*float64(len(x)+len(y)-2*len(u.letters)))
		},
	} {
		for ending, values := range map[string][9]float64{")": {1, 0, 0, 0, 1, 0, 0, 0, 1}, fmt.Sprintf(", matrix='%s')", path): {2, 1, 0, 1, 3, 0.5, 0, 0.5, 1}} {
			list := append(randomStrings(17, 5, "ABC", false), "ABCABCA")
			want := whole(t, Mapping[string, choice]{choices, weight}.Table(func(u, v choice) float64 {
				product := 1.0
				for i := range u.letters {
					product *= values[3*(u.letters[i]-'A')+v.letters[i]-'A']
				}
				return product
			}, list))
			if !mat.EqualApprox(gram(t, OnStrings(7), text+ending, list...), want, 1e-12) || !mat.EqualApprox(gram(t, OnStrings(7), text+ending, list[16:]...), want.Slice(16, 18, 16, 18), 1e-12) {
				t.Errorf("%s is wrong", text+ending)
			}
		}
	}
}

func TestCountsOnManyStrings(t *testing.T) {
	list := randomStrings(300, 60, "ACGT", false)
	for _, k := range []int{1, 3, 7, 11} {
		pieces := func(x string) (parts [][]string) {
			for i := 0; i+k <= len(x); i++ {
				parts = append(parts, []string{x[i : i+1], x[i+1 : i+k]})
			}
			return parts
		}
		equal := func(u, v string) float64 { return float64(1 - max(strings.Compare(u, v), strings.Compare(v, u))) }
		got := must(kernel.Cross(t.Context(), must(Spectrum(k, nil)), list[:5], list))
		if !mat.Equal(got, must(kernel.Cross(t.Context(), Convolution(pieces, equal, equal), list[:5], list))) {
			t.Errorf("the %d-spectrum is wrong", k)
		}
	}
}

func TestKnownValuesOnStrings(t *testing.T) {
	for text, want := range map[string]string{
		"positional(1)": "[13 12 12 13]", "positional(i == j)": "[7 4 4 7]", "positional(i % 3 == j % 3)": "[9 8 8 9]",
		"positional(abs(i-j) == 0 or abs(i-j) == 3)": "[7 8 8 7]", "positional(abs(i-j) <= 3)": "[9 10 10 9]",
	} {
		if got := fmt.Sprint(gram(t, OnStrings(7), text, "AGTCTGA", "CGTATGC").RawMatrix().Data); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	edit := gram(t, OnStrings(2), "edit(log(2))", "A", "C", "AC", "CA")
	if got := fmt.Sprintf("%.12g", []float64{edit.At(0, 0), edit.At(0, 1), edit.At(2, 2), edit.At(2, 3)}); got != "[1.25 0.75 1.8125 1.0625]" {
		t.Error(got)
	}
	for text, want := range map[string]kernel.Status{"k(1,1)*k(2,2) - k(1,2)*k(2,1)": kernel.Proved, "(k(1,1) - k(1,2) - k(2,1) + k(2,2))^2/2 + 1": kernel.Proved, "k(1,1) - k(2,2)": kernel.Unproved} {
		if v := must(must(OnStrings(2).Parse("summary(" + text + ")")).Validity(t.Context())); v.Status != want {
			t.Errorf("%s: %v", text, v)
		}
	}
	if got := gram(t, OnStrings(2), "summary(k(1,1)*k(2,2) - k(1,2)*k(2,1))", "AC", "CA", "A"); got.At(0, 1) != -1 || got.At(0, 2) != 0 {
		t.Error(mat.Formatted(got))
	}
}

func TestLongAndEmptyStrings(t *testing.T) {
	long := randomStrings(1, 1200, "ACGT", true)[0]
	for _, text := range []string{"edit(0.1)", "edit(5)", "subsequence(100, 1)", "subsequence(90, 0.001)", "spectrum(40)"} {
		got := gram(t, OnStrings(1200), "normalize("+text+")", long, long[:1199], "")
		if x := got.At(0, 1); !(x > 1e-3 && x < 1) || text[0] == 's' && got.At(2, 2) != 0 {
			t.Errorf("%s: %v", text, mat.Formatted(got))
		}
	}
	// With no costs, it counts the alignments: C(2000, 1000)/√(C(2400, 1200)·C(1600, 800)).
	log := func(n float64) float64 { x, _ := math.Lgamma(n + 1); return x }
	want := math.Exp(log(2000) - (log(2400)+log(1600))/2)
	if got := gram(t, OnStrings(1200), "normalize(edit(0))", long, long[:800]).At(0, 1); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestKernlabAndThePromoters(t *testing.T) {
	shared := os.Getenv("SYMTOOL_SHARED")
	if shared == "" {
		t.Skip("set SYMTOOL_SHARED to the folder of data that may not be redistributed")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(shared, "../reference/kernlab.tsv"))))), "\n")[1:] {
		f := strings.Split(line, "\t")
		text := fmt.Sprintf("spectrum(%s)", f[1])
		for k := 1; k < must(strconv.Atoi(f[1])) && (f[0] == "boundrange" || f[0] == "fullstring"); k++ {
			text += fmt.Sprintf(" + spectrum(%d)", k)
		}
		if f[0] == "sequence" {
			text = fmt.Sprintf("subsequence(%s, %s)", f[1], f[2])
		} else if f[0] == "spectrum" || f[0] == "boundrange" {
			f[4], f[5] = f[4]+"\n", f[5]+"\n"
		}
		if strings.HasSuffix(f[0], "string") && f[2] != "1" {
			continue // these are plain counts only at λ = 1
		}
		if f[3] == "TRUE" {
			text = "normalize(" + text + ")"
		}
		want, err := strconv.ParseFloat(f[6], 64)
		if got := gram(t, OnStrings(99), text, f[4], f[5]).At(0, 1); math.Abs(got-want) > 1e-9*want && err == nil {
			t.Errorf("%.90s: got %g, want %g", line, got, want)
		}
	}
	var promoters []string
	for _, r := range must(sheet.FASTA(string(must(os.ReadFile(filepath.Join(shared, "promoters.fasta")))))) {
		promoters = append(promoters, r.Text)
	}
	for rule, want := range map[string]int64{"abs(i-j) == 0 or abs(i-j) == 3": 24, "abs(i-j) <= 3": 39, "max(0, 4 - abs(i-j))": 0} {
		m := must(posdef.MatrixOfFloats(gram(t, OnStrings(57), "positional("+rule+")", promoters...).RawMatrix().Data, 0))
		if got := must(posdef.DecideMatrix(t.Context(), m)).Inertia.Negative; got.Int64() != want {
			t.Errorf("%s has %v negative eigenvalues", rule, got)
		}
	}
}
