package rules

import "github.com/cronvet/cronvet/cron"

var invalidSyntax = &Rule{
	ID:       "invalid-syntax",
	Severity: Error,
	Summary:  "The scheduler refuses the expression, or silently reads it as something else.",
	Details: "Schedulers differ on reversed ranges, `? L W #`, macros, `cron()`, `rate()` and `@every`. The message says " +
		"what the refusal costs: Debian cron drops the whole file, cronie one line, and AWS fails at apply time.",
	Quiet: "What the scheduler does with the text is not established, or the value is empty or holds a template tag.",
	Bad:   workflowExample(`cron: "@daily"`),
	Good:  workflowExample(`cron: "0 0 * * *"`),

	applies: (*job).isRefused,
	checkJob: func(j *job) *Finding {
		if !j.refusedFor(cron.BadSyntax) {
			return nil // every other kind of refusal has a rule of its own
		}
		return j.refusal()
	},
}
