package cron

import "time"

// A Scheduler records how one program reads and runs an expression. One parser and one evaluator serve every record,
// so each difference between schedulers is a named trait here.
type Scheduler struct {
	ID   string // as in --scheduler: "debian-cron"
	Name string // as in a sentence: "Debian cron"

	// Layouts lists the accepted orders of fields.
	Layouts []Layout
	// Sunday is the number that the week starts from: 0, or 1 on Quartz and its kin.
	Sunday int
	// PrefersUpperCase is set where the vendor documents names in upper case only.
	PrefersUpperCase bool

	// MinimumGap is the shortest time between runs that the platform honours. Where a shorter one is refused, Parse
	// says so.
	MinimumGap time.Duration
	// BusyOnTheHour is set where the vendor says that runs at minute 0 are delayed or dropped.
	BusyOnTheHour bool
	// WarnsOfClockChanges is set where the vendor advises against times that a clock change skips or repeats.
	WarnsOfClockChanges bool

	// Refusal says what a refused expression costs, as a clause: "Debian cron ignores the whole file".
	Refusal string
	// Crontab is nil unless the scheduler is a daemon that reads crontab files.
	Crontab *CrontabTraits
}

// A Layout is an order of fields.
type Layout []Unit
