// Package young provides integer partitions, Young's lattice and Young
// tableaux.
//
// The partitions of n are listed in reverse lexicographic order, from (n) to
// (1, …, 1), and standard tableaux in last-letter order. Rows and columns count
// from 0; the entries of a tableau count from 1.
package young

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// MaxSize is the largest size of a partition that [Parse] accepts.
const MaxSize = 3_000_000

// A Partition is a weakly decreasing list of positive parts. It names both a
// shape, and so an irrep of S_n, and a cycle type, and so a conjugacy class.
type Partition []int

// Parse reads a partition written as 3,1,1 or [3,1,1] or 3,1^2. Round brackets,
// and spaces in place of commas, are accepted too. The empty partition is [].
func Parse(text string) (Partition, error) {
	p, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%.60q is not a partition: %w", text, err)
	}
	return p, nil
}

func parse(text string) (Partition, error) {
	body := strings.TrimSpace(text)
	if body == "" {
		return nil, fmt.Errorf("it is blank (the empty partition is [])")
	}
	if last := len(body) - 1; body[0] == '[' && body[last] == ']' || body[0] == '(' && body[last] == ')' {
		body = strings.TrimSpace(body[1:last])
	}
	if body == "" {
		return Partition{}, nil
	}
	fields := strings.SplitSeq(body, ",")
	commas := strings.Count(body, ",")
	if commas == 0 {
		fields = strings.FieldsFuncSeq(body, unicode.IsSpace)
	}
	p, size := make(Partition, 0, commas+1), 0
	for field := range fields {
		base, exponent, repeated := strings.Cut(field, "^")
		part, err := strconv.Atoi(strings.TrimSpace(base))
		times := 1
		if err == nil && repeated {
			times, err = strconv.Atoi(strings.TrimSpace(exponent))
		}
		if err != nil || part < 1 || times < 0 {
			return nil, fmt.Errorf("%.20q is not a positive whole number, or one repeated as in 2^3", field)
		}
		if times > (MaxSize-size)/part {
			return nil, fmt.Errorf("its size is over the limit of %d", MaxSize)
		}
		size += part * times
		for range times {
			p = append(p, part)
		}
	}
	return p, p.fault()
}

// MustParse is [Parse] for constants: it panics on an error.
func MustParse(text string) Partition {
	p, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return p
}

// Validate reports why p is not a partition, if it is not. The other methods
// assume that it is one.
func (p Partition) Validate() error {
	if err := p.fault(); err != nil {
		return fmt.Errorf("%v is not a partition: %w", p, err)
	}
	return nil
}

func (p Partition) fault() error {
	for i, part := range p {
		if part < 1 || part > MaxSize {
			return fmt.Errorf("part %d is %d, which is outside 1 … %d", i+1, part, MaxSize)
		}
		if i > 0 && part > p[i-1] {
			return fmt.Errorf("parts must not increase, but part %d is %d, after %d", i+1, part, p[i-1])
		}
	}
	return nil
}

// String writes every part, as in 6,1,1,1,1.
func (p Partition) String() string { return p.format(len(p) + 1) }

// Compact shortens runs of four or more equal parts, as in 6,1^4.
func (p Partition) Compact() string { return p.format(4) }

func (p Partition) format(longRun int) string {
	if len(p) == 0 {
		return "[]"
	}
	text := make([]byte, 0, 64)
	for part, times := range p.Multiplicities() {
		if times >= longRun {
			text = append(strconv.AppendInt(text, int64(part), 10), '^')
			part, times = times, 1
		}
		for range times {
			text = append(strconv.AppendInt(text, int64(part), 10), ',')
		}
	}
	return string(text[:len(text)-1])
}

// Size returns the sum of the parts.
func (p Partition) Size() int {
	n := 0
	for _, part := range p {
		n += part
	}
	return n
}

// Part returns the length of row i, which is 0 below the last row.
func (p Partition) Part(i int) int {
	if i < len(p) {
		return p[i]
	}
	return 0
}

// Multiplicities yields each distinct part, largest first, with the number of
// times that it occurs.
func (p Partition) Multiplicities() iter.Seq2[int, int] {
	return func(yield func(part, times int) bool) {
		for i, j := 0, 0; i < len(p); i = j {
			for j < len(p) && p[j] == p[i] {
				j++
			}
			if !yield(p[i], j-i) {
				return
			}
		}
	}
}

// Multiplicity returns the number of parts equal to k.
func (p Partition) Multiplicity(k int) int {
	for part, times := range p.Multiplicities() {
		if part == k {
			return times
		}
	}
	return 0
}

// Conjugate returns the partition whose rows are the columns of p.
func (p Partition) Conjugate() Partition {
	return p.AppendConjugate(make(Partition, 0, p.Part(0)))
}

// AppendConjugate appends the parts of the conjugate of p to dst.
func (p Partition) AppendConjugate(dst Partition) Partition {
	for rows := len(p); rows > 0; rows-- {
		for range p[rows-1] - p.Part(rows) {
			dst = append(dst, rows)
		}
	}
	return dst
}

// Union returns the partition with the parts of both p and q.
func (p Partition) Union(q Partition) Partition {
	union := slices.Concat(p, q)
	slices.Sort(union)
	slices.Reverse(union)
	return union
}

// Compare returns −1, 0 or 1 as p comes before, equals or comes after q in
// reverse lexicographic order.
func (p Partition) Compare(q Partition) int { return slices.Compare(q, p) }

// Dominates reports whether p and q have the same size and each partial sum of
// p is at least that of q.
func (p Partition) Dominates(q Partition) bool {
	lead := 0
	for i := range max(len(p), len(q)) {
		if lead += p.Part(i) - q.Part(i); lead < 0 {
			return false
		}
	}
	return lead == 0
}
