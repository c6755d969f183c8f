package characters_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/young"
)

func ExampleValue() {
	fmt.Println(characters.Value(context.Background(), young.MustParse("10^10"), young.MustParse("2^50")))
	// Output: 62144711688730139887005809020800 <nil>
}

func ExampleTable_Rows() {
	table, err := characters.NewTable(3)
	if err != nil {
		log.Fatal(err)
	}
	for row, err := range table.Rows(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Shape, row.Values.At(0), row.Values.At(1), row.Values.At(2))
	}
	// Output:
	// 3 1 1 1
	// 2,1 -1 0 2
	// 1,1,1 1 -1 1
}

func ExampleFunction_Decompose() {
	ctx := context.Background()
	fixedPoints, err := characters.FunctionOf(ctx, 3, func(class young.Partition) *big.Rat {
		return big.NewRat(int64(class.Multiplicity(1)), 1)
	})
	if err != nil {
		log.Fatal(err)
	}
	d, err := fixedPoints.Decompose(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for shape, coefficient := range d.All() {
		fmt.Println(shape, coefficient.RatString())
	}
	// Output:
	// 3 1
	// 2,1 1
	// 1,1,1 0
}
