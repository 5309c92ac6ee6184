// Package catalog says where schedules live: in this kind of document, this path is a schedule for that scheduler, with
// its zone here and its off switch there. The built-in rows are embedded TOML; users add rows of the same shape.
package catalog

// A Row is one place that holds a schedule.
type Row struct {
	// A row applies to one of: a Kubernetes group and kind, a Terraform resource type, a Terraform module by its source,
	// or the files that match a glob.
	Group    string `toml:"group"`
	Kind     string `toml:"kind"`
	Resource string `toml:"resource"`
	Module   string `toml:"module"`
	File     string `toml:"file"`

	Path Path `toml:"path"`
	// Scheduler is empty where the scheduler has no record.
	Scheduler string `toml:"scheduler"`
	// Validator names a scheduler that must accept the expression first.
	Validator string `toml:"validator"`

	Zone Path `toml:"zone"`
	// DefaultZone is "utc", "cluster" or "host", or empty where it is not known.
	DefaultZone string `toml:"default-zone"`
	// Off lists the switches that each turn the job off.
	Off []Switch `toml:"off"`
	// Window is "opens", "closes" or "masks" for an expression that starts no job.
	Window string `toml:"window"`
	// WhenNever says what happens, other than nothing, when no date matches.
	WhenNever string `toml:"when-never"`
}
