package group

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/perm"
)

const gapProgram = `SetPrintFormattingStatus("*stdout*", false);;
show := function(g) local classes, chi;
	classes := ConjugacyClasses(g);
	Print(GeneratorsOfGroup(g), "|", JoinStringsWithSeparator(List(classes, c -> String(Representative(c))), ";"));
	for chi in Irr(g) do Print("|", JoinStringsWithSeparator(List(classes, c -> String(Representative(c)^chi)), ";")); od;
	Print("\n");
end;;
for n in [2 .. 11] do for i in [1 .. NrTransitiveGroups(n)] do show(TransitiveGroup(n, i)); od; od;
for i in [1, 6 .. 301] do show(TransitiveGroup(12, i)); od;
for n in [8, 16, 18, 20, 21, 24, 27, 32, 36, 48, 55, 63, 81] do for g in AllSmallGroups(n) do show(Image(IsomorphismPermGroup(g))); od; od;
QUIT;`

// Classes are matched by GAP's representatives, so only the order of the rows is free.
func TestTablesAgainstGAP(t *testing.T) {
	if os.Getenv("SYMTOOL_GAP") == "" {
		t.Skip("set SYMTOOL_GAP=1, with gap-core, gap-transgrp and gap-smallgrp installed")
	}
	defer func(old int) { mostListed = old }(mostListed)
	gap := exec.Command("gap", "-q", "-b", "-T")
	gap.Stdin = strings.NewReader(gapProgram)
	lines := strings.Split(strings.TrimSpace(string(must(gap.Output()))), "\n")
	if t.Log(len(lines), "groups"); len(lines) < 400 {
		t.Fatalf("GAP printed %.300q", lines)
	}
	for _, line := range lines {
		for _, mostListed = range []int{0, 50_000} {
			fields := strings.Split(line, "|")
			table := must(must(Parse(t.Context(), fields[0])).Table(t.Context()))
			got, want := make([]string, len(table.Degrees)), make([]string, len(fields)-2)
			for text := range strings.SplitSeq(fields[1], ";") {
				class := must(table.Of(perm.MustParse(text)))
				for i := range got {
					got[i] += fmt.Sprint(table.At(i, class), ";")
				}
			}
			for i, row := range fields[2:] {
				for text := range strings.SplitSeq(row, ";") {
					want[i] += fmt.Sprint(must(formula.Cyclotomic(text)), ";")
				}
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Errorf("the table of %s differs", fields[0])
			}
		}
	}
}
