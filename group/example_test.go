package group_test

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/group"
)

func ExampleGroup_Table() {
	g, _ := group.Parse(context.Background(), "(1 2 3 4 5); (1 2 3)")
	table, _ := g.Table(context.Background())
	fmt.Println(g.Order(), table.Degrees)
	// Output: 60 [1 3 3 4 5]
}
