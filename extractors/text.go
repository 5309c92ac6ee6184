package extractors

import (
	"sort"
	"strings"
	"unicode"
)

// A Text is a string that remembers where each of its bytes is written. Slicing, joining and decoding keep that map, so
// a crontab line inside a shell script inside a YAML string still points at the right column of the file.
//
// The zero Text is written nowhere, and stands for an absent value.
type Text struct {
	Value  string
	pieces []piece
}

// A piece is a run of a Text's value that comes from one span.
type piece struct {
	from     int // where the run starts in the value
	span     Span
	verbatim bool // the span holds the very bytes of the run, so they can be edited in place
}

// Text returns the bytes of the span as text.
func (s Span) Text() Text { return Text{s.Source(), []piece{{span: s, verbatim: true}}} }

// Implying returns a value that follows from the span without being written there, such as an omitted field.
func (s Span) Implying(value string) Text { return Text{value, []piece{{span: s}}} }

// IsZero reports whether the text is absent.
func (t Text) IsZero() bool { return t.pieces == nil }

// Span returns where the text is written: from its first byte, as far as it goes on in that place.
func (t Text) Span() Span {
	if t.IsZero() {
		return Span{}
	}
	span := t.pieces[0].span
	for _, next := range t.pieces[1:] {
		if next.span.File != span.File || next.span.Start < span.End || !onlyPunctuation(span, next.span) {
			break
		}
		span.End = next.span.End
	}
	return span
}

// onlyPunctuation reports whether nothing but indentation and quoting lies between two spans of a file.
func onlyPunctuation(before, after Span) bool {
	return strings.TrimLeft(before.File.Content[before.End:after.Start], " \t\r\n\\'\"") == ""
}

// Editable returns the span that holds exactly the bytes of the text, if there is one.
func (t Text) Editable() (Span, bool) {
	if len(t.pieces) != 1 || !t.pieces[0].verbatim {
		return Span{}, false
	}
	return t.pieces[0].span, true
}

// Sources returns every span that gives the text some of its bytes.
func (t Text) Sources() []Span {
	spans := make([]Span, len(t.pieces))
	for i, p := range t.pieces {
		spans[i] = p.span
	}
	return spans
}

// Slice returns the text of Value[start:end].
func (t Text) Slice(start, end int) Text {
	part := Text{Value: t.Value[start:end]}
	if t.IsZero() {
		return part
	}
	first := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].from > start }) - 1
	for i, p := range t.pieces[first:] {
		if i > 0 && p.from >= end {
			break
		}
		if p.verbatim {
			p.span.End = min(p.span.End, p.span.Start+end-p.from)
			p.span.Start += max(0, start-p.from)
		}
		p.from = max(0, p.from-start)
		part.pieces = append(part.pieces, p)
	}
	return part
}

// TrimSpace returns the text without the white space around it.
func (t Text) TrimSpace() Text {
	end := len(strings.TrimRightFunc(t.Value, unicode.IsSpace))
	return t.Slice(end-len(strings.TrimLeftFunc(t.Value[:end], unicode.IsSpace)), end)
}

// Concat joins texts.
func Concat(parts ...Text) Text {
	var value strings.Builder
	var pieces []piece
	for _, part := range parts {
		if part.Value == "" {
			continue
		}
		for _, p := range part.pieces {
			p.from += value.Len()
			if last := len(pieces) - 1; last >= 0 && pieces[last].continuesInto(p) {
				pieces[last].span.End = p.span.End
			} else {
				pieces = append(pieces, p)
			}
		}
		value.WriteString(part.Value)
	}
	if pieces == nil && len(parts) > 0 {
		return parts[0]
	}
	return Text{value.String(), pieces}
}

func (p piece) continuesInto(next piece) bool {
	return p.verbatim && next.verbatim && p.span.File == next.span.File && p.span.End == next.span.Start
}
