package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/symtool/symtool/internal/sheet"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/kernel"
	"github.com/symtool/symtool/kernel/mapping"
	"github.com/symtool/symtool/tree"
)

const loadStrings = `strings = open('strings.txt').read().split()
def codes():
    table = np.zeros(256, np.intp)
    table[list(b'ACGT')] = range(4)
    return table[np.frombuffer(''.join(strings).encode(), np.uint8)].reshape(len(strings), -1)
def spectrum():
    s = codes()
    k = sum(s[:, i:s.shape[1] - 4 + i] << 2 * i for i in range(5)) + 1024 * np.arange(len(s))[:, None]
    x = np.bincount(k.ravel(), minlength=1024 * len(s)).reshape(-1, 1024).astype(np.float32)
    return x @ x.T
def subsequence():
    hot = np.eye(4)[codes().T]
    a, b, c = (np.zeros((len(strings),) + (4,) * p) for p in (1, 2, 3))
    for h in hot:
        c += b[..., None] * h[:, None, None, :]
        b = 0.5 * b + a[..., None] * h[:, None, :]
        a = 0.5 * a + h
    x = c.reshape(len(strings), -1) * 0.5 ** 3
    return x @ x.T
`

func (w *workspace) randomStrings(count int, letters string) (list []string) {
	source := rand.New(rand.NewPCG(1, 1))
	for range count {
		word := make([]byte, 200)
		for i := range word {
			word[i] = letters[source.IntN(len(letters))]
		}
		list = append(list, string(word))
	}
	check(os.WriteFile(w.path("strings.txt"), []byte(strings.Join(list, "\n")), 0o666))
	return list
}

func mappings(w *workspace) {
	heading("Gram matrix", "threads", "symtool", "peer", "its time", "speed-up")
	for _, c := range []struct {
		kernel, letters string
		count           int
		peer, statement string
	}{
		{"spectrum(5)", "ACGT", 2000, "NumPy, float32", "spectrum()"},
		{"subsequence(3)", "ACGT", 200, "NumPy, features", "subsequence()"},
		{"subsequence(5)", "ACDEFGHIKLMNPQRSTVWY", 200, "strkernels", "import strkernels; s = np.array(strings); strkernels.SubsequenceStringKernel(maxlen=5, ssk_lambda=0.5, normalizer=None)(s, s)"},
	} {
		list, k := w.randomStrings(c.count, c.letters), must(mapping.OnStrings(200).Parse(c.kernel))
		for threads := 1; threads <= 2; threads++ {
			ours, theirs := collected(func() { must(kernel.Gram(job.WithThreads(context.Background(), threads), k, list)) }), w.numpy(threads, loadStrings, c.statement)
			row(fmt.Sprintf("%s, %d × 200 letters of %d", c.kernel, c.count, len(c.letters)), fmt.Sprint(threads), ours.String(), c.peer, theirs.String(), speedUp(ours, theirs))
		}
	}
	text, err := os.ReadFile(filepath.Join(os.Getenv("SYMTOOL_SHARED"), "qc_train1000.tsv"))
	if err != nil {
		return
	}
	var trees []tree.Tree
	for _, record := range must(sheet.Records(string(text), nil, "")) {
		trees = append(trees, must(tree.Parse(record.Text)))
	}
	for _, text := range []string{"subset_tree(0.4)", "subtree(0.4)"} {
		k := must(mapping.OnTrees().Parse(text))
		row(text+", 1,000 question trees", "1", typical(func() { must(kernel.Gram(oneThread, k, trees)) }).String(), "", "", "")
	}
}
