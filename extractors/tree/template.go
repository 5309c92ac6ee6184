package tree

import (
	"strconv"
	"strings"

	"github.com/cronvet/cronvet/extractors"
)

// A hole is written as its number between two private-use characters, which YAML takes anywhere in a scalar.
const holeStart, holeEnd = "\uE0C0", "\uE0C1"

// A Template is YAML text with holes, each of which stands for a value that is written elsewhere or not known.
type Template struct {
	parts []extractors.Text
	holes []*Node
}

// Write adds YAML text.
func (t *Template) Write(text extractors.Text) { t.parts = append(t.parts, text) }

// Hole returns the text that stands for a value, which the tag at a span puts there. A map may be merged with "<<".
func (t *Template) Hole(at extractors.Span, value *Node) extractors.Text {
	t.holes = append(t.holes, value)
	return at.Implying(holeStart + strconv.Itoa(len(t.holes)-1) + holeEnd)
}

// Parse is ParseOutline for each document of the template, with the values in their holes.
func (t *Template) Parse(matters Filter) ([]*Node, extractors.Document) {
	var roots []*Node
	var found extractors.Document
	for document := range Documents(extractors.Concat(t.parts...)) {
		root, faults := parseDocument(outline(document, matters, true), t)
		if found.Add(faults); root != nil {
			roots = append(roots, root)
		}
	}
	return roots, found
}

// fill returns a scalar with its holes filled. One that is nothing but a hole becomes the value itself.
func (t *Template) fill(node *Node, misquoted *[]extractors.Misquoted) *Node {
	if !strings.Contains(node.value, holeStart) {
		return node
	}
	parts, holes := t.split(node.Text())
	if holes == nil {
		return node
	}
	text := extractors.Concat(parts...)
	whole := len(holes) == 1 && strings.TrimSpace(parts[0].Value+parts[2].Value) == ""
	if node.style == plain && isInQuotes(text.Value) {
		text = text.Slice(1, len(text.Value)-1) // the value brings its own quotes
	} else if node.style == plain && needsQuotes(text.Value) {
		*misquoted = append(*misquoted, misquoting(node.Span().Text(), text.Value, whole))
	}
	if whole && holes[0].Kind != Scalar {
		return holes[0]
	}
	var merged *Node // a block into which maps are written out stands for those maps
	for _, value := range holes {
		if node.style == block && value.Is(Map) {
			merged = Overlay(merged, value)
		}
	}
	if merged != nil {
		return merged
	}
	filled := NewScalar(text)
	filled.origin.marker, filled.origin.via = node.origin.marker, node.Span()
	if value := holes[0]; whole {
		filled.Parent, filled.Key, filled.origin.unknown = value.Parent, value.Key, value.Unknown()
	}
	return filled
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isInQuotes(text string) bool {
	return len(text) > 1 && isQuote(text[0]) && text[len(text)-1] == text[0]
}

// split returns the text around and in the holes of a scalar, in turn.
func (t *Template) split(text extractors.Text) (parts []extractors.Text, holes []*Node) {
	at := 0
	for {
		before, rest, _ := strings.Cut(text.Value[at:], holeStart)
		digits, rest, _ := strings.Cut(rest, holeEnd)
		number, err := strconv.ParseUint(digits, 10, 0)
		if err != nil || number >= uint64(len(t.holes)) {
			return append(parts, text.Slice(at, len(text.Value))), holes
		}
		parts = append(parts, text.Slice(at, at+len(before)), t.holes[number].Text())
		holes = append(holes, t.holes[number])
		at = len(text.Value) - len(rest)
	}
}

func misquoting(written extractors.Text, expression string, whole bool) extractors.Misquoted {
	found := extractors.Misquoted{
		Kind: extractors.BareInChart, Expression: expression, Written: written, Mended: `"` + written.Value + `"`,
	}
	if action, ok := strings.CutSuffix(written.Value, "}}"); ok && whole && !strings.HasSuffix(action, "-") {
		found.Mended = strings.TrimRight(action, " ") + " | quote }}"
	} else if written.Value == expression {
		found.Kind = extractors.BareScalar
	}
	return found
}
