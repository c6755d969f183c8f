package ranking

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/symtool/symtool/internal/sheet"
)

var (
	newPrefLib = regexp.MustCompile(`(?im)^[\s"]*(#\s*(data type|number alternatives)\s*:|\d+\s*:\s*[{\d][\d\s,;{}"]*$)`)
	oldPrefLib = regexp.MustCompile(`^\s*(#.*\s*)*"?\d+"?[ \t,;]*\n[\s,;]*"?1"?[ \t]*[,;\t].*\n[\s,;]*"?2"?[ \t]*[,;\t]`)
	metadata   = regexp.MustCompile(`(?i)^#\s*(data type|number alternatives|number voters|alternative name)\s*(\d*)\s*:\s*(.*)`)
)

func isPrefLib(text string) bool {
	head := text[:min(len(text), 1<<12)]
	return newPrefLib.MatchString(head) || isOldPrefLib(head)
}

// isOldPrefLib looks for a lone number and then the items 1 and 2. A table of partial
// orderings could begin alike, but has no words there.
func isOldPrefLib(head string) bool {
	start := oldPrefLib.FindString(head)
	if start == "" {
		return false
	}
	var lines []string
	for _, line := range contentLines(head) {
		if !strings.HasPrefix(line.text, "#") {
			lines = append(lines, line.text)
		}
	}
	items, _ := strconv.Atoi(lines[0])
	return items >= 2 && (strings.ContainsFunc(lines[1], unicode.IsLetter) || len(lines) > items+1 && strings.HasPrefix(lines[items], lines[0]) && len(numbersIn(lines[items+1])) == 3)
}

type line struct {
	number int
	text   string
}

// contentLines drops blank lines, and the padding that a spreadsheet adds.
func contentLines(text string) (lines []line) {
	for i, text := range strings.Split(text, "\n") {
		if text = strings.Trim(text, " \t,;\""); text != "" {
			lines = append(lines, line{i + 1, text})
		}
	}
	return lines
}

func numbersIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;\"", r) })
}

// A prefLibHeader is what either format says before its ballots.
type prefLibHeader struct {
	kind   string // soc, soi, toc or toi
	items  int
	voters int // or −1
	names  map[int]string
}

func (b *builder) prefLib(text string) (err error) {
	h, lines := prefLibHeader{voters: -1, names: map[int]string{}}, contentLines(text)
	read := h.readNew
	if b.ReadAs.Format, b.ReadAs.Counted = "PrefLib", true; !newPrefLib.MatchString(text[:min(len(text), 1<<12)]) {
		b.ReadAs.Format, read = "PrefLib, as it was before 2022", h.readOld
	}
	if lines, err = read(lines); err != nil {
		return err
	}
	if h.items == 0 {
		return errors.New(`the header "# NUMBER ALTERNATIVES: n" is missing`)
	}
	if err := cmp.Or(b.settle(Orderings, "PrefLib's format"), b.begin(h.items, len(lines))); err != nil {
		return err
	}
	for i := range b.Items {
		b.Items[i] = cmp.Or(h.names[i+1], b.Items[i])
	}
	var mentions []mention
	for _, l := range lines {
		if mentions, err = b.prefLibBallot(h, l.text, mentions[:0]); err != nil {
			return fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	if h.voters >= 0 && h.voters != b.votes {
		return fmt.Errorf("the header promises %d voters, but the rows have %d; is the file cut short?", h.voters, b.votes)
	}
	return nil
}

func (h *prefLibHeader) readNew(lines []line) (ballots []line, err error) {
	for _, l := range lines {
		if !strings.HasPrefix(l.text, "#") {
			if h.items > 0 || !unicode.IsLetter([]rune(l.text)[0]) { // or else it is a title
				ballots = append(ballots, l)
			}
			continue
		}
		m := metadata.FindStringSubmatch(l.text)
		if m == nil {
			continue
		}
		switch strings.ToLower(m[1]) {
		case "data type":
			if h.kind = strings.ToLower(m[3]); !slices.Contains([]string{"soc", "soi", "toc", "toi"}, h.kind) {
				err = fmt.Errorf("the data type %.20q does not hold rankings, as soc, soi, toc and toi do", m[3])
			}
		case "number alternatives":
			h.items, err = sheet.Count(m[3], MaxItems)
		case "number voters":
			h.voters, err = sheet.Count(m[3], MaxVotes)
		default:
			item, _ := strconv.Atoi(m[2])
			h.names[item] = m[3]
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	return ballots, nil
}

func (h *prefLibHeader) readOld(lines []line) (ballots []line, err error) {
	lines = slices.DeleteFunc(lines, func(l line) bool { return strings.HasPrefix(l.text, "#") })
	if h.items, err = sheet.Count(lines[0].text, MaxItems); err != nil || len(lines) < h.items+2 {
		return nil, fmt.Errorf("line %d: the file ends before the names of %.20s items and the line of totals", lines[0].number, lines[0].text)
	}
	for item, l := range lines[1 : h.items+1] {
		name, numbered := strings.CutPrefix(l.text, strconv.Itoa(item+1))
		if !numbered || name != "" && !strings.ContainsAny(name[:1], " \t,;\"") {
			return nil, fmt.Errorf("line %d: the name of item %d should stand here", l.number, item+1)
		}
		h.names[item+1] = strings.TrimLeft(name, " \t,;\"")
	}
	totals := lines[h.items+1]
	if len(numbersIn(totals.text)) != 3 {
		return nil, fmt.Errorf("line %d: the three totals should stand here", totals.number)
	}
	if h.voters, err = sheet.Count(numbersIn(totals.text)[1], MaxVotes); err != nil {
		return nil, fmt.Errorf("line %d: %w", totals.number, err)
	}
	return lines[h.items+2:], nil
}

func (b *builder) prefLibBallot(h prefLibHeader, text string, mentions []mention) ([]mention, error) {
	end := strings.IndexAny(text+":", ":,;\t")
	votes, err := sheet.Count(strings.Trim(text[:end], `" `), MaxVotes)
	if err != nil {
		return nil, err
	}
	err = eachListed(text[min(end+1, len(text)):], ",;\t\" ", func(token string, tied bool) error {
		item, err := itemNumber(token)
		mentions = append(mentions, mention{item - 1, tied})
		if err == nil && tied && strings.HasPrefix(h.kind, "s") {
			return fmt.Errorf("it has a tie, which the data type %s rules out", h.kind)
		}
		return err
	})
	if err == nil && len(mentions) < h.items && strings.HasSuffix(h.kind, "c") {
		err = fmt.Errorf("it ranks %d of the %d items, but the data type %s is complete", len(mentions), h.items, h.kind)
	}
	if err != nil {
		return nil, err
	}
	return mentions, b.addOrdering(mentions, votes)
}
