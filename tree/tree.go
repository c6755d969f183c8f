// Package tree reads rooted, ordered, labelled trees: parse trees in brackets, and Newick.
package tree

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/symtool/symtool/internal/sheet"
)

// MaxDepth is how deeply a tree may nest.
const MaxDepth = 10_000

// A Tree is its nodes in post-order, so that the root is last. The empty tree has none.
type Tree []Node

// A Node has the positions of its children. The nodes below it are those from First on.
type Node struct {
	Label    string
	Children []int
	First    int
}

// A parse tree has a label before a bracket, or two labels with only space between them.
var parseLike = regexp.MustCompile(`[^\s(),]\s*\(|[^\s(),:]\s+[^\s(),:;]`)

// Parse reads (S (NP a) b), or S(NP(a) b), or Newick's ((a:0.1,b),c);. White space between the
// parts does not matter. Newick's branch lengths and comments are dropped.
func Parse(text string) (Tree, error) {
	p := parser{rest: strings.TrimSpace(text)}
	read, newick := p.prefixed, strings.HasSuffix(p.rest, ";")
	if newick = newick || strings.Contains(p.rest, ",") && !parseLike.MatchString(p.rest); newick {
		p.rest, read = strings.TrimSuffix(p.rest, ";"), p.newick
	} else if strings.HasPrefix(p.rest, "(") {
		read = p.bracketed
	}
	if p.rest == "" {
		return nil, nil
	}
	err := read(0)
	if newick && err == nil {
		err = p.skipComments()
	}
	if p.next() != 0 && err == nil {
		err = fmt.Errorf("%.20q follows the end of the tree", p.rest)
	}
	if err != nil {
		return nil, err
	}
	if root := p.tree[len(p.tree)-1]; !newick && root.Label == "" && len(root.Children) == 1 { // the Penn Treebank's outer brackets
		p.tree = p.tree[:len(p.tree)-1]
	}
	return p.tree, nil
}

type parser struct {
	rest string
	tree Tree
}

var errDeep = fmt.Errorf("the tree nests deeper than the limit of %d", MaxDepth)

// next returns the first byte after any space, or 0 at the end.
func (p *parser) next() byte {
	if p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace); p.rest == "" {
		return 0
	}
	return max(p.rest[0], 1)
}

func (p *parser) accept(mark byte) bool {
	if p.next() != mark {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *parser) until(end func(rune) bool) (text string) {
	p.next()
	length := strings.IndexFunc(p.rest, end)
	if length < 0 {
		length = len(p.rest)
	}
	text, p.rest = p.rest[:length], p.rest[length:]
	return text
}

func (p *parser) word() string {
	return p.until(func(r rune) bool { return r == '(' || r == ')' || unicode.IsSpace(r) })
}

// children reads trees up to a closing bracket, and then adds their parent.
func (p *parser) children(label string, depth int, child func(depth int) error) error {
	node := Node{Label: label, First: len(p.tree)}
	for !p.accept(')') {
		if p.next() == 0 {
			return errors.New("a bracket is never closed")
		}
		if depth >= MaxDepth {
			return errDeep
		}
		if err := child(depth + 1); err != nil {
			return err
		}
		node.Children = append(node.Children, len(p.tree)-1)
	}
	p.tree = append(p.tree, node)
	return nil
}

func (p *parser) leaf(label string) error {
	if p.tree = append(p.tree, Node{Label: label, First: len(p.tree)}); label == "" {
		return fmt.Errorf("a label should stand before %.20q", p.rest)
	}
	return nil
}

func (p *parser) bracketed(depth int) error {
	if p.accept('(') {
		return p.children(p.word(), depth, p.bracketed)
	}
	return p.leaf(p.word())
}

func (p *parser) prefixed(depth int) error {
	label := p.word()
	if label != "" && p.accept('(') {
		return p.children(label, depth, p.prefixed)
	}
	return p.leaf(label)
}

func (p *parser) skipComments() error {
	for closed := true; p.accept('['); {
		if _, p.rest, closed = strings.Cut(p.rest, "]"); !closed {
			return errors.New("a comment is never closed")
		}
	}
	return nil
}

func (p *parser) newick(depth int) (err error) {
	if err := p.skipComments(); err != nil {
		return err
	}
	if p.accept('(') {
		err = p.children("", depth, func(depth int) error {
			if err := p.newick(depth); err != nil || p.next() == ')' || p.next() == 0 || p.accept(',') && p.next() != ')' {
				return err
			}
			return fmt.Errorf("a comma and a subtree should stand before %.20q", p.rest)
		})
	} else {
		p.tree = append(p.tree, Node{First: len(p.tree)})
	}
	if err = cmp.Or(err, p.skipComments()); err != nil {
		return err
	}
	label, isMark := &p.tree[len(p.tree)-1].Label, func(r rune) bool { return strings.ContainsRune("(),:;[", r) }
	if p.next() != '\'' {
		*label = strings.Join(strings.Fields(strings.ReplaceAll(p.until(isMark), "_", " ")), " ")
	}
	for closed := true; strings.HasPrefix(p.rest, "'"); {
		var part string
		if part, p.rest, closed = strings.Cut(p.rest[1:], "'"); !closed {
			return errors.New("a quote is never closed")
		}
		if *label += part; strings.HasPrefix(p.rest, "'") {
			*label += "'"
		}
	}
	if err = p.skipComments(); p.accept(':') && err == nil {
		err = p.skipComments()
		if length := strings.TrimSpace(p.until(isMark)); length != "" {
			_, err = sheet.Float(length)
		}
	}
	return cmp.Or(err, p.skipComments())
}

// String writes t in brackets.
func (t Tree) String() string {
	var text strings.Builder
	var write func(Node)
	write = func(node Node) {
		text.WriteString("(" + node.Label)
		for _, child := range node.Children {
			text.WriteByte(' ')
			write(t[child])
		}
		text.WriteByte(')')
	}
	if len(t) > 0 {
		write(t[len(t)-1])
	}
	return text.String()
}

// Join puts each tree of a file on the line where it starts, so that lines keep their numbers.
func Join(text string) string {
	var joined strings.Builder
	open, owed := 0, 0
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") {
			open += strings.Count(line, "(") - strings.Count(line, ")")
		}
		if joined.WriteString(strings.TrimSuffix(line, "\n")); open > 0 {
			joined.WriteByte(' ')
			owed++
			continue
		}
		joined.WriteString(strings.Repeat("\n", owed+1))
		open, owed = 0, 0
	}
	return joined.String()
}
