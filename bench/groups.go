package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/symtool/symtool/group"
)

func groups(w *workspace) {
	heading("from generators to the table, one thread", "order", "symtool", "GAP", "speed-up")
	logs, rows := 0.0, strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/groups.tsv")))), "\n")[1:]
	for _, line := range rows {
		fields := strings.Split(line, "\t")
		task, do := "Length(Irr(Group(%s)))", func(ctx context.Context, g *group.Group) { must(g.Table(ctx)) }
		if fields[2] == "" {
			fields[0], task, do = fields[0]+", its order only", "Size(Group(%s))", func(context.Context, *group.Group) {}
		}
		ours := typical(func() { do(oneThread, must(group.Parse(oneThread, fields[4]))) })
		theirs, _ := w.gap(0, "return "+fmt.Sprintf(task, strings.ReplaceAll(fields[4], ";", ","))+";")
		row(fields[0], fields[1], ours.String(), theirs.String(), speedUp(ours, theirs))
		logs += math.Log(float64(theirs / ours))
	}
	row("geometric mean", "", "", "", digits(math.Exp(logs/float64(len(rows)))))
}
