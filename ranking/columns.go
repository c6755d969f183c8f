package ranking

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
)

var (
	notations       = map[string]Notation{"ranks": Ranks, "ordering": Orderings, "orderings": Orderings}
	rankingHeadings = []string{"ranks", "ordering", "orderings", "ranking", "rankings", "rank", "order", "permutation", "ballot"}
	countHeadings   = []string{"votes", "count", "counts", "voters", "frequency", "freq", "n", "weight"}
	ignoredHeadings = []string{"id", "voter", "judge", "respondent", "name", "index", "timestamp"}

	// A heading for a place says that its cells are items. "rank 1" could go either way.
	placeHeading = regexp.MustCompile(`^((\d+(st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last)([ _]?(choice|place|preference))?|(choice|place|preference|pref)[ _#]*\d+)$`)
	vagueHeading = regexp.MustCompile(`^(rank|position|pos|item|v|x|column|col)[ _#]*\d+$`)
	rankOfItem   = regexp.MustCompile(`(?i)^rank(?: of |[_ :]+)(\pL.*)$`)
)

// columns says what a table's columns are. One is −1 if there is none.
type columns struct {
	*sheet.Sheet
	ranking, count, label int
	ignored               []bool
	names                 []string // of the others, which hold one item or one place each
}

// lastColumn stands for the last cell of each row, however many it has.
const lastColumn = math.MaxInt32

// A record is a row taken apart.
type record struct {
	sheet.Row // with only the cells of the ranking
	votes     int
	doubled   []int32 // instead of the cells, if those are several plain numbers; see numberRow
}

// isNumeric reports whether a cell holds numbers, or marks a missing one.
func isNumeric(cell string) bool {
	return smallNumber(cell) >= 0 || !strings.ContainsFunc(cell, unicode.IsLetter) || isMissing(cell)
}

func isMissing(cell string) bool {
	return cell == "" || cell == "-" || cell == "–" || cell == "?" || cell[0] > '9' && slices.Contains([]string{"na", "n/a", "nan", "null"}, strings.ToLower(cell))
}

func mostlyNumeric(row sheet.Row) bool {
	words := 0
	for _, cell := range row.Cells {
		if !isNumeric(cell) {
			words++
		}
	}
	return 2*words < len(row.Cells)
}

// table reads any of the forms that CSV and TSV files have.
func (b *builder) table(text string) error {
	labels := sheet.LabelHeadings(b.Label)
	if err := job.CheckMemory("reading these rankings", 20*float64(len(text))); err != nil {
		return err
	}
	// The first rows show the layout.
	const sampled = 1000
	s, rows := sheet.Open(text, slices.Concat(rankingHeadings, countHeadings, ignoredHeadings, labels))
	for row := range rows {
		if s.Rows = append(s.Rows, sheet.Row{Line: row.Line, Cells: slices.Clone(row.Cells)}); len(s.Rows) == sampled {
			break
		}
	}
	if len(s.Rows) == 0 {
		return errors.New("the file has no rankings")
	}
	if i := slices.IndexFunc(s.Above, func(r sheet.Row) bool { return len(r.Cells) == len(s.Header) && len(r.Cells) > 1 && mostlyNumeric(r) }); i >= 0 {
		return s.Above[i].Errorf("this looks like a ranking, but it stands above the header")
	}
	if s.Header == nil {
		findHeader(s)
	}
	if len(s.Above) > 0 {
		b.ReadAs.Notes = append(b.ReadAs.Notes, fmt.Sprintf("What stands on lines 1 to %d was taken for a title.", s.Above[len(s.Above)-1].Line))
	}
	c := columns{Sheet: s, ranking: s.Column(rankingHeadings), count: s.Column(countHeadings), label: s.Column(labels)}
	if err := cmp.Or(c.findBareCounts(), b.readHeadings(&c)); err != nil {
		return err
	}
	records, err := b.records(c, rows, strings.Count(text, "\n")+1)
	if err != nil {
		return err
	}
	words := 0
	for _, r := range records {
		if slices.ContainsFunc(r.Cells, func(cell string) bool { return !isNumeric(cell) }) && (b.Notation == Orderings || !hasMoreNumbers(r.Cells)) {
			words++
		}
	}
	if 2*words > len(records) {
		return b.namedOrderings(records, s.Above)
	}
	return b.numbers(records, c.names)
}

