package tree_test

import (
	"fmt"

	"github.com/symtool/symtool/tree"
)

func ExampleParse() {
	t, _ := tree.Parse("((a:0.1,b)x,c)root;")
	fmt.Println(t, len(t))
	// Output: (root (x (a) (b)) (c)) 5
}
