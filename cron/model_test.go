package cron_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cronvet/cronvet/cron"
)

// TestMain sets the seed and size of the property tests, which -rapid.seed and -rapid.checks override.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "300")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// A model is five fields as plain lists of values. It shares no code with the engine.
type model struct {
	texts  [5]string
	values [5][]int
}

var modelBounds = [5][2]int{{0, 59}, {0, 23}, {1, 31}, {1, 12}, {0, 6}}

func drawModel(t *rapid.T) (m model) {
	for i, bounds := range modelBounds {
		var items []string
		for range rapid.SampledFrom([]int{1, 1, 1, 2, 3}).Draw(t, "items") {
			from := rapid.IntRange(bounds[0], bounds[1]).Draw(t, "from")
			to := rapid.IntRange(from, bounds[1]).Draw(t, "to")
			step := rapid.IntRange(2, 12).Draw(t, "step")
			switch shape := rapid.IntRange(0, 5).Draw(t, "shape"); {
			case shape < 2 && len(items) == 0:
				from, to, step = bounds[0], bounds[1], 1
				items = append(items, "*")
			case shape == 2:
				from, to = bounds[0], bounds[1]
				items = append(items, fmt.Sprint("*/", step))
			case shape == 3:
				items = append(items, fmt.Sprint(from, "-", to, "/", step))
			case shape == 4:
				step = 1
				items = append(items, fmt.Sprint(from, "-", to))
			default:
				to = from
				items = append(items, fmt.Sprint(from))
			}
			for n := from; n <= to; n += step {
				m.values[i] = append(m.values[i], n)
			}
		}
		m.texts[i] = strings.Join(items, ",")
	}
	return m
}

func (m model) String() string { return strings.Join(m.texts[:], " ") }

func (m model) starred(field int) bool { return m.texts[field][0] == '*' }

// onDay follows Vixie cron, in which either day field will do unless one starts with a star.
func (m model) onDay(t time.Time, alwaysBoth bool) bool {
	date, weekday := slices.Contains(m.values[2], t.Day()), slices.Contains(m.values[4], int(t.Weekday()))
	if !alwaysBoth && !m.starred(2) && !m.starred(4) {
		date, weekday = date || weekday, true
	}
	return date && weekday && slices.Contains(m.values[3], int(t.Month()))
}

func (m model) matches(t time.Time, alwaysBoth bool) bool {
	return slices.Contains(m.values[0], t.Minute()) && slices.Contains(m.values[1], t.Hour()) && m.onDay(t, alwaysBoth)
}

func wallClock(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
}

// tickingRuns wakes every minute and looks at the clock, as Jenkins does.
func (m model) tickingRuns(from, until time.Time) (runs []time.Time) {
	for t := from; t.Before(until); t = t.Add(time.Minute) {
		if m.matches(t, true) {
			runs = append(runs, t)
		}
	}
	return runs
}

// vixieRuns also keeps the latest time that the clock has shown, and runs a fixed job once for each minute up to it.
func (m model) vixieRuns(from, until time.Time) (runs []time.Time) {
	latest := wallClock(from).Add(-time.Minute)
	for t := from; t.Before(until); t = t.Add(time.Minute) {
		if m.starred(0) || m.starred(1) {
			latest = wallClock(t).Add(-time.Minute)
		}
		for latest.Before(wallClock(t)) {
			if latest = latest.Add(time.Minute); m.matches(latest, false) {
				runs = append(runs, t)
			}
		}
	}
	return runs
}

// drawDays returns three days around a clock change.
func drawDays(t *rapid.T, locations []*time.Location) (from, until time.Time) {
	location := rapid.SampledFrom(locations).Draw(t, "zone")
	year, month := rapid.IntRange(2027, 2040).Draw(t, "year"), rapid.SampledFrom([]time.Month{2, 7}).Draw(t, "month")
	from = time.Date(year, month, 28, 0, 0, 0, 0, location)
	if _, change := from.ZoneBounds(); !change.IsZero() {
		from = change.Add(-time.Duration(rapid.IntRange(61, 36*60).Draw(t, "minutes before")) * time.Minute)
	}
	return from, from.Add(72 * time.Hour)
}

