package group

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/symtool/symtool/exact"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/exact/residue"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
)

// A Table is the irreducible characters of a group, by increasing degree, the trivial one first.
// Its fields must not be changed.
type Table struct {
	*Classes
	Degrees []int
	// The value of character i on class j is Values[Index[i][j]]. No two of those are equal.
	Values []cyclotomic.Number
	Index  [][]uint32

	known map[string]uint32
}

// At returns the value of a character on a class.
func (t *Table) At(character, class int) cyclotomic.Number {
	return t.Values[t.Index[character][class]]
}

// CharacterName returns what the i-th character, from 0, is called: X.1 for the first, as in GAP.
func CharacterName(i int) string { return fmt.Sprint("X.", i+1) }

// ParseCharacter inverts [CharacterName], among count characters. The X. may be left out.
func ParseCharacter(name string, count int) (int, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), "X."))
	if err != nil || number < 1 || number > count {
		return 0, fmt.Errorf("the characters are X.1 to X.%d, and %.20q is not one", count, name)
	}
	return number - 1, nil
}

// Table computes the character table, and checks that it is orthogonal.
func (g *Group) Table(ctx context.Context) (*Table, error) {
	return g.table.Get(func() (t *Table, err error) {
		t = &Table{known: map[string]uint32{}}
		if t.Classes, err = g.Classes(ctx); err != nil {
			return nil, err
		}
		if g.IsAbelian() {
			err = t.fillAbelian(ctx)
		} else {
			err = t.fill(ctx)
		}
		if err == nil {
			err = t.check(ctx)
		}
		if t.known = nil; err != nil {
			return nil, err
		}
		return t, nil
	})
}

func (t *Table) intern(x cyclotomic.Number) uint32 {
	text := x.String()
	if _, seen := t.known[text]; !seen {
		t.known[text], t.Values = uint32(len(t.Values)), append(t.Values, x)
	}
	return t.known[text]
}

// Exponent returns the least common multiple of the orders of the elements.
func (c *Classes) Exponent() int {
	exponent := 1
	for _, class := range c.List {
		exponent *= class.Order / exact.GCD(exponent, class.Order)
	}
	return exponent
}

// primeWithRoot returns the largest prime below a limit that has a root of unity of the given
// order, and that root. It returns 0 if there is none.
func primeWithRoot(order, limit int) (prime, root uint64) {
	for p := (limit-2)/order*order + 1; p > 2; p -= order {
		modulus := big.NewInt(int64(p))
		if p%2 == 0 || !modulus.ProbablyPrime(0) {
			continue
		}
		for base := int64(2); ; base++ {
			z, primitive := new(big.Int).Exp(big.NewInt(base), big.NewInt(int64((p-1)/order)), modulus), true
			for q := range cyclotomic.Primes(order) {
				primitive = primitive && new(big.Int).Exp(z, big.NewInt(int64(order/q)), modulus).BitLen() > 1
			}
			if primitive {
				return uint64(p), z.Uint64()
			}
		}
	}
	return 0, 0
}

func (t *Table) fill(ctx context.Context) error {
	order, exponent := int(t.group.order.Int64()), t.Exponent()
	prime, root := primeWithRoot(exponent, residue.Limit)
	if float64(prime) <= max(2*math.Sqrt(float64(order)), MaxClasses) {
		return fmt.Errorf("%w: the table of this group of order %d needs a prime below 2^26 that is 1 more than a multiple of its exponent, %d", job.ErrTooLarge, order, exponent)
	}
	f, _ := residue.NewField(int(prime))
	d := &dixon{Classes: t.Classes, field: f, source: seeded(), lists: map[int][]int32{}, rows: map[[2]int][]uint64{}}
	rows, err := d.characters(ctx)
	if err != nil {
		return err
	}
	for _, row := range rows {
		f.Scale(row, d.sqrt(f.Mul(f.Int(order), f.Inverse(d.inner(row, row)))))
	}
	slices.SortFunc(rows, func(a, b []uint64) int { // in which 1 is the least value
		return slices.CompareFunc(a, b, func(x, y uint64) int { return cmp.Compare(x-1, y-1) })
	})
	for _, row := range rows {
		t.Degrees, t.Index = append(t.Degrees, int(row[0])), append(t.Index, make([]uint32, len(row)))
	}
	done := make([]bool, len(t.List))
	for j := 0; j < len(t.List) && ctx.Err() == nil; j++ {
		if !done[j] {
			t.lift(f, f.Pow(root, uint64(exponent/t.List[j].Order)), rows, j, done)
		}
	}
	return ctx.Err()
}

