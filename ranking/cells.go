package ranking

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/symtool/symtool/internal/sheet"
)

// eachListed visits the tokens of a list such as a,b,{c,d} or a > b > c = d.
func eachListed(text, separators string, visit func(token string, tied bool) error) error {
	open, tied := false, false
	for marks := separators + "{}="; ; {
		end := strings.IndexAny(text, marks)
		if end < 0 {
			end = len(text)
		}
		if token := strings.Trim(text[:end], " []'"); token != "" {
			if err := visit(token, tied); err != nil {
				return err
			}
			tied = open
		}
		if end == len(text) {
			break
		}
		switch text[end] {
		case '=':
			tied = true
		case '{', '}':
			if open == (text[end] == '{') {
				return errors.New("its braces do not pair up")
			}
			open, tied = !open, false
		}
		text = text[end+1:]
	}
	if open {
		return errors.New("a brace is never closed")
	}
	return nil
}

// smallNumber is the quick way to read what nearly every cell holds. It is −1 for the rest.
func smallNumber(cell string) (number int) {
	if cell == "" || len(cell) > 5 {
		return -1
	}
	for _, digit := range []byte(cell) {
		if number = 10*number + int(digit-'0'); digit-'0' > 9 {
			return -1
		}
	}
	return number
}

func doubleAll(dst []int32, cells []string) bool {
	for i, cell := range cells {
		if last := uint(len(cell) - 1); last < 2 { // one digit or two, without a branch on which
			tens, units := cell[0]-'0', cell[last]-'0'
			if dst[i] = 20*int32(tens)*int32(last) + 2*int32(units); tens > 9 || units > 9 {
				return false
			}
		} else if dst[i] = int32(2 * smallNumber(cell)); dst[i] < 0 {
			return false
		}
	}
	return true
}

func itemNumber(token string) (int, error) {
	number, err := strconv.Atoi(strings.TrimSuffix(token, ".0"))
	if err != nil || number < 0 || number > MaxItems {
		return 0, fmt.Errorf("%.20q is not a whole number from 1 to %d", token, MaxItems)
	}
	return number, nil
}

// namedOrderings reads rows of names. The items are put in alphabetical order.
func (b *builder) namedOrderings(records []record, titles []sheet.Row) error {
	b.ReadAs.Format = "a table of names"
	if err := b.settle(Orderings, "a list of names"); err != nil {
		return err
	}
	letters, lists := isLetterStrings(records), make([][]mention, len(records))
	oneCell := !slices.ContainsFunc(records, func(r record) bool { return len(r.Cells) > 1 })
	numbers, spellings := map[string]int{}, map[string]string{}
	for i, r := range records {
		if r.doubled != nil {
			return r.Errorf("it has numbers, but the other rows have names")
		}
		for _, cell := range r.Cells {
			separators := ">" // a name in a cell of its own may have a comma
			if letters {
				cell = strings.Join(strings.Split(cell, ""), ">")
			} else if oneCell && !strings.Contains(cell, ">") {
				separators = ",;"
			}
			err := eachListed(cell, separators, func(name string, tied bool) error {
				key := strings.ToLower(strings.Join(strings.Fields(name), " "))
				if _, seen := numbers[key]; !seen && !isMissing(name) {
					numbers[key], spellings[key] = len(numbers), name
				}
				if !isMissing(name) {
					lists[i] = append(lists[i], mention{numbers[key], tied})
				}
				return nil
			})
			if err != nil {
				return r.Errorf("%w", err)
			}
		}
	}
	for _, row := range titles {
		if _, known := numbers[strings.ToLower(row.Cells[0])]; known {
			return row.Errorf("this looks like a ranking, but it stands above the header")
		}
	}
	places := make([]int, len(numbers))
	for i, key := range slices.Sorted(maps.Keys(numbers)) {
		places[numbers[key]], b.Items = i, append(b.Items, spellings[key])
	}
	for _, list := range lists {
		for i := range list {
			list[i].item = places[list[i].item]
		}
	}
	return b.addOrderings(len(b.Items), records, lists)
}

// isLetterStrings reports whether the rows are like BCA, with a letter for each item.
func isLetterStrings(records []record) bool {
	sorted := func(r record) []rune {
		return slices.Sorted(slices.Values([]rune(strings.ToLower(strings.Join(r.Cells, ",")))))
	}
	first := sorted(records[0])
	return len(first) > 1 && len(slices.Compact(slices.Clone(first))) == len(first) && !slices.ContainsFunc(first, func(r rune) bool { return !unicode.IsLetter(r) }) &&
		!slices.ContainsFunc(records, func(r record) bool { return !slices.Equal(sorted(r), first) })
}

func (b *builder) addOrderings(items int, records []record, lists [][]mention) error {
	if err := b.begin(items, len(records)); err != nil {
		return err
	}
	for i, r := range records {
		if err := b.addOrdering(lists[i], r.votes); err != nil {
			return r.Errorf("%w", err)
		}
	}
	return nil
}
