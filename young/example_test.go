package young_test

import (
	"fmt"

	"github.com/symtool/symtool/young"
)

func Example() {
	for shape := range young.Partitions(4) {
		fmt.Println(shape, shape.Conjugate(), shape.Dimension(), shape.ClassSize())
	}
	// Output:
	// 4 1,1,1,1 1 6
	// 3,1 2,1,1 3 8
	// 2,2 2,2 2 3
	// 2,1,1 3,1 3 6
	// 1,1,1,1 4 1 1
}

func ExampleRSK() {
	p, q, _ := young.RSK([]int{3, 1, 4, 1, 5, 2})
	fmt.Println(p, q)
	// Output: 112/345 135/246
}

func ExampleDiagram() {
	shape := young.MustParse("3,1")
	fmt.Println(shape.Diagram().Labelled(shape.Hooks()))
	// Output:
	// ┌───┬───┬───┐
	// │ 4 │ 2 │ 1 │
	// ├───┼───┴───┘
	// │ 1 │
	// └───┘
}
