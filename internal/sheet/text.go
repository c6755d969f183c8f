package sheet

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/symtool/symtool/job"
)

// Text reads a file in UTF-8 or UTF-16, composes its accents, and ends every line with \n.
func Text(r io.Reader) (string, error) {
	var text strings.Builder
	size := sizeOf(r)
	if size <= MaxBytes {
		if err := job.CheckMemory("reading this file", 4*float64(size)); err != nil {
			return "", err
		}
		text.Grow(int(size))
		if _, err := io.Copy(&text, io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxBytes+1)); err != nil {
			return "", err
		}
	}
	switch {
	case max(size, int64(text.Len())) > MaxBytes:
		return "", fmt.Errorf("the file is over the limit of %d bytes", MaxBytes)
	case strings.Contains(text.String(), "\x00"):
		return "", errors.New("this is not a text file; save a spreadsheet as CSV first")
	}
	return strings.ReplaceAll(strings.ReplaceAll(norm.NFC.String(text.String()), "\r\n", "\n"), "\r", "\n"), nil
}

// sizeOf is 0 if the size is not known.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case *strings.Reader:
		return r.Size()
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}
