// Package ranking reads and analyses rankings of n items.
//
// A ranking is the permutation σ(item) = rank. An ordering lists the items best
// first, and is σ⁻¹. The two are never guessed between.
package ranking

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/perm"
)

// MaxVotes is the most votes in all, so that the number of their pairs fits an int.
const MaxVotes = 3_000_000_000

// A Ballot is a ranking with the number of votes for it.
type Ballot struct {
	Ranking perm.Perm
	Votes   int
}

// A Notation says what the numbers in a row are.
type Notation string

// With Unstated, the file's header must settle it.
const (
	Unstated  Notation = ""
	Ranks     Notation = "ranks"     // the i-th number is the rank of item i
	Orderings Notation = "orderings" // the i-th number is the item in place i
)

// Options say what a file does not.
type Options struct {
	Notation  Notation
	ZeroBased bool // the numbers count from 0
}

// Data is the ballots of a file, in its order, and how they were read.
type Data struct {
	Items     int
	Ballots   []Ballot
	Notation  Notation
	HasCounts bool
	FirstLine int // of the ballots
}

// Errors that an option answers.
var (
	ErrNotation  = errors.New("the file does not say whether its rows are ranks (the i-th number is the rank of item i) or orderings (the items, best first)")
	ErrZeroBased = errors.New("the row holds 0 … n−1, so either it counts from 0 or one item is unranked")
)

var (
	notations       = map[string]Notation{"ranks": Ranks, "ordering": Orderings, "orderings": Orderings}
	rankingHeadings = []string{"ranks", "ordering", "orderings", "ranking", "rankings", "rank", "order", "permutation", "ballot"}
	countHeadings   = []string{"votes", "count", "counts", "voters", "frequency", "freq", "n", "weight"}
	labelHeadings   = []string{"", "id", "voter", "judge", "name", "index"}
)

// Read reads complete rankings from a table. A row holds a string of digits, or
// numbers in one cell or in a cell each, and may have a count. docs/files.md lists
// the headings.
func Read(r io.Reader, options Options) (*Data, error) {
	s, err := sheet.Read(r, slices.Concat(rankingHeadings, countHeadings, labelHeadings[1:]))
	if err != nil {
		return nil, err
	}
	l, err := newLayout(s)
	if err != nil {
		return nil, err
	}
	data := &Data{Notation: options.Notation, HasCounts: l.count >= 0, FirstLine: l.rows[0].Line}
	if l.notation != Unstated {
		if data.Notation != Unstated && data.Notation != l.notation {
			return nil, fmt.Errorf("the header says that the rows are %s, not %s", l.notation, data.Notation)
		}
		data.Notation = l.notation
	}
	total := 0
	for _, row := range l.rows {
		ballot, err := l.ballot(row, options.ZeroBased)
		if err != nil {
			return nil, row.Errorf("%w", err)
		}
		if data.Ballots == nil {
			data.Items = len(ballot.Ranking)
		}
		if len(ballot.Ranking) != data.Items {
			return nil, row.Errorf("it ranks %d items, but line %d ranks %d", len(ballot.Ranking), data.FirstLine, data.Items)
		}
		if total += ballot.Votes; total > MaxVotes {
			return nil, row.Errorf("the votes so far are over the limit of %d", MaxVotes)
		}
		if data.Notation == Orderings {
			ballot.Ranking = ballot.Ranking.Inverse()
		}
		data.Ballots = append(data.Ballots, ballot)
	}
	if data.Notation == Unstated {
		return nil, ErrNotation
	}
	return data, nil
}

// A layout says what a sheet's columns are. A column is −1 if there is none.
type layout struct {
	rows           []sheet.Row
	header         []string
	ranking, count int
	notation       Notation
}

func newLayout(s *sheet.Sheet) (layout, error) {
	l := layout{rows: s.Rows, header: s.Header, ranking: s.Column(rankingHeadings), count: s.Column(countHeadings)}
	// Without a known header, lines of words above the first row are titles. A line
	// that starts like a ranking is never skipped.
	for s.Header == nil && len(l.rows) > 0 && strings.IndexFunc(l.rows[0].Cells[0], unicode.IsLetter) == 0 {
		l.rows = l.rows[1:]
	}
	if len(l.rows) == 0 {
		return l, errors.New("the file has no rankings, written as numbers")
	}
	if first := l.rows[0].Cells; s.Header == nil && len(first) == 2 && len(first[0]) > 1 {
		l.ranking, l.count = 0, 1 // as in 12345,30
	}
	for i, heading := range s.Header {
		known := i == l.ranking || i == l.count || slices.Contains(labelHeadings, heading)
		if !known && (l.ranking >= 0 || slices.Contains(countHeadings, heading)) {
			return l, fmt.Errorf("the column %.40q is not understood; head the counts with \"votes\", and remove other columns", heading)
		}
		if i == l.ranking {
			l.notation = notations[heading]
		}
	}
	return l, nil
}

func (l layout) ballot(row sheet.Row, zeroBased bool) (b Ballot, err error) {
	// Numbers typed without quotes spill over, and push the later columns along.
	spill := 0
	if l.ranking >= 0 {
		spill = max(0, len(row.Cells)-max(len(l.header), l.count+1))
	}
	var cells []string
	count := ""
	for i, cell := range row.Cells {
		if i > l.ranking {
			i = max(l.ranking, i-spill)
		}
		switch {
		case i == l.count:
			count = cell
		case i == l.ranking || l.ranking < 0 && (i >= len(l.header) || !slices.Contains(labelHeadings, l.header[i])):
			cells = append(cells, cell)
		}
	}
	if b.Ranking, err = parseRanking(strings.Join(cells, ","), zeroBased); err != nil {
		return b, err
	}
	if b.Votes = 1; l.count >= 0 {
		b.Votes, err = sheet.Count(count, MaxVotes)
	}
	return b, err
}

func parseRanking(text string, zeroBased bool) (perm.Perm, error) {
	body := strings.TrimSuffix(strings.Trim(text, "[]' "), ".0")
	fields := strings.FieldsFunc(body, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;>", r) })
	if len(fields) == 1 {
		fields = strings.Split(body, "")
	}
	if len(fields) == 0 || strings.Contains(body, ",,") {
		return nil, errors.New("the ranking is missing, or has an empty cell")
	}
	p := make(perm.Perm, len(fields))
	for i, field := range fields {
		var err error
		if p[i], err = strconv.Atoi(strings.TrimSuffix(field, ".0")); err != nil {
			return nil, fmt.Errorf("%.60q is not a ranking: %.20q is not a whole number", text, field)
		}
	}
	switch permutesFromZero := p.Validate() == nil; {
	case zeroBased && permutesFromZero:
		return p, nil
	case zeroBased:
		return nil, fmt.Errorf("%.60q does not hold each of 0 … %d once", text, len(p)-1)
	case permutesFromZero:
		return nil, ErrZeroBased
	}
	ranking, err := perm.FromOneLine(p)
	if err != nil {
		return nil, fmt.Errorf("%.60q is not a complete ranking without ties: %w", text, err)
	}
	return ranking, nil
}
