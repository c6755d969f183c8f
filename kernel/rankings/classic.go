package rankings

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/ranking"
)

// A linear kernel is the inner product of features, over a divisor.
type linear struct {
	Kernel
	formula  string // that equals it, if there is one
	features func(ctx context.Context, rankings []ranking.Ranking) (*mat.Dense, error)
	divisor  float64
}

func (l linear) Features(ctx context.Context, rankings []ranking.Ranking) (*mat.Dense, error) {
	features, err := l.features(ctx, rankings)
	if err == nil {
		features.Scale(1/math.Sqrt(l.divisor), features)
	}
	return features, err
}

func (l *linear) byFeatures(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
	features, err := l.features(ctx, rankings)
	if err != nil {
		return nil, err
	}
	return kernel.InnerProducts(features, l.divisor), nil
}

var innerProduct = kernel.Theorem("it is an inner product of features")

// featuresBy returns the features that fill gives each ranking.
func featuresBy(n int, count float64, fill func(row []float64, r ranking.Ranking)) func(context.Context, []ranking.Ranking) (*mat.Dense, error) {
	return func(ctx context.Context, rankings []ranking.Ranking) (*mat.Dense, error) {
		_, invalid := check(n, rankings)
		features, err := kernel.NewFeatures(len(rankings), count)
		if err = cmp.Or(invalid, err); err != nil {
			return nil, err
		}
		return features, job.Each(ctx, "", len(rankings), func(_, i int) error {
			if fill(features.RawRowView(i), rankings[i]); n == 1 {
				features.Set(i, 0, 1) // a ranking's correlation with itself
			}
			return nil
		})
	}
}

// leans returns, for each item, the chance that an unknown item is above it less the chance
// that it is below. An unknown item falls into each gap between the known ones alike.
func leans(r ranking.Ranking) (lean []float64, known int) {
	sizes, lean := r.Sizes(nil), make([]float64, len(r))
	for item, above := range r {
		if above != ranking.Unknown {
			lean[item] = float64(2*above+sizes[above]-len(sizes)) / float64(len(sizes)+1)
		}
	}
	return lean, len(sizes)
}

// meanSign returns the mean of sign(σ(i) − σ(j)) over the completions.
func meanSign(r ranking.Ranking, lean []float64, i, j int) float64 {
	if r[i] == ranking.Unknown || r[j] == ranking.Unknown {
		return lean[i] - lean[j]
	}
	return float64(cmp.Compare(r[i], r[j]))
}

// KendallTau returns Kendall's correlation, 1 − 4·kendall/(n(n−1)).
func KendallTau(n int) kernel.Featured[ranking.Ranking] {
	pairs := float64(max(Kendall.largest(n), 1))
	l := &linear{formula: "kendall_tau", divisor: pairs, features: featuresBy(n, pairs, func(row []float64, r ranking.Ranking) {
		lean, _ := leans(r)
		for i := range r {
			for j := range i {
				row[i*(i-1)/2+j] = meanSign(r, lean, i, j)
			}
		}
	})}
	l.Kernel = kernel.New(innerProduct, func(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
		const mostFeatures = 1 << 27
		switch perms, err := check(n, rankings); {
		case err != nil:
			return nil, err
		case perms != nil:
			return Kendall.linear(ctx, perms, simd.Line{Offset: pairs, Slope: -2, Divisor: pairs})
		case pairs*float64(len(rankings)) < mostFeatures && n < 500:
			return l.byFeatures(ctx, rankings)
		case !hasUnknown(rankings):
			return byAgreement(rankings, func(int) float64 { return 0 }, func(a agreement) float64 { return float64(a.concordant-a.discordant) / pairs }), nil
		}
		return kendallByPairs(rankings, pairs), job.CheckSteps("comparing every pair of items", pairs*float64(len(rankings))*float64(len(rankings)))
	})
	return l
}

func hasUnknown(rankings []ranking.Ranking) bool {
	return slices.ContainsFunc(rankings, func(r ranking.Ranking) bool { return slices.Contains(r, ranking.Unknown) })
}

// kendallByPairs takes the items that neither ranking knows together, since they are alike.
func kendallByPairs(rankings []ranking.Ranking, pairs float64) *kernel.Table {
	lean := make([][]float64, len(rankings))
	for i, r := range rankings {
		lean[i], _ = leans(r)
	}
	return kernel.Pairwise(len(rankings), func() func(a, b int) float64 {
		var items []int
		return func(a, b int) (sum float64) {
			x, y, shared := rankings[a], rankings[b], 0.0
			items = items[:0]
			for i := range x {
				if x[i] == ranking.Unknown && y[i] == ranking.Unknown {
					continue
				}
				for _, j := range items {
					sum += meanSign(x, lean[a], i, j) * meanSign(y, lean[b], i, j)
				}
				items, shared = append(items, i), shared+lean[a][i]*lean[b][i]
			}
			return (sum + shared*float64(len(x)-len(items))) / pairs
		}
	})
}

// SpearmanRho returns Spearman's correlation, 1 − 6·spearman/(n³ − n).
func SpearmanRho(n int) kernel.Featured[ranking.Ranking] {
	size := float64(n)
	l := &linear{formula: "spearman_rho", divisor: max((size*size-1)*size/3, 1), features: featuresBy(n, size, func(row []float64, r ranking.Ranking) {
		lean, known := leans(r)
		for item, x := range lean { // twice the mean rank, less n − 1
			row[item] = math.Round(x*float64(known+1)) * ((size + 1) / float64(known+1))
		}
	})}
	l.Kernel = kernel.New(innerProduct, l.byFeatures)
	return l
}

