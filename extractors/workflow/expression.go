package workflow

import (
	"slices"
	"strings"
)

// An expression is a node of GitHub's expression language.
type expression struct {
	kind expressionKind
	// text is a literal's value, or in lower case an operator, a function's name or a dotted path.
	text     string
	operands []*expression
	// start and end are the offsets of a string's body.
	start, end int
}

type expressionKind uint8

const (
	stringLiteral expressionKind = iota
	word                         // a number, true, false, null or a path such as github.event_name
	operation
	call
	selection // a property of something that is not a plain path, or one picked by an expression
)

// maxNodes bounds the size of an expression, and so its depth. GitHub takes 21,000 characters.
const maxNodes = 5000

// precedence lists the binary operators, loosest first.
var precedence = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}}

type parser struct {
	text   string
	at     int
	nodes  int
	failed bool
}

// parseExpression parses text from an offset, and returns where it stopped. The expression is nil if it is not valid.
func parseExpression(text string, from int) (*expression, int) {
	p := parser{text: text, at: from}
	e := p.binary(0)
	if p.skipBlanks(); p.failed {
		return nil, p.at
	}
	return e, p.at
}

func (p *parser) skipBlanks() { p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], " \t\r\n")) }

func (p *parser) take(token string) bool {
	p.skipBlanks()
	found := !p.failed && strings.HasPrefix(p.text[p.at:], token)
	if found {
		p.at += len(token)
		p.nodes++
		p.failed = p.nodes > maxNodes
	}
	return found
}

func (p *parser) expect(token string) { p.failed = !p.take(token) || p.failed }

func (p *parser) binary(level int) *expression {
	if level == len(precedence) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for {
		found := slices.IndexFunc(precedence[level], p.take)
		if found < 0 {
			return left
		}
		right := p.binary(level + 1)
		left = &expression{kind: operation, text: precedence[level][found], operands: []*expression{left, right}}
	}
}

func (p *parser) unary() *expression {
	if p.take("!") {
		return &expression{kind: operation, text: "!", operands: []*expression{p.unary()}}
	}
	e := p.primary()
	for {
		switch {
		case p.take("["):
			index := p.binary(0)
			if p.expect("]"); e.kind == word && index.kind == stringLiteral {
				e.text += "." + strings.ToLower(index.text)
			} else {
				e = &expression{kind: selection, operands: []*expression{e, index}}
			}
		case p.take("."):
			if name := p.word(); e.kind == word {
				e.text += "." + name
			} else {
				e = &expression{kind: selection, operands: []*expression{e}}
			}
		default:
			return e
		}
	}
}

func (p *parser) primary() *expression {
	if p.take("(") {
		inner := p.binary(0)
		p.expect(")")
		return inner
	}
	if p.take("'") {
		return p.stringBody()
	}
	e := &expression{kind: word, text: p.word()}
	if p.take("(") {
		e.kind = call
		for !p.failed && !p.take(")") {
			e.operands = append(e.operands, p.binary(0))
			p.take(",")
		}
	}
	return e
}

func (p *parser) stringBody() *expression {
	start := p.at
	for {
		length := strings.IndexByte(p.text[p.at:], '\'')
		if length < 0 {
			p.failed, p.at = true, len(p.text)
			return &expression{}
		}
		if p.at += length + 1; !strings.HasPrefix(p.text[p.at:], "'") {
			return &expression{text: strings.ReplaceAll(p.text[start:p.at-1], "''", "'"), start: start, end: p.at - 1}
		}
		p.at++
	}
}

func (p *parser) word() string {
	start := p.at
	p.at = len(p.text) - len(strings.TrimLeft(p.text[start:],
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-*"))
	p.failed = p.failed || p.at == start
	return strings.ToLower(p.text[start:p.at])
}

// walk visits an expression and everything in it.
func (e *expression) walk(visit func(*expression)) {
	visit(e)
	for _, operand := range e.operands {
		operand.walk(visit)
	}
}

func (e *expression) isPath(path string) bool { return e.kind == word && e.text == path }

// parseCondition parses the value of an if:, with or without ${{ }} around it. It is nil if GitHub reads it as
// something else, as it does when there is any text outside the braces.
func parseCondition(text string) *expression {
	from, closing := 0, ""
	if strings.HasPrefix(text, "${{") {
		from, closing = len("${{"), "}}"
	}
	if e, end := parseExpression(text, from); text[end:] == closing {
		return e
	}
	return nil
}

// expressionsIn returns the expressions of a value: each ${{ }}, or the whole of a bare condition.
func expressionsIn(key, text string) []*expression {
	if key == "if" && !strings.Contains(text, "${{") {
		if e := parseCondition(text); e != nil {
			return []*expression{e}
		}
	}
	var found []*expression
	for from := 0; ; {
		open := strings.Index(text[from:], "${{")
		if open < 0 {
			return found
		}
		var e *expression
		if e, from = parseExpression(text, from+open+len("${{")); e != nil {
			found = append(found, e)
		}
	}
}
