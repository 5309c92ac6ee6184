package rules

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cronvet/cronvet/cron"
)

var unevenStep = &Rule{
	ID:       "uneven-step",
	Severity: Warning,
	Summary:  "A step does not divide its field, so one gap is much shorter than the others.",
	Details: "`*/40` in the minutes runs at :00 and :40: 40 minutes apart, then 20. It is a warning when the short gap is at " +
		"most half the step, or when the text promises the exact interval, and otherwise a note.",
	Quiet: "The range is written out (`0-59/40`), the step is every second day, or the text allows for it (\"roughly\"). A " +
		"step of three days, or one that is only mildly uneven (`*/7` minutes, `*/5` hours), is a note unless the text " +
		"promises it.",
	Bad:  cronJobExample(`schedule: "*/40 * * * *"`),
	Good: cronJobExample(`schedule: "*/30 * * * *"`),

	applies:  (*job).startsByCalendar,
	yieldsTo: []*Rule{fieldCount, subDailyAccident, dayStarStep, stepExceedsRange},
	checkJob: checkUnevenStep,
}

func checkUnevenStep(j *job) *Finding {
	if j.claims.Rough || j.claims.Deliberate {
		return nil
	}
	var worst *Finding
	for _, unit := range []cron.Unit{cron.Second, cron.Minute, cron.Hour, cron.DayOfMonth, cron.Month} {
		if finding := j.unevenField(j.field(unit)); finding != nil && (worst == nil || finding.Severity > worst.Severity) {
			worst = finding
		}
	}
	return worst
}

func (j *job) unevenField(field *cron.Field) *Finding {
	if len(field.Items) != 1 || field.Values.Len() < 2 {
		return nil
	}
	item, unit := field.Items[0], steps[field.Unit]
	low, _ := field.Unit.Bounds()
	step, size := item.Step, sizeOf(field)
	wholeField := item.Kind == cron.Star || item.Kind == cron.Single && field.Values.Min()-low < step
	short := field.Values.Min() + size - field.Values.Max()
	if !wholeField || step < 2 || short == step || !j.wraps(field) {
		return nil
	}
	// Months differ in length, so no step of days is even, and people who write a small one know that.
	inDays := field.Unit == cron.DayOfMonth
	if inDays && (step == 2 || j.claims.MonthDays() == field.Values) {
		return nil
	}
	finding := &Finding{
		Severity: Note,
		At:       j.at(field.Span),
		Message: fmt.Sprintf("%s is not every %s: the step starts again with each %s, so one gap is %s",
			j.quoted(), counted(step, unit.noun), unit.cycle, counted(short, unit.noun)),
		Advice:   `if uneven gaps are fine, say "roughly" in a comment beside it`,
		rewrites: append(j.asInterval(field, step), j.withEvenStep(field)...),
	}
	if short <= step/2 && (!inDays || step > 3) {
		finding.Severity = Warning
	}
	if claim, promised := j.claims.StatesInterval(time.Duration(step) * unit.length); promised {
		finding.Severity = Warning
		finding.Message = says(claim) + ", but " + finding.Message
	}
	return finding
}

// wraps reports whether the schedule ever goes straight on from the end of a field to its start. In "*/40 9 * * *" the
// step only lists two times.
func (j *job) wraps(field *cron.Field) bool {
	if field.Unit >= cron.Hour {
		return true
	}
	coarser := j.field(field.Unit + 1).Values
	return coarser&(coarser>>1) != 0
}

// withEvenStep rewrites a step as the next smaller one that divides the field, or for days as a list of even spacing.
func (j *job) withEvenStep(field *cron.Field) []string {
	item := field.Items[0]
	if field.Unit == cron.DayOfMonth {
		lists := map[int]string{7: "1,8,15,22", 10: "1,11,21", 14: "1,15", 15: "1,16", 28: "1", 29: "1", 30: "1"}
		if list, ok := lists[item.Step]; ok {
			return j.withField(field.Unit, list)
		}
		return nil
	}
	step := item.Step
	for sizeOf(field)%step != 0 {
		step--
	}
	return []string{j.with(change{item.StepSpan, strconv.Itoa(step)})}
}
