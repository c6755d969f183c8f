package rankings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/exact"
	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/formula"
	"github.com/symtool/symtool/internal/once"
	"github.com/symtool/symtool/irreps"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
	"github.com/symtool/symtool/young"
)

// A Class kernel is Σ c_λ χ_λ with no negative coefficient. It is kept as its eigenvalues
// e_λ = n!·c_λ/d_λ, exactly, and its values have a float's relative accuracy.
type Class struct {
	n           int
	shapes      []young.Partition // in order; those that are left out have the eigenvalue 0
	eigenvalues formula.Table     // for each of them
	// Dropped is the most by which a value of the kernel that this one was truncated from differs.
	Dropped float64

	values once.Value[[]float64]
}

// newClass remembers the eigenvalues by their text, since many shapes share one.
func newClass(ctx context.Context, n int, shapes []young.Partition, eigenvalue func(i int) (symbolic.Expr, error)) (*Class, error) {
	k, known := &Class{n: n}, map[string]uint32{}
	for i := 0; i < len(shapes) && ctx.Err() == nil; i++ {
		e, err := eigenvalue(i)
		if err != nil {
			return nil, fmt.Errorf("at the shape %s: %w", shapes[i].Compact(), err)
		}
		if e.IsZero() {
			continue
		}
		text := e.String()
		if _, seen := known[text]; !seen {
			if sign, err := e.Sign(); err != nil || sign < 0 {
				return nil, fmt.Errorf("at the shape %s: %w", shapes[i].Compact(), cmp.Or(err, errors.New("a coefficient must not be negative")))
			}
			known[text], k.eigenvalues.Values = uint32(len(known)), append(k.eigenvalues.Values, e)
		}
		k.shapes, k.eigenvalues.Index = append(k.shapes, shapes[i]), append(k.eigenvalues.Index, known[text])
	}
	return k, ctx.Err()
}

// N returns the number of items.
func (k *Class) N() int { return k.n }

// Validity is always proved.
func (k *Class) Validity(context.Context) (kernel.Validity, error) {
	return kernel.Theorem("it is a combination of characters with no negative coefficient"), nil
}

// Prepare implements [kernel.Kernel].
func (k *Class) Prepare(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
	return averaged(ctx, k.n, rankings, func(ctx context.Context, perms []perm.Perm) (*kernel.Table, error) {
		if pairs := float64(len(perms)) * float64(len(perms)); k.n > maxListed || k.n > 30 && float64(len(k.shapes))*min(pairs, young.EstimateCount(k.n)) < young.EstimateCount(k.n) {
			return byClass(perms, func(class young.Partition) (float64, error) { return k.valueOn(ctx, class) }), nil
		}
		values, err := k.Values(ctx)
		if err != nil {
			return nil, err
		}
		return byType(perms, values), nil
	})
}

// valueOn sums the terms exactly, which suits a few shapes at any n.
func (k *Class) valueOn(ctx context.Context, class young.Partition) (float64, error) {
	terms, order := make([]symbolic.Expr, len(k.shapes)), exact.Factorial(k.n)
	for i, shape := range k.shapes {
		chi, err := characters.Value(ctx, shape, class)
		if err != nil {
			return 0, err
		}
		terms[i] = k.eigenvalues.Values[k.eigenvalues.Index[i]].Scale(new(big.Rat).SetFrac(chi.Mul(chi, shape.Dimension()), order))
	}
	return symbolic.Sum(terms...).Float64()
}

// Values returns the value on each class, in order. They must not be changed.
//
// A value is Σ d_λ e_λ χ_λ/n!. With every eigenvalue rounded to whole units, that errs by
// at most one unit, so the units shrink until each value dwarfs one or is below any float.
func (k *Class) Values(ctx context.Context) ([]float64, error) {
	return k.values.Get(func() ([]float64, error) {
		const accuracy, leastFloat = 56, 1080
		transform, err := characters.NewTransform(ctx, k.n)
		if err != nil {
			return nil, err
		}
		if units, ok := k.wholeUnits(); ok {
			values, err := k.compose(ctx, transform, units)
			return values.Floats(), err
		}
		largest := math.MinInt32
		for _, e := range k.eigenvalues.Values {
			if b := e.Ball(64); b.Bounded() && b.Mid().Sign() != 0 {
				largest = max(largest, b.Mid().MantExp(nil))
			}
		}
		for bits := 2*int(exact.Log2Factorial(k.n)) + 96; ; bits *= 2 {
			shift := max(0, min(bits-largest, leastFloat))
			units := exact.Rats{Den: new(big.Int).Lsh(big.NewInt(1), uint(shift))}
			for _, e := range k.eigenvalues.Values {
				whole, err := e.Fixed(shift)
				if err != nil {
					return nil, err
				}
				units.Num = units.Num.Append(whole)
			}
			sums, err := k.compose(ctx, transform, units)
			if err != nil {
				return nil, err
			}
			values := sums.Floats()
			if shift == leastFloat || !slices.ContainsFunc(values, func(x float64) bool { return math.Abs(x) <= math.Ldexp(1, accuracy-shift) }) {
				floats.AddConst(0, values) // which turns −0 into 0
				return values, nil
			}
		}
	})
}

