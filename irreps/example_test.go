package irreps_test

import (
	"fmt"
	"log"

	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/young"
)

func Example() {
	rho, err := irreps.New(young.Partition{2, 1})
	if err != nil {
		log.Fatal(err)
	}
	sigma := perm.MustParse("(1 2 3)")
	fmt.Println(rho.Tableaux())
	fmt.Println(rho.Exact(sigma))
	fmt.Println(rho.Seminormal(sigma))
	fmt.Printf("%.3f\n", rho.Apply(nil, sigma, []float64{1, 0}))
	// Output:
	// [12/3 13/2]
	// [[-1/2 √3/2] [-√3/2 -1/2]]
	// [[-1/2 3/2] [-1/2 -1/2]]
	// [-0.500 -0.866]
}

func ExampleDefining() {
	r, err := irreps.Defining(5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Summands)
	// Output: [5 4,1]
}