// lift recovers the values on a class, and on those of its other generating powers, from their
// residues. z stands for E(order). A value is a sum of as many roots of unity as the degree, and
// the discrete Fourier transform of the values on the powers counts each root.
func (t *Table) lift(f residue.Field, z uint64, rows [][]uint64, class int, done []bool) {
	order, powers := t.List[class].Order, t.List[class].Powers
	var exponents []int // one for each of those classes
	for k := 1; k <= order; k++ {
		if j := powers[k%order]; !done[j] && exact.GCD(k, order) == 1 {
			done[j], exponents = true, append(exponents, k)
		}
	}
	roots := []uint64{1}
	for len(roots) < order {
		roots = append(roots, f.Mul(roots[len(roots)-1], z))
	}
	lifted, conjugates, values := map[string]uint32{}, map[uint32][]uint32{}, make([]uint64, order)
	for i, row := range rows {
		for k, j := range powers {
			values[k] = row[j]
		}
		key := string(memory.Bytes(values))
		if len(exponents) == 1 {
			key = string(memory.Bytes(row[class : class+1]))
		}
		number, seen := lifted[key]
		if !seen {
			x := cyclotomic.Int(f.Centred(row[class]))
			if len(exponents) > 1 {
				x = fromPowers(f, roots, values)
			}
			number = t.intern(x)
			lifted[key] = number
		}
		for len(conjugates[number]) < len(exponents) {
			x, image := t.Values[number], number
			if k := exponents[len(conjugates[number])]; x.Order() > 1 && k > 1 {
				image = t.intern(x.Galois(k))
			}
			conjugates[number] = append(conjugates[number], image)
		}
		for e, k := range exponents {
			t.Index[i][powers[k%order]] = conjugates[number][e]
		}
	}
}

func fromPowers(f residue.Field, roots, values []uint64) cyclotomic.Number {
	var sum cyclotomic.Sum
	order, share := len(roots), f.Inverse(uint64(len(roots)))
	for k, left := 0, values[0]; k < order && left > 0; k++ {
		count, at := uint64(0), 0
		for j, x := range values {
			if count, at = count+x*roots[at], at-k; at < 0 {
				at += order
			}
			if j%residue.MaxTerms == residue.MaxTerms-1 {
				count = f.Reduce(count)
			}
		}
		if count = f.Mul(f.Reduce(count), share); count > 0 {
			sum.AddRoot(big.NewRat(int64(count), 1), order, k)
			left -= min(left, count)
		}
	}
	return sum.Number()
}

func (t *Table) fillAbelian(ctx context.Context) error {
	a, err := t.group.Abelian(ctx)
	if err != nil {
		return err
	}
	exponent := t.Exponent()
	for k := range exponent {
		t.Values = append(t.Values, cyclotomic.Root(exponent, k))
	}
	t.Degrees, t.Index = slices.Repeat([]int{1}, len(t.List)), make([][]uint32, len(t.List))
	return job.Each(ctx, "", len(t.List), func(_, i int) error {
		for _, position := range a.Positions {
			t.Index[i] = append(t.Index[i], uint32(a.Pairing(i, int(position), exponent)))
		}
		return nil
	})
}

// check proves that Σ |C|·χ(C)·ψ(C⁻¹) is |G| if χ = ψ, and otherwise 0. The values on conjugate
// classes are conjugate, so each sum is a whole number, of size at most |G|·χ(1)·ψ(1) < |G|².
// It is found from the exact values, modulo new primes whose product is above that.
func (t *Table) check(ctx context.Context) error {
	exponent, order := t.Exponent(), t.group.order.Uint64()
	for limit, covered := 1<<56, 0; covered <= bits.Len64(order)+2*bits.Len(uint(slices.Max(t.Degrees))); covered += 55 {
		p, root := primeWithRoot(exponent, limit)
		limit = int(p)
		mul := func(a, b uint64) uint64 { high, low := bits.Mul64(a, b); return bits.Rem64(high, low, p) }
		images, roots := make([]uint64, len(t.Values)), map[int][]uint64{}
		for i, x := range t.Values {
			if n := x.Order(); roots[n] == nil {
				z := new(big.Int).Exp(new(big.Int).SetUint64(root), big.NewInt(int64(exponent/n)), new(big.Int).SetUint64(p)).Uint64()
				for roots[n] = []uint64{1}; len(roots[n]) < n; {
					roots[n] = append(roots[n], mul(roots[n][len(roots[n])-1], z))
				}
			}
			for k, c := range x.Terms() {
				images[i] = (images[i] + mul(uint64(c.Num().Int64()+int64(p)), roots[x.Order()][k])) % p
			}
		}
		weighted := make([][]uint64, len(t.Index))
		for i, row := range t.Index {
			for j, class := range t.List {
				weighted[i] = append(weighted[i], mul(uint64(class.Size), images[row[t.Power(j, -1)]]))
			}
		}
		err := job.Ranges(ctx, "checking the table", len(t.Index), 32, func(_, from, to int) error {
			for i, row := from, make([]uint64, len(t.List)); i < to; i++ {
				for j, number := range t.Index[i] {
					row[j] = images[number]
				}
				for k, other := range weighted[:i+1] {
					if got := dot(row, other, p); k == i && got != order || k < i && got != 0 {
						return errors.New("group: the character table is not orthogonal; this is a fault in symtool")
					}
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// dot takes up to 2¹⁶ residues below 2⁵⁶.
func dot(a, b []uint64, p uint64) uint64 {
	var high, low uint64
	for i, x := range a[:len(b)] {
		upper, lower := bits.Mul64(x, b[i])
		var carry uint64
		low, carry = bits.Add64(low, lower, 0)
		high, _ = bits.Add64(high, upper, carry)
	}
	return bits.Rem64(high, low, p)
}
