//go:build !amd64 || purego

package simd

// Best returns the widest instruction set that this build has.
func Best() InstructionSet { return Portable }

const noKernels = "simd: this build has no vector kernels"

func vectorButterflies(InstructionSet, Panel, []Run, *Scalars, []Span) { panic(noKernels) }
func vectorMoveRows(Direction, Panel, []Row, []float64, []int)         { panic(noKernels) }
func vectorMoveColumns(Direction, Panel, []float64, *Columns, float64) { panic(noKernels) }
func vectorMultiplyTile(InstructionSet, *Tile)                         { panic(noKernels) }
func vectorDifferences([]float64, []uint64, []uint64, Line)            { panic(noKernels) }
func vectorSumRows(*Counts, []Counts, []uint32)                        { panic(noKernels) }
