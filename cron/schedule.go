package cron

import "time"

// ReferenceYear is the year in which runs are counted, so that no figure depends on today's date.
const ReferenceYear = 2027

// A Schedule is an expression as one scheduler reads it. It is safe for concurrent use.
type Schedule struct {
	Scheduler *Scheduler
	// Text is the whole expression, which every Span refers to.
	Text string
	Form Form
	// Every is the time between the runs of an Interval.
	Every time.Duration
	// At is the wall-clock time of a Once, as if in UTC. It is zero if the one run is when the schedule is created.
	At time.Time
	// Location is the zone that the expression itself names, at ZoneSpan, or else nil.
	Location *time.Location
	ZoneSpan Span

	fields   [Year + 1]Field
	relative []relativeDay
	years    []progression // empty for every year
	// times lists the seconds of the day, in order, where they are not every combination of the time fields' values.
	times []int

	clock      clockTraits
	dayRule    DayRule
	ruleStated bool // the expression itself asks for BothDays
	impossible bool // no year has a matching date
	chosen     bool
	wildcard   bool // the minute or hour starts with *
}

// A Form is a kind of schedule.
type Form uint8

// The forms of a schedule.
const (
	Calendar  Form = iota // fields, macros and English dates
	Interval              // @every, rate(), "every 5 minutes": counted from a start, not tied to the clock
	Once                  // at()
	AtStartup             // @reboot
	Always                // a window that is always open
)

// A DayRule says how the day of the month and the day of the week combine.
type DayRule uint8

// The ways in which the day fields combine.
const (
	BothDays    DayRule = iota // a date must match both, which is also the case when one is a star
	EitherDay                  // a date may match either
	UnknownDays                // the vendor does not say; run times assume EitherDay, as POSIX has it
)

// Field returns one field of a Calendar schedule. A field that is only implied has Values, but no Text or Items.
func (s *Schedule) Field(unit Unit) *Field { return &s.fields[unit] }

// DayRule says how this expression's day fields combine on its scheduler.
func (s *Schedule) DayRule() DayRule { return s.dayRule }

// Chosen reports whether the scheduler picks some value itself, as for H, ~ and @daily-random. Counts then hold, but
// the clock times are only an example.
func (s *Schedule) Chosen() bool { return s.chosen }

// UnderZoneVariable returns the schedule as it runs when its zone comes from a crontab's CRON_TZ line. On cronie, such
// a line turns off the catching up of runs that a clock change skips.
func (s *Schedule) UnderZoneVariable() *Schedule {
	if s.Scheduler.variableClock == (clockTraits{}) {
		return s
	}
	under := *s
	under.clock = s.Scheduler.variableClock
	return &under
}

func (s *Schedule) values(unit Unit) Set { return s.fields[unit].Values }

// restricts reports whether a field other than the year leaves out any value.
func (s *Schedule) restricts(unit Unit) bool { return s.values(unit) != unit.all() }

// dated reports whether the schedule runs at times that a calendar can name.
func (s *Schedule) dated() bool { return s.Form == Calendar || s.Form == Once && !s.At.IsZero() }
