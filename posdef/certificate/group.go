package certificate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"github.com/symtool/symtool/exact/cyclotomic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
)

// A Character is a claim about one block, on a group other than S_n: its eigenvalue, if the
// function is an exact class function, and how many eigenvalues are positive, 0 and negative.
type Character struct {
	Degree     int    `json:"degree"`
	Eigenvalue string `json:"eigenvalue,omitempty"`
	Inertia    [3]int `json:"inertia"`
}

func (c *Certificate) fillOnGroup(f *posdef.Function, r *posdef.Result) {
	c.Group = f.Group().String()
	for i := range c.Function.ClassValues {
		c.Function.Representatives = append(c.Function.Representatives, f.Classes().List[i].Representative.OneLine())
	}
	if r.Verdict == posdef.NotSymmetric {
		c.Witness = &Witness{Permutation: r.Asymmetric.OneLine()}
	}
	c.Characters = charactersOf(r)
}

func charactersOf(r *posdef.Result) (list []Character) {
	for i := range r.Blocks {
		b := r.Block(i)
		list = append(list, Character{Degree: int(b.Dimension.Int64()), Inertia: [3]int{int(b.Inertia.Positive.Int64()), int(b.Inertia.Zero.Int64()), int(b.Inertia.Negative.Int64())}})
		if b.Exact != nil {
			list[i].Eigenvalue = b.Exact.String()
		}
	}
	return list
}

func (c *Certificate) subjectOnGroup(ctx context.Context) (*posdef.Function, error) {
	g, err := group.Parse(ctx, c.Group)
	if err != nil || g.Degree() != c.N {
		return nil, cmp.Or(err, errors.New("n is not the degree of the group"))
	}
	f := c.Function
	if f.Formula != "" {
		parsed, err := formula.Parse(f.Formula)
		if err != nil {
			return nil, err
		}
		return posdef.FormulaOnGroup(ctx, parsed, g)
	}
	texts := f.Values
	if f.ClassValues != nil {
		if texts, err = byClass(ctx, g, f); err != nil {
			return nil, err
		}
		if values, err := lists.Map(texts, formula.Cyclotomic); err == nil {
			return posdef.CyclotomicOnGroup(ctx, g, values)
		}
	}
	values, err := lists.Map(texts, number)
	if err != nil {
		return nil, err
	}
	return posdef.ValuesOnGroup(ctx, g, f.ClassValues != nil, values)
}

func byClass(ctx context.Context, g *group.Group, f Function) ([]string, error) {
	classes, err := g.Classes(ctx)
	if err != nil || len(f.Representatives) != len(classes.List) || len(f.ClassValues) != len(classes.List) {
		return nil, cmp.Or(err, errors.New("the function needs one representative and one value for each class"))
	}
	texts := make([]string, len(classes.List))
	for i, images := range f.Representatives {
		sigma, err := perm.FromOneLine(images)
		class := 0
		if err == nil {
			class, err = classes.Of(sigma)
		}
		if err != nil {
			return nil, err
		}
		texts[class] = f.ClassValues[i] // a class that is left out then has no number
	}
	return texts, nil
}

// verifyOnGroup finds the character table afresh. Claimed eigenvalues must add up to the function,
// which is the inverse of how they were found. Other claims are decided again.
func (c *Certificate) verifyOnGroup(ctx context.Context, f *posdef.Function) error {
	if c.Coefficients != nil || c.Blocks != nil || (c.Witness != nil) != (c.Verdict == posdef.NotSymmetric) {
		return errors.New("on a group, a certificate has characters, or else a witness that it is not symmetric")
	}
	values, exact := f.Cyclotomic()
	if !exact || !f.IsOnClasses() || c.Witness != nil {
		return c.decideAgain(ctx, f)
	}
	t, err := f.Group().Table(ctx)
	if err != nil || len(c.Characters) != len(t.Degrees) {
		return cmp.Or(err, errors.New("there must be a claim for each character"))
	}
	eigenvalues, counts := make([]cyclotomic.Number, len(t.Degrees)), [3]int{}
	for i, claim := range c.Characters {
		e, err := formula.Cyclotomic(claim.Eigenvalue)
		if err != nil || !e.Equal(e.Conjugate()) {
			return cmp.Or(err, fmt.Errorf("the eigenvalue of %s is not real", group.CharacterName(i)))
		}
		var inertia [3]int
		if eigenvalues[i], inertia[1-e.Sign()] = e, t.Degrees[i]; claim.Degree != t.Degrees[i] || claim.Inertia != inertia {
			return fmt.Errorf("the degree or the sign of %s is wrong", group.CharacterName(i))
		}
		counts[1-e.Sign()] += t.Degrees[i] * t.Degrees[i]
	}
	if sums, err := t.Compose(ctx, eigenvalues); err != nil || !slices.EqualFunc(sums, values, cyclotomic.Number.Equal) {
		return cmp.Or(err, errors.New("the eigenvalues are not those of the function"))
	}
	verdict := posdef.Definite
	if counts[2] > 0 {
		verdict = posdef.NotPSD
	} else if counts[1] > 0 {
		verdict = posdef.Semidefinite
	}
	return c.agrees(verdict, big.NewInt(int64(counts[0])))
}

func (c *Certificate) agrees(verdict posdef.Verdict, rank *big.Int) error {
	if c.Verdict != verdict || verdict == posdef.Undecided || verdict.IsPSD() && c.Rank != rank.String() || !verdict.IsPSD() && c.Rank != "" {
		return fmt.Errorf("the proof gives %s, which does not agree with the verdict and rank claimed", verdict)
	}
	return nil
}

func (c *Certificate) decideAgain(ctx context.Context, f *posdef.Function) error {
	r, err := posdef.Decide(ctx, f)
	switch {
	case err != nil:
		return err
	case !slices.Equal(c.Characters, charactersOf(r)) || c.Witness != nil && !slices.Equal(c.Witness.Permutation, r.Asymmetric.OneLine()):
		return errors.New("the blocks or the witness are not those of the function")
	}
	return c.agrees(r.Verdict, r.Rank)
}
