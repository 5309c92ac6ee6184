package reporters

import (
	"fmt"
	"strings"
)

// maxSummary keeps a summary, and a table of changes after it, under the 1 MiB that GitHub takes from a step.
const maxSummary = 900 << 10

// Markdown writes a report as a job summary, worst findings first.
func Markdown(p *Printer, report Report) {
	p.Printf("## cronvet\n\n%s.\n\n", markdownText(report.closingLine()))
	if len(report.Findings) == 0 {
		return
	}
	p.Printf("| Level | Where | Finding | Rule |\n|---|---|---|---|\n")
	size := 0
	for i, finding := range report.worstFirst() {
		lines := linesOf(finding)
		for i, line := range lines {
			lines[i] = markdownProse(line)
		}
		place := markdownCode(fmt.Sprintf("%s:%d", finding.At.File.Path, finding.At.Line()))
		row := fmt.Sprintf("| %s | %s | %s | `%s` |", finding.Severity, place, strings.Join(lines, "<br>"), finding.Rule.ID)
		if size += len(row) + 1; size > maxSummary {
			p.Printf("\nThere is no room for %s.\n", Count(len(report.Findings)-i, "more finding"))
			break
		}
		p.Printf("%s\n", row)
	}
	p.Printf("\n")
}

// markdownProse shows what a message quotes as code, where GitHub makes no link of an address or a mention either.
func markdownProse(text string) string {
	parts := strings.Split(text, `"`)
	if len(parts)%2 == 0 {
		return markdownCode(text)
	}
	for i, part := range parts {
		if i%2 == 0 {
			parts[i] = markdownText(part)
		} else {
			parts[i] = markdownCode(part)
		}
	}
	return strings.Join(parts, "")
}

// markdownText returns text that Markdown shows as it is, also in a table cell.
func markdownText(text string) string {
	text = Printable(text)
	if strings.Contains(text, "://") || strings.Contains(text, "www.") || strings.Contains(text, "@") {
		return markdownCode(text) // no escape keeps GitHub from linking these
	}
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>|~&#!$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// markdownCode returns text as a code span that is safe in a table cell.
func markdownCode(text string) string {
	text = Printable(text)
	if text == "" || strings.ContainsAny(text, "`\\") && strings.ContainsAny(text, "`|") {
		// No fence holds both these and the table together, so they go in as character references.
		var encoded strings.Builder
		for _, r := range text {
			fmt.Fprintf(&encoded, "&#%d;", r)
		}
		return "<code>" + encoded.String() + "</code>"
	}
	return "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
}
