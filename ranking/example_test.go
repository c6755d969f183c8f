package ranking_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/symtool/symtool/ranking"
)

func ExampleAnalyze() {
	data, _ := ranking.Read(strings.NewReader("first,second,third,votes\nAnn,Bo,Cy,5\nBo,Ann,Cy,1\n"), ranking.Options{})
	s, _ := ranking.Analyze(context.Background(), data.Ballots, ranking.Automatic)
	for _, c := range s.Components {
		fmt.Println(c.Shape.Compact(), c.Energy.RatString())
	}
	// Output:
	// 3 6
	// 2,1 52/3
	// 1,1,1 8/3
}
