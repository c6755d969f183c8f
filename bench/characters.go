package main

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/young"
)

// A contest is a command, with the peer's time for the job that it is held against.
type contest struct {
	peer string
	time seconds
	args []string
}

func (w *workspace) contests(peer string, list ...contest) {
	heading("whole process", "time", "memory", peer, "its time", "speed-up")
	for _, c := range list {
		elapsed, memory := w.process(c.args...)
		row(commandLine(c.args), elapsed.String(), memory, c.peer, c.time.String(), speedUp(elapsed, c.time))
	}
}

// saveClassFunction writes a function with random values of 256 bits.
func (w *workspace) saveClassFunction(n int) string {
	name, source := fmt.Sprintf("s%d-256-bits.csv", n), rand.New(rand.NewPCG(1, 1))
	text := []byte("class,value\n")
	for class := range young.Partitions(n) {
		value := new(big.Int).SetBits([]big.Word{big.Word(source.Uint64()), big.Word(source.Uint64()), big.Word(source.Uint64()), big.Word(source.Uint64())})
		text = fmt.Appendf(text, "\"[%v]\",%v\n", class, value)
	}
	check(os.WriteFile(w.path(name), text, 0o666))
	return name
}

func tables(w *workspace) {
	irr := func(n int) seconds {
		elapsed, _ := w.gap(0, fmt.Sprintf(`return Length(Irr(CharacterTable("Symmetric", %d)));`, n))
		return elapsed
	}
	verdict, _ := w.gap(0, `local t, f; t := CharacterTable("Symmetric", 26);
		f := List(ClassParameters(t), c -> (3/10)^(26 - Length(c[2])));
		return ForAll(MatScalarProducts(t, Irr(t), [f])[1], c -> c >= 0);`)
	const sameJob = "0.3^cayley on S_26"
	w.contests("GAP's job",
		contest{"Irr of S_28", irr(28), []string{"table", "28", "--stats"}},
		contest{"Irr of S_30", irr(30), []string{"table", "30", "-o", "table.csv"}},
		contest{sameJob, verdict, []string{"posdef", "-n", "26", "0.3^cayley"}},
		contest{sameJob, verdict, []string{"posdef", "--file", w.saveClassFunction(26)}},
		contest{sameJob, verdict, []string{"posdef", "-n", "50", "0.3^cayley"}},
		contest{sameJob, verdict, []string{"posdef", "--file", w.saveClassFunction(50)}},
		contest{sameJob, verdict, []string{"posdef", "--file", w.saveClassFunction(60)}},
	)
}

var questions = []string{
	"value 8,7,5,4,3,2,1 5,4,3,3,2,1^13",
	"value 17,1^13 30",
	"value 15,15 2^15",
	"value 10,8,6,6,4,2,2,2 2^20",
	"value 14,12,10,8,6,4,4,2 9,8,7,6,5,4,4,3,3,2,2,1^7",
	"value 99,1 50,30,17,1^3",
	"value 50,50 3,3,2,1^92",
	"value 1^100 7,5,3^4,2^38",
	"value 10^10 10^10",
	"value 18,16,14,12,10,8,8,6,4,2,2 1^100",
	"value 18,16,14,12,10,8,8,6,4,2,2 13,11,10,9,8,7,6,5,4,4,3,3,2,2,1^13",
	"column 30",
	"column 5,4,3,3,2,1^13",
	"column 2^20",
	"column 50",
	"column 17,13,11,9",
	"column 30,20,10",
	"column 60,1^20",
	"column 40,40",
	"column 100",
	"kronecker 28,2 27,2,1 26,3,1",
	"kronecker 8,7,5,4,3,2,1 9,6,5,4,3,2,1 7,6,5,4,4,2,1,1",
	"kronecker 20,20 20,20 10,10,10,10",
	"kronecker 50,6,4 10^6 6^10",
}

// values also checks that the peers' answers are ours.
func values(w *workspace) {
	ctx, symmetrica := context.Background(), w.compile("symmetrica", "symmetrica")
	heading("question", "symtool", "GAP", "Symmetrica", "speed-up on the faster")
	for _, question := range questions {
		words := strings.Fields(question)
		var p []young.Partition
		for i := range words[1:] {
			p = append(p, young.MustParse(words[i+1]))
			words[i+1] = p[i].String()
		}
		var answer *big.Int
		var ours seconds
		var program string
		switch n := p[0].Size(); words[0] {
		case "value":
			ours = typical(func() { answer = must(characters.Value(ctx, p[0], p[1])) })
			program = fmt.Sprintf("return CharValueSymmetric(%d, BetaSet([%v]), [%v]);", n, p[0], p[1])
		case "column":
			ours = typical(func() {
				for _, err := range characters.NonzeroColumn(ctx, p[0]) {
					check(err)
				}
			})
			program = fmt.Sprintf("return Length(List(Partitions(%d), s -> CharValueSymmetric(%[1]d, BetaSet(s), [%v])));", n, p[0])
		default:
			ours = typical(func() { answer = must(characters.Kronecker(ctx, p[0], p[1], p[2])) })
			program = fmt.Sprintf(`local z; z := c -> Product(Collected(c), m -> m[1]^m[2] * Factorial(m[2]));
				return Sum(Partitions(%d), c -> Product([[%v], [%v], [%v]], s -> CharValueSymmetric(%[1]d, BetaSet(s), c)) / z(c));`, n, p[0], p[1], p[2])
		}
		gapTime, gapAnswer := w.gap(patience, program)
		symmetricaTime, symmetricaAnswer := w.peer(patience, "", slices.Insert(words, 0, symmetrica)...)
		for _, theirs := range []string{gapAnswer, symmetricaAnswer} {
			if x, ok := new(big.Int).SetString(theirs, 10); ok && answer != nil && x.Mod(x.Sub(x, answer), big.NewInt(1000003)).Sign() != 0 {
				log.Fatalf("%s: a peer answers %s, and symtool %v", question, theirs, answer)
			}
		}
		row(question, ours.String(), gapTime.String(), symmetricaTime.String(), speedUp(ours, min(gapTime, symmetricaTime)))
	}
}
