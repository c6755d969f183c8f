package simd

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// Small integers keep every product and sum exact, with or without fused
// multiply-adds, so a kernel must equal its twin bit for bit.
func integers(source *rand.Rand, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = float64(source.IntN(7) - 3)
	}
	return values
}

func randomPanel(source *rand.Rand, height int) Panel {
	panel := NewPanel(height)
	for i := range panel {
		copy(panel[i][:], integers(source, Lanes))
	}
	return panel
}

func shuffledRows(source *rand.Rand, height int) []Row {
	rows := make([]Row, 0, height+1)
	for _, i := range source.Perm(height) {
		rows = append(rows, RowAt(i))
	}
	return rows
}

// againstTwin runs a kernel from one seed in each instruction set, and compares
// all the memory that it could have written.
func againstTwin(t *testing.T, run func(set InstructionSet, source *rand.Rand) (Panel, []float64)) {
	if Best() == Portable {
		t.Skip("no vector kernels here")
	}
	for _, set := range Available()[1:] {
		t.Run(set.String(), func(t *testing.T) {
			for seed := range uint64(200) {
				wantPanel, wantData := run(Portable, rand.New(rand.NewPCG(seed, 0)))
				if panel, data := run(set, rand.New(rand.NewPCG(seed, 0))); !slices.Equal(panel, wantPanel) || !slices.Equal(data, wantData) {
					t.Fatalf("seed %d: the kernel differs from its twin", seed)
				}
			}
		})
	}
}

func TestButterflies(t *testing.T) {
	againstTwin(t, func(set InstructionSet, source *rand.Rand) (Panel, []float64) {
		const height = 60
		var runs []Run
		s := Scalars{Matrices: make([]Matrix, 3)}
		for i := range s.Matrices {
			s.Matrices[i] = Matrix(integers(source, len(Matrix{})))
		}
		if p := []int{0, 101, MaxModulus - 27}[source.IntN(3)]; p > 0 {
			s.Modulus = NewModulus(p)
			for i := range s.Matrices[0] {
				s.Matrices[0][i] = float64(source.IntN(p) - p/2)
			}
		}
		for range source.IntN(8) {
			size := 2 + source.IntN(MaxSize-1)
			runs = append(runs, NewRun(source.IntN(len(s.Matrices)), size, shuffledRows(source, height)[:size*(1+source.IntN(height/size))]))
		}
		panel, data := randomPanel(source, height), integers(source, 100)
		set.Butterflies(panel, runs, &s, []Span{SpanOf(data, 3, 40), SpanOf(data, 0, 0), SpanOf(data, 99, 1)}[:source.IntN(4)])
		return panel, data
	})
}

func TestMoveRows(t *testing.T) {
	againstTwin(t, func(set InstructionSet, source *rand.Rand) (Panel, []float64) {
		height, panels := 1+source.IntN(20), 1+source.IntN(4)
		offsets := source.Perm(height)
		for i := range offsets {
			offsets[i] *= panels*Lanes + 3
		}
		panel, data := randomPanel(source, height*panels), integers(source, height*(panels*Lanes+3))
		set.MoveRows(source.IntN(2) == 0, panel, shuffledRows(source, height), data, offsets)
		return panel, data
	})
}

func TestMoveColumns(t *testing.T) {
	againstTwin(t, func(set InstructionSet, source *rand.Rand) (Panel, []float64) {
		length, pieces := 1+source.IntN(9), 1+source.IntN(4)
		c := Columns{Rows: shuffledRows(source, length*pieces), Length: length, Stride: Lanes*(length+1) + source.IntN(3)}
		for lane, place := range source.Perm(Lanes) {
			c.Starts[lane] = place * (length + 1)
		}
		panel, data := randomPanel(source, length*pieces), integers(source, pieces*c.Stride)
		set.MoveColumns(source.IntN(2) == 0, panel, data, &c, 1.5)
		return panel, data
	})
}

func TestLayoutsAreWhatTheAssemblyReads(t *testing.T) {
	var r Run
	var s Span
	got := []uintptr{unsafe.Offsetof(r.matrix), unsafe.Offsetof(r.first), unsafe.Offsetof(r.end), unsafe.Offsetof(r.size), unsafe.Sizeof(r), unsafe.Offsetof(s.end), unsafe.Sizeof(s)}
	if want := []uintptr{0, 8, 16, 24, 32, 8, 16}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestModulusAgreesWithLongArithmetic(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for _, p := range []int{2, 3, 101, 1e9 + 7, MaxModulus - 27} {
		m := NewModulus(p)
		for range 1000 {
			a, b := source.IntN(p), 1+source.IntN(p-1)
			x, y := m.Reduce(float64(a)), m.Reduce(float64(b))
			high, low := bits.Mul64(uint64(a), uint64(b))
			if product := m.Mul(x, y); m.Least(product) != bits.Rem64(high, low, uint64(p)) || m.Least(m.Quo(product, y)) != uint64(a) {
				t.Fatalf("%d·%d modulo %d is not %v", a, b, p, product)
			}
		}
	}
}

func TestDifferencesCountBits(t *testing.T) {
	source := rand.New(rand.NewPCG(5, 5))
	for _, words := range []int{1, 31, 32, 100} {
		x, panels, want := make([]uint64, words), make([]uint64, 2*Lanes*words), make([]float64, 2*Lanes)
		for i := range panels {
			if panels[i] = source.Uint64(); i%Lanes == 0 {
				panels[i] = 1<<64 - 1 // so that every byte's count is the largest
			}
			want[i/(Lanes*words)*Lanes+i%Lanes] += float64(bits.OnesCount64(panels[i]))
		}
		for i, count := range want {
			want[i] = (45 - 2*count) / 45
		}
		for _, set := range Available() {
			got := make([]float64, len(want))
			if set.Differences(got, x, panels, Line{45, -2, 45}); !slices.Equal(got, want) {
				t.Errorf("%v, %d words: got %v, want %v", set, words, got, want)
			}
		}
	}
}

func TestSumRowsAddsCounts(t *testing.T) {
	table, rows, want := make([]Counts, 3), []uint32{2, 0, 2}, Counts{}
	for i := range want {
		table[0][i], table[1][i], table[2][i], want[i] = uint16(i), 9, uint16(250*i), uint16(501*i)
	}
	for _, set := range Available() {
		var got Counts
		if set.SumRows(&got, table, rows); got != want {
			t.Errorf("%v: got %v", set, got)
		}
	}
}
