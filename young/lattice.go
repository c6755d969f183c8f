package young

import (
	"iter"
	"slices"
)

// A Box is a cell of a diagram. The top left box is {0, 0}.
type Box struct{ Row, Column int }

// Content returns the box's column less its row.
func (b Box) Content() int { return b.Column - b.Row }

// Boxes yields the boxes of p row by row.
func (p Partition) Boxes() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for row, part := range p {
			for column := range part {
				if !yield(Box{row, column}) {
					return
				}
			}
		}
	}
}

// Contents returns the content of each box of p, as rows.
func (p Partition) Contents() [][]int { return p.fill(Box.Content) }

// Hooks returns the hook length of each box of p, as rows.
func (p Partition) Hooks() [][]int {
	columns := p.Conjugate()
	return p.fill(func(b Box) int { return p[b.Row] - b.Column + columns[b.Column] - b.Row - 1 })
}

func (p Partition) fill(entry func(Box) int) [][]int {
	rows, entries := make([][]int, len(p)), make([]int, p.Size())
	for i, part := range p {
		rows[i], entries = entries[:part:part], entries[part:]
	}
	for b := range p.Boxes() {
		rows[b.Row][b.Column] = entry(b)
	}
	return rows
}

// Contains reports whether the diagram of q lies inside that of p. This is the
// order of Young's lattice.
func (p Partition) Contains(q Partition) bool {
	for i, part := range q {
		if part > p.Part(i) {
			return false
		}
	}
	return true
}

// Below yields, in reverse lexicographic order, each partition that p covers in
// Young's lattice, with the box that it lacks.
func (p Partition) Below() iter.Seq2[Partition, Box] {
	return func(yield func(Partition, Box) bool) {
		for row, part := range slices.Backward(p) {
			if part == p.Part(row+1) {
				continue
			}
			q := slices.Clone(p)
			if q[row]--; q[row] == 0 {
				q = q[:row]
			}
			if !yield(q, Box{row, part - 1}) {
				return
			}
		}
	}
}

// Above yields, in reverse lexicographic order, each partition that covers p in
// Young's lattice, with the box that it adds.
func (p Partition) Above() iter.Seq2[Partition, Box] {
	return func(yield func(Partition, Box) bool) {
		for row := range len(p) + 1 {
			if row > 0 && p.Part(row) == p[row-1] {
				continue
			}
			q := make(Partition, max(len(p), row+1))
			copy(q, p)
			q[row]++
			if !yield(q, Box{row, p.Part(row)}) {
				return
			}
		}
	}
}

// Meet returns the intersection of the diagrams of p and q.
func (p Partition) Meet(q Partition) Partition {
	meet := make(Partition, min(len(p), len(q)))
	for i := range meet {
		meet[i] = min(p[i], q[i])
	}
	return meet
}

// Join returns the union of the diagrams of p and q.
func (p Partition) Join(q Partition) Partition {
	join := make(Partition, max(len(p), len(q)))
	for i := range join {
		join[i] = max(p.Part(i), q.Part(i))
	}
	return join
}
