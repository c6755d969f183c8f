// Package mapping provides Shin and Kuboyama's mapping kernels, K(x, y) = Σ k(u, v) over the
// pairs of parts that a mapping relates, with kernels on strings and trees among them.
//
// Such a kernel is PSD for every PSD k exactly when the mapping is symmetric and transitive. With
// weights on the pairs, that is exactly when the matrix of the weights is PSD.
package mapping

import (
	"context"
	"fmt"
	"slices"

	"github.com/symtool/symtool/kernel"
)

// A Mapping relates the parts, of type P, of objects of type O.
type Mapping[O, P any] struct {
	Parts func(x O) []P
	// Weight is 1 for a pair that is related and 0 for one that is not, or else any weight.
	Weight func(x O, u P, y O, v P) float64
}

// Kernel returns the mapping kernel over a PSD underlying kernel. It is proved valid on the
// sample, if [Mapping.Check] finds no violation there, and takes no other objects.
func Kernel[O comparable, P any](m Mapping[O, P], underlying func(u, v P) float64, sample []O) kernel.Kernel[O] {
	return kernel.Lazy(func(ctx context.Context) (kernel.Validity, error) {
		violation, err := m.Check(ctx, sample)
		if violation != nil {
			return kernel.Validity{Status: kernel.Unproved, Reason: "the mapping " + violation.Reason()}, err
		}
		return kernel.Theorem("the mapping's weights are PSD on these objects, as those of a transitive one are"), err
	}, func(_ context.Context, objects []O) (*kernel.Table, error) {
		known := map[O]bool{}
		for _, x := range sample {
			known[x] = true
		}
		if i := slices.IndexFunc(objects, func(x O) bool { return !known[x] }); i >= 0 {
			return nil, fmt.Errorf("object %d is not in the sample that the mapping is checked on", i+1)
		}
		return m.Table(underlying, objects), nil
	})
}

// Table returns the values of the mapping kernel by its definition, valid or not.
func (m Mapping[O, P]) Table(underlying func(u, v P) float64, objects []O) *kernel.Table {
	parts := make([][]P, len(objects))
	for i, x := range objects {
		parts[i] = m.Parts(x)
	}
	return kernel.Pairwise(len(objects), func() func(i, j int) float64 {
		return func(i, j int) (sum float64) {
			for _, u := range parts[i] {
				for _, v := range parts[j] {
					if w := m.Weight(objects[i], u, objects[j], v); w != 0 {
						sum += w * underlying(u, v)
					}
				}
			}
			return sum
		}
	})
}

var transitive = kernel.Theorem("it sums a PSD kernel over a transitive mapping")

// ByKey returns the kernel whose mapping relates parts with equal keys. That is transitive for
// all objects, and only pairs within a class are visited. The underlying kernel must be PSD; nil
// stands for 1, which counts the pairs.
func ByKey[O, P any, K comparable](parts func(O) []P, key func(P) K, underlying func(u, v P) float64) kernel.Kernel[O] {
	return kernel.New(transitive, func(ctx context.Context, objects []O) (*kernel.Table, error) {
		numbers, bags, sorted := map[K]uint32{}, make([][]uint32, len(objects)), make([]map[uint32][]P, len(objects))
		for i, x := range objects {
			sorted[i] = map[uint32][]P{}
			for _, u := range parts(x) {
				class := intern(numbers, key(u))
				if underlying != nil {
					sorted[i][class] = append(sorted[i][class], u)
				}
				if len(sorted[i][class]) <= 1 {
					bags[i] = append(bags[i], class)
				}
			}
		}
		if underlying == nil {
			return kernel.Bags(ctx, bags, len(numbers), nil)
		}
		return kernel.Pairwise(len(objects), func() func(i, j int) float64 {
			return func(i, j int) (sum float64) {
				for _, class := range bags[i] {
					for _, v := range sorted[j][class] {
						for _, u := range sorted[i][class] {
							sum += underlying(u, v)
						}
					}
				}
				return sum
			}
		}), nil
	})
}

func intern[K comparable](numbers map[K]uint32, key K) uint32 {
	number, seen := numbers[key]
	if !seen {
		number, numbers[key] = uint32(len(numbers)), uint32(len(numbers))
	}
	return number
}

// Convolution returns Haussler's kernel: the sum, over a decomposition of each object, of the
// product of a PSD kernel for each component. It relates every pair.
func Convolution[O, P any](decompositions func(O) [][]P, components ...func(u, v P) float64) kernel.Kernel[O] {
	return ByKey(decompositions, func([]P) bool { return true }, func(u, v []P) float64 {
		product := 1.0
		for d, k := range components {
			product *= k(u[d], v[d])
		}
		return product
	})
}
