// Package quiet discards the standard log, where Starlark complains at start-up under ulimit -v.
// Packages start in the order of their paths, and so this one before Starlark.
package quiet

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }
