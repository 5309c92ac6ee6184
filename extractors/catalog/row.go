// Package catalog says where schedules live: in this kind of document, this path is a schedule for that scheduler, with
// its zone here and its off switch there. The built-in rows are embedded TOML; users add rows of the same shape.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
)

// A Row is one place that holds a schedule.
type Row struct {
	// A row applies to one of: a Kubernetes group and kind, a Terraform resource type, a Terraform module by its source,
	// a CloudFormation resource type, the values of a Helm chart by its name, or the files that match a glob.
	Group    string `toml:"group"`
	Kind     string `toml:"kind"`
	Resource string `toml:"resource"`
	Module   string `toml:"module"`
	Type     string `toml:"type"`
	Chart    string `toml:"chart"`
	File     string `toml:"file"`
	// Label says what the job is, where its kind or type does not.
	Label string `toml:"label"`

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
	// Opening leads to the expression that opens the window which this one closes.
	Opening Path `toml:"opening"`
	// Length leads to the duration of the window that this expression opens.
	Length Path `toml:"length"`
	// Guard leads to a condition that, when present, may hold back runs.
	Guard Path `toml:"guard"`
	// WhenNever says what happens, other than nothing, when no date matches.
	WhenNever string `toml:"when-never"`
}

var (
	defaultZones = map[string]extractors.DefaultZone{
		"": extractors.UnknownZone, "utc": extractors.FixedUTC, "cluster": extractors.ClusterZone,
		"host": extractors.HostZone,
	}
	windowRoles = map[string]extractors.WindowRole{
		"": extractors.NoWindow, "opens": extractors.OpensWindow, "closes": extractors.ClosesWindow,
		"masks": extractors.MasksWindow,
	}
)

// Validate reports what is wrong with a row.
func (r Row) Validate() error {
	subjects := slices.DeleteFunc(r.subjects(), func(subject string) bool { return subject == "" })
	_, zoneKnown := defaultZones[r.DefaultZone]
	_, windowKnown := windowRoles[r.Window]
	switch {
	case len(subjects) != 1:
		return errors.New("a site needs exactly one of kind, resource, module, type, chart and file")
	case (r.Group == "") != (r.Kind == ""):
		return errors.New("a site needs group and kind together, as in the manifest's apiVersion and kind")
	case len(r.Path) == 0:
		return errors.New("a site needs a path")
	case !doublestar.ValidatePattern(r.File):
		return fmt.Errorf("file %q is not a valid glob", r.File)
	case !zoneKnown:
		return fmt.Errorf("default-zone %q is not one of utc, cluster and host", r.DefaultZone)
	case !windowKnown:
		return fmt.Errorf("window %q is not one of opens, closes and masks", r.Window)
	}
	return cmp.Or(checkScheduler(r.Scheduler), checkScheduler(r.Validator))
}

func checkScheduler(id string) error {
	if _, ok := cron.Lookup(id); ok || id == "" {
		return nil
	}
	var ids []string
	for _, scheduler := range cron.Schedulers() {
		ids = append(ids, scheduler.ID)
	}
	if nearest, ok := cron.Nearest(id, ids); ok {
		return fmt.Errorf("unknown scheduler %q: did you mean %q?", id, nearest)
	}
	return fmt.Errorf("unknown scheduler %q", id)
}

func (r Row) subjects() []string {
	return []string{r.Kind, r.Resource, r.Module, r.Type, r.Chart, r.File}
}

func (r Row) samePlace(other Row) bool {
	return r.Group == other.Group && slices.Equal(r.subjects(), other.subjects()) && slices.Equal(r.Path, other.Path)
}

// Use returns what the row alone says about a job that runs on an expression.
func (r Row) Use(expression string) extractors.Use {
	use := extractors.Use{
		Kind:      cmp.Or(r.Label, cmp.Or(r.subjects()...)),
		WhenNever: r.WhenNever,
		Zone:      extractors.Zone{Default: defaultZones[r.DefaultZone], Field: r.Zone.String()},
		Window:    extractors.Window{Role: windowRoles[r.Window]},
	}
	use.Validator, _ = cron.Lookup(r.Validator)
	if scheduler, ok := cron.Lookup(r.Scheduler); ok {
		use.Schedulers = []*cron.Scheduler{scheduler}
	} else {
		use.Schedulers, use.Certainty = shape.Family(expression), extractors.Unrecorded
	}
	return use
}
