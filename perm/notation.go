package perm

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads disjoint cycles, as in (1 2)(3 4 5) or (1,2)(3,4,5), or one-line
// notation, as in [2,1,4,5,3] or 2 1 4 5 3. The identity is (). The degree is
// the largest point named.
func Parse(text string) (Perm, error) {
	s := scanner{text: text}
	read := s.oneLine
	if s.peek() == '(' {
		read = s.cycles
	}
	p, err := read()
	if err == nil && s.peek() != end {
		err = s.unexpected("the end")
	}
	if err != nil {
		return nil, fmt.Errorf("%.60q is not a permutation: %w", text, err)
	}
	return p, nil
}

// MustParse is [Parse] for constants: it panics on an error.
func MustParse(text string) Perm {
	p, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return p
}

// FromOneLine returns the permutation with the given images, counted from 1.
func FromOneLine(images []int) (Perm, error) {
	p := make(Perm, len(images))
	for i, image := range images {
		p[i] = image - 1
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return p, nil
}

// OneLine returns the images of p, counted from 1.
func (p Perm) OneLine() []int {
	images := make([]int, len(p))
	for i, image := range p {
		images[i] = image + 1
	}
	return images
}

// String writes p as cycles, as in (1 2)(3 4 5).
func (p Perm) String() string {
	var text []byte
	for cycle := range p.cycles() {
		if len(cycle) > 1 {
			text = appendPoints(text, cycle, "( )")
		}
	}
	if text == nil {
		return "()"
	}
	return string(text)
}

// OneLineString writes p in one-line notation, as in [2,1,4,5,3].
func (p Perm) OneLineString() string { return string(appendPoints(nil, p, "[,]")) }

// appendPoints takes the opening, separating and closing characters in marks.
func appendPoints(text []byte, points []int, marks string) []byte {
	text = append(text, marks[0])
	for i, point := range points {
		if i > 0 {
			text = append(text, marks[1])
		}
		text = strconv.AppendInt(text, int64(point+1), 10)
	}
	return append(text, marks[2])
}

const end = -1

type scanner struct {
	text   string
	offset int
}

// peek skips white space and returns the next character, or end.
func (s *scanner) peek() rune {
	if s.offset < len(s.text) && s.text[s.offset]-'!' <= '~'-'!' {
		return rune(s.text[s.offset])
	}
	s.offset = len(s.text) - len(strings.TrimLeftFunc(s.text[s.offset:], unicode.IsSpace))
	if s.offset == len(s.text) {
		return end
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.offset:])
	return r
}

func (s *scanner) accept(mark rune) bool {
	found := s.peek() == mark
	if found && mark != end {
		s.offset++
	}
	return found
}

func (s *scanner) column(offset int) int { return utf8.RuneCountInString(s.text[:offset]) + 1 }

func (s *scanner) unexpected(wanted string) error {
	if s.peek() == end {
		return fmt.Errorf("it ends where %s should follow", wanted)
	}
	return fmt.Errorf("column %d has %q where %s should be", s.column(s.offset), s.peek(), wanted)
}

// points reads a list up to and including the closing mark. It passes each
// point, counted from 0, to take, which reports whether the point is new.
func (s *scanner) points(closing rune, take func(point int) bool) error {
	for first := true; !s.accept(closing); first = false {
		wanted := "a point"
		if !first && !s.accept(',') && closing != end {
			wanted = "a point or " + string(closing)
		}
		if r := s.peek(); r < '0' || r > '9' {
			return s.unexpected(wanted)
		}
		start, point := s.offset, 0
		for ; s.offset < len(s.text) && s.text[s.offset]-'0' < 10; s.offset++ {
			point = min(10*point+int(s.text[s.offset]-'0'), MaxDegree+1)
		}
		if point < 1 || point > MaxDegree {
			return fmt.Errorf("the point at column %d is outside 1 … %d", s.column(start), MaxDegree)
		}
		if !take(point - 1) {
			return fmt.Errorf("the point %d is repeated at column %d", point, s.column(start))
		}
	}
	return nil
}

func (s *scanner) oneLine() (Perm, error) {
	closing := rune(end)
	if s.accept('[') {
		closing = ']'
	} else if s.peek() == end {
		return nil, s.unexpected("( or [")
	}
	p := make(Perm, 0, min(strings.Count(s.text, ",")+1, MaxDegree))
	if err := s.points(closing, func(point int) bool { p = append(p, point); return true }); err != nil {
		return nil, err
	}
	return p, p.Validate()
}

func (s *scanner) cycles() (Perm, error) {
	p := Perm{}
	var named []bool
	for s.accept('(') {
		last := -1
		err := s.points(')', func(point int) bool {
			for len(p) <= point {
				p, named = append(p, len(p)), append(named, false)
			}
			if named[point] {
				return false
			}
			if last >= 0 {
				p[last], p[point] = point, p[last]
			}
			named[point], last = true, point
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}
