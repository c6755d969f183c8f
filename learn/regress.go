// Package learn fits and tests with any kernel, through its [kernel.Table]: Gaussian-process
// and kernel ridge regression, a two-sample test, samples, and the smoothing of votes.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/symtool/symtool/internal/gemm"
	"github.com/symtool/symtool/internal/memory"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
)

// ErrSingular is the error for a system that has no stable solution.
var ErrSingular = errors.New("the system is singular: the Gram matrix plus the ridge is not positive definite; use a larger ridge, or let it be chosen")

// A Model is y = Mean + f(x) + noise, where f is a Gaussian process with the covariance
// Scale·k, and the noise has the variance Scale·Ridge. Its mean prediction is that of kernel
// ridge regression with that ridge.
type Model struct {
	Mean, Scale, Ridge float64
	LogLikelihood      float64 // the marginal one

	table   *kernel.Table
	y       []float64
	factor  *mat.Dense // U, with UᵀU = K + ridge
	reduced []float64  // U⁻ᵀ(y − Mean)
}

// Chosen, as a ridge, asks for the one with the largest marginal likelihood.
const Chosen = -1

// Fit fits the first len(y) objects of a table. Mean is that of y, and Scale has the
// largest likelihood.
func Fit(ctx context.Context, t *kernel.Table, y []float64, ridge float64) (*Model, error) {
	count := float64(len(y))
	switch {
	case len(y) < 2 || len(y) > t.Len:
		return nil, errors.New("fitting needs two or more labelled records")
	case !memory.Finite([]float64{floats.Dot(y, y)}):
		return nil, errors.New("the labels must be finite, and below 1e150")
	case stat.Variance(y, nil) < 1e-300:
		return nil, errors.New("every label is the same, so there is nothing to fit")
	case !(ridge >= 0 && ridge < math.MaxFloat64) && ridge != Chosen:
		return nil, errors.New("the ridge must not be negative")
	}
	if err := cmp.Or(job.CheckMemory("this regression", 32*count*count), job.CheckSteps("this regression", count*count*count)); err != nil {
		return nil, err
	}
	gram, err := t.Matrix(ctx, kernel.Range{To: len(y)}, kernel.Range{To: len(y)})
	if err != nil {
		return nil, err
	}
	m := &Model{Mean: stat.Mean(y, nil), table: t, y: y, factor: mat.NewDense(len(y), len(y), memory.Make[float64](len(y)*len(y)))}
	if ridge == Chosen {
		size := max(gram.Trace()/count, 1e-150)
		ridge, err = maximize(ctx, "choosing the ridge", 1e-8*size, 1e4*size, 7, 0.02, func(ridge float64) (float64, error) {
			if err := m.solve(ctx, gram, ridge); !errors.Is(err, ErrSingular) {
				return m.LogLikelihood, err
			}
			return math.Inf(-1), nil
		})
	}
	if err = cmp.Or(err, m.solve(ctx, gram, ridge)); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) solve(ctx context.Context, gram *mat.Dense, ridge float64) error {
	m.factor.Copy(gram)
	count, largest := float64(len(m.y)), 0.0
	for i := range m.y {
		m.factor.Set(i, i, gram.At(i, i)+ridge)
		largest = max(largest, m.factor.At(i, i))
	}
	if err := gemm.Cholesky(ctx, m.factor, 1e-14*count*largest); err != nil {
		return cmp.Or(ctx.Err(), ErrSingular)
	}
	m.Ridge, m.reduced = ridge, slices.Clone(m.y)
	floats.AddConst(-m.Mean, m.reduced)
	err := gemm.SolveTransposed(ctx, m.factor, mat.NewDense(len(m.y), 1, m.reduced))
	m.Scale = floats.Dot(m.reduced, m.reduced) / count
	m.LogLikelihood = -count / 2 * (1 + math.Log(2*math.Pi*m.Scale))
	for i := range m.y {
		m.LogLikelihood -= math.Log(m.factor.At(i, i))
	}
	if !memory.Finite([]float64{m.LogLikelihood}) {
		return cmp.Or(err, ErrSingular)
	}
	return err
}

// A Prediction is for Mean + f at one object. A new label's variance has the noise too.
type Prediction struct{ Mean, Variance float64 }

