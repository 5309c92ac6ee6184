package terraform

import (
	"fmt"
	"strings"
)

// maxNesting bounds brackets and interpolations inside one another. The HCL parser overflows the stack on deep nesting,
// which cannot be recovered from.
const maxNesting = 200

// A scanner finds where the pieces of HCL text end, without building anything. It is a few hundred times as fast as the
// parser, which so gets to see only the expressions that lead to a schedule.
type scanner struct {
	text  string
	depth int
	// lastPiece is where the last piece starts that until has returned.
	lastPiece int
	// fault is the first thing found wrong. After it, every piece runs to the end of the text.
	fault   string
	faultAt int
}

func (s *scanner) fail(at int, format string, args ...any) int {
	if s.fault == "" {
		s.fault, s.faultAt = fmt.Sprintf(format, args...), min(at, len(s.text))
	}
	return len(s.text)
}

// isStructural marks the bytes that may start more than a plain byte, or end a group.
var isStructural = [256]bool{
	'"': true, '<': true, '#': true, '/': true, '(': true, '[': true, '{': true, ')': true, ']': true, '}': true,
}

// skip returns the end of the string, heredoc, comment, bracketed group or single byte that starts at i.
func (s *scanner) skip(i int) int {
	switch c := s.text[i]; c {
	case '"':
		return s.quoted(i)
	case '<':
		_, _, end := s.heredoc(i)
		return end
	case '#', '/':
		return max(s.comment(i), i+1)
	case '(':
		return s.group(i, ')')
	case '[':
		return s.group(i, ']')
	case '{':
		return s.group(i, '}')
	case ')', ']', '}':
		return s.fail(i, "invalid HCL: %q closes nothing", string(c))
	}
	return i + 1
}

func (s *scanner) group(open int, closer byte) int {
	if s.depth++; s.depth > maxNesting {
		return s.fail(open, "brackets are nested deeper than the limit of %d", maxNesting)
	}
	for i := open + 1; i < len(s.text); {
		switch c := s.text[i]; {
		case !isStructural[c]:
			i++
		case c == closer:
			s.depth--
			return i + 1
		default:
			i = s.skip(i)
		}
	}
	return s.fail(open, "invalid HCL: %q is never closed", s.text[open:open+1])
}

func (s *scanner) quoted(open int) int {
	for i := open + 1; i < len(s.text) && s.text[i] != '\n'; {
		switch c := s.text[i]; {
		case c > '\\': // most text, which so takes one test
			i++
		case c == '"':
			return i + 1
		case c == '\\':
			i += 2
		case c == '$' || c == '%':
			i, _ = s.tag(i)
		default:
			i++
		}
	}
	return s.fail(open, "invalid HCL: a string is never closed")
}

// tag returns the end of what starts at a $ or % in a template, and whether that is a ${...} or a %{...}.
func (s *scanner) tag(i int) (end int, isTag bool) {
	switch rest := s.text[i:]; {
	case strings.HasPrefix(rest, "$${"), strings.HasPrefix(rest, "%%{"):
		return i + len("$${"), false
	case strings.HasPrefix(rest[1:], "{"):
		return s.group(i+1, '}'), true
	}
	return i + 1, false
}

// heredoc returns the body and the end of the heredoc that starts at open. If none does, the end is the next byte.
func (s *scanner) heredoc(open int) (bodyStart, bodyEnd, end int) {
	rest, found := strings.CutPrefix(s.text[open:], "<<")
	if !found {
		return 0, 0, open + 1
	}
	rest = strings.TrimPrefix(rest, "-")
	marker := rest[:wordLength(rest)]
	rest, found = strings.CutPrefix(strings.TrimPrefix(rest[len(marker):], "\r"), "\n")
	if !found || marker == "" {
		return 0, 0, s.fail(open, "invalid HCL: a heredoc needs a marker and then a new line")
	}
	bodyStart = len(s.text) - len(rest)
	bodyEnd = bodyStart
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) == marker {
			return bodyStart, bodyEnd, bodyEnd + strings.Index(line, marker) + len(marker)
		}
		bodyEnd += len(line)
	}
	return 0, 0, s.fail(open, "invalid HCL: the heredoc %s is never closed", marker)
}

// comment returns the end of the comment that starts at i, short of its line end, or i if none does.
func (s *scanner) comment(i int) int {
	switch rest := s.text[i:]; {
	case rest[0] == '#', strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		return i + len(line)
	case strings.HasPrefix(rest, "/*"):
		if length := strings.Index(rest[len("/*"):], "*/"); length >= 0 {
			return i + length + len("/**/")
		}
		return s.fail(i, "invalid HCL: a comment is never closed")
	}
	return i
}

// blanks returns the offset of the first byte from i on that is neither white space nor in a comment.
func (s *scanner) blanks(i int) int {
	for i < len(s.text) {
		if isBlank(s.text[i]) {
			i++
		} else if end := s.comment(i); end > i {
			i = end
		} else {
			break
		}
	}
	return i
}

// until finds the first of some bytes outside any string, comment or group. It returns what comes before that, less the
// blanks and comments around it, as a range, and where it stopped.
func (s *scanner) until(i int, stops string) (start, end, stop int) {
	start, end = i, i
	for i < len(s.text) {
		c, next := s.text[i], i+1
		if isStructural[c] || c == '\n' || c == ',' || c == '=' || c == ':' {
			if strings.IndexByte(stops, c) >= 0 {
				break
			}
			next = s.skip(i)
		}
		switch isComment := c == '#' || c == '/' && next > i+1; {
		case !isComment && !isBlank(c):
			s.lastPiece, end = i, next
		case start == end:
			start, end = next, next
		}
		i = next
	}
	return start, end, i
}

// startsFor reports whether the bracket at open starts a for expression.
func (s *scanner) startsFor(open int) bool {
	start := s.blanks(open + 1)
	rest := s.text[start:]
	if rest[:wordLength(rest)] != "for" {
		return false
	}
	return wordLength(s.text[s.blanks(start+len("for")):]) > 0
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func isWordByte(c byte) bool {
	return c == '_' || c == '-' || c >= 0x80 || c-'0' < 10 || (c|0x20)-'a' < 26
}

func wordLength(text string) int {
	length := 0
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return length
}
