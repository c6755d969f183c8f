package ranking

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// missing stands in a row of numbers for an empty cell.
const missing = -2

// A numberRow holds twice each number, since tied items may have the rank 2.5.
type numberRow struct {
	doubled []int32
	tied    []int // the positions that are tied to the one before
}

// numbers reads rows of numbers. names are the headings of their cells, if they have any.
func (b *builder) numbers(records []record, names []string) (err error) {
	digits := names == nil && !slices.ContainsFunc(records, func(r record) bool {
		return len(r.Cells) != 1 || strings.ContainsFunc(digitsOf(r.Cells[0]), func(r rune) bool { return r < '0' || r > '9' })
	})
	b.ReadAs.Format = map[bool]string{true: "a table of digit strings", false: "a table of numbers"}[digits]
	rows, width, fromZero := make([]numberRow, len(records)), len(names), true
	for i, r := range records {
		if rows[i].doubled = r.doubled; r.doubled == nil {
			if rows[i], err = parseNumbers(r.Cells, digits); err != nil {
				return r.Errorf("%w", err)
			}
		}
		width, fromZero = max(width, len(rows[i].doubled)), fromZero && rows[i].permutesFromZero()
	}
	switch {
	case b.Notation == "":
		return ErrNotation
	case fromZero && !b.ZeroBased && b.Unranked == "":
		return ErrZeroBased
	}
	for _, row := range rows {
		for i, x := range row.doubled {
			if b.ZeroBased && x != missing {
				row.doubled[i] += 2
			} else if x == 0 {
				row.doubled[i] = missing
			}
		}
	}
	if b.Notation == Orderings {
		return b.numberedOrderings(records, rows, width)
	}
	if b.Items = names; digits && b.Unranked != "" {
		b.restoreZeros(rows, width)
	}
	if err := b.begin(width, len(rows)); err != nil {
		return err
	}
	for i, r := range records {
		switch count := len(rows[i].doubled); {
		case count < width && digits:
			err = fmt.Errorf("it has %d digits, but other rows have %d; if a spreadsheet dropped leading zeros, say what an unranked item means", count, width)
		case count < width && names == nil && (b.Unranked == "" || len(r.Cells) == 1):
			err = fmt.Errorf("the numbers of items are mixed: it ranks %d, but other rows rank %d", count, width)
		case rows[i].tied != nil:
			err = errors.New("braces and = belong in orderings; tied items have the same rank")
		default:
			err = b.addRanks(rows[i].doubled, r.votes)
		}
		if err != nil {
			return r.Errorf("%w", err)
		}
	}
	return nil
}

// digitsOf drops what a spreadsheet adds to a string of digits.
func digitsOf(cell string) string { return strings.TrimSuffix(strings.TrimPrefix(cell, "'"), ".0") }

// restoreZeros pads short strings of digits, if none has kept a leading zero.
func (b *builder) restoreZeros(rows []numberRow, width int) {
	if slices.ContainsFunc(rows, func(r numberRow) bool { return len(r.doubled) > 1 && r.doubled[0] == missing }) ||
		!slices.ContainsFunc(rows, func(r numberRow) bool { return len(r.doubled) < width }) {
		return
	}
	for i, r := range rows {
		rows[i].doubled = append(slices.Repeat([]int32{missing}, width-len(r.doubled)), r.doubled...)
	}
	b.ReadAs.Notes = append(b.ReadAs.Notes, "Short strings of digits were taken to have lost their leading zeros.")
}

func parseNumbers(cells []string, digits bool) (row numberRow, err error) {
	if digits {
		cells = strings.Split(digitsOf(cells[0]), "")
	}
	row.doubled = make([]int32, 0, len(cells))
	add := func(token string, tied bool) error {
		if tied {
			row.tied = append(row.tied, len(row.doubled))
		}
		if isMissing(token) {
			row.doubled = append(row.doubled, missing)
			return nil
		}
		whole, half := strings.CutSuffix(token, ".5")
		number, err := itemNumber(whole)
		if row.doubled = append(row.doubled, int32(2*number)); half {
			row.doubled[len(row.doubled)-1]++
		}
		return err
	}
	if len(cells) == 1 || slices.ContainsFunc(cells, func(cell string) bool {
		return len(cell) > 1 && (cell[0] == '{' || cell[0] == '[' || len(cell) > 2 && strings.ContainsAny(cell, "=> "))
	}) {
		err = eachListed(strings.Join(cells, ","), ",;> \t", add)
		return row, err
	}
	for i := 0; i < len(cells) && err == nil; i++ {
		cell := cells[i]
		if len(cell) > 2 {
			cell = strings.Replace(cell, ",", ".", 1)
		}
		err = add(cell, false)
	}
	return row, err
}

func (r numberRow) permutesFromZero() bool {
	for i, x := range slices.Sorted(slices.Values(r.doubled)) {
		if int(x) != 2*i {
			return false
		}
	}
	return true
}

func (b *builder) numberedOrderings(records []record, rows []numberRow, width int) error {
	lists, items, largestAt := make([][]mention, len(rows)), 0, 0
	for i, row := range rows {
		lists[i] = make([]mention, 0, len(row.doubled))
		for j, x := range row.doubled {
			if _, tied := slices.BinarySearch(row.tied, j); x%2 != 0 {
				return records[i].Errorf("an item's number must be whole")
			} else if x != missing {
				lists[i] = append(lists[i], mention{int(x/2 - 1), tied})
			}
			if int(x/2) > items {
				items, largestAt = int(x/2), i
			}
		}
	}
	if items > width && b.Unranked == "" {
		return records[largestAt].Errorf("it names the item %d, but no row lists more than %d; if that is no mistake, %w", items, width, ErrUnranked)
	}
	return b.addOrderings(items, records, lists)
}

// addRanks takes ties in any of the usual styles: 1 2 2 4, 1 2 2 3 and 1 2.5 2.5 4.
func (b *builder) addRanks(doubled []int32, votes int) error {
	r := b.blank()
	for item, x := range doubled { // as nearly every row is
		r[item] = int(x/2-1) | -int(x&1)
	}
	if r.IsComplete() {
		return b.add(r, votes)
	}
	for item := range r {
		r[item] = Unknown
	}
	counts := slices.Grow(b.counts[:0], 2*len(r)+1)[:2*len(r)+1]
	clear(counts)
	for _, x := range doubled {
		if int(x) >= len(counts) {
			return fmt.Errorf("it has the rank %g, but there are %d items", float64(x)/2, len(r))
		} else if x != missing {
			counts[x]++
		}
	}
	above, groups, competition, dense, average := 0, 0, true, true, true
	for x, count := range counts {
		if count > 0 {
			groups++
			competition, dense, average = competition && x == 2*above+2, dense && x == 2*groups, average && x == 2*above+count+1
			if counts[x], above = above, above+count; !competition && !dense && !average {
				return fmt.Errorf("it skips a rank before %g", float64(x)/2)
			}
		}
	}
	for item, x := range doubled {
		if x != missing {
			r[item] = counts[x]
		}
	}
	b.counts = counts
	return b.add(r, votes)
}