// Predict returns the posterior at some objects of the table.
func (m *Model) Predict(ctx context.Context, r kernel.Range) (predictions []Prediction, err error) {
	priors, err := m.table.Diagonal(ctx, r)
	for from := r.From; from < r.To && err == nil; from += batch {
		var cross *mat.Dense
		if cross, err = m.table.Matrix(ctx, kernel.Range{To: len(m.y)}, kernel.Range{From: from, To: min(from+batch, r.To)}); err != nil {
			break
		}
		products, squares, fault := m.reduce(ctx, cross)
		for i := range products {
			predictions = append(predictions, Prediction{m.Mean + products[i], m.Scale * max(0, priors[from-r.From+i]-squares[i])})
		}
		err = fault
	}
	return predictions, err
}

const batch = 768

// reduce returns, for each column c, the numbers cᵀA⁻¹(y − Mean) and cᵀA⁻¹c, where A is K + ridge.
// Rows that are left out at the top are 0.
func (m *Model) reduce(ctx context.Context, columns *mat.Dense) (products, squares []float64, err error) {
	top := len(m.y) - columns.RawMatrix().Rows
	err = gemm.SolveTransposed(ctx, m.factor.Slice(top, len(m.y), top, len(m.y)).(*mat.Dense), columns)
	products, squares = make([]float64, columns.RawMatrix().Cols), make([]float64, columns.RawMatrix().Cols)
	for i, r := range m.reduced[top:] {
		for j, x := range columns.RawRowView(i) {
			products[j], squares[j] = products[j]+r*x, squares[j]+x*x
		}
	}
	if !memory.Finite(products) || !memory.Finite(squares) {
		return nil, nil, ErrSingular
	}
	return products, squares, err
}

// LeaveOneOut predicts each training object from the others, with the same Mean, Scale and Ridge.
func (m *Model) LeaveOneOut(ctx context.Context) (predictions []Prediction, err error) {
	for from := 0; from < len(m.y) && err == nil; from += batch {
		units := mat.NewDense(len(m.y)-from, min(batch, len(m.y)-from), nil)
		for j := range units.RawMatrix().Cols {
			units.Set(j, j, 1)
		}
		weights, precisions, fault := m.reduce(ctx, units)
		for j := range weights {
			predictions = append(predictions, Prediction{m.y[from+j] - weights[j]/precisions[j], m.Scale * max(0, 1/precisions[j]-m.Ridge)})
		}
		err = fault
	}
	return predictions, err
}

// Tune chooses positive parameters of the kernel too, by marginal likelihood: each in turn,
// within a factor of a thousand of where it starts.
func Tune(ctx context.Context, start []float64, table func(parameters []float64) (*kernel.Table, error), y []float64, ridge float64) (parameters []float64, m *Model, err error) {
	parameters = slices.Clone(start)
	quiet := job.WithProgress(ctx, nil)
	fit := func() (float64, error) {
		t, err := table(parameters)
		if err == nil {
			m, err = Fit(quiet, t, y, ridge)
		}
		if err != nil {
			return math.Inf(-1), err
		}
		return m.LogLikelihood, nil
	}
	best, err := fit()
	for round, reach := 0, 1e3; err == nil && round < min(3, 2*len(start)-1); round, reach = round+1, 4 {
		for i, x := range parameters {
			if !(x > 0) {
				return nil, nil, fmt.Errorf("a parameter that is tuned must start above 0, not at %g", x)
			}
			// Values at which the kernel is not valid, or overflows, are simply bad ones.
			parameters[i], err = maximize(ctx, "tuning the kernel", x/reach, x*reach, 7, 0.02, func(value float64) (float64, error) {
				parameters[i] = value
				likelihood, _ := fit()
				return likelihood, ctx.Err()
			})
			if likelihood, _ := fit(); likelihood < best {
				parameters[i] = x
			} else {
				best = likelihood
			}
		}
	}
	if err == nil {
		_, err = fit()
	}
	return parameters, m, err
}

// Sample returns draws from the Gaussian process whose covariance is the table, as rows.
func Sample(ctx context.Context, t *kernel.Table, count int, source *rand.Rand) (*mat.Dense, error) {
	noise, err := kernel.NewFeatures(count, float64(t.Len))
	if err = cmp.Or(err, job.CheckMemory("sampling", 24*float64(t.Len)*float64(t.Len))); err != nil {
		return nil, err
	}
	covariance, err := t.Matrix(ctx, t.All(), t.All())
	if err != nil {
		return nil, err
	}
	root, err := gemm.Root(ctx, covariance)
	if err != nil {
		return nil, fmt.Errorf("the Gram matrix is not a covariance: %w", err)
	}
	for i := range noise.RawMatrix().Data {
		noise.RawMatrix().Data[i] = source.NormFloat64()
	}
	return gemm.Mul(ctx, noise, root.T())
}
