package terraform

import (
	"strings"
	"sync"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/tree"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A node is a block or a value in a file. What it holds is worked out only when someone asks.
type node struct {
	form   form
	parent *node
	// key is the type of a block, or the name of an attribute. A key that has to be evaluated is in computedKey.
	key         string
	computedKey *node
	labels      []string
	// head is where the key is written. A value with no key has none.
	head extractors.Text
	// text is a value as written, or the body of a block. For data it is the decoded string.
	text extractors.Text
	// data is set for what comes from JSON or YAML.
	data *tree.Node
	// templated is set for data whose strings may interpolate, as in a .tf.json file.
	templated bool

	outlineOnce sync.Once
	nodes       []*node
	offsets     []int // of the nodes of an expression, in its text
	fault       *extractors.Unparsed

	countOnce sync.Once
	schedules []*node // those of its nodes that hold something cron-shaped

	remarkOnce sync.Once
	remarked   []extractors.Remark

	parseOnce sync.Once
	syntax    hclsyntax.Expression
	parseErr  string
}

// A form says what a node is, and so what its children are.
type form uint8

const (
	blockForm      form = iota // its attributes and blocks
	objectForm                 // its entries
	listForm                   // its items
	expressionForm             // the strings, objects and lists that stand directly in it
	stringForm                 // quoted, or a heredoc
	scalarForm                 // of JSON or YAML
)

// newBody returns the node of a whole file.
func newBody(text extractors.Text) *node {
	if strings.HasPrefix(text.Value, extractors.BOM) {
		text = text.Slice(len(extractors.BOM), len(text.Value))
	}
	return &node{form: blockForm, text: text}
}

// newValue returns the node of an expression, which must not be empty.
func newValue(parent *node, text extractors.Text) *node {
	n := &node{form: expressionForm, parent: parent, text: text}
	s := scanner{text: text.Value}
	if form, isLiteral := s.literal(0); isLiteral && s.skip(0) == len(text.Value) {
		n.form = form
	}
	return n
}

// literal returns the form of the string, object or list that starts at i, if one does.
func (s *scanner) literal(i int) (form, bool) {
	switch s.text[i] {
	case '"':
		return stringForm, true
	case '<':
		return stringForm, strings.HasPrefix(s.text[i:], "<<")
	case '{':
		return objectForm, !s.startsFor(i)
	case '[':
		return listForm, !s.startsFor(i)
	}
	return 0, false
}

// children returns what the node holds, as far as that can be read. If it cannot be read whole, fault says why.
func (n *node) children() []*node {
	n.outlineOnce.Do(func() {
		if n.data != nil {
			n.outlineData()
			return
		}
		s := &scanner{text: n.text.Value}
		switch n.form {
		case blockForm:
			n.outlineEntries(s, 0)
		case objectForm:
			s.text = s.text[:len(s.text)-1]
			n.outlineEntries(s, 1)
		case listForm:
			s.text = s.text[:len(s.text)-1]
			n.outlineItems(s)
		case expressionForm:
			n.outlineLiterals(s)
		}
		if s.fault != "" {
			at := n.text.Slice(s.faultAt, min(s.faultAt+1, len(n.text.Value))).Span()
			n.fault = &extractors.Unparsed{At: at, Reason: s.fault}
		}
	})
	return n.nodes
}

func (n *node) outlineEntries(s *scanner, i int) {
	for i = s.blanks(i); i < len(s.text); i = s.blanks(i) {
		start, end, stop := s.until(i, "=:{\n")
		if start == end || stop == len(s.text) || s.text[stop] == '\n' {
			s.fail(i, "invalid HCL: an argument or a block is needed here")
			return
		}
		var entry *node
		if head := n.text.Slice(start, end); s.text[stop] == '{' {
			entry, i = n.block(s, head, stop)
		} else {
			entry, i = n.attribute(s, head, stop+1)
		}
		if s.fault != "" {
			return
		}
		n.nodes = append(n.nodes, entry)
	}
}

func (n *node) block(s *scanner, head extractors.Text, open int) (block *node, end int) {
	end = s.skip(open)
	words := strings.FieldsFunc(head.Value, func(r rune) bool { return r == '"' || r == ' ' || r == '\t' })
	if s.fault != "" || len(words) == 0 {
		return nil, s.fail(open, "invalid HCL: a block needs a type")
	}
	body := n.text.Slice(open+1, end-1)
	return &node{form: blockForm, parent: n, key: words[0], labels: words[1:], head: head, text: body}, end
}

func (n *node) attribute(s *scanner, head extractors.Text, from int) (attribute *node, next int) {
	start, end, stop := s.until(from, ",\n")
	if s.fault != "" || start == end {
		return nil, s.fail(from-1, "invalid HCL: %s has no value", head.Value)
	}
	attribute = newValue(n, n.text.Slice(start, end))
	attribute.head = head
	if wordLength(head.Value) == len(head.Value) || isPlainString(head.Value) {
		attribute.key = strings.Trim(head.Value, `"`)
	} else {
		attribute.computedKey = newValue(n, head)
	}
	return attribute, stop + 1
}

func isPlainString(text string) bool {
	return len(text) >= 2 && text[0] == '"' && strings.IndexAny(text[1:], `"\{`) == len(text)-2
}

func (n *node) outlineItems(s *scanner) {
	for i := 1; i < len(s.text); {
		start, end, stop := s.until(i, ",")
		if start < end && s.fault == "" {
			n.nodes = append(n.nodes, newValue(n, n.text.Slice(start, end)))
		}
		i = stop + 1
	}
}

func (n *node) outlineLiterals(s *scanner) {
	operandEnd := 0
	for i := s.blanks(0); i < len(s.text); i = s.blanks(i) {
		form, isLiteral := s.literal(i)
		if !isLiteral || form == listForm && endsInOperand(s.text[:operandEnd]) {
			i++
		} else if end := s.skip(i); s.fault == "" {
			n.nodes = append(n.nodes, &node{form: form, parent: n, text: n.text.Slice(i, end)})
			n.offsets = append(n.offsets, i)
			i = end
		} else {
			return
		}
		operandEnd = i
	}
}

// endsInOperand reports whether a [ after some text starts an index, and not a list.
func endsInOperand(text string) bool {
	if text == "" || strings.HasSuffix(text, " in") || strings.HasSuffix(text, " if") {
		return false
	}
	last := text[len(text)-1]
	return isWordByte(last) || strings.IndexByte(`)]}"*`, last) >= 0
}

// child returns the first attribute or block of a name, or nil.
func (n *node) child(key string) *node {
	for _, child := range n.children() {
		if child.key == key {
			return child
		}
	}
	return nil
}

// name returns the last label of a block, or the key of anything else.
func (n *node) name() string {
	if len(n.labels) > 0 {
		return n.labels[len(n.labels)-1]
	}
	return n.key
}

// literal returns the string that the node is, with its interpolations as written, or nothing if it is no string.
func (n *node) literal() extractors.Text {
	if n == nil {
		return extractors.Text{}
	}
	var texts []extractors.Text
	for _, part := range n.template() {
		texts = append(texts, part.text)
	}
	return extractors.Concat(texts...)
}

// place returns where the node is written, without its quotes.
func (n *node) place() extractors.Span {
	if n.form == stringForm && n.text.Value[0] == '"' {
		return n.text.Slice(1, len(n.text.Value)-1).Span()
	}
	return n.text.Span()
}

func (n *node) isWithin(outer *node) bool {
	for n != nil && n != outer {
		n = n.parent
	}
	return n != nil
}

// keyText returns the key of an attribute where it is written.
func (n *node) keyText() extractors.Text {
	if len(n.head.Value) == len(n.key) {
		return n.head
	}
	return n.head.Slice(1, len(n.head.Value)-1)
}

func (n *node) isInDefault() bool {
	return n.parent != nil && (n.key == "default" && n.parent.key == "variable" || n.parent.isInDefault())
}
