package reporters

import (
	"fmt"
	"slices"
	"time"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/internal/explain"
)

// calendarWidth is seven days of four columns, as in "[13]".
const calendarWidth = 7 * 4

// runsAndCalendar writes the next runs, and beside them the month of the first.
func (p *Printer) runsAndCalendar(e *explain.Explanation) {
	if len(e.Runs) == 0 {
		if form := e.Schedule.Form; form != cron.AtStartup && form != cron.Always {
			p.Printf("\n%s\n", p.paint(bold, noRuns(e)))
		}
		return
	}
	runs := append([]string{runsHeading(e.Schedule)}, runLines(e.Runs)...)
	var month []painted
	if e.Schedule.Form != cron.Interval {
		month = p.calendar(e)
	}
	p.Printf("\n")
	for i := range max(len(runs), len(month)) {
		var left string
		var right painted
		if i < len(runs) {
			left = runs[i]
		}
		if i < len(month) {
			left, right = pad(left, pageWidth-calendarWidth-2), month[i]
		}
		if i == 0 {
			p.Printf("%s%s\n", p.paint(bold, left), right)
		} else {
			p.Printf("%s%s\n", left, right)
		}
	}
}

func noRuns(e *explain.Explanation) string {
	const layout = "2 Jan 2006 15:04"
	if e.Until.IsZero() {
		return "No runs from " + e.From.Format(layout) + " on"
	}
	return "No runs from " + e.From.Format(layout) + " until " + e.Until.Format(layout)
}

func runsHeading(schedule *cron.Schedule) string {
	switch {
	case schedule.Form == cron.Interval:
		return "Next runs, counted from when the job is started"
	case schedule.Chosen():
		return "Next runs, for example"
	}
	return "Next runs"
}

// runLines gives each run by its own clock and, where that differs, in UTC.
func runLines(runs []time.Time) []string {
	clock := "15:04"
	if slices.ContainsFunc(runs, func(run time.Time) bool { return run.Second() != 0 }) {
		clock = time.TimeOnly
	}
	return mapped(runs, func(run time.Time) string {
		line := run.Format("  Mon _2 Jan 2006 " + clock + " MST")
		if zone, _ := run.Zone(); zone == "UTC" {
			return line
		}
		return pad(line, len("  Mon 02 Jan 2006 "+clock+" CEST")) + run.UTC().Format(" = Mon "+clock+" UTC")
	})
}

// calendar returns the month of the first run, with the days that have a run in brackets.
func (p *Printer) calendar(e *explain.Explanation) []painted {
	month := e.Runs[0]
	lines := []painted{p.paint(bold, month.Format(" January 2006")), p.paint(dim, " Mo  Tu  We  Th  Fr  Sa  Su")}
	var gap string // held back, so that no line ends in spaces
	first := time.Date(month.Year(), month.Month(), 1, 0, 0, 0, 0, time.UTC)
	for day := first; day.Month() == month.Month(); day = day.AddDate(0, 0, 1) {
		if column := int(day.Weekday()+6) % 7; column == 0 || day.Day() == 1 {
			lines, gap = append(lines, ""), pad("", 4*column)
		}
		cell, after := painted(fmt.Sprintf(" %2d", day.Day())), " "
		if e.RunsOn(day.Date()) {
			cell, after = p.paint(inverse, fmt.Sprintf("[%2d]", day.Day())), ""
		}
		lines[len(lines)-1] += painted(gap) + cell
		gap = after
	}
	return lines
}
