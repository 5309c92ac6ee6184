package workflow

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A value is what an expression comes to on a scheduled run, as far as that can be known.
type value struct {
	kind valueKind
	// text is in lower case, since GitHub compares strings so.
	text  string
	items []string
}

type valueKind uint8

const (
	unknown    valueKind = iota
	someFalsy            // not known, but false as a condition
	someTruthy           // not known, but true as a condition
	branchRef            // refs/heads/ and the name of the default branch
	list                 // or an object, which equals no plain value either
	null
	boolean
	number
	str
)

func textValue(text string) value { return value{kind: str, text: strings.ToLower(text)} }

func boolValue(b bool) value { return value{kind: boolean, text: strconv.FormatBool(b)} }

func (v value) isExact() bool { return v.kind >= null }

// asNumber is how GitHub compares values of different types.
func (v value) asNumber() float64 {
	switch {
	case v.kind == boolean && v.text == "true":
		return 1
	case v.kind == boolean || strings.TrimSpace(v.text) == "":
		return 0
	}
	if n, err := strconv.ParseFloat(strings.TrimSpace(v.text), 64); err == nil {
		return n
	}
	return math.NaN()
}

func (v value) isFalsy() bool {
	if v.kind == str {
		return v.text == ""
	}
	return v.kind == someFalsy || v.isExact() && v.asNumber() == 0
}

func (v value) isTruthy() bool { return v.kind != unknown && !v.isFalsy() }

// A run is a scheduled run in which no job has started so far.
type run struct {
	// entry is the text of the entry that started it, if one is meant.
	entry value
	// waiting is set for a job that needs others, all of which were skipped.
	waiting bool
}

// eventKeys are what the payload of a scheduled event has, or may have.
var eventKeys = []string{"schedule", "repository", "organization", "enterprise", "workflow", "sender", "installation", "*"}

// isMissing reports whether a path leads to something that only other events have.
func isMissing(path string) bool {
	if rest, ok := strings.CutPrefix(path, "github.event."); ok {
		key, _, _ := strings.Cut(rest, ".")
		return !slices.Contains(eventKeys, key)
	}
	return strings.HasPrefix(path, "inputs.") || path == "github.head_ref" || path == "github.base_ref"
}

func (r run) lookup(path string) value {
	switch {
	case path == "true" || path == "false":
		return boolValue(path == "true")
	case strings.Trim(path, "-0123456789.") == "":
		return value{kind: number, text: path}
	case path == "null" || isMissing(path):
		return value{kind: null}
	case path == "github.event_name":
		return textValue("schedule")
	case path == "github.event.schedule":
		return r.entry
	case path == "github.event":
		return value{kind: list}
	case path == "github.ref":
		return value{kind: branchRef}
	case path == "github.ref_type":
		return textValue("branch")
	case !r.waiting || !strings.HasPrefix(path, "needs.") || strings.Contains(path, "*"):
	case strings.Contains(path, ".outputs."):
		return value{kind: null}
	case strings.HasSuffix(path, ".result"):
		return textValue("skipped")
	}
	return value{}
}

func (r run) evaluate(e *expression) value {
	operands := make([]value, len(e.operands))
	for i, operand := range e.operands {
		operands[i] = r.evaluate(operand)
	}
	switch e.kind {
	case stringLiteral:
		return textValue(e.text)
	case word:
		return r.lookup(e.text)
	case operation:
		return operate(e.text, operands[0], operands[len(operands)-1])
	case call:
		return r.call(e.text, operands)
	}
	if operands[0].kind == null {
		return operands[0]
	}
	return value{}
}

func operate(operator string, a, b value) value {
	switch operator {
	case "!":
		if a.kind != unknown {
			return boolValue(a.isFalsy())
		}
	case "&&":
		return pick(a.isFalsy(), a.isTruthy(), a, b, b.isFalsy(), someFalsy)
	case "||":
		return pick(a.isTruthy(), a.isFalsy(), a, b, b.isTruthy(), someTruthy)
	case "==", "!=":
		if same, known := equal(a, b); known {
			return boolValue(same == (operator == "=="))
		}
	}
	return value{}
}

// pick is && and ||, which yield one of their operands. Where the first is not known, the second may still decide.
func pick(takesA, takesB bool, a, b value, bDecides bool, decided valueKind) value {
	switch {
	case takesA:
		return a
	case takesB:
		return b
	case bDecides:
		return value{kind: decided}
	}
	return value{}
}

func equal(a, b value) (same, known bool) {
	switch {
	case a.kind == str && b.kind == str:
		return a.text == b.text, true
	case a.isExact() && b.isExact():
		return a.asNumber() == b.asNumber(), true
	}
	return false, a.kind == list && b.isExact() || b.kind == list && a.isExact()
}

func (r run) call(name string, arguments []value) value {
	switch {
	case name == "success":
		return boolValue(!r.waiting)
	case name == "failure" && r.waiting, name == "cancelled":
		return boolValue(false)
	case name == "fromjson" && len(arguments) == 1 && arguments[0].kind == str:
		var items []string
		if json.Unmarshal([]byte(arguments[0].text), &items) == nil {
			return value{kind: list, items: items}
		}
	case len(arguments) == 2 && arguments[1].isExact():
		return search(name, arguments[0], arguments[1].text)
	}
	return value{}
}

func search(function string, in value, text string) value {
	switch {
	case function == "contains" && in.kind == list:
		return boolValue(slices.Contains(in.items, text))
	case in.kind == branchRef && function != "endswith" && strings.HasPrefix(text, "refs/tags"):
		return boolValue(false)
	case !in.isExact():
	case function == "contains":
		return boolValue(strings.Contains(in.text, text))
	case function == "startswith":
		return boolValue(strings.HasPrefix(in.text, text))
	case function == "endswith":
		return boolValue(strings.HasSuffix(in.text, text))
	}
	return value{}
}
