package extractors

// A Zone is what a file says about the time zone of a job. A prefix inside the expression is left to the parser.
type Zone struct {
	// Name is the zone as stated, if it is.
	Name Text
	// FromVariable is set when Name comes from a CRON_TZ line, which not every daemon obeys.
	FromVariable bool
	// Unresolved is set when a zone is stated, but its value cannot be known.
	Unresolved bool
	// Default applies when no zone is stated.
	Default DefaultZone
	// Assumed is the user's word, from --timezone or the config, for a default that is not fixed.
	Assumed string
	// Field names the setting that states a zone for this kind of job, such as "spec.timeZone", if there is one.
	Field string
	// Strays are zones written nearby that do not move the schedule.
	Strays []StrayZone
}

// A DefaultZone is the zone of a job that states none.
type DefaultZone uint8

// The default zones.
const (
	UnknownZone DefaultZone = iota // not established, or set somewhere out of sight
	FixedUTC                       // UTC, by the scheduler's own rule
	ClusterZone                    // that of a cluster's controller, which is nearly always UTC
	HostZone                       // that of whichever machine runs the job
)

// A StrayZone is a zone setting that the scheduler does not read.
type StrayZone struct {
	Kind      StrayKind
	Key, Name Text
}

// A StrayKind says why a zone setting is not read.
type StrayKind uint8

// The kinds of stray zone.
const (
	// JobVariable is TZ in a crontab or a container: the job sees it, the scheduler does not.
	JobVariable StrayKind = iota
	// WrongKey is a near miss of the real key, such as timezone for timeZone, or that key at the wrong depth.
	WrongKey
)
