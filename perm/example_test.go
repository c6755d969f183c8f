package perm_test

import (
	"fmt"

	"github.com/symtool/symtool/perm"
)

func Example() {
	p, q := perm.MustParse("(1 2)(3 4 5)"), perm.MustParse("[2,3,1,4,5]")
	fmt.Println(p.Mul(q), p.Inverse().OneLineString())
	fmt.Println(p.CycleType(), p.Sign(), p.Order(), p.Rank())
	fmt.Println(perm.Kendall(p, q), perm.Cayley(p, q))
	// Output:
	// (2 4 5 3) [2,1,5,3,4]
	// 3,2 -1 6 27
	// 5 3
}

func ExampleApply() {
	fmt.Println(perm.Apply(perm.MustParse("(3 2 4)"), []string{"A", "B", "C", "D", "E"}))
	// Output: [A C D B E]
}
