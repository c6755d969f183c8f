//go:build !linux

package job

import "errors"

func addressSpace() (uint64, error) { return 0, errors.ErrUnsupported }
