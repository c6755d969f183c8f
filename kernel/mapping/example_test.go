package mapping_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/mapping"
)

func ExampleByKey() {
	// Words are related if they begin alike, and each related pair counts 1.
	k := mapping.ByKey(strings.Fields, func(word string) byte { return word[0] }, nil)
	gram, _ := kernel.Gram(context.Background(), k, []string{"big bad wolf", "brown bear"})
	fmt.Println(gram.RawMatrix().Data)
	// Output: [5 4 4 4]
}

func ExampleRule_Decide() {
	rule, _ := mapping.ParseRule("abs(i-j) <= 3")
	d, _ := rule.Decide(context.Background(), 100)
	fmt.Println(d.Violation.Reason())
	// Output: is not transitive
}
