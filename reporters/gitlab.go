package reporters

import "github.com/cronvet/cronvet/rules"

var gitlabSeverities = [...]string{rules.Note: "info", rules.Warning: "major", rules.Error: "critical"}

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// GitLab writes a Code Quality report.
func GitLab(p *Printer, report Report) {
	issues := make([]gitlabIssue, len(report.Findings))
	for i, fingerprint := range fingerprints(report.Findings) {
		finding := report.Findings[i]
		issues[i] = gitlabIssue{
			Description: finding.Message, CheckName: finding.Rule.ID, Fingerprint: fingerprint,
			Severity: gitlabSeverities[finding.Severity],
		}
		issues[i].Location.Path, issues[i].Location.Lines.Begin = finding.At.File.Path, finding.At.Line()
	}
	p.JSON(issues)
}