// hasMoreNumbers reports whether cells are numbers beside a remark, and not a list of names.
func hasMoreNumbers(cells []string) bool {
	excess := 0
	for _, cell := range cells {
		if !isNumeric(cell) {
			excess--
		} else if !isMissing(cell) {
			excess++
		}
	}
	return excess > 0
}

// findHeader takes the leading rows that cannot be rankings for titles, and the last of
// them for a header if it is as wide as the table. Rows of words cannot be rankings if
// numbers follow, or if the rows that follow never name any of them.
func findHeader(s *sheet.Sheet) {
	const mostTitles = 50
	width, numeric, mentions := 0, mostlyNumeric(s.Rows[len(s.Rows)-1]), map[string]int{}
	for _, row := range s.Rows {
		width = max(width, len(row.Cells))
		for i := 0; i < len(row.Cells) && !numeric; i++ {
			eachListed(row.Cells[i], ",;>", func(name string, _ bool) error { mentions[strings.ToLower(name)]++; return nil })
		}
	}
	isTitle := func(row sheet.Row) bool {
		if numeric {
			return !mostlyNumeric(row) || unicode.IsLetter([]rune(row.Cells[0] + " ")[0]) && !isMissing(row.Cells[0])
		}
		repeated := false
		for _, cell := range row.Cells {
			eachListed(cell, ",;>", func(name string, _ bool) error {
				repeated = repeated || mentions[strings.ToLower(name)] > 1
				return nil
			})
		}
		return placeHeading.MatchString(strings.ToLower(row.Cells[0])) || !repeated && width > 1 && len(s.Rows) > 2
	}
	titles := 0
	for titles < min(mostTitles, len(s.Rows)-1) && isTitle(s.Rows[titles]) {
		titles++
	}
	if titles == 0 || !numeric && titles == min(mostTitles, len(s.Rows)-1) && titles > 1 {
		return
	}
	s.Above, s.Rows = s.Rows[:titles], s.Rows[titles:]
	names, first := s.Above[titles-1].Cells, s.Rows[0].Cells
	if fields := strings.Fields(names[0]); width == 1 && len(fields) > 1 && len(fields) == len(strings.Fields(first[0])) {
		names = fields
	}
	if len(names) > 1 && !slices.ContainsFunc(s.Rows, func(r sheet.Row) bool { return len(r.Cells) > len(names) }) {
		s.Names, s.Above = names, s.Above[:titles-1]
		for _, name := range names {
			s.Header = append(s.Header, strings.ToLower(name))
		}
	}
}

// findBareCounts finds counts that have no heading, as in 12345,30 or 30,Ann,Bo,Cy.
func (c *columns) findBareCounts() error {
	if c.Header != nil {
		return nil
	}
	all := func(test func(cells []string) bool) bool {
		return !slices.ContainsFunc(c.Rows, func(r sheet.Row) bool { return len(r.Cells) < 2 || !test(r.Cells) })
	}
	switch {
	case all(func(cells []string) bool { return isNumeric(cells[0]) && !isNumeric(cells[1]) }):
		c.count = 0
	case all(func(cells []string) bool { return len(cells) == 2 && len(cells[0]) > 2 && isNumeric(cells[1]) }):
		c.ranking, c.count = 0, 1
	case all(func(cells []string) bool {
		return !isNumeric(cells[0]) && isNumeric(cells[len(cells)-1]) && !isNumeric(cells[len(cells)-2])
	}):
		c.count = lastColumn
	default:
		return nil
	}
	for i, row := range c.Rows {
		if len(c.Rows) < 3 || row.Cells[min(c.count, len(row.Cells)-1)] != fmt.Sprint(i+1) {
			return nil
		}
	}
	return errors.New("the numbers 1, 2, 3, … could be counts or could number the rows; add a header that calls their column votes or id")
}