// WeightedKendall returns Jiao and Vert's kernel: the sum, over the pairs of items that
// both rankings put in the same order, of the product of the pair's two weights. A weight
// depends on the pair's ranks, i < j, from 1.
func WeightedKendall(n int, weight func(i, j int) (float64, error)) kernel.Featured[ranking.Ranking] {
	l := &linear{divisor: 1, features: func(ctx context.Context, rankings []ranking.Ranking) (*mat.Dense, error) {
		_, invalid := check(n, rankings)
		features, err := kernel.NewFeatures(len(rankings), float64(n)*float64(n-1))
		if err = cmp.Or(invalid, err); err != nil || n < 2 {
			return features, err
		}
		weights := make([]float64, n*n)
		for j := range n {
			for i := range j {
				if weights[i*n+j], err = weight(i+1, j+1); err != nil {
					return nil, err
				}
			}
		}
		return features, ranking.Means(ctx, features, rankings, 2, func(ranks []int) float64 { return weights[ranks[0]*n+ranks[1]] })
	}}
	l.Kernel = kernel.New(innerProduct, l.byFeatures)
	return l
}

// Mallows returns exp(−t·d). For Kendall's distance it has a closed form on tied rankings
// and top-k lists.
func Mallows(n int, t float64, d Distance) (Kernel, error) {
	if !(t >= 0 && t <= math.MaxFloat64) {
		return nil, fmt.Errorf("t must not be negative, but is %g", t)
	}
	if !slices.Contains(distances, d) {
		return nil, fmt.Errorf("the distance is one of %v, not %.20q", distances, d)
	}
	return mallows{t, d, kernel.New(negativeType(d), func(ctx context.Context, rankings []ranking.Ranking) (*kernel.Table, error) {
		if perms, err := check(n, rankings); err == nil && perms == nil && d == Kendall && !hasUnknown(rankings) {
			return mallowsWithTies(n, t, rankings), nil
		}
		table, err := averaged(ctx, n, rankings, func(ctx context.Context, perms []perm.Perm) (*kernel.Table, error) {
			return d.table(ctx, perms, func(distance int) float64 { return math.Exp(-t * float64(distance)) })
		})
		if err == nil {
			table.Central = d == Hamming
		}
		return table, err
	})}, nil
}

type mallows struct {
	t float64
	d Distance
	Kernel
}

func negativeType(d Distance) kernel.Validity {
	return kernel.Theorem(fmt.Sprintf("%s is a squared Euclidean distance, so that exp(−t·%[1]s) is a Gaussian kernel", d))
}

// With q = exp(−t), let φ(s) = [s]_q!/s! be the mean of q^inversions over S_s. Breaking the
// ties of x gives φ of each of its groups, whatever y is. Breaking those of y then shuffles
// the cells that x cuts each of its groups into, which gives φ(group)/Π φ(cell).
func mallowsWithTies(n int, t float64, rankings []ranking.Ranking) *kernel.Table {
	logs, sum := make([]float64, n+1), 0.0
	for s := 1; s <= n; s++ {
		sum += math.Exp(-t * float64(s-1))
		logs[s] = logs[s-1] + math.Log(sum/float64(s))
	}
	return byAgreement(rankings, func(size int) float64 { return logs[size] }, func(a agreement) float64 { return math.Exp(a.ties - t*float64(a.discordant)) })
}

// An agreement counts the pairs that neither of two rankings ties. It also sums a score of
// the sizes of the groups of both, less that of the sizes of their intersections.
type agreement struct {
	concordant, discordant int
	ties                   float64
}

// byAgreement takes O(n log n) time for each entry. No item may be unknown.
func byAgreement(rankings []ranking.Ranking, score func(size int) float64, value func(agreement) float64) *kernel.Table {
	n, orders, scores, tied := len(rankings[0]), make([][]int, len(rankings)), make([]float64, len(rankings)), make([]int, len(rankings))
	for i, r := range rankings {
		orders[i] = perm.Identity(n)
		slices.SortFunc(orders[i], func(a, b int) int { return r[a] - r[b] })
		for _, size := range r.Groups() {
			scores[i], tied[i] = scores[i]+score(size), tied[i]+size*(size-1)/2
		}
	}
	return kernel.Pairwise(len(rankings), func() func(i, j int) float64 {
		// Breaking the ties of each ranking by the other leaves only the discordant pairs inverted.
		used, byX, quotient := make([]int, n), make([]int, n), make(perm.Perm, n)
		return func(i, j int) float64 {
			x, y := rankings[i], rankings[j]
			clear(used)
			for _, item := range orders[j] {
				byX[x[item]+used[x[item]]] = item
				used[x[item]]++
			}
			clear(used)
			a, cell := agreement{concordant: n*(n-1)/2 - tied[i] - tied[j], ties: scores[i] + scores[j]}, 0
			for rank, item := range byX {
				quotient[rank] = y[item] + used[y[item]]
				used[y[item]]++
				if cell++; rank == n-1 || x[byX[rank+1]] != x[item] || y[byX[rank+1]] != y[item] {
					a.concordant, a.ties, cell = a.concordant+cell*(cell-1)/2, a.ties-score(cell), 0
				}
			}
			a.discordant = quotient.Kendall()
			a.concordant -= a.discordant
			return value(a)
		}
	})
}
