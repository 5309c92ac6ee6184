package scan

import (
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/internal/config"
	"github.com/cronvet/cronvet/rules"
)

// A Result is what a scan found.
type Result struct {
	trees    []*tree
	problems []error

	// whole holds each document that concerns the named paths, with all its sites, as rules about a file need them.
	whole []*extractors.Document
	files map[string]standing // by name
}

// A standing is what the user asked for, and decided, about a file.
type standing struct {
	config.Choices
	named, excluded bool
}

func (r *Result) run() *Result {
	r.files = map[string]standing{}
	var found []extractors.Document
	for _, t := range r.trees {
		t.run()
		for _, document := range t.found {
			r.admit(t, document)
		}
		found = append(found, t.found...)
		r.problems = append(r.problems, t.problems...)
	}
	r.whole = slices.DeleteFunc(extractors.Merge(found), func(document *extractors.Document) bool {
		file := r.files[document.File.Name]
		return file.excluded || !file.named && !slices.ContainsFunc(document.Sites, r.concerns)
	})
	return r
}

// admit notes the standing of each file that a document draws on, and puts the user's choices on its jobs.
func (r *Result) admit(t *tree, document extractors.Document) {
	note := func(file *extractors.File) standing {
		known, ok := r.files[file.Name]
		if !ok {
			excluded := t.scopeOf(path.Dir(file.Path)).config.Excludes(t.root, file.Path)
			known = standing{t.choicesFor(file), t.covers(file.Path), excluded}
			r.files[file.Name] = known
		}
		return known
	}
	note(document.File)
	for _, unresolved := range document.Unresolved {
		note(unresolved.At.File)
	}
	for _, site := range document.Sites {
		for _, span := range spansOf(site) {
			note(span.File)
		}
		for i := range site.Uses {
			use := &site.Uses[i]
			choices := note(use.At.File).With(note(site.At.File).Choices)
			use.Zone.Assumed = choices.Timezone
			if choices.Scheduler != nil {
				use.Schedulers, use.Certainty, use.Validator = []*cron.Scheduler{choices.Scheduler}, extractors.Known, nil
			}
		}
	}
}

// spansOf returns every place where a site is written or used.
func spansOf(site *extractors.Site) []extractors.Span {
	spans := append(site.Expression.Sources(), site.At)
	for _, use := range site.Uses {
		spans = append(append(spans, use.At), use.Zone.Name.Sources()...)
	}
	return spans
}

func (r *Result) isNamed(at extractors.Span) bool { return r.files[at.File.Name].named }

func (r *Result) concerns(site *extractors.Site) bool {
	return r.isNamed(site.At) || slices.ContainsFunc(spansOf(site), r.isNamed)
}

// Documents returns, in order of name, what is written or used in the named paths.
func (r *Result) Documents() []*extractors.Document {
	documents := slices.Clone(r.whole)
	for i, document := range documents {
		if !r.files[document.File.Name].named {
			sites := slices.DeleteFunc(slices.Clone(document.Sites), func(site *extractors.Site) bool { return !r.concerns(site) })
			documents[i] = &extractors.Document{File: document.File, Sites: sites}
		}
	}
	return documents
}

// Check returns the findings about what is written or used in the named paths.
func (r *Result) Check(now time.Time) []rules.Finding {
	findings := rules.Check(r.whole, now, func(file *extractors.File) rules.Settings { return r.files[file.Name].Rules })
	return slices.DeleteFunc(findings, func(finding rules.Finding) bool {
		return r.files[finding.At.File.Name].excluded || !r.isNamed(finding.At) && (finding.Site == nil || !r.concerns(finding.Site))
	})
}

// Err returns the paths and configs that could not be read, a line each. The rest of the result stands.
func (r *Result) Err() error {
	slices.SortFunc(r.problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	r.problems = slices.CompactFunc(r.problems, func(a, b error) bool { return a.Error() == b.Error() })
	return errors.Join(r.problems...)
}

// HasBadConfig reports whether some files were checked with the defaults, because their config could not be read.
func (r *Result) HasBadConfig() bool {
	return slices.ContainsFunc(r.trees, func(t *tree) bool { return t.badConfig.Load() })
}

// Roots returns the absolute folder of each repository that was scanned.
func (r *Result) Roots() (roots []string) {
	for _, t := range r.trees {
		if t.root != "" {
			roots = append(roots, t.root)
		}
	}
	return roots
}
