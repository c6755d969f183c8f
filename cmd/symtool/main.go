// Command symtool computes with the symmetric group: permutations, tableaux,
// irreps, characters, Fourier transforms and proved verdicts on positive
// definiteness. Run symtool help.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	_ "github.com/symtool/symtool/internal/script/quiet"
	"github.com/symtool/symtool/job"
)

// An exitStatus ends the run with that status and no message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	debug.SetMemoryLimit(job.MemoryLimit() / 10 * 9) // so that garbage is collected before memory runs out
	a := &app{process: new(process)}
	// Nothing needs unwinding but the unfinished files, so a signal ends the run at
	// once, even in the middle of one long multiplication.
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		for ; s == os.Interrupt; s = <-signals {
			cancel := a.interrupt.Swap(nil) // so that a second one ends the run
			if cancel == nil {
				break
			}
			(*cancel)()
		}
		a.ending.Lock()
		a.cleanUp()
		fmt.Fprintln(os.Stderr, "symtool: interrupted")
		os.Exit(128 + int(s.(syscall.Signal)))
	}()

	root := a.root()
	root.SetArgs(protectFormulas(root, os.Args[1:]))
	err := root.Execute()
	a.ending.Lock()
	a.cleanUp()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "symtool:", err)
		os.Exit(1)
	}
}

var flagLike = regexp.MustCompile(`^([^-].*|-?|--.*|-[a-z]|-n=?\d+|-o=.*|-o[\w./-]*\.[a-z]+)$`)

// protectFormulas puts a space before an argument such as -q^2, so that it is not
// taken for a flag.
func protectFormulas(root *cobra.Command, args []string) []string {
	c, _, err := root.Find(args)
	if err != nil || c.Name() == "run" {
		return args
	}
	c.InheritedFlags() // which merges them
	for i := 1; i < len(args); i++ {
		takesValue := false
		c.Flags().VisitAll(func(f *pflag.Flag) {
			takesValue = takesValue || f.NoOptDefVal == "" && (args[i-1] == "--"+f.Name || f.Shorthand != "" && args[i-1] == "-"+f.Shorthand)
		})
		if !takesValue && args[i] != "" && args[i][0] == '-' && !flagLike.MatchString(args[i]) {
			args[i] = " " + args[i]
		}
	}
	return args
}

const scriptingGroup = "Scripts, and symtool itself:"

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "symtool",
		Short: "Exact algebra, Fourier analysis and positive definiteness on the symmetric group",
		Example: `  symtool posdef -n 10 '0.3^cayley'
  symtool spectrum testdata/apa1980.csv
  symtool table 8 --format csv`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.formatName, "format", "", "text, json, csv or latex (default text, or by the extension of -o)")
	flags.StringVarP(&a.outputPath, "output", "o", "", "write to `FILE`: .txt, .json, .csv or .tex, .npy or .npz for arrays, or .svg, .png or .pdf for pictures")
	flags.StringVar(&a.only, "only", "", "write only the table with this JSON `KEY`")
	flags.IntVar(&a.threads, "threads", 0, "use at most `N` threads (default all)")
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Positive definiteness:", []*cobra.Command{a.posdef(), a.verify(), a.mapping()}},
		{"Fourier analysis:", []*cobra.Command{a.spectrum(), a.fft(), a.ifft(), a.convolve(), a.translate(), a.project(), a.multiply(), a.marginals(), a.walk(), a.tensor()}},
		{"Kernels and learning:", []*cobra.Command{a.kernel(), a.gram(), a.regress(), a.mmd(), a.smooth(), a.sample(), a.diffuse()}},
		{"Characters:", []*cobra.Command{
			a.table(), a.character(), a.decompose(), a.compose(), a.inner(), a.product(), a.induce(), a.restrict(),
			a.kronecker(), a.lr(), a.kostka(), a.classmult(),
		}},
		{"Permutations, groups, tableaux and irreps:", []*cobra.Command{a.perm(), a.group(), a.partitions(), a.diagram(), a.dominates(), a.tableaux(), a.rsk(), a.irrep()}},
		{scriptingGroup, []*cobra.Command{a.run(), a.repl(), a.version()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}
