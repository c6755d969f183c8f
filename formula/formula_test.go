package formula

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/perm"
)

func TestConstants(t *testing.T) {
	for text, want := range map[string]string{
		"0.4": "2/5", "1/3 + 1e-1": "13/30", "0^0": "1", "-2^2": "-4", "2^-2": "1/4", "2**3**2": "512", "(-2)^3": "-8", "1-2-3": "-4",
		"-7 % 3": "2", "7 % -3": "-2", "3.5 % 1": "1/2", "12/2/3": "2", "2 × 3 − 1": "5", "(-1)^(10^30+1)": "-1",
		"1 < 2 < 3": "1", "3 > 2 > 2": "0", "2 == 2 != 3": "1", "not 1 == 2": "1", "2 and 3": "1", "0 or 0": "0", "1 or 1/0": "1", "0 and 1/0 or 1": "1",
		"abs(-3) + min(2, 1, 5) + max(1/2, 1/3)": "9/2", "factorial(21)": "51090942171709440000",
		"binomial(62, 31)": "465428353255261088", "binomial(3, 5) + binomial(3, -1)": "0", "binomial(-1/2, 2)": "3/8",
		"sqrt(8)": "2*sqrt(2)", "sqrt(6) - sqrt(2)*sqrt(3)": "0", "8^(2/3)": "4", "sqrt(1/2)": "1/2*sqrt(2)", "0^0.5": "0",
		"sqrt(1000003^2)": "1000003", "1/(1 + sqrt(2))": "-1 + sqrt(2)", "sqrt(1 + exp(1))^2": "1 + exp(1)",
		"exp(0) + log(1)": "1", "exp(1/2)^2 * exp(-1)": "1", "log(12) - log(3)": "2*log(2)", "exp(log(3)/2)": "sqrt(3)", "log(exp(-2))": "-2",
		"2^sqrt(2) * 2^-sqrt(2)": "1", "exp(1) > 2.718281828459045": "1", "sqrt(2) % 1": "-1 + sqrt(2)", "abs(log(1/2))": "log(2)",
		"sqrt((1 - sqrt(2))^2) > 0": "1", "sqrt(log(exp(-1) + 1/2)^2) > 0": "1",
	} {
		if got, err := Constant(text); err != nil || got.String() != want {
			t.Errorf("%s = %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestStatistics(t *testing.T) {
	sigma := perm.MustParse("[2,1,4,6,5,3]")
	for text, want := range map[string]string{
		"n": "6", "cycles": "3", "fixed": "1", "cayley": "3", "hamming": "5", "sign": "-1", "order": "6", "m(2) + m(7)": "1", "m(cycles)": "1",
		"chi(2^3)": "-1", "chi(5,1) + 1": "1", "kendall": "5", "footrule": "8", "spearman": "16", "ulam": "3", "descents": "3", "at(at(3))": "6",
		"fixed > 0 and m(fixed) == 1": "1", "(1 + q)^m(2) * exp(-t*ulam)": "exp(-3*t) + exp(-3*t)*q",
	} {
		if table, err := MustParse(text).OnGroup(t.Context(), 6); err != nil || table.Values[table.Index[sigma.Index()]].String() != want {
			t.Errorf("%s: want %s; error %v", text, want, err)
		}
	}
}

func TestErrorsPointAtTheirColumn(t *testing.T) {
	for _, c := range []struct {
		text   string
		column int
		want   string
	}{
		{"1 + * 2", 5, `"*" stands where a number`}, {"(1 + 2", 7, "ends where"}, {"2 cayley", 3, "an operator"}, {"", 1, "ends where"},
		{"× + fixed = 1", 1, "stands where"}, {"1 − fixed = 1", 11, "write =="}, {"1.2.3", 1, "not a number"}, {"n!", 2, "factorial"},
		{"2*cos(1)", 3, "no function cos"}, {"Cayley", 1, "is written cayley"}, {"exp(1, 2)", 1, "one argument"}, {"exp(x=1)", 1, "no named arguments"},
		{"chi(1,2)", 5, "not a partition"}, {"1+chi(2,1)", 3, "partition of 3, but n is 4"}, {"2^kendall", 3, "not constant on conjugacy classes"},
		{"1/(fixed - 1)", 2, "on the class 3,1: division by zero"}, {"0^-1", 2, "division by zero"}, {"1 % 0", 3, "division by zero"},
		{"log(fixed)", 1, "positive number, not 0"}, {"(-8)^(1/3)", 5, "no real power"}, {"m(0)", 1, "whole number from 1"}, {"1/q", 2, "free parameter"},
		{"9^9^9^9", 4, "over the limit"}, {"factorial(10^9)", 1, "over the limit"}, {"(1+q)^(10^9)", 6, "over the limit"}, {"sqrt(2)^(10^12)", 8, "over the limit"},
		{"binomial(10^9, 10^8)", 1, "over the limit"}, {"exp(10^15*log(3))", 1, "over the limit"}, {"1e999999999", 1, "limit"},
		{strings.Repeat("(", 5000), MaxDepth + 2, "nests deeper"}, {strings.Repeat("-", 5000), MaxDepth + 2, "nests deeper"},
	} {
		f, err := Parse(c.text)
		if err == nil {
			_, err = f.OnClasses(t.Context(), 4)
		}
		if placed, ok := errors.AsType[*Error](err); !ok || placed.Column != c.column || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30s: got %v; want column %d: %s", c.text, err, c.column, c.want)
		}
	}
}

func TestAHiddenZeroIsUndecided(t *testing.T) {
	if _, err := Constant("sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)"); !errors.Is(err, symbolic.ErrUndecided) {
		t.Error(err)
	}
}

// A value's text is a formula for the same value.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"0.3^cayley", "exp(-0.5*fixed) / sqrt(1 + sqrt(2))", "not m(2) < 1 <= chi(2,1) or 3 % 2", "log(1+n)^(1/3) - 2**-sqrt(3)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text)
		var table Table
		if err == nil {
			table, err = formula.OnGroup(t.Context(), 3)
		}
		if err != nil {
			_ = err.Error()
			return
		}
		if x := table.Values[0]; !x.IsFree() && len(x.String()) < 500 {
			again, err := Constant(x.String())
			if sign, _ := again.Sub(x).Ball(200).Sign(); err == nil && sign != 0 {
				t.Errorf("%s is %v, which reads back as %v", text, x, again)
			}
		}
	})
}

func Example() {
	for _, text := range []string{"sqrt(18) * exp(-log(2))", "1/(2 - 2)"} {
		if value, err := Constant(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(value)
		}
	}
	// Output:
	// 3/2*sqrt(2)
	// column 2 of the formula: division by zero
	//     1/(2 - 2)
	//      ^
}
