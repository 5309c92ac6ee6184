package cron

import "slices"

// SameRuns reports whether two schedules, of any schedulers, run at the same wall-clock times.
func (s *Schedule) SameRuns(other *Schedule) bool { return s.Covers(other) && other.Covers(s) }

// Covers reports whether s runs at every wall-clock time at which other does, from ReferenceYear on. Zones are not
// compared. Where run times cannot be known, as for intervals and chosen values, it is true only of like schedules.
func (s *Schedule) Covers(other *Schedule) bool {
	switch {
	case !s.dated() || !other.dated():
		return s.Form == other.Form && s.Every == other.Every && s.At.Equal(other.At)
	case s.chosen || other.chosen:
		return s.Text == other.Text
	}
	return s.coversTimes(other) && s.coversDates(other) || other.Never()
}

func (s *Schedule) coversTimes(other *Schedule) bool {
	for _, unit := range [...]Unit{Minute, Hour, Second} {
		if other.values(unit)&^s.values(unit) != 0 {
			return false
		}
	}
	if s.times == nil {
		return true
	}
	for at := range other.timesOfDay {
		if _, found := slices.BinarySearch(s.times, at); !found {
			return false
		}
	}
	return true
}

func (s *Schedule) coversDates(other *Schedule) bool {
	if len(s.years) == 0 && len(other.years) == 0 {
		return !slices.ContainsFunc(everyKindOfYear[:], func(year int) bool { return !s.coversYear(other, year) })
	}
	const horizon = 2099 // the last year that every scheduler can name
	year, ok := other.nextYear(ReferenceYear)
	for last := max(year, horizon); ok && year <= last; year, ok = other.nextYear(year + 1) {
		if !s.coversYear(other, year) {
			return false
		}
	}
	return true
}

func (s *Schedule) coversYear(other *Schedule, year int) bool {
	for month := range other.values(Month).All() {
		if other.runDates(year, month)&^s.runDates(year, month) != 0 {
			return false
		}
	}
	return true
}
