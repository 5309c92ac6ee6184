package catalog

import (
	"fmt"
	"regexp"
	"strings"
)

// A Path leads from the top of a document or resource to some of its values: spec.triggers[type=cron].metadata.start.
// Where a row's zone or switch starts with the same steps as its path, those steps mean the same item.
type Path []Step

// A Step is one move down a document.
type Step struct {
	Kind StepKind
	// Key is the key to enter, or for Matching the key whose value must be Value.
	Key, Value string
}

// A StepKind is a way to move down a document.
type StepKind uint8

// The kinds of step, and how each is written.
const (
	Key      StepKind = iota // name, or "name.with.dots" in quotes
	AnyKey                   // *
	Items                    // []
	Matching                 // [type=cron]
)

var stepPattern = regexp.MustCompile(`^(?:\.?"([^"]+)"|\.?([^.\[\]"=]+)|\[(?:([^=\]]+)=([^\]]+))?\])`)

// UnmarshalText reads a path.
func (p *Path) UnmarshalText(text []byte) error {
	*p = nil
	for rest := string(text); rest != ""; {
		match := stepPattern.FindStringSubmatch(rest)
		switch {
		case match == nil:
			return fmt.Errorf("path %q cannot be read from %q: steps are name, *, [] and [key=value]", text, rest)
		case match[2] == "*":
			*p = append(*p, Step{Kind: AnyKey})
		case match[1]+match[2] != "":
			*p = append(*p, Step{Kind: Key, Key: match[1] + match[2]})
		case match[3] != "":
			*p = append(*p, Step{Kind: Matching, Key: match[3], Value: match[4]})
		default:
			*p = append(*p, Step{Kind: Items})
		}
		rest = rest[len(match[0]):]
	}
	return nil
}

// Shared returns how many leading steps two paths have in common.
func (p Path) Shared(other Path) int {
	count := 0
	for count < min(len(p), len(other)) && p[count] == other[count] {
		count++
	}
	return count
}

// A Switch turns a job off: spec.suspend=true when the value is that, enabled!=true when it is absent or anything else.
type Switch struct {
	Path    Path
	Value   string
	Negated bool
}

// UnmarshalText reads a switch.
func (s *Switch) UnmarshalText(text []byte) error {
	at := strings.LastIndexByte(string(text), '=')
	if at < 0 {
		return fmt.Errorf("switch %q needs the form path=value or path!=value", text)
	}
	path, negated := strings.CutSuffix(string(text[:at]), "!")
	s.Value, s.Negated = string(text[at+1:]), negated
	return s.Path.UnmarshalText([]byte(path))
}

// TurnsOff reports whether a value, empty when absent, turns the job off.
func (s Switch) TurnsOff(value string) bool { return strings.EqualFold(value, s.Value) != s.Negated }
