package young

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Skew shape is the boxes of Outer that are not in Inner. With no Inner it is
// an ordinary shape.
type Skew struct{ Outer, Inner Partition }

// ParseSkew reads a shape such as 4,3,1/2,1, or an ordinary one.
func ParseSkew(text string) (s Skew, err error) {
	outer, inner, skew := strings.Cut(text, "/")
	if s.Outer, err = Parse(outer); err != nil || !skew {
		return s, err
	}
	if s.Inner, err = Parse(inner); err != nil {
		return s, err
	}
	return s, s.Validate()
}

// Validate reports why s is not a skew shape, if it is not.
func (s Skew) Validate() error {
	for _, p := range []Partition{s.Outer, s.Inner} {
		if err := p.Validate(); err != nil {
			return err
		}
	}
	if !s.Outer.Contains(s.Inner) {
		return fmt.Errorf("%v is not a skew shape: %v does not fit inside %v", s, s.Inner, s.Outer)
	}
	return nil
}

// String writes s as [ParseSkew] reads it.
func (s Skew) String() string {
	if len(s.Inner) == 0 {
		return s.Outer.Compact()
	}
	return s.Outer.Compact() + "/" + s.Inner.Compact()
}

// Size returns the number of boxes.
func (s Skew) Size() int { return s.Outer.Size() - s.Inner.Size() }

// StandardTableaux yields the standard tableaux of shape s in last-letter order.
func (s Skew) StandardTableaux() iter.Seq[Tableau] {
	return s.SemistandardTableaux(slices.Repeat([]int{1}, s.Size()))
}

// SemistandardTableaux yields the semistandard tableaux of shape s in which the
// entry i occurs weight[i−1] times, in last-letter order.
func (s Skew) SemistandardTableaux(weight []int) iter.Seq[Tableau] {
	return func(yield func(Tableau) bool) {
		if Partition(weight).Size() != s.Size() || slices.ContainsFunc(weight, func(w int) bool { return w < 0 }) {
			return
		}
		t := Tableau(s.Outer.fill(func(Box) int { return 0 }))
		unfilled := slices.Clone(s.Outer)
		// The boxes of the largest entry form a horizontal strip on the rim of
		// what is unfilled. place puts its remaining copies in the given row
		// and above, and in columns from minColumn on.
		var place func(entry, copies, row, minColumn int) bool
		place = func(entry, copies, row, minColumn int) bool {
			if copies == 0 {
				if entry == 1 {
					return yield(t.Clone())
				}
				return place(entry-1, weight[entry-2], len(unfilled)-1, 0)
			}
			for ; row >= 0; row-- {
				end := unfilled[row]
				for take := min(copies, end-max(minColumn, s.Inner.Part(row))); take > 0; take-- {
					unfilled[row] = end - take
					for column := end - take; column < end; column++ {
						t[row][column] = entry
					}
					if !place(entry, copies-take, row-1, end) {
						return false
					}
				}
				unfilled[row], minColumn = end, end
			}
			return true
		}
		place(len(weight)+1, 0, 0, 0)
	}
}
