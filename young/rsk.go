package young

import (
	"errors"
	"fmt"
	"slices"
)

// RSK returns the insertion tableau p and the recording tableau q of a word of
// positive letters, by row insertion. p is semistandard and q is standard; both
// are standard if the word is a permutation.
func RSK(word []int) (p, q Tableau, err error) {
	positions := make([]int, len(word))
	for i := range positions {
		positions[i] = i + 1
	}
	return BiwordRSK(positions, word)
}

// BiwordRSK is Knuth's generalisation of [RSK]: it inserts the letters of
// bottom and records those of top. The pairs (top[i], bottom[i]) must be in
// lexicographic order. Both tableaux are semistandard.
func BiwordRSK(top, bottom []int) (p, q Tableau, err error) {
	if len(top) != len(bottom) {
		return nil, nil, fmt.Errorf("the rows of the biword have %d and %d letters", len(top), len(bottom))
	}
	for i, letter := range bottom {
		if letter < 1 || top[i] < 1 {
			return nil, nil, fmt.Errorf("letter %d of the word is not positive", i+1)
		}
		if i > 0 && (top[i] < top[i-1] || top[i] == top[i-1] && letter < bottom[i-1]) {
			return nil, nil, fmt.Errorf("pair %d of the biword is out of lexicographic order", i+1)
		}
	}
	// Rows are built one at a time, from the letters that the row above bumped,
	// so that the searches stay in cache. A letter lands no further right than it stood.
	top, bottom = slices.Clone(top), slices.Clone(bottom)
	columns := slices.Repeat([]int{len(bottom)}, len(bottom))
	for len(bottom) > 0 {
		var inserted, recorded []int
		bumped := 0
		for i, letter := range bottom {
			if column := countFromEnd(inserted[:min(len(inserted), columns[i])], letter); column == len(inserted) {
				inserted, recorded = append(inserted, letter), append(recorded, top[i])
			} else {
				top[bumped], bottom[bumped], columns[bumped], inserted[column] = top[i], inserted[column], column, letter
				bumped++
			}
		}
		p, q, bottom = append(p, inserted), append(q, recorded), bottom[:bumped]
	}
	return p, q, nil
}

// countUpTo returns the number of entries of a sorted row that are at most x.
// Its steps have no branch to mispredict.
func countUpTo(row []int, x int) int {
	count := 0
	for n := len(row); n > 0; n /= 2 {
		count += (n + 1) / 2 &^ ((x - row[count+(n-1)/2]) >> 63)
	}
	return count
}

// countFromEnd is countUpTo for an answer that is usually near the end.
func countFromEnd(row []int, x int) int {
	const near = 4
	if start := len(row) - near; start >= 0 && row[start] <= x {
		last := [near]int(row[start:])
		return len(row) + (x-last[1])>>63 + (x-last[2])>>63 + (x-last[3])>>63
	}
	return countUpTo(row, x)
}

// InverseRSK returns the biword whose tableaux are p and q, which must be
// semistandard and of one ordinary shape. If q is standard, top is 1, 2, … and
// bottom is the word that [RSK] takes.
func InverseRSK(p, q Tableau) (top, bottom []int, err error) {
	shape := p.Shape()
	if !slices.Equal(shape, q.Shape()) {
		return nil, nil, fmt.Errorf("the tableaux have different shapes, %v and %v", shape, q.Shape())
	}
	if !p.IsSemistandard() || !q.IsSemistandard() || len(p) > 0 && min(p[0][0], q[0][0]) == 0 {
		return nil, nil, errors.New("the tableaux must not be skew, and must have rows that weakly increase and columns that strictly increase")
	}
	// Equal entries of q were recorded from left to right.
	boxes := slices.Collect(shape.Boxes())
	slices.SortFunc(boxes, func(a, b Box) int {
		if x, y := q[a.Row][a.Column], q[b.Row][b.Column]; x != y {
			return x - y
		}
		return a.Column - b.Column
	})
	p = p.Clone()
	top, bottom = make([]int, len(boxes)), make([]int, len(boxes))
	for i, b := range slices.Backward(boxes) {
		letter := p[b.Row][b.Column]
		p[b.Row] = p[b.Row][:b.Column]
		for _, row := range slices.Backward(p[:b.Row]) {
			column := countUpTo(row, letter-1) - 1
			letter, row[column] = row[column], letter
		}
		top[i], bottom[i] = q[b.Row][b.Column], letter
	}
	return top, bottom, nil
}
