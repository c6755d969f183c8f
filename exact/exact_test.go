package exact

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// edgy draws integers of up to the given words, mostly near the ends of words.
func edgy(t *rapid.T, words int) *big.Int {
	x := new(big.Int)
	for range rapid.IntRange(0, words).Draw(t, "words") {
		word := rapid.OneOf(rapid.SampledFrom([]uint64{0, 1, 1 << 63, 1<<63 - 1, 1<<64 - 1}), rapid.Uint64()).Draw(t, "word")
		x.Add(x.Lsh(x, 64), new(big.Int).SetUint64(word))
	}
	if rapid.Bool().Draw(t, "negative") {
		x.Neg(x)
	}
	return x
}

func TestIntsAgreeWithMathBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.IntRange(1, 5).Draw(t, "size")
		a, b, c := edgy(t, words), edgy(t, words), edgy(t, words)
		b.Abs(b)
		v := Ints{}.Append(a).Append(b).Append(c)
		for i, want := range []*big.Int{a, b, c} {
			if v.At(i).Cmp(want) != 0 || v.Sign(i) != want.Sign() || string(v.AppendText(nil, i)) != want.String() || v.BitLen() < want.BitLen()-1 {
				t.Fatalf("entry %d is %v, want %v", i, v.At(i), want)
			}
		}
		var sum Sum
		sum.AddProduct(v, 0, v, 1)
		sum.AddProduct(v, 2, v, 0)
		want := new(big.Int).Add(b, c)
		if got := sum.Take(new(big.Int)); got.Cmp(want.Mul(want, a)) != 0 || sum.Take(got).Sign() != 0 {
			t.Fatalf("the sum of products should be %v", want)
		}
		wide := v.Widen(2*words + rapid.IntRange(1, 2).Draw(t, "spare"))
		result := NewInts(1, wide.Width())
		result.AddProduct(SignMatrix{Plus: []Entry{{0, 0}}, Minus: []Entry{{0, 2}}}, wide)
		result.AddTransposedProduct(SignMatrix{Minus: []Entry{{1, 0}}}, wide)
		result.AddMultiple(wide.Slice(0, 1), v.Slice(1, 2))
		if want.Mul(a, b).Add(want, a).Sub(want, c).Sub(want, b); result.At(0).Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", result.At(0), want)
		}
	})
}

func TestRatsKeepTheirValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var values []*big.Rat
		for range 4 {
			if den := edgy(t, 2); den.Sign() != 0 {
				values = append(values, new(big.Rat).SetFrac(edgy(t, 3), den))
			}
		}
		r, err := NewRats(values)
		for i, want := range values {
			if err != nil || r.At(i).Cmp(want) != 0 {
				t.Fatalf("entry %d should be %v; error %v", i, want, err)
			}
		}
	})
}

func TestParseRat(t *testing.T) {
	for text, want := range map[string]string{
		"0.4": "2/5", "-.5": "-1/2", "010/08": "5/4", "1E-3": "1/1000", "+2.5e2": "250", " 1 / -3 ": "-1/3", "−7.": "-7",
		"": "", ".": "", "1/0": "", "0x10": "", "1_000": "", "1e99999999": "", ".-5": "", "NaN": "", "1/2/3": "", "1e": "",
	} {
		if got, err := ParseRat(text); (err != nil) != (want == "") || err == nil && got.RatString() != want {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParseRat(f *testing.F) {
	f.Add("-1.5e3/7")
	f.Fuzz(func(t *testing.T, text string) {
		if x, err := ParseRat(text); err == nil {
			if again, err := ParseRat(x.RatString()); err != nil || again.Cmp(x) != 0 {
				t.Errorf("%q comes back as %v, %v", text, again, err)
			}
		}
	})
}
