package reporters

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/internal/changes"
	"github.com/cronvet/cronvet/internal/jobs"
)

// headings introduce the changes whose first kind is each of these.
var headings = map[changes.Kind]struct {
	text  string
	style Style
}{
	changes.Broken:      {"No longer valid", Red},
	changes.Retimed:     {"Retimed", Yellow},
	changes.Rezoned:     {"Moved to another zone", Yellow},
	changes.SwitchedOff: {"Switched off", Yellow},
	changes.SwitchedOn:  {"Switched on", Yellow},
	changes.Mended:      {"Now valid", Bold},
	changes.Removed:     {"Removed", Bold},
	changes.Added:       {"Added", Bold},
	changes.Unresolved:  {"Removed, or no longer resolved (cronvet list says why)", Bold},
	changes.Resolved:    {"Added, or resolved only now", Bold},
	changes.Respelled:   {"Respelled, with no change in timing", Bold},
	changes.Renamed:     {"Renamed, with no change in timing", Bold},
	changes.Moved:       {"Moved to another file, with no change in timing", Bold},
}

// Diff writes how run times changed since a revision, for a person.
func Diff(p *Printer, report changes.Report) {
	for _, section := range sections(report.Changes) {
		heading := headings[section[0].Kinds[0]]
		p.Printf("%s\n", p.Paint(heading.style, fmt.Sprintf("%s: %d", heading.text, len(section))))
		p.section(section)
		p.Printf("\n")
	}
	p.paragraph(Bold, diffClosing(report))
}

// section writes changes of one kind. Where many jobs in several files came, went or kept their timing, it only counts
// them, so that they do not bury the jobs that now run at other times.
func (p *Printer) section(section []changes.Change) {
	const mostInFull = 20
	shared, perFile := share(section), map[string]int{}
	for _, change := range section {
		perFile[change.Latest().Site.At.File.Name]++
	}
	if section[0].Kinds[0] >= changes.Removed && len(shared) > mostInFull && len(perFile) > 1 {
		p.fileCounts(perFile)
		return
	}
	for _, change := range shared {
		p.sharedChange(change)
	}
}

func (p *Printer) fileCounts(perFile map[string]int) {
	const mostFiles = 10
	files := slices.SortedFunc(maps.Keys(perFile), func(a, b string) int {
		return cmp.Or(perFile[b]-perFile[a], strings.Compare(a, b))
	})
	p.Printf("\n")
	for _, file := range files[:min(len(files), mostFiles)] {
		p.Printf("%5d in %s\n", perFile[file], file)
	}
	if len(files) > mostFiles {
		p.Printf("  and others in %s\n", Count(len(files)-mostFiles, "more file"))
	}
	p.Printf("  %s\n", p.Paint(Dim, "name a file or folder after the revision to see its jobs"))
}

func (p *Printer) sharedChange(change *sharedChange) {
	const widestExpression = 28
	p.Printf("\n")
	p.changedJobs(change.jobs)
	width := min(widestExpression, max(Width(change.before.expression), Width(change.after.expression)))
	line := func(style Style, sign string, side wording) {
		label := "    " + sign + " " + Pad(side.expression, width) + "  "
		if Width(side.expression) > width {
			p.Printf("%s\n", p.Paint(style, strings.TrimRight(label, " ")))
			label = "        "
		}
		if side.expression != "" {
			p.hanging(p.Paint(style, label), Width(label), side.sentence)
		}
	}
	if change.before == change.after {
		line(Cyan, " ", change.after)
	} else {
		line(Red, "-", change.before)
		line(Green, "+", change.after)
	}
	if change.effect != "" {
		p.hanging("    = ", len("    = "), change.effect)
	}
}

// changedJobs names the first few jobs. A place is never cut, so that an editor can open it.
func (p *Printer) changedJobs(all []jobs.Job) {
	shown, rest := firstFew(all, jobsPerChange)
	for _, j := range shown {
		title, place, gap := "  "+jobTitle(j.Use.Kind, j.Use.Name), jobPlace(j), Painted("  ")
		if Width(title)+len(gap)+Width(place) > pageWidth {
			gap = "\n    "
		}
		p.Printf("%s%s%s\n", title, gap, p.Paint(Dim, place))
	}
	for _, line := range rest {
		p.Printf("  %s\n", line)
	}
}
