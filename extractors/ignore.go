package extractors

import "strings"

// IgnoreDirective starts a comment that silences rules.
const IgnoreDirective = "cronvet:ignore"

// An Ignore is a comment of the form "cronvet:ignore RULE[,RULE] reason".
type Ignore struct {
	At    Span
	Rules []Text
	// Line is the line that it covers: its own, or the first below it that is not a comment.
	Line int
}

var ignoreMarkers = []string{"#", "//", "/*", "{{/*", "{{- /*", "{#"}

// Ignores returns the ignore comments of a file of any type.
func Ignores(file *File) []Ignore {
	var ignores []Ignore
	for offset := 0; ; {
		found := strings.Index(file.Content[offset:], IgnoreDirective)
		if found < 0 {
			return ignores
		}
		start := offset + found
		line := file.LineSpan(file.Line(start))
		offset = line.End
		comment := commentStart(line.Source(), ignoreMarkers)
		if comment < 0 || line.Start+comment > start || !endsInMarker(file.Content[line.Start+comment:start]) {
			continue
		}
		directive := Span{file, start, start + len(IgnoreDirective)}
		ignores = append(ignores, Ignore{
			At:    directive,
			Rules: ruleNames(Span{file, directive.End, line.End}.Text().TrimSpace()),
			Line:  coveredLine(file, line.Line()),
		})
	}
}

// endsInMarker tells a directive from prose that mentions one.
func endsInMarker(before string) bool {
	before = strings.TrimSpace(before)
	return strings.HasSuffix(before, "#") || strings.HasSuffix(before, "//") || strings.HasSuffix(before, "/*")
}

func ruleNames(rest Text) []Text {
	var names []Text
	for rest.Value != "" {
		end := strings.IndexAny(rest.Value+" ", ", \t*")
		if end > 0 {
			names = append(names, rest.Slice(0, end))
		}
		if !strings.HasPrefix(rest.Value[end:], ",") {
			break
		}
		rest = rest.Slice(end+1, len(rest.Value)).TrimSpace()
	}
	return names
}

func coveredLine(file *File, line int) int {
	last := line + maxCommentLines
	for line < last && commentStart(strings.TrimSpace(file.LineSpan(line).Source()), ignoreMarkers) == 0 {
		line++
	}
	return line
}
