package group

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/symtool/symtool/perm"
)

var (
	familyName = regexp.MustCompile(`(?i)^(symmetric|sym|s|alternating|alt|a|cyclic|c|z|dihedral|d)(?:group)?(?:_?\{?(\d+)\}?|\s*\(\s*(?:IsPermGroup\s*,\s*)?(\d+)\s*\))`)
	operator   = regexp.MustCompile(`(?i)^(wr|≀|x|×|\*|\^\s*\d+)`)
	bracketed  = regexp.MustCompile(`^\([\s(]*\pL`)
	wrapper    = regexp.MustCompile(`(?i)^group\s*\(`)
	// Cycles that only spaces part are one generator.
	generator = regexp.MustCompile(`^(?:\([\d\s,]*\)[ \t]*)+|^\[[\d\s,]+\]`)

	families = map[byte]func(context.Context, int) (*Group, error){'s': Symmetric, 'a': Alternating, 'c': Cyclic, 'z': Cyclic, 'd': Dihedral}
)

// Parse reads generators, as in (1 2 3 4); (1 2) or GAP's Group([(1,2,3,4), (1,2)]); the names S4,
// A5, C12 and D8; and products of those, as in (C2 x C3) wr S3 and C2^4, from left to right.
func Parse(ctx context.Context, text string) (*Group, error) {
	p := parser{ctx, strings.ReplaceAll(text, "\\\n", "")}
	g, err := p.product(0)
	if rest := strings.Trim(p.rest, "; \t\r\n"); err == nil && rest != "" {
		return nil, fmt.Errorf("the group is not understood from %.30q on", rest)
	}
	return g, err
}

type parser struct {
	ctx  context.Context
	rest string
}

func (p *parser) take(pattern *regexp.Regexp) []string {
	p.rest = strings.TrimSpace(p.rest)
	match := pattern.FindStringSubmatch(p.rest)
	if match != nil {
		p.rest = p.rest[len(match[0]):]
	}
	return match
}

func (p *parser) product(depth int) (*Group, error) {
	const deepest, mostFactors = 20, 64
	if depth > deepest {
		return nil, fmt.Errorf("the group nests deeper than the limit of %d", deepest)
	}
	g, err := p.factor(depth)
	for factors := 1; err == nil; factors++ {
		match := p.take(operator)
		if match == nil {
			break
		}
		var h *Group
		join := map[bool]func(context.Context, *Group, *Group) (*Group, error){true: Wreath, false: Direct}[strings.EqualFold(match[0], "wr") || match[0] == "≀"]
		copies := 2
		if h = g; match[0][0] == '^' {
			copies, _ = strconv.Atoi(strings.TrimSpace(match[0][1:]))
			if factors > 1 {
				return nil, errors.New("put a power in brackets, as in S3 x (C2^4)")
			}
		} else {
			h, err = p.factor(depth)
		}
		if factors += copies - 2; copies < 1 || factors >= mostFactors {
			return nil, fmt.Errorf("a product has from 1 to %d factors", mostFactors)
		}
		for i := 1; i < copies && err == nil; i++ {
			g, err = join(p.ctx, g, h)
		}
	}
	return g, err
}

func (p *parser) close() error {
	var closed bool
	if p.rest, closed = strings.CutPrefix(strings.TrimSpace(p.rest), ")"); !closed {
		return fmt.Errorf("a closing bracket should stand before %.30q", p.rest)
	}
	return nil
}

func (p *parser) factor(depth int) (*Group, error) {
	if match := p.take(familyName); match != nil {
		n, _ := strconv.Atoi(match[2] + match[3])
		return families[strings.ToLower(match[1])[0]](p.ctx, n)
	}
	if bracketed.MatchString(p.rest) {
		p.rest = p.rest[1:]
		g, err := p.product(depth + 1)
		return g, cmp.Or(err, p.close())
	}
	wrapped := p.take(wrapper) != nil
	var generators []perm.Perm
	for points := 0; ; {
		if p.rest = strings.TrimLeft(p.rest, " \t\r\n;,]⟨⟩<>"); strings.HasPrefix(p.rest, "[") && !generator.MatchString(p.rest) {
			p.rest = p.rest[1:]
			continue
		}
		match := p.take(generator)
		if match == nil {
			break
		}
		sigma, err := perm.Parse(strings.TrimSpace(match[0]))
		if points += len(sigma); err != nil || points > 1<<26 {
			return nil, fmt.Errorf("generator %d: %w", len(generators)+1, cmp.Or(err, errors.New("the generators together are over the limit of 2^26 points")))
		}
		generators = append(generators, sigma)
	}
	if generators == nil {
		return nil, fmt.Errorf("%.30q is not a group; give generators such as '(1 2 3); (1 2)', or a name such as S4, A5, C12, D8 or 'S3 wr C2'", p.rest)
	}
	if wrapped {
		if err := p.close(); err != nil {
			return nil, err
		}
	}
	return New(p.ctx, generators...)
}
