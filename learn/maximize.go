package learn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/job"
)

// maximize searches a positive range: first on a logarithmic grid, since f may have several
// peaks, and then by golden sections round the best point, to a relative accuracy.
func maximize(ctx context.Context, stage string, least, most float64, points int, accuracy float64, f func(float64) (float64, error)) (x float64, err error) {
	calls, best, top := 0, math.Log(least), math.Inf(-1)
	step := math.Log(most/least) / float64(points-1)
	try := func(log float64) (better bool) {
		var value float64
		if err == nil {
			value, err = f(math.Exp(log))
		}
		if better = value > top; better {
			best, top = log, value
		}
		calls++
		job.Report(ctx, stage, calls, points+int(2.2*math.Log(2*step/accuracy))+1)
		return better
	}
	for _, log := range floats.Span(make([]float64, points), math.Log(least), math.Log(most)) {
		try(log)
	}
	near, far := max(best-step, math.Log(least)), min(best+step, math.Log(most))
	for err == nil && math.Abs(far-near) > accuracy {
		if math.Abs(near-best) > math.Abs(far-best) {
			near, far = far, near
		}
		if before, probe := best, best+(far-best)*(2-math.Phi); try(probe) {
			near = before
		} else {
			far = probe
		}
	}
	return math.Exp(best), err
}
