package ranking

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
)

// MaxItems is the most items that a file may rank.
const MaxItems = 1_000_000

// A Notation says what the numbers in a row are.
type Notation string

// The notations.
const (
	Ranks     Notation = "ranks"     // the i-th number is the rank of item i
	Orderings Notation = "orderings" // the items are listed, best first
)

// An Omission says what it means that a ballot leaves an item out.
type Omission string

// The meanings of an omission.
const (
	Last     Omission = "last"    // it is below all that are ranked, as in an election
	Anywhere Omission = "unknown" // it was not shown, as in a survey
)

// Options say what a file does not. Where one is empty, the file must settle it.
type Options struct {
	Notation  Notation
	Unranked  Omission
	ZeroBased bool   // the numbers count from 0
	Label     string // the heading of a column of labels, if it is not a usual one
}

// A Reading says how a file was read.
type Reading struct {
	Format   string
	Notation Notation
	Unranked Omission // empty if no ballot leaves an item out
	Counted  bool     // the rows have counts of votes
	Partial  int      // rows that leave items out
	Tied     int      // rows that tie items which they rank
	Notes    []string
}

// String describes the reading in a sentence or two.
func (r Reading) String() string {
	text := fmt.Sprintf("Read as %s, holding %s (%s), each row %s.", r.Format, r.Notation,
		map[Notation]string{Ranks: "the i-th number is the rank of item i", Orderings: "the items, best first"}[r.Notation],
		map[bool]string{true: "with a count of votes", false: "one vote"}[r.Counted])
	if r.Partial > 0 {
		text += fmt.Sprintf(" Rows that leave items out: %d; those items %s.", r.Partial, map[Omission]string{Last: "are tied last", Anywhere: "could be anywhere"}[r.Unranked])
	}
	if r.Tied > 0 {
		text += fmt.Sprintf(" Rows with ties: %d.", r.Tied)
	}
	return strings.Join(append([]string{text}, r.Notes...), " ")
}

// Errors that an option answers.
var (
	ErrNotation  = errors.New("the file does not say whether its rows are ranks (the i-th number is the rank of item i) or orderings (the items, best first)")
	ErrZeroBased = errors.New("every row holds 0 … n−1, so either the numbers count from 0 or each row has one unranked item")
	ErrUnranked  = errors.New("it leaves items out, and the file does not say whether those rank last or are unknown")
)

// Read reads a PrefLib file or a table of rankings. docs/files.md lists the forms.
func Read(r io.Reader, options Options) (*Data, error) {
	if !slices.Contains([]Omission{"", Last, Anywhere}, options.Unranked) {
		return nil, fmt.Errorf("an unranked item is %s or %s, not %q", Last, Anywhere, options.Unranked)
	}
	text, err := sheet.Text(r)
	if err != nil {
		return nil, err
	}
	b, read := &builder{Options: options}, (*builder).table
	if isPrefLib(text) {
		read = (*builder).prefLib
	}
	if err := read(b, text); err != nil {
		return nil, err
	}
	if len(b.Ballots) == 0 {
		return nil, errors.New("the file has no rankings")
	}
	if options.Label != "" && b.Labels == nil {
		return nil, fmt.Errorf("the file has no column %.40q of labels", options.Label)
	}
	b.ReadAs.Notation = b.Notation
	return &b.Data, nil
}

// A builder gathers ballots, whatever their format.
type builder struct {
	Data
	Options
	votes  int
	spare  []int // for the rankings to come
	counts []int
}

func (b *builder) settle(n Notation, by string) error {
	if b.Notation != "" && b.Notation != n {
		return fmt.Errorf("%s says that the rows are %s, not %s", by, n, b.Notation)
	}
	b.Notation = n
	return nil
}

// begin numbers the items that have no name yet.
func (b *builder) begin(items, rows int) error {
	if items < 1 || items > MaxItems {
		return fmt.Errorf("the number of items must be from 1 to %d, not %d", MaxItems, items)
	}
	if err := job.CheckMemory(fmt.Sprintf("holding %d rankings of %d items", rows, items), 16*float64(items)*float64(rows)); err != nil {
		return err
	}
	b.Items = append(b.Items, make([]string, items-len(b.Items))...)
	for i, name := range b.Items {
		b.Items[i] = cmp.Or(name, strconv.Itoa(i+1))
	}
	b.spare, b.Ballots = memory.Make[int](items*rows), make([]Ballot, 0, rows)
	return nil
}

// blank returns a ranking in which every item is unknown.
func (b *builder) blank() Ranking {
	n := len(b.Items)
	r := b.spare[:n:n]
	b.spare = b.spare[n:]
	for item := range r {
		r[item] = Unknown
	}
	return r
}

// A mention is an item in an ordering, from 0.
type mention struct {
	item int
	tied bool // with the one before
}

func (b *builder) addOrdering(mentions []mention, votes int) error {
	r, above := b.blank(), 0
	for i, m := range mentions {
		switch {
		case m.item < 0 || m.item >= len(r):
			return fmt.Errorf("its item number %d is not one of the %d items", i+1, len(r))
		case r[m.item] != Unknown:
			return fmt.Errorf("it lists the item %.40s twice", b.Items[m.item])
		case !m.tied:
			above = i
		}
		r[m.item] = above
	}
	return b.add(r, votes)
}

func (b *builder) add(r Ranking, votes int) error {
	if b.votes += votes; b.votes > MaxVotes {
		return fmt.Errorf("the votes so far are over the limit of %d", MaxVotes)
	}
	if b.Ballots = append(b.Ballots, Ballot{r, votes}); r.IsComplete() {
		return nil
	}
	if b.counts = r.Sizes(b.counts); slices.Contains(b.counts, 0) {
		b.ReadAs.Tied++
	}
	if known := len(b.counts); known < len(r) {
		if b.ReadAs.Partial, b.ReadAs.Unranked = b.ReadAs.Partial+1, b.Unranked; b.Unranked == "" {
			return ErrUnranked
		}
		for item := 0; item < len(r) && b.Unranked == Last; item++ {
			if r[item] == Unknown {
				r[item] = known
			}
		}
	}
	return nil
}
