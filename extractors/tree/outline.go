package tree

import (
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
)

// A Filter reports whether an entry matters, from its key (empty for a list item) and its value as written. The value
// of an entry that opens a map or list is blank.
type Filter func(key, value string) bool

// outlineFrom is the size from which a document is cut down before it is parsed.
const outlineFrom = 1 << 10

// ParseOutline is ParseYAML for one document, of which only some entries are wanted. The tree has those, the maps and
// lists that lead to them, and every scalar directly in any of these. It may have more.
//
// Parsing is a hundred times slower than telling entries apart by their indentation, so the rest is cut out first.
func ParseOutline(document extractors.Text, matters Filter) (*Node, extractors.Document) {
	if len(document.Value) >= outlineFrom {
		if root, faults := parseDocument(outline(document, matters), nil); faults.Unparsed == nil {
			return root, faults
		}
	}
	roots, faults := ParseYAML(document)
	if roots == nil {
		return nil, faults
	}
	return roots[0], faults
}

// Holds reports whether any entry of a document matters.
func Holds(document string, matters Filter) bool {
	return slices.ContainsFunc(markEntries(document, matters)[1:], func(e entry) bool { return e.wanted })
}

// An entry is a key or a list item, with the text of its value if that is no block map or list.
type entry struct {
	start, end int
	parent     int // index of the entry that it lies in
	level      int // twice the column, and one more for a dash, since a list may be level with its key
	opens      bool
	wanted     bool
	anchored   bool // an alias may need all of it
}

func outline(document extractors.Text, matters Filter) extractors.Text {
	entries := markEntries(document.Value, matters)
	var parts []extractors.Text
	start, end := 0, 0
	for _, e := range entries[1:] {
		if !e.wanted && (e.opens || !entries[e.parent].wanted) {
			continue
		}
		if e.start != end {
			parts = append(parts, document.Slice(start, end))
			start = e.start
		}
		end = e.end
	}
	return extractors.Concat(append(parts, document.Slice(start, end))...)
}

func markEntries(text string, matters Filter) []entry {
	entries := make([]entry, 1, strings.Count(text, "\n")+1)
	entries[0] = entry{level: -1, wanted: true}
	open := 0
	add := func(e entry, wanted bool) {
		for entries[open].level >= e.level {
			open = entries[open].parent
		}
		e.parent, e.anchored = open, e.anchored || entries[open].anchored
		entries, open = append(entries, e), len(entries)
		for i := open; (wanted || e.anchored) && !entries[i].wanted; i = entries[i].parent {
			entries[i].wanted = true
		}
	}
	for at := 0; at < len(text); {
		start := at
		at = lineEnd(text, at)
		l := splitLine(text[start:at])
		if l.comment {
			continue
		}
		level, opens, valueStart := 2*l.inner, l.opensBlock(), at-len(l.value)
		if l.item && l.key != "" {
			// The dash goes with the item, and its first key is one entry among the others.
			add(entry{start: start, end: start + l.inner, level: 2*l.indent + 1, opens: true}, false)
			start += l.inner
		} else if l.item {
			level = 2*l.indent + 1
		}
		if !opens {
			at = valueEnd(text, at, level/2)
		}
		value := text[valueStart:at]
		anchored := strings.HasPrefix(value, "&") || strings.HasPrefix(l.key, "&")
		wanted := l.key == "<<" || matters(l.key, value)
		add(entry{start: start, end: at, level: level, opens: opens && !(l.item && l.key != ""), anchored: anchored}, wanted)
	}
	return entries
}

// valueEnd returns the end of the lines from at on that are indented past a column, and so continue a value.
func valueEnd(text string, at, column int) int {
	end := at
	for at < len(text) {
		indent := 0
		for at+indent < len(text) && text[at+indent] == ' ' {
			indent++
		}
		if at+indent == len(text) {
			break
		}
		first := text[at+indent]
		if indent <= column && !isSpace(first) && first != ']' && first != '}' {
			break
		}
		if at = lineEnd(text, at+indent); !isSpace(first) || indent > column {
			end = at
		}
	}
	return end
}
