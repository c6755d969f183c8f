package script

import (
	"strings"
	"testing"

	"github.com/symtool/symtool/formula"
)

type noCommands struct{ Host }

func (noCommands) Commands() []Command { return nil }

// A script's arithmetic is parsed again after Starlark has parsed it, and must mean what a formula does.
func FuzzArithmeticIsThatOfFormulas(f *testing.F) {
	for _, seed := range []string{"-2^2", "2^3^2", "2^-1*3", "1-2*3^2/4+5", "7/2%1-0.5", "2*-3^2", "-(1-3)^3/-4^2", "2^-2^2", "1/2/3- -4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 24 || strings.Trim(text, "0123456789.+-*/%^() ") != "" {
			return
		}
		want, formulaErr := formula.Expression(text)
		var out strings.Builder
		if _, err := NewSession(noCommands{}, &out, nil).Run(t.Context(), "fuzz", "print("+text+")"); err == nil && formulaErr == nil && out.String() != want.String()+"\n" {
			t.Errorf("%s is %v in a formula, but %s in a script", text, want, &out)
		}
	})
}
