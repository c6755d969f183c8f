package npy

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/young"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fromNumPy returns a file that NumPy wrote.
func fromNumPy(name string) []byte { return must(os.ReadFile("../testdata/numpy/" + name)) }

var sample = []float64{1, 0, 3, 2, 5, 4}

func readFunction(t *testing.T, file []byte) ([]float64, error) {
	f, err := Open(bytes.NewReader(file), int64(len(file)))
	if err == nil {
		_, err = f.Degree()
	}
	if err != nil {
		return nil, err
	}
	return f.Read(t.Context())
}

func readSpectrum(t *testing.T, file []byte) (*fourier.Spectrum, error) {
	return ReadSpectrum(t.Context(), bytes.NewReader(file), int64(len(file)))
}

func TestNumPysFilesAreRead(t *testing.T) {
	for _, name := range []string{"float64.npy", "float32-big-endian.npy", "int16-column.npy"} {
		if got, err := readFunction(t, fromNumPy(name)); !slices.Equal(got, sample) {
			t.Errorf("%s holds %v (%v)", name, got, err)
		}
	}
	s := must(readSpectrum(t, fromNumPy("spectrum.npz")))
	for shape, want := range map[string]*mat.Dense{"3": mat.NewDense(1, 1, []float64{1}), "2,1": mat.NewDense(2, 2, []float64{2, 3, 4, 5}), "1,1,1": mat.NewDense(1, 1, []float64{-6})} {
		if got := s.Block(young.MustParse(shape)); !mat.Equal(got, want) {
			t.Errorf("the block %s is %v", shape, mat.Formatted(got))
		}
	}
}

func TestAFunctionIsWrittenAsNumPyWritesIt(t *testing.T) {
	var file bytes.Buffer
	if err := WriteFunction(t.Context(), &file, sample); err != nil || !bytes.Equal(file.Bytes(), fromNumPy("float64.npy")) {
		t.Errorf("got %q (%v)", file.Bytes(), err)
	}
	if err := WriteFunction(t.Context(), &file, []float64{1, math.Inf(-1)}); !errors.Is(err, ErrOverflow) {
		t.Errorf("an infinity gave %v", err)
	}
}

func TestASpectrumSurvivesItsFile(t *testing.T) {
	plan, source := must(fourier.NewPlan(8)), rand.New(rand.NewPCG(1, 1))
	f := plan.NewFunction()
	for i := range f {
		f[i] = source.NormFloat64()
	}
	want := must(plan.Forward(t.Context(), nil, f))
	var file bytes.Buffer
	if err := WriteSpectrum(t.Context(), &file, want); err != nil {
		t.Fatal(err)
	}
	for shape, block := range must(readSpectrum(t, file.Bytes())).Blocks() {
		if !mat.Equal(block, want.Block(shape)) {
			t.Errorf("the block %v has changed", shape)
		}
	}
	flipped := slices.Clone(file.Bytes())
	flipped[len(flipped)/2] ^= 1
	for _, damaged := range [][]byte{flipped, file.Bytes()[:file.Len()-1], bytes.ReplaceAll(file.Bytes(), []byte("7,1.npy"), []byte("6,2.npy"))} {
		if _, err := readSpectrum(t, damaged); err == nil {
			t.Error("a damaged archive is accepted")
		}
	}
}

func TestBadArraysAreRefused(t *testing.T) {
	good := string(fromNumPy("float64.npy"))
	for file, want := range map[string]string{
		"1,2,3":            "not a .npy array",
		good[:60]:          "damaged",
		good[:len(good)-8]: "promises the shape [6]",
		strings.Replace(good, "(6,), }          ", "(479001600000,),}", 1): "promises the shape",
		strings.Replace(good, "(6,)", "(5,)", 1)[:len(good)-8]:             "has 5 (2! is 2 and 3! is 6)",
		strings.Replace(good, "(6,), } ", "(2,3), }", 1):                   "has the shape [2 3]",
		strings.Replace(good, "<f8", "<U2", 1):                             "the type <U2",
		good[:len(good)-2] + "\xff\x7f":                                    "index 5 is NaN",
	} {
		if _, err := readFunction(t, []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestComplexBatchesAndBandsSurviveTheirFiles(t *testing.T) {
	var file bytes.Buffer
	imaginary := []float64{6, 7, 8, 9, 10, 11}
	if err := Write(t.Context(), &file, []int{3, 2}, sample, imaginary); err != nil {
		t.Fatal(err)
	}
	for order, want := range map[string][]float64{"False": imaginary, "True": {6, 9, 7, 10, 8, 11}} {
		text := strings.Replace(file.String(), "False, 'shape': (3, 2), }", fmt.Sprintf("%-25s", order+", 'shape': (3, 2), }"), 1)
		if got := must(must(Open(strings.NewReader(text), int64(len(text)))).ReadParts(t.Context())); !slices.Equal(got[1], want) {
			t.Errorf("with fortran_order %s, got %v", order, got)
		}
	}
	source, want := rand.New(rand.NewPCG(1, 1)), Stack{Batch: true}
	newBlocks := func() (Blocks, error) { return fourier.NewSpectrum(14, must(fourier.Band(14, 2))) }
	for i := range 6 {
		s := must(newBlocks())
		for _, shape := range s.Shapes() {
			block := s.Columns(shape)
			block.Apply(func(int, int, float64) float64 { return source.Float64() }, block)
		}
		want.Parts = append(want.Parts, nil)[:max(len(want.Parts), i%2+1)]
		want.Parts[i%2] = append(want.Parts[i%2], s)
	}
	if file.Reset(); want.Write(t.Context(), &file) != nil {
		t.Fatal("it is not written")
	}
	archive := must(OpenArchive(bytes.NewReader(file.Bytes()), int64(file.Len())))
	got, shape := must(archive.Read(t.Context(), newBlocks)), young.MustParse("12,1,1")
	if !archive.BandLimited || !got.Batch || !mat.Equal(got.Parts[1][2].Columns(shape), want.Parts[1][2].Columns(shape)) {
		t.Errorf("the archive has changed: %+v", archive)
	}
}

func FuzzRead(f *testing.F) {
	for _, entry := range must(os.ReadDir("../testdata/numpy")) {
		f.Add(fromNumPy(entry.Name()))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if values, err := readFunction(t, file); err == nil && (len(values) > len(file) || firstNotFinite(values) >= 0) {
			t.Errorf("%d bytes gave %v", len(file), values)
		}
		if s, err := readSpectrum(t, file); err == nil {
			for shape := range s.Blocks() {
				if firstNotFinite(s.Columns(shape).RawMatrix().Data) >= 0 {
					t.Errorf("the block %v is not finite", shape)
				}
			}
		}
	})
}
