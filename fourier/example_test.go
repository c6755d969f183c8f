package fourier_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func Example() {
	plan, err := fourier.NewPlan(3)
	if err != nil {
		log.Fatal(err)
	}
	f := plan.NewFunction()
	f[perm.MustParse("[2,3,1]").Index()] = 2

	spectrum, err := plan.Forward(context.Background(), nil, f)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", mat.Formatted(spectrum.Block(young.Partition{2, 1})))
	// Output:
	// ⎡-1.000   1.732⎤
	// ⎣-1.732  -1.000⎦
}
