package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Matrix reads a square table of numbers, which may have a header and a first column of names.
func Matrix[T any](r io.Reader, number func(cell string) (T, error)) (names []string, values []T, err error) {
	s, err := Read(r, nil)
	if err != nil {
		return nil, nil, err
	}
	rows := s.Rows
	for i, row := range rows {
		if len(row.Cells) == 1 && len(rows[len(rows)-1].Cells) == 1 {
			rows[i].Cells = strings.Fields(row.Cells[0])
		}
	}
	if len(rows) == 0 {
		return nil, nil, errors.New("the file has no matrix")
	}
	// The size follows from the last row: what stands above that many rows is a header.
	last := rows[len(rows)-1].Cells
	size, named := len(last), 0
	isWord := func(cell string) bool { _, err := number(cell); return err != nil }
	// A first column of numbers has the rows' names if the header has a word or nothing above it.
	corner := func() string { return rows[len(rows)-size].Cells[0] }
	if isWord(last[0]) || size > 1 && size <= len(rows) && (isWord(corner()) || corner() == "") {
		size, named = size-1, 1
	}
	if size < 1 || size > len(rows) {
		return nil, nil, fmt.Errorf("the matrix is not square: it has %d rows and %d columns", len(rows), size)
	}
	for _, row := range rows[:len(rows)-size] {
		if !slices.ContainsFunc(row.Cells, isWord) {
			return nil, nil, fmt.Errorf("the matrix is not square: it has %d rows and %d columns", len(rows), size)
		}
	}
	for i, row := range rows[len(rows)-size:] {
		if len(row.Cells) != size+named {
			return nil, nil, row.Errorf("it has %d cells, but the last row has %d", len(row.Cells), size+named)
		}
		if names = append(names, strconv.Itoa(i+1)); named > 0 {
			names[i] = row.Cells[0]
		} else if len(rows) > size && len(rows[len(rows)-size-1].Cells) == size {
			names[i] = rows[len(rows)-size-1].Cells[i]
		}
		for _, cell := range row.Cells[named:] {
			x, err := number(cell)
			if values = append(values, x); err != nil {
				return nil, nil, row.Errorf("%w", err)
			}
		}
	}
	if named == 1 && len(rows) > size {
		err = checkHeader(rows[len(rows)-size-1], names, isWord)
	}
	return names, values, err
}

// checkHeader refuses one that is really a row of the matrix, or has the names in another order.
func checkHeader(header Row, names []string, isWord func(string) bool) error {
	columns := header.Cells[max(0, len(header.Cells)-len(names)):]
	switch {
	case len(columns) < len(names) || slices.Equal(columns, names):
	case slices.Equal(slices.Sorted(slices.Values(columns)), slices.Sorted(slices.Values(names))):
		return header.Errorf("the columns are not in the order of the rows")
	case !slices.ContainsFunc(columns, isWord):
		for i, column := range columns {
			if column != strconv.Itoa(i) && column != strconv.Itoa(i+1) || len(names) == 1 {
				return fmt.Errorf("the matrix is not square: it has %d rows and %d columns", len(names)+1, len(names))
			}
		}
	}
	return nil
}
