package reporters

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/internal/jobs"
	"github.com/cronvet/cronvet/internal/timeline"
)

// Timeline writes a week of starts for a person: the heat map, the busiest minutes, and what clock changes do.
func Timeline(p *Printer, week *timeline.Week) {
	first, last := week.Days[0].Date, week.Days[len(week.Days)-1].Date
	p.paragraph(Bold, fmt.Sprintf("Starts of %s, %s to %s, in %s",
		Count(week.Drawn, "job"), first.Format("2 January"), last.Format("2 January 2006"), first.Location()))
	if week.Drawn > 0 {
		p.heatMap(week)
	}
	p.meetings(week.Busiest)
	p.disruptions(week.Disruptions)
	p.frequent(week.Frequent)
	if notes := weekNotes(week); notes != "" {
		p.Printf("\n")
		p.paragraph(Dim, notes)
	}
}

func (p *Printer) meetings(meetings []timeline.Meeting) {
	if len(meetings) > 0 {
		p.Printf("\n%s\n", p.Paint(Bold, "Busiest minutes"))
	}
	for _, meeting := range meetings {
		label := "  " + Count(len(meeting.Jobs), "job") + " "
		p.hanging(p.Paint(Yellow, label), len(label), meetingTimes(meeting.Times))
		p.jobTable(meeting.Jobs)
	}
}

// meetingTimes returns "at 00:00 every day", "at 03:00 on Mon, Thu" or "at 04:00 on Mon, and 27 more times".
func meetingTimes(times []time.Time) string {
	clock := times[0].Format("15:04")
	var days []string
	for _, at := range times {
		if at.Format("15:04") == clock {
			days = append(days, at.Format("Mon"))
		}
	}
	text := "at " + clock + " on " + strings.Join(slices.Compact(slices.Clone(days)), ", ")
	if len(days) >= len(timeline.Week{}.Days) {
		text = "at " + clock + " every day"
	}
	if more := len(times) - len(days); more > 0 {
		text += ", and at " + Count(more, "other time") + " in the week"
	}
	return text
}

var outcomeNames = map[cron.Outcome]string{
	cron.Lost: "lost", cron.Doubled: "doubled", cron.Moved: "moved", cron.UnknownOutcome: "undocumented",
}

func (p *Printer) disruptions(disruptions []timeline.Disruption) {
	if len(disruptions) > 0 {
		p.Printf("\n%s\n", p.Paint(Bold, "Runs that a clock change touches"))
	}
	for _, d := range disruptions {
		label := "  " + outcomeNames[d.Outcome] + " "
		text := d.Wall.Format("Mon 2 Jan 15:04") + " in " + d.Change.Location().String()
		if d.Outcome == cron.Moved {
			text += ", to " + d.MovedTo.Format("15:04")
		}
		p.hanging(p.Paint(Red, label), len(label), text)
		p.jobTable(d.Jobs)
	}
}

func (p *Printer) frequent(frequent []timeline.Frequent) {
	if len(frequent) == 0 {
		return
	}
	p.Printf("\n%s\n", p.Paint(Bold, fmt.Sprintf("Not drawn: %s with more than %d runs a day",
		Count(len(frequent), "job"), timeline.MostPerDay)))
	shown, rest := firstFew(frequent, jobsPerMinute)
	for _, f := range shown {
		p.jobRow("  "+inFigures.Replace(f.Frequency.String())+": ", f.Job)
	}
	for _, line := range rest {
		p.Printf("  %s\n", line)
	}
}

func (p *Printer) jobTable(all []jobs.Job) {
	shown, rest := firstFew(all, jobsPerMinute)
	for _, j := range shown {
		p.jobRow("    ", j)
	}
	for _, line := range rest {
		p.Printf("    %s\n", line)
	}
}

// jobRow gives a job one line, however long its name and its path are.
func (p *Printer) jobRow(label string, j jobs.Job) {
	const placeColumn = 44
	room := max(placeColumn-2-len(label), 10)
	name := label + elide(cmp.Or(j.Use.Name, j.Use.Kind), room, room/3)
	p.Printf("%s  %s\n", Pad(name, placeColumn-2), p.Paint(Dim, elide(jobPlace(j), pageWidth-placeColumn, 0)))
}

// weekNotes accounts for the jobs that the rest of the page does not.
func weekNotes(week *timeline.Week) string {
	var notes []string
	if len(week.LeftOut) > 0 {
		counts := mapped(slices.Sorted(maps.Keys(week.LeftOut)), func(reason timeline.Reason) string {
			return fmt.Sprintf("%d %s", week.LeftOut[reason], reason)
		})
		notes = append(notes, "Left out: "+strings.Join(counts, ", ")+".")
	}
	for _, zone := range slices.Sorted(maps.Keys(week.Unzoned)) {
		notes = append(notes, zone+" is assumed for "+Count(week.Unzoned[zone], "job")+" with no stated zone.")
	}
	return strings.Join(notes, " ")
}
