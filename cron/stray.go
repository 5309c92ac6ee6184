package cron

import (
	"slices"
	"time"
)

// strayRuns returns the runs that robfig/cron loses or adds around a change, besides those at the times that the change
// skips or repeats. The library looks for a day by stepping from midnight to midnight, and for an hour by adding whole
// hours until it sees hour 0. A day with no midnight, or a change of half an hour, throws it off.
func (s *Schedule) strayRuns(c change, zone *time.Location) []Disruption {
	skipsMidnight := c.forward() && (c.at+c.before)%secondsPerDay == 0
	if !skipsMidnight && c.size()%secondsPerHour == 0 {
		return nil
	}
	const reach = 2 * secondsPerDay
	var meant []int64
	s.walk(c.at-reach, zone, func(run int64) bool {
		meant = append(meant, run)
		return run < c.at+reach
	})
	var actual []int64
	if len(meant) > 0 && meant[0] < c.at+reach {
		last := meant[len(meant)-1]
		for t := s.stepTo(time.Unix(c.at-reach, 0).In(zone), last); t.Unix() <= last; t = s.stepTo(t.Add(time.Second), last) {
			actual = append(actual, t.Unix())
		}
	} else {
		return nil
	}
	var strays []Disruption
	report := func(runs, others []int64, outcome Outcome) {
		for _, run := range runs {
			if _, found := slices.BinarySearch(others, run); !found {
				_, offset := time.Unix(run, 0).In(zone).Zone()
				strays = append(strays, s.disruption(c, zone, run+int64(offset), outcome))
			}
		}
	}
	report(meant, actual, Lost)
	report(actual, meant, Doubled)
	return strays
}

// stepTo finds the first run at or after t as robfig/cron does, or else some time after limit.
func (s *Schedule) stepTo(t time.Time, limit int64) time.Time {
	// The library rounds down to a whole unit only before its first step, and checks a coarser unit again only when it
	// sees a finer one start over at 0.
	stepped := false
	for unit := DayOfMonth; t.Unix() <= limit; {
		if s.matches(unit, t) {
			if unit == Second {
				break
			}
			unit--
			continue
		}
		if !stepped {
			t, stepped = startOf(unit, t), true
		}
		if t = stepOn(unit, t); unit == DayOfMonth || clockValue(unit, t) == 0 {
			unit = DayOfMonth
		}
	}
	return t
}

func (s *Schedule) matches(unit Unit, t time.Time) bool {
	if unit == DayOfMonth {
		return s.RunsOn(t.Date())
	}
	return s.values(unit).Has(clockValue(unit, t))
}

func clockValue(unit Unit, t time.Time) int {
	hour, minute, second := t.Clock()
	return [...]int{Second: second, Minute: minute, Hour: hour}[unit]
}

func startOf(unit Unit, t time.Time) time.Time {
	year, month, day := t.Date()
	switch unit {
	case DayOfMonth:
		return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
	case Hour:
		return time.Date(year, month, day, t.Hour(), 0, 0, 0, t.Location())
	case Minute:
		return t.Truncate(time.Minute)
	}
	return t
}

func stepOn(unit Unit, t time.Time) time.Time {
	if unit != DayOfMonth {
		return t.Add([...]time.Duration{Second: time.Second, Minute: time.Minute, Hour: time.Hour}[unit])
	}
	t = t.AddDate(0, 0, 1)
	hours := t.Hour()
	if hours > 12 {
		hours -= 24
	}
	return t.Add(-time.Duration(hours) * time.Hour)
}
