package learn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/symtool/symtool/internal/sheet"
)

// A Coding turns labels into numbers. Numbers stay as they are. Two classes become −1 and 1,
// and more become 1, 2, …, in alphabetical order.
type Coding struct{ Classes []string } // nil for numbers

// ErrNoLabels is the error for records that have none.
var ErrNoLabels = errors.New("the column of labels is missing")

// NewCoding returns the coding of the training labels.
func NewCoding(labels []string) (c Coding, err error) {
	if !slices.ContainsFunc(labels, func(label string) bool { return label != "" }) {
		return c, ErrNoLabels
	}
	if i := slices.Index(labels, ""); i >= 0 {
		return c, fmt.Errorf("record %d has no label", i+1)
	}
	isWord := func(label string) bool { _, err := sheet.Float(label); return err != nil }
	if i := slices.IndexFunc(labels, isWord); i >= 0 {
		if slices.ContainsFunc(labels, func(label string) bool { return !isWord(label) }) {
			return c, fmt.Errorf("record %d has the label %.40q, but others have numbers", i+1, labels[i])
		}
		c.Classes = slices.Compact(slices.Sorted(slices.Values(labels)))
	}
	return c, nil
}

// Encode returns a label's number. It is 0 for a class that training did not have.
func (c Coding) Encode(label string) (value float64, known bool) {
	if c.Classes == nil {
		value, err := sheet.Float(label)
		return value, err == nil
	}
	switch i, found := slices.BinarySearch(c.Classes, label); {
	case !found:
		return 0, false
	case len(c.Classes) == 2:
		return float64(2*i - 1), true
	default:
		return float64(i + 1), true
	}
}

// Decode returns the one of two classes that a prediction is nearer to.
func (c Coding) Decode(prediction float64) string {
	if prediction > 0 {
		return c.Classes[1]
	}
	return c.Classes[0]
}
