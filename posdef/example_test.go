package posdef_test

import (
	"context"
	"fmt"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

func ExampleDecide() {
	ctx := context.Background()
	f, _ := posdef.FromFormula(ctx, formula.MustParse("0.3^cayley"), 10)
	r, _ := posdef.Decide(ctx, f)
	eigenvalue, _ := r.Least.Least.Exact()
	fmt.Println(r.Verdict, eigenvalue, r.Least.Shape.Compact())
	// Output: not-psd -19019/156250 6,1^4
}

func ExampleFromFunc() {
	// Concordant pairs less discordant ones: Kendall's kernel.
	f, _ := posdef.FromFunc(6, func(sigma perm.Perm) symbolic.Expr { return symbolic.Int(15 - 2*sigma.Kendall()) })
	r, _ := posdef.Decide(context.Background(), f)
	fmt.Println(r.Verdict, r.Rank)
	// Output: positive-semidefinite 15
}
