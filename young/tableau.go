package young

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A Tableau is a diagram filled with positive entries, as rows. In a skew
// tableau the boxes of the inner shape hold 0.
type Tableau [][]int

// ParseTableau reads rows separated by slashes. Entries are separated by commas
// or spaces, or else are single digits, as in 124/35. A dot is an inner box.
func ParseTableau(text string) (Tableau, error) {
	separated := strings.ContainsAny(strings.TrimSpace(text), ", ")
	var t Tableau
	for row := range strings.SplitSeq(strings.TrimSpace(text), "/") {
		fields := strings.Split(row, "")
		if separated {
			fields = strings.Fields(strings.ReplaceAll(row, ",", " "))
		}
		entries := make([]int, len(fields))
		for i, field := range fields {
			var err error
			if entries[i], err = strconv.Atoi(field); field != "." && (err != nil || entries[i] < 1) {
				return nil, fmt.Errorf("%.60q is not a tableau: %.20q in row %d is not a positive whole number", text, field, len(t)+1)
			}
		}
		t = append(t, entries)
	}
	if err := t.Shape().fault(); err != nil {
		return nil, fmt.Errorf("%.60q is not a tableau: its row lengths are not a partition: %w", text, err)
	}
	return t, nil
}

// String writes t as [ParseTableau] reads it.
func (t Tableau) String() string {
	separator := ""
	if t.width() > 1 {
		separator = ","
	}
	rows := make([]string, len(t))
	for i, row := range t {
		fields := make([]string, len(row))
		for j, entry := range row {
			if fields[j] = strconv.Itoa(entry); entry == 0 {
				fields[j] = "."
			}
		}
		rows[i] = strings.Join(fields, separator)
	}
	if len(t) > 0 && len(t[0]) == 1 {
		rows[0] += separator // a lone column would read as rows of digits
	}
	return strings.Join(rows, "/")
}

// width returns the number of characters in the longest entry.
func (t Tableau) width() int {
	largest := 0
	for _, row := range t {
		for _, entry := range row {
			largest = max(largest, entry)
		}
	}
	return len(strconv.Itoa(largest))
}

// Shape returns the row lengths of t, inner boxes included.
func (t Tableau) Shape() Partition {
	shape := make(Partition, len(t))
	for i, row := range t {
		shape[i] = len(row)
	}
	return shape
}

// Clone returns a copy of t that shares no memory with it.
func (t Tableau) Clone() Tableau {
	return t.Shape().fill(func(b Box) int { return t[b.Row][b.Column] })
}

// Transpose returns t with its rows as columns.
func (t Tableau) Transpose() Tableau {
	return t.Shape().Conjugate().fill(func(b Box) int { return t[b.Column][b.Row] })
}

// IsSemistandard reports whether t has a (skew) shape, rows that weakly
// increase and columns that strictly increase.
func (t Tableau) IsSemistandard() bool {
	shape := t.Shape()
	if shape.fault() != nil {
		return false
	}
	for b := range shape.Boxes() {
		least := 0
		if b.Column > 0 {
			least = t[b.Row][b.Column-1]
		}
		entry := t[b.Row][b.Column]
		if entry < least || b.Row > 0 && t[b.Row-1][b.Column] >= max(entry, 1) {
			return false
		}
	}
	return true
}

// IsStandard reports whether t is semistandard with the entries 1, 2, … once each.
func (t Tableau) IsStandard() bool {
	entries := slices.DeleteFunc(slices.Concat(t...), func(entry int) bool { return entry == 0 })
	slices.Sort(entries)
	for i, entry := range entries {
		if entry != i+1 {
			return false
		}
	}
	return t.IsSemistandard()
}

// Path returns the boxes of the standard tableau t in the order of their
// entries: its path in Young's lattice.
func (t Tableau) Path() []Box {
	shape := t.Shape()
	path, length := make([]Box, shape.Size()), 0
	for b := range shape.Boxes() {
		if entry := t[b.Row][b.Column]; entry > 0 {
			path[entry-1] = b
			length++
		}
	}
	return path[:length]
}

// StandardTableaux yields the standard tableaux of shape p in last-letter
// order: of two tableaux, the first is the one in which the largest entry that
// they place differently is lower.
func (p Partition) StandardTableaux() iter.Seq[Tableau] { return Skew{Outer: p}.StandardTableaux() }