func TestRunsMatchTheModel(t *testing.T) {
	var locations []*time.Location
	for _, name := range []string{
		"America/New_York", "Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kolkata", "UTC",
	} {
		locations = append(locations, zone(t, name))
	}
	for id, runs := range map[string]func(model, time.Time, time.Time) []time.Time{
		"jenkins": model.tickingRuns, "debian-cron": model.vixieRuns,
	} {
		t.Run(id, func(outer *testing.T) {
			rapid.Check(outer, func(t *rapid.T) {
				m := drawModel(t)
				from, until := drawDays(t, locations)
				// Most drawn dates would miss the three days.
				if rapid.IntRange(0, 3).Draw(t, "keep the dates") < 3 {
					for i := 2; i < 5; i++ {
						m.texts[i], m.values[i] = "*", everyValue(modelBounds[i])
					}
				}
				schedule, want := parse(outer, id, m.String()), runs(m, from, until)
				if got := runsBetween(schedule, from, until); !slices.EqualFunc(got, want, time.Time.Equal) {
					t.Fatalf("%q from %v:\n got %v\nwant %v", m, from, got, want)
				}
				want = slices.CompactFunc(want, time.Time.Equal)
				for i := 1; i < len(want); i++ {
					if next, _ := schedule.Next(want[i-1]); !next.Equal(want[i]) {
						t.Fatalf("%q after %v: got %v, want %v", m, want[i-1], next, want[i])
					}
				}
			})
		})
	}
}

func everyValue(bounds [2]int) (values []int) {
	for n := bounds[0]; n <= bounds[1]; n++ {
		values = append(values, n)
	}
	return values
}

// runDays returns the model's days in the 28 years after which the calendar repeats.
func (m model) runDays() (days []time.Time) {
	first := time.Date(cron.ReferenceYear, 1, 1, 0, 0, 0, 0, time.UTC)
	for day := first; day.Year() < cron.ReferenceYear+28; day = day.Add(24 * time.Hour) {
		if m.onDay(day, false) {
			days = append(days, day)
		}
	}
	return days
}

func (m model) timesOfDay() (times []time.Duration) {
	for minute := range 24 * 60 {
		if slices.Contains(m.values[0], minute%60) && slices.Contains(m.values[1], minute/60) {
			times = append(times, time.Duration(minute)*time.Minute)
		}
	}
	return times
}

func (m model) frequency() (f cron.Frequency) {
	days, times := m.runDays(), m.timesOfDay()
	var previous time.Time
	for _, day := range days {
		f.PerDay = len(times)
		for _, at := range times {
			run := day.Add(at)
			if gap := run.Sub(previous); f.PerYear > 0 {
				f.LongestGap = max(f.LongestGap, gap)
				if f.ShortestGap == 0 || gap < f.ShortestGap {
					f.ShortestGap = gap
				}
			}
			if day.Year() > cron.ReferenceYear {
				return f
			}
			previous = run
			f.PerYear++
		}
		f.Days++
	}
	return f
}

func TestFrequencyMatchesTheModel(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		m := drawModel(t)
		schedule, want := parse(outer, "debian-cron", m.String()), m.frequency()
		if got := schedule.Frequency(); got != want || schedule.Never() != (want.PerDay == 0) {
			t.Fatalf("%q: got %#v, want %#v", m, got, want)
		}
	})
}

func TestCoversMatchesTheModel(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		a, other := drawModel(t), drawModel(t)
		b, field := a, rapid.IntRange(0, 4).Draw(t, "the field that differs")
		b.texts[field], b.values[field] = other.texts[field], other.values[field]
		times := a.timesOfDay()
		extraDay := slices.ContainsFunc(b.runDays(), func(day time.Time) bool { return !a.onDay(day, false) })
		extraTime := slices.ContainsFunc(b.timesOfDay(), func(at time.Duration) bool { return !slices.Contains(times, at) })
		want := !extraDay && !extraTime || len(b.runDays()) == 0
		if got := parse(outer, "debian-cron", a.String()).Covers(parse(outer, "debian-cron", b.String())); got != want {
			t.Fatalf("%q covers %q: %t", a, b, got)
		}
	})
}
