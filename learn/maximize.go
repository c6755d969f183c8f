package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/symtool/symtool/job"
)

// A probe is the value at the logarithm of a point.
type probe struct{ at, value float64 }

// maximize searches a positive range: first on a logarithmic grid, since f may have several
// peaks, and then round the best point, to a relative accuracy.
func maximize(ctx context.Context, stage string, least, most float64, points int, accuracy float64, f func(float64) (float64, error)) (x float64, err error) {
	var probes []probe // in order
	best := 0
	try := func(at float64) {
		p := probe{at, math.Inf(-1)}
		if err == nil {
			p.value, err = f(math.Exp(at))
		}
		i, _ := slices.BinarySearchFunc(probes, at, func(p probe, at float64) int { return cmp.Compare(p.at, at) })
		if len(probes) > 0 && i <= best {
			best++
		}
		if probes = slices.Insert(probes, i, p); p.value > probes[best].value {
			best = i
		}
		job.Report(ctx, stage, len(probes), max(len(probes)+1, 2*points))
	}
	for _, at := range floats.Span(make([]float64, points), math.Log(least), math.Log(most)) {
		try(at)
	}
	// As in Brent's method, the top of a parabola is tried while the steps keep halving, and
	// otherwise a golden section of the longer side.
	for step, before := math.Inf(1), math.Inf(1); err == nil; {
		middle := probes[best].at
		left, right := probes[max(best-1, 0)].at-middle, probes[min(best+1, len(probes)-1)].at-middle
		if right-left <= accuracy {
			break
		}
		longer, top := right, vertex(probes, best)-middle
		if -left > right {
			longer = left
		}
		switch {
		case left == 0 || right == 0: // at an end of the range, which may well be the best
			top = longer / 8
		case !(left < top && top < right && math.Abs(top) < before/2):
			top = longer * (2 - math.Phi)
		case math.Abs(top) < accuracy/3 || min(top-left, right-top) < accuracy/3:
			top = math.Copysign(accuracy/3, longer)
		}
		step, before = math.Abs(top), step
		try(middle + top)
	}
	return math.Exp(probes[best].at), err
}

// vertex returns that of the parabola through the best probe and the two nearest to it.
func vertex(probes []probe, best int) float64 {
	x, near := probes[best], slices.Clone(probes)
	slices.SortFunc(near, func(p, q probe) int { return cmp.Compare(math.Abs(p.at-x.at), math.Abs(q.at-x.at)) })
	a, b := near[1].at-x.at, near[2].at-x.at
	p, q := a*(near[2].value-x.value), b*(near[1].value-x.value)
	return x.at + (a*p-b*q)/(p-q)/2
}
