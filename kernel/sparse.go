package kernel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/simd"
	"github.com/symtool/symtool/job"
)

// Bags returns the table of Σ weight·count·count over the kinds of part that two objects share. A
// bag lists the kind of each part, as a number below kinds. With nil weights, every weight is 1.
func Bags(ctx context.Context, bags [][]uint32, kinds int, weights []float64) (*Table, error) {
	const panelWidth = len(simd.Counts{})
	parts, largest := 0, 0
	counts := make([]int32, kinds)
	for _, bag := range bags {
		self := 0
		for _, kind := range bag {
			self += 2*int(counts[kind]) + 1
			counts[kind]++
		}
		for _, kind := range bag {
			counts[kind] = 0
		}
		parts, largest = parts+len(bag), max(largest, self)
	}
	// No value is above the largest on the diagonal. A panel pays if it has a part in each few rows.
	if weights != nil || largest > math.MaxUint16 || kinds*len(bags) > 3*panelWidth*parts || len(bags) < 16 {
		return byLists(ctx, bags, kinds, weights)
	}
	panels := make([][]simd.Counts, (len(bags)+panelWidth-1)/panelWidth)
	err := job.Each(ctx, "", len(panels), func(_, p int) error {
		panels[p] = make([]simd.Counts, kinds)
		for lane, bag := range bags[p*panelWidth : min((p+1)*panelWidth, len(bags))] {
			for _, kind := range bag {
				panels[p][kind][lane]++
			}
		}
		return nil
	})
	kernels := simd.Best()
	return &Table{Len: len(bags), Finite: true, Fill: func(_ context.Context, dst *mat.Dense, row, column int) error {
		var sum simd.Counts
		for from, end := column, column+dst.RawMatrix().Cols; from < end; from = (from/panelWidth + 1) * panelWidth {
			eachRow(dst, func(i int, values []float64) {
				kernels.SumRows(&sum, panels[from/panelWidth], bags[row+i])
				values = values[from-column:]
				for j, x := range sum[from%panelWidth:][:min(len(values), panelWidth-from%panelWidth)] {
					values[j] = float64(x)
				}
			})
		}
		return nil
	}}, err
}

// byLists lists the objects that have each kind, and so meets only the pairs that share one.
// Kinds that many have go through a matrix product instead.
func byLists(ctx context.Context, bags [][]uint32, kinds int, weights []float64) (*Table, error) {
	type entry struct {
		at    int32
		count float64
	}
	starts, own, last := make([]int, kinds+2), make([][]entry, len(bags)), make([]int32, kinds)
	for i, bag := range bags {
		for _, kind := range bag {
			if at := int(last[kind]); at < len(own[i]) && own[i][at].at == int32(kind) {
				own[i][at].count++
				continue
			}
			last[kind], own[i] = int32(len(own[i])), append(own[i], entry{int32(kind), 1})
			starts[kind+2]++
		}
	}
	weight := func(kind int32) float64 {
		if weights == nil {
			return 1
		}
		return weights[kind]
	}
	columns := map[int32]int{}
	for kind := range int32(kinds) {
		if count := starts[kind+2]; count > 64 && 6*count > len(bags) && weight(kind) == 1 {
			columns[kind] = len(columns)
		}
		starts[kind+2] += starts[kind+1]
	}
	common, err := NewFeatures(len(bags), float64(len(columns)))
	if err != nil {
		return nil, err
	}
	holders := make([]entry, starts[kinds+1])
	for i := range own {
		own[i] = slices.DeleteFunc(own[i], func(e entry) bool {
			holders[starts[e.at+1]] = entry{int32(i), e.count}
			starts[e.at+1]++
			column, isCommon := columns[e.at]
			if isCommon {
				common.Set(i, column, e.count)
			}
			return isCommon
		})
	}
	dense := InnerProducts(common, 1)
	return &Table{Len: len(bags), Cheap: len(columns) <= 64, Fill: func(ctx context.Context, dst *mat.Dense, row, column int) error {
		err := dense.Fill(ctx, dst, row, column)
		eachRow(dst, func(i int, values []float64) {
			for _, e := range own[row+i] {
				list, w := holders[starts[e.at]:starts[e.at+1]], weight(e.at)
				first, _ := slices.BinarySearchFunc(list, int32(column), func(e entry, at int32) int { return int(e.at - at) })
				for _, other := range list[first:] {
					if int(other.at)-column >= len(values) {
						break
					}
					values[int(other.at)-column] += w * (e.count * other.count)
				}
			}
		})
		return err
	}}, ctx.Err()
}
