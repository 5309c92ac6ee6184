package cron

import (
	"fmt"
	"strconv"
	"time"
)

// A Frequency says how often a schedule runs in ReferenceYear, by the wall clock.
type Frequency struct {
	// PerDay counts the runs on a day that has any. It is 0 for an interval longer than a day.
	PerDay int
	// Days counts the days that have a run.
	Days    int
	PerYear int
	// The gaps are those from each run of the year to the next run. They are 0 if there is none.
	ShortestGap, LongestGap time.Duration
}

const daysInReferenceYear = 365

// Frequency counts the schedule's runs. It is zero for a schedule that never runs, and for AtStartup and Always.
func (s *Schedule) Frequency() Frequency {
	if s.Form == Interval {
		perYear := int(daysInReferenceYear * oneDay / s.Every)
		return Frequency{int(oneDay / s.Every), min(perYear, daysInReferenceYear), perYear, s.Every, s.Every}
	}
	if !s.dated() || s.Never() {
		return Frequency{}
	}
	f := Frequency{PerDay: s.perDay()}
	var apart gaps // in days
	last := 0
	for month := range s.values(Month).All() {
		start := monthOf(ReferenceYear, month).firstDay - 1
		for date := range s.runDates(ReferenceYear, month).All() {
			if f.Days++; f.Days > 1 {
				apart.add(start + date - last)
			}
			last = start + date
		}
	}
	if f.Days == 0 {
		return f
	}
	if next, ok := s.nextDay(last + 1); ok {
		apart.add(next - last)
	}
	all := s.gapsWithinDay()
	all.addRepeats(apart, secondsPerDay, s.lastTime()-s.firstTime())
	f.PerYear = f.Days * f.PerDay
	f.ShortestGap, f.LongestGap = seconds(all.shortest), seconds(all.longest)
	return f
}

// seconds converts to a Duration, stopping at the longest that one can hold.
func seconds(n int) time.Duration {
	const longest = int64(1<<63-1) / int64(time.Second)
	return time.Duration(min(int64(n), longest)) * time.Second
}

// gaps are the extremes of some distances. Both are 0 if there are none.
type gaps struct{ shortest, longest int }

func (g *gaps) add(gap int) {
	if g.shortest == 0 || gap < g.shortest {
		g.shortest = gap
	}
	g.longest = max(g.longest, gap)
}

// addRepeats adds the pauses between repeats of a pattern that lasts width seconds and starts so many units apart.
func (g *gaps) addRepeats(apart gaps, unit, width int) {
	if apart.longest > 0 {
		g.add(apart.shortest*unit - width)
		g.add(apart.longest*unit - width)
	}
}

func (s *Schedule) gapsWithinDay() gaps {
	var all gaps
	if s.times != nil {
		for i, at := range s.times[1:] {
			all.add(at - s.times[i])
		}
		return all
	}
	width := 0
	for unit, length := range [...]int{Second: 1, Minute: 60, Hour: secondsPerHour} {
		values := s.values(Unit(unit))
		var apart gaps
		for n := range (values &^ (1 << values.Max())).All() {
			apart.add(values.from(n+1).Min() - n)
		}
		all.addRepeats(apart, length, width)
		width += (values.Max() - values.Min()) * length
	}
	return all
}

// String gives the frequency by the shortest period in which it is steady: "720 times a day", "5 times a week",
// "once a month", "62 times a year".
func (f Frequency) String() string {
	const week = 7 * oneDay
	switch {
	case f == Frequency{}:
		return "never"
	case f.PerYear == 0 && f.ShortestGap > 0:
		return "less than once a year"
	case f.PerYear == 0:
		return fmt.Sprintf("0 times in %d", ReferenceYear)
	case f.PerYear == 1 && f.LongestGap == 0:
		return "once"
	case f.Days == daysInReferenceYear && f.PerDay > 0 && f.PerYear == f.Days*f.PerDay:
		return times(f.PerDay) + " a day"
	case f.Days == daysInReferenceYear && f.PerDay > 1:
		return "about " + times((f.PerYear+f.Days/2)/f.Days) + " a day"
	case f.PerDay == 0 && f.ShortestGap == week:
		return "once a week"
	case f.PerDay > 0 && f.LongestGap <= week && f.Days%52 <= 1:
		return times(f.Days/52*f.PerDay) + " a week"
	case f.PerDay > 0 && f.Days%12 == 0 && f.LongestGap <= 5*week:
		return times(f.PerYear/12) + " a month"
	}
	return times(f.PerYear) + " a year"
}

func times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text + " times"
}
