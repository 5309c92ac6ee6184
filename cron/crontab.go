package cron

// CrontabTraits says how a daemon reads the parts of a crontab that are not the expression.
type CrontabTraits struct {
	// ZoneVariable is the reach of a CRON_TZ line.
	ZoneVariable ZoneReach
}

// A ZoneReach says which jobs a CRON_TZ line moves.
type ZoneReach uint8

// The reaches of a CRON_TZ line.
const (
	NoJobs ZoneReach = iota
	LaterJobs
	AllJobs
)
