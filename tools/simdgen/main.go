// Command simdgen generates the amd64 and arm64 kernels of internal/simd.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	lanes    = 8
	rowBytes = 8 * lanes
	maxSize  = 5
)

func main() {
	neonPath := flag.String("neon", "", "where to write the arm64 kernels")
	build.ConstraintExpr("!purego")
	for _, set := range []isa{avx2, avx512} {
		for _, kind := range []arithmetic{floats, narrow, wide} {
			butterflies(set, kind)
		}
		tile(set)
	}
	for _, d := range []direction{load, store} {
		moveRows(d)
		moveColumns(d)
	}
	differences()
	sumRows()
	build.Generate() // which parses the flags
	if err := os.WriteFile(*neonPath, []byte(neon()), 0o666); err != nil {
		log.Fatal(err)
	}
}

var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, labels))
}

func mark(label operand.LabelRef) operand.LabelRef {
	build.Label(string(label))
	return label
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}
