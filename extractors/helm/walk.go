package helm

import (
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// The limits on reading one template with one set of values. A step is a node visited, or some bytes written.
const (
	maxSteps     = 3_000_000
	bytesPerStep = 16
	stepsPerCall = 20
	maxCalls     = 12
	maxPasses    = 64
)

// A walker goes through a template once, and writes its text with a hole for each value.
type walker struct {
	chart  *chart
	output *tree.Template
	steps  int
	calls  int
	sizes  map[*tree.Node]int // of what the template has put together

	// The first pass goes where the values lead. Later ones take detours, to the schedules that other values lead to.
	detours map[extractors.Span]int // the other way to take at a tag
	forks   []fork                  // the tags met that have other ways

	file      *extractors.File
	variables []variable
	parts     []extractors.Text
	tag       extractors.Span // the action being read
}

type fork struct {
	at   extractors.Span
	ways int
}

type variable struct {
	name  string
	value *tree.Node
}

// top returns what "." is at the top of a template.
func (w *walker) top(file *extractors.File, values *tree.Node) *tree.Node {
	w.tag = extractors.Span{File: file}
	entries := []*tree.Node{w.word("Values"), values}
	for _, name := range []string{"Release", "Chart", "Capabilities", "Files", "Template"} {
		entries = append(entries, w.word(name), w.unknown())
	}
	return tree.NewMap(w.tag, entries...)
}

// call returns the text of a definition.
func (w *walker) call(d definition, dot *tree.Node) extractors.Text {
	file, variables, parts, tag := w.file, w.variables, w.parts, w.tag
	w.file, w.variables, w.parts = d.file, []variable{{"$", dot}}, nil
	w.calls, w.steps = w.calls+1, w.steps+stepsPerCall
	w.list(d.body, dot)
	w.calls--
	text := extractors.Concat(w.parts...)
	w.file, w.variables, w.parts, w.tag = file, variables, parts, tag
	return text
}

func (w *walker) write(text extractors.Text) {
	w.steps += len(text.Value) / bytesPerStep
	w.parts = append(w.parts, text)
}

func (w *walker) list(list *parse.ListNode, dot *tree.Node) {
	if list == nil {
		return
	}
	scope := len(w.variables)
	for _, node := range list.Nodes {
		if w.steps++; w.steps > maxSteps {
			break
		}
		switch node := node.(type) {
		case *parse.TextNode:
			w.write(extractors.Span{File: w.file, Start: int(node.Pos), End: int(node.Pos) + len(node.Text)}.Text())
		case *parse.ActionNode:
			if result := w.action(node.Pipe, dot); len(node.Pipe.Decl) == 0 {
				w.print(result)
			}
		case *parse.TemplateNode:
			w.enter(node.Pos)
			w.print(w.include(node.Name, w.pipeline(node.Pipe, dot).node))
		case *parse.IfNode:
			w.branch(&node.BranchNode, dot)
		case *parse.WithNode:
			w.branch(&node.BranchNode, dot)
		case *parse.RangeNode:
			w.loop(node, dot)
		}
	}
	w.variables = w.variables[:scope]
}

// enter notes the tag that holds an offset.
func (w *walker) enter(at parse.Pos) {
	source := w.file.Content
	start := max(0, strings.LastIndex(source[:at], "{{"))
	w.tag = extractors.Span{File: w.file, Start: start, End: int(at) + strings.Index(source[at:], "}}") + len("}}")}
}

func (w *walker) action(pipe *parse.PipeNode, dot *tree.Node) value {
	w.enter(pipe.Pos)
	return w.pipeline(pipe, dot)
}

// print writes the result of an action. One that is not known, and has its line to itself, stands for whole entries,
// and is left out.
func (w *walker) print(result value) {
	if result.yaml.IsZero() && w.tagStandsAlone() && (result.node.Value() == "" || result.node.Unknown() != "") {
		return
	}
	w.write(w.text(result))
}

func (w *walker) tagStandsAlone() bool {
	const reach = 200
	before, after := w.file.Content[max(0, w.tag.Start-reach):w.tag.Start], w.file.Content[w.tag.End:]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after[:min(len(after), reach)], "\n")
	return strings.TrimSpace(shape.WithoutTags(before+after, "")) == ""
}