func (b *builder) readHeadings(c *columns) error {
	places, items := 0, 0
	for i, heading := range c.Header {
		c.ignored = append(c.ignored, i != c.label && (heading == "" && (i == 0 || c.ranking >= 0) || slices.Contains(ignoredHeadings, heading)))
		switch name := c.Names[i]; {
		case i == c.count || i == c.label || c.ignored[i]:
		case i == c.ranking && notations[heading] != "":
			if err := b.settle(notations[heading], "the header"); err != nil {
				return err
			}
		case i == c.ranking:
		case c.ranking >= 0 || slices.Contains(countHeadings, heading):
			return fmt.Errorf("the column %.40q is not understood; head counts with \"votes\" and labels with \"label\", and remove other columns", name)
		case placeHeading.MatchString(heading):
			places, c.names = places+1, append(c.names, "")
		case rankOfItem.MatchString(name):
			items, c.names = items+1, append(c.names, rankOfItem.FindStringSubmatch(name)[1])
		case vagueHeading.MatchString(heading):
			c.names = append(c.names, "")
		case slices.ContainsFunc(c.names, func(other string) bool { return name != "" && other == name }):
			return fmt.Errorf("two columns are headed %.40q", name)
		default:
			c.names = append(c.names, name)
		}
	}
	switch {
	case places > 0 && places < len(c.names):
		return fmt.Errorf("among columns for places, the column %.40q is not understood; head counts with \"votes\" and labels with \"label\"", slices.Max(c.names))
	case places > 0:
		return b.settle(Orderings, "the header")
	case items > 0 && items < len(c.names):
		other := slices.IndexFunc(c.Names, func(name string) bool { return !rankOfItem.MatchString(name) && slices.Contains(c.names, name) })
		return fmt.Errorf("among columns of ranks, the column %.40q is not understood; head counts with \"votes\" and labels with \"label\"", c.Names[max(other, 0)])
	case items > 0:
		return b.settle(Ranks, "the header")
	}
	return nil
}

// split takes the count and the label out of a row, in place, and leaves the ranking's cells.
func (c columns) split(row []string) (cells []string, count, label string) {
	spill := 0
	if c.ranking >= 0 { // one typed without quotes spills over, and pushes the later columns along
		spill = max(0, len(row)-max(len(c.Header), c.count+1))
	}
	cells = row[:0]
	for i, cell := range row {
		if i > c.ranking {
			i = max(c.ranking, i-spill)
		}
		switch {
		case i == c.count || c.count == lastColumn && i == len(row)-1:
			count = cell
		case i == c.label:
			label = cell
		case i >= len(c.ignored) || !c.ignored[i]:
			cells = append(cells, cell)
		}
	}
	return cells, count, label
}

func (b *builder) records(c columns, rows iter.Seq[sheet.Row], lines int) (records []record, err error) {
	b.ReadAs.Counted, records = c.count >= 0, make([]record, 0, lines)
	var spare []int32
	mixed := c.count >= 0 || c.label >= 0 || slices.Contains(c.ignored, true)
	for row := range rows {
		if row.Line < c.Rows[0].Line {
			continue
		}
		if c.ranking < 0 && c.Header != nil && len(row.Cells) > len(c.Header) {
			return nil, row.Errorf("it has %d cells, but the header has %d", len(row.Cells), len(c.Header))
		}
		cells, count, label := row.Cells, "", ""
		if mixed {
			cells, count, label = c.split(cells)
		}
		r := record{Row: sheet.Row{Line: row.Line}, votes: 1}
		if len(spare) < len(cells) {
			spare = make([]int32, 1<<14+len(cells))
		}
		if len(cells) > 1 && doubleAll(spare, cells) {
			r.doubled, spare = spare[:len(cells):len(cells)], spare[len(cells):]
		} else {
			r.Cells = slices.Clone(cells)
		}
		if c.count >= 0 {
			if r.votes, err = sheet.Count(count, MaxVotes); err != nil {
				return nil, row.Errorf("%w", err)
			}
		}
		if records = append(records, r); c.label >= 0 {
			b.Labels = append(b.Labels, label)
		}
	}
	return records, nil
}
