package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/cronvet/cronvet/extractors"
)

// ParseJSON is ParseYAML for JSON, and for JSONC and JSON5, which add comments, trailing commas, single quotes and bare
// keys. The standard library takes none of those, and gives no positions.
func ParseJSON(source extractors.Text) ([]*Node, extractors.Document) {
	reader := jsonReader{origin: &origin{text: source, marker: "//"}, text: source.Value}
	reader.take(extractors.BOM)
	var roots []*Node
	for reader.skipSpace(); reader.at < len(reader.text); reader.skipSpace() {
		root, err := reader.read(0)
		if err != nil {
			return nil, unparsed(source, reader.at, "invalid JSON: "+err.Error())
		}
		roots = append(roots, root)
	}
	return roots, extractors.Document{}
}

type jsonReader struct {
	origin *origin
	text   string
	at     int
}

func (r *jsonReader) read(depth int) (*Node, error) {
	r.skipSpace()
	node := &Node{origin: r.origin, start: r.at}
	switch {
	case depth > MaxDepth:
		return nil, errTooDeep
	case r.take("{"):
		node.Kind = Map
		return node, r.members(node, "}", depth)
	case r.take("["):
		node.Kind = List
		return node, r.members(node, "]", depth)
	case r.take(`"`) || r.take("'"):
		return node, r.quoted(node)
	}
	for r.at < len(r.text) && !isSpace(r.text[r.at]) && strings.IndexByte(`,:/"'{}[]`, r.text[r.at]) < 0 {
		r.at++
	}
	if r.at == node.start {
		return nil, errors.New("a value is missing")
	}
	if node.end = r.at; r.text[node.start:r.at] != "null" {
		node.value = r.text[node.start:r.at]
	}
	return node, nil
}

func (r *jsonReader) members(node *Node, closing string, depth int) error {
	for separated := true; !r.take(closing); separated = r.take(",") {
		if !separated {
			return errors.New("a comma or " + closing + " is missing")
		}
		var key *Node
		value, err := r.read(depth + 1)
		if err == nil && node.Kind == Map {
			if key = value; !r.take(":") {
				return errors.New("a colon is missing")
			}
			value, err = r.read(depth + 1)
		}
		if err != nil {
			return err
		}
		node.adopt(key, value)
	}
	return nil
}

func (r *jsonReader) quoted(node *Node) error {
	end := closingQuote(r.text, r.at, r.text[r.at-1:r.at], true)
	if end < 0 {
		return errors.New("a string is not closed")
	}
	node.style, node.start, node.end, node.value = escaped, r.at, end, unescape(r.text[r.at:end])
	r.at = end + 1
	return nil
}

// take moves past a token if it comes next.
func (r *jsonReader) take(token string) bool {
	r.skipSpace()
	found := strings.HasPrefix(r.text[r.at:], token)
	if found {
		r.at += len(token)
	}
	return found
}

func (r *jsonReader) skipSpace() {
	for r.at < len(r.text) {
		switch rest := r.text[r.at:]; {
		case isSpace(rest[0]):
			r.at++
		case strings.HasPrefix(rest, "//"):
			r.at = lineEnd(r.text, r.at)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[len("/*"):], "*/")
			r.at = len(r.text) - len(after)
		default:
			return
		}
	}
}

// closingQuote returns the offset of the quote that ends a string whose body starts at an offset, or -1.
func closingQuote(text string, at int, quote string, escapes bool) int {
	for ; at < len(text); at++ {
		if c := text[at]; c == '\\' && escapes {
			at++
		} else if c == quote[0] && strings.HasPrefix(text[at:], quote) {
			return at
		}
	}
	return -1
}

// unescape decodes the body of a string. One with an escape that JSON lacks is left as it is written.
func unescape(body string) string {
	if strings.Contains(body, `\`) {
		var decoded string
		if json.Unmarshal([]byte(`"`+body+`"`), &decoded) == nil {
			return decoded
		}
	}
	return body
}
