package mapping

import (
	"strings"
	"testing"

	"github.com/symtool/symtool/kernel"
)

// Each of these is invalid by a term that vanishes in floats.

func TestRoundingHidesNoAsymmetry(t *testing.T) {
	for _, text := range []string{"1/2 + (i == j) + 10^-30*(i < j)", "sqrt(2) + (i == j) + 10^-30*(i < j)"} {
		if d := must(must(ParseRule(text)).Decide(t.Context(), 10)); d.Violation == nil || d.Violation.Symmetric {
			t.Errorf("%s is not symmetric, but the decision is %+v", text, d)
		}
	}
}

func TestRoundingProvesNoRule(t *testing.T) {
	for _, text := range []string{"1 - exp(-100)*(i == j)", "0 - exp(-1000)*(i == j)"} {
		if v := must(must(OnStrings(4).Parse("positional(" + text + ")")).Validity(t.Context())); v.Status == kernel.Proved {
			t.Errorf("%s is not PSD, but is proved because %s", text, v.Reason)
		}
	}
}

func TestRoundingHidesNoNegativeWeight(t *testing.T) {
	_, err := kernel.Gram(t.Context(), must(OnTrees().Parse("agreement(f=-10^-400)")), trees("a(b c)"))
	if err == nil || !strings.Contains(err.Error(), "not negative") {
		t.Errorf("a negative weight gives the error %v", err)
	}
}