// branch reads an "if" or a "with". A job that the values merely leave disabled will be enabled by someone, so a branch
// that holds a schedule is taken unless the other holds one too.
func (w *walker) branch(node *parse.BranchNode, dot *tree.Node) {
	scope := len(w.variables)
	condition := w.action(node.Pipe, dot).node
	taken, other := node.List, node.ElseList
	if !isTrue(condition) {
		taken, other = other, taken
	}
	chosen, passed := w.source(taken), w.source(other)
	switch holds := w.holdsSchedule(chosen); {
	case !holds && w.holdsSchedule(passed):
		taken = other
	case hasLiteral(passed) || !holds && hasLiteral(chosen):
		if _, ok := w.detour(1); ok {
			taken = other
		}
	}
	if taken == node.List && node.NodeType == parse.NodeWith {
		dot = condition
	}
	w.list(taken, dot)
	w.variables = w.variables[:scope]
}

// detour returns which of some other ways to take at the current tag, or false to go where the values lead.
func (w *walker) detour(ways int) (way int, ok bool) {
	w.forks = append(w.forks, fork{w.tag, ways})
	way, ok = w.detours[w.tag]
	return way, ok && way < ways
}

// source returns the text of a block as it is written, or nearly all of it.
func (w *walker) source(list *parse.ListNode) string {
	if list == nil || len(list.Nodes) == 0 {
		return ""
	}
	text := w.file.Content[list.Pos:max(int(list.Pos), w.end(list))]
	w.steps += len(text) / bytesPerStep
	return text
}

func (w *walker) end(list *parse.ListNode) int {
	if list == nil || len(list.Nodes) == 0 {
		return 0
	}
	last := list.Nodes[len(list.Nodes)-1]
	var branch *parse.BranchNode
	switch last := last.(type) {
	case *parse.TextNode:
		return int(last.Pos) + len(last.Text)
	case *parse.IfNode:
		branch = &last.BranchNode
	case *parse.WithNode:
		branch = &last.BranchNode
	case *parse.RangeNode:
		branch = &last.BranchNode
	default:
		return int(last.Position()) + strings.Index(w.file.Content[last.Position():], "}}") + len("}}")
	}
	return max(w.end(branch.List), w.end(branch.ElseList))
}

// holdsSchedule reports whether a block has a schedule, or includes a definition that may.
func (w *walker) holdsSchedule(source string) bool {
	if setsSchedule(source) {
		return true
	}
	for _, keyword := range []string{`include "`, `template "`} {
		for _, rest := range strings.Split(source, keyword)[1:] {
			name, _, _ := strings.Cut(rest, `"`)
			if d := w.chart.definition(name, w.file); d != nil && d.setsSchedule {
				return true
			}
		}
	}
	return false
}

// loop reads a "range". With nothing to go over, a body that holds a schedule is read once, to show it as unresolved.
func (w *walker) loop(node *parse.RangeNode, dot *tree.Node) {
	scope := len(w.variables)
	items := w.action(node.Pipe, dot).node
	visit := func(key, item *tree.Node) {
		w.variables = w.variables[:scope]
		bound := []*tree.Node{key, item}[2-len(node.Pipe.Decl):]
		for i, name := range node.Pipe.Decl {
			w.variables = append(w.variables, variable{name.Ident[0], bound[i]})
		}
		w.list(node.List, item)
	}
	index := 0
	for key, item := range items.Children() {
		if key == nil {
			key = w.word(strconv.Itoa(index))
		}
		visit(key, item)
		index++
	}
	if index == 0 && w.holdsSchedule(w.source(node.List)) {
		visit(w.unknown(), nil)
	} else if index == 0 {
		w.list(node.ElseList, dot)
	}
	w.variables = w.variables[:scope]
}
