package npy_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/symtool/symtool/npy"
)

func ExampleOpen() {
	var file bytes.Buffer
	npy.WriteFunction(context.Background(), &file, []float64{1, 2, 3, 4, 5, 6})
	array, _ := npy.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	n, _ := array.Degree()
	values, _ := array.Read(context.Background())
	fmt.Println(n, values)
	// Output: 3 [1 2 3 4 5 6]
}
