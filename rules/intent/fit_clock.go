package intent

import (
	"slices"

	"github.com/cronvet/cronvet/cron"
)

// manyRunsPerDay is the count from which a job that is said to run "at 3am" runs then only by chance.
const manyRunsPerDay = 24

func (c Claims) testClocks(t Timing) Verdict {
	if t.Schedule.Chosen() {
		return Verdict{Kind: Clock}
	}
	listed := len(c.clocks) > 2 // "at 00:00, 01:00, 02:00 and so on"
	byChance := len(c.clocks) > 0 && !listed && len(c.periods) == 0 && t.Schedule.Frequency().PerDay >= manyRunsPerDay
	verdict, claim := judge(Clock, c.clocks, func(claim clock) bool {
		if claim.anyHour {
			return t.Schedule.Field(cron.Minute).Values.Has(claim.minutes)
		}
		fits := func(shift int) bool { return claim.fitsShifted(t, shift) }
		// People who name their zone in one comment leave it out of the next.
		return !byChance && (slices.ContainsFunc(claim.shifts(t), fits) ||
			claim.zones == nil && !t.Chosen && t.Nearby != nil && slices.ContainsFunc(t.shifts(t.Nearby()), fits))
	})
	if verdict.Against == nil && len(c.clocks) == 1 {
		claim = c.clocks[0] // a time that fits still says which of the runs was meant
	}
	if shifts := t.shifts(claim.zones); claim.Words != "" && !claim.anyHour && len(shifts) > 0 {
		verdict.Minutes, verdict.Shift, verdict.Zoned = claim.minutes, shifts[len(shifts)-1], claim.zones != nil
		verdict.Exact = slices.Min(shifts) == slices.Max(shifts) && !claim.eitherHalf && claim.early <= 15
	}
	return verdict
}

// shifts adds the readings that cannot be ruled out. A host in an unknown zone could be any number of hours from a zone
// that the text names, and people whose clocks are on UTC for half the year do not name theirs in summer.
func (c clock) shifts(t Timing) []int {
	shifts := t.shifts(c.zones)
	if len(c.zones) == 0 && !t.Chosen {
		return append(shifts, 60)
	}
	if t.Location == nil && slices.ContainsFunc(shifts, func(shift int) bool { return shift != 0 }) {
		for hour := range 24 {
			shifts = append(shifts, hour*60)
		}
	}
	return shifts
}

// fitsShifted reports whether a run is at this time on a clock that is so many minutes ahead of the schedule's.
func (c clock) fitsShifted(t Timing, shift int) bool {
	for off := -c.early; off <= c.late; off++ {
		if at := c.minutes - shift + off; t.runsAt(at) || c.eitherHalf && t.runsAt(at+12*60) {
			return true
		}
	}
	return false
}