// wholeUnits returns the eigenvalues exactly, if they are rationals with a short denominator.
func (k *Class) wholeUnits() (exact.Rats, bool) {
	var values []*big.Rat
	den := big.NewInt(1)
	for _, e := range k.eigenvalues.Values {
		x, rational := e.Rational()
		if rational {
			den = exact.LCM(den, x.Denom())
		}
		if !rational || den.BitLen() > 1000 {
			return exact.Rats{}, false
		}
		values = append(values, x)
	}
	units, err := exact.NewRats(values)
	return units, err == nil
}

func (k *Class) compose(ctx context.Context, transform *characters.Transform, units exact.Rats) (exact.Rats, error) {
	d, bitLen := transform.Zero(), units.Num.BitLen()+int(exact.Log2Factorial(k.n))/2+1
	if err := characters.CheckTransform(k.n, bitLen); err != nil {
		return exact.Rats{}, err
	}
	coefficients := exact.Rats{Num: exact.NewInts(d.Len(), exact.WidthFor(bitLen)), Den: new(big.Int).Mul(units.Den, exact.Factorial(k.n))}
	var x, y big.Int
	for i, shape := range k.shapes {
		rank := d.Rank(shape)
		coefficients.Num.Set(rank, x.Mul(units.Num.Get(&x, int(k.eigenvalues.Index[i])), d.Dimensions().Get(&y, rank)))
	}
	f, err := transform.Compose(ctx, d.With(coefficients))
	if err != nil {
		return exact.Rats{}, err
	}
	return f.Values(), nil
}

// Truncate keeps the shapes with λ₁ ≥ n − order. What it drops is PSD, and so is largest
// at the identity.
func (k *Class) Truncate(order int) (*Class, error) {
	kept := len(k.shapes)
	if i := slices.IndexFunc(k.shapes, func(p young.Partition) bool { return p[0] < k.n-order }); i >= 0 {
		kept = i
	}
	eigenvalues, err := k.eigenvalues.Floats()
	t, factorial := &Class{n: k.n, shapes: k.shapes[:kept], eigenvalues: formula.Table{Values: k.eigenvalues.Values, Index: k.eigenvalues.Index[:kept]}}, exact.Factorial(k.n)
	for i := kept; i < len(k.shapes) && err == nil; i++ {
		d := k.shapes[i].Dimension()
		share, _ := new(big.Float).Quo(new(big.Float).SetInt(d.Mul(d, d)), new(big.Float).SetInt(factorial)).Float64()
		t.Dropped += share * eigenvalues[i]
	}
	t.Dropped = k.Dropped + t.Dropped*(1+1e-9) // which covers the rounding
	return t, err
}

// Features returns the entries of √c_λ·ρ_λ(σ) for each shape in turn, row after row, or
// their mean over the completions of a ranking. It suits a band-limited kernel.
func (k *Class) Features(ctx context.Context, rankings []ranking.Ranking) (*mat.Dense, error) {
	spectrum, err := k.spectrum(ctx)
	if _, invalid := check(k.n, rankings); invalid != nil || err != nil {
		return nil, cmp.Or(invalid, err)
	}
	count, _ := new(big.Float).SetInt(spectrum.Rank).Float64()
	features, err := kernel.NewFeatures(len(rankings), count)
	if err != nil {
		return nil, err
	}
	steps, start := 0.0, 0
	for _, r := range rankings {
		steps += r.Completions() * count * float64(k.n*k.n)
	}
	if err := job.CheckSteps("finding these features", steps); err != nil {
		return nil, err
	}
	for i, shape := range k.shapes {
		rho, err := irreps.New(shape)
		if err != nil {
			return nil, err
		}
		d := rho.Dimension()
		scale, err := k.eigenvalues.Values[k.eigenvalues.Index[i]].Scale(new(big.Rat).SetFrac(shape.Dimension(), exact.Factorial(k.n))).Float64()
		err = cmp.Or(err, job.Each(ctx, "", len(rankings), func(_, row int) error {
			share := math.Sqrt(scale) / rankings[row].Completions()
			for sigma := range rankings[row].Complete() {
				floats.AddScaled(features.RawRowView(row)[start:][:d*d], share, rho.Matrix(sigma).RawMatrix().Data)
			}
			return nil
		}))
		if start += d * d; err != nil {
			return nil, err
		}
	}
	return features, nil
}

func (k *Class) spectrum(context.Context) (*Spectrum, error) {
	eigenvalues, err := k.eigenvalues.Floats()
	s := &Spectrum{Rank: new(big.Int)}
	for i := 0; i < len(k.shapes) && err == nil; i++ {
		d := k.shapes[i].Dimension()
		s.Blocks = append(s.Blocks, Block{k.shapes[i], eigenvalues[i : i+1], d.Mul(d, d)})
		s.Rank.Add(s.Rank, d)
	}
	return s, err
}
