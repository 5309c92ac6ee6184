package rules

import (
	"fmt"

	"github.com/cronvet/cronvet/cron"
)

var invalidTimezone = &Rule{
	ID:       "invalid-timezone",
	Severity: Error,
	Summary:  "The scheduler does not know the time zone.",
	Details: "Most schedulers take only names from the IANA database, such as `America/Los_Angeles`, in exactly that case. " +
		"Abbreviations (`PST`) and offsets (`UTC+8`) are refused, or quietly read as another zone.",
	Quiet: "The scheduler takes names from a list that cronvet cannot check.",
	Bad:   cronJobExample(`schedule: "0 8 * * *"`, "timeZone: PST"),
	Good:  cronJobExample(`schedule: "0 8 * * *"`, "timeZone: America/Los_Angeles"),

	applies:  (*job).isAny,
	checkJob: checkZoneName,
}

func checkZoneName(j *job) *Finding {
	if j.refusedFor(cron.BadZone) {
		return j.refusal()
	}
	refusal, name := j.ZoneRefusal, j.use.Zone.Name
	if refusal == nil || refusal.Kind != cron.BadZone {
		return nil
	}
	finding := &Finding{
		At:      name.Span(),
		Message: fmt.Sprintf("%s is not the name of a time zone here, so the job is refused or runs in another zone", quote(name.Value)),
		Advice:  `use a name from the IANA database, such as "Europe/Berlin" or "UTC"`,
	}
	if refusal.Misreading != "" {
		finding.Message = fmt.Sprintf("%s is not a time zone name: %s", quote(name.Value), refusal.Misreading)
	}
	if refusal.Suggestion != "" {
		finding.Advice = fmt.Sprintf("did you mean %s?", quote(refusal.Suggestion))
		finding.Fix = replacement("Write "+quote(refusal.Suggestion), false, name, refusal.Suggestion)
	}
	finding.Evidence = []string{} // next runs in a zone that is not the one meant would mislead
	return finding
}
