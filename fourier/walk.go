package fourier

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/job"
)

// A Distance says how far a distribution P is from the uniform one, U.
type Distance struct {
	TotalVariation float64 // Σ|P − U|/2
	Separation     float64 // max(1 − P/U)
	ChiSquare      float64 // Σ(P − U)²/U
}

var errWeights = errors.New("the weights of a walk must not be negative, and must have a positive, finite sum")

// Walk returns the distances after some rising numbers of steps of the random walk that
// starts at the identity, and whose step is σ with a probability in proportion to weights[σ].
func (p *Plan) Walk(ctx context.Context, weights []float64, steps []int) (distances []Distance, err error) {
	total, order := floats.Sum(weights), float64(p.length)
	if !(total > 0 && total < math.MaxFloat64) || slices.Min(weights) < 0 {
		return nil, errWeights
	}
	if err := errors.Join(CheckDegree(p.n, 6), job.CheckSteps("this walk", float64(len(steps))*(1e4+100*order))); err != nil {
		return nil, err
	}
	excess := floats.ScaleTo(p.NewFunction(), 1/total, weights)
	step, err := p.Forward(ctx, nil, excess)
	if err != nil {
		return nil, err
	}
	// Without its trivial block this is the transform of P − U, so that small distances
	// do not come from cancellation.
	step.data[0] = 0
	quiet := job.WithProgress(ctx, nil)
	var power, stride *Spectrum
	done, strideLength := 0, 0
	for _, t := range steps {
		if t <= done {
			return nil, errors.New("the numbers of steps must rise from 1 or more")
		}
		if t-done != strideLength {
			strideLength = t - done
			stride, err = step.Power(quiet, strideLength)
		}
		if done = t; power == nil {
			power = stride
		} else if err == nil {
			power, err = power.Convolve(quiet, stride)
		}
		if err == nil {
			_, err = p.Inverse(quiet, excess, power)
		}
		if err != nil {
			return nil, err
		}
		distances = append(distances, Distance{floats.Norm(excess, 1) / 2, min(1, max(0, -order*slices.Min(excess))), order * floats.Dot(excess, excess)})
		job.Report(ctx, "walking", len(distances), len(steps))
	}
	return distances, nil
}
