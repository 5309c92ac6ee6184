// Package golang finds the schedules that Go code hands to cron libraries, and the strings in it that look like
// schedules.
//
// The libraries are rows of a table (libraries.go). From each call or field in it, values are followed back to where they
// are written (trace.go): the expression (text.go), the options of the scheduler (scheduler.go) and its zone (zone.go).
// No import has to be loaded for that, so the code need not compile.
package golang

import (
	"errors"
	"go/scanner"
	"path"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
)

// An Extractor reads Go files.
type Extractor struct {
	repository *extractors.Repository
	// importers holds, by folder, whether a file there imports a library.
	importers extractors.Memo[string, bool]
	packages  extractors.Memo[packageKey, *loadedPackage]
}

// New returns the extractor for a repository.
func New(repository *extractors.Repository) *Extractor { return &Extractor{repository: repository} }

// Claims implements extractors.Extractor.
func (*Extractor) Claims(name string) bool { return IsChecked(name) }

// IsChecked reports whether a file is Go and no test. Tests hand wrong expressions to parsers on purpose.
func IsChecked(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}

// MayHold implements extractors.Extractor.
func (*Extractor) MayHold(_ string, content []byte) bool { return MayHold(content) }

// MayHold reports whether a file imports a library or has a cron-shaped string. A package with no such file has no
// schedule.
func MayHold(content []byte) bool { return mayHold(shape.View(content)) }

func mayHold(content string) bool {
	return importsLibrary(content) || hasShapedString(content) || strings.Contains(content, "%d * *")
}

func importsLibrary(content string) bool {
	imports, _, _ := strings.Cut(content, "\nfunc ")
	return shape.Mentions(imports, "cron", "gronx", "quartz", "asynq", "temporal", "pocketbase", "beego", "batch/") &&
		slices.ContainsFunc(libraries, func(l *library) bool {
			return strings.Contains(imports, l.path+`"`) && strings.Contains(content, l.marker)
		})
}

// hasShapedString leaves out arithmetic and comments, where no quote comes first on the line.
func hasShapedString(content string) bool {
	for start := range shape.Find(content) {
		before := content[max(0, start-maxLength):start]
		before = strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
		if strings.ContainsAny(before, "\"`") && !strings.HasPrefix(before, commentMarker) {
			return true
		}
	}
	return false
}

// Linked implements extractors.Extractor. Another file may hand this one's constants to a library.
func (x *Extractor) Linked(file *extractors.File) bool {
	return hasShapedString(file.Content) || x.importsLibrary(path.Dir(file.Path))
}

func (x *Extractor) importsLibrary(folder string) bool {
	return x.importers.Get(folder, func() bool {
		return slices.ContainsFunc(x.filesOf(folder), func(file *extractors.File) bool {
			return importsLibrary(file.Content)
		})
	})
}

// Extract implements extractors.Extractor. A file that imports a library also answers for what is found in the files
// that MayHold passes over, and in other packages.
func (x *Extractor) Extract(file *extractors.File) extractors.Document {
	document := extractors.Document{File: file}
	if !mayHold(file.Content) {
		return document
	}
	loaded := x.packageOf(file)
	document.Add(loaded.shares()[file.Name])
	if importsLibrary(file.Content) {
		document.Add(loaded.shares()[unclaimed])
	}
	for i, site := range document.Sites {
		own := *site // the scan changes sites
		own.Uses = slices.Clone(site.Uses)
		document.Sites[i] = &own
	}
	document.Add(syntaxError(file, loaded.problems[file.Name]))
	return document
}

// unclaimed is the share of a package's findings that is in no file that MayHold lets through.
const unclaimed = ""

// share divides what a package holds among its files, by name.
func (p *program) share() map[string]extractors.Document {
	owners := map[*extractors.File]string{}
	for _, file := range p.files {
		if mayHold(file.Content) {
			owners[file.File] = file.Name
		}
	}
	shares, found := map[string]extractors.Document{}, p.find()
	add := func(at extractors.Span, part extractors.Document) {
		share := shares[owners[at.File]]
		share.Add(part)
		shares[owners[at.File]] = share
	}
	for _, site := range found.Sites {
		add(site.At, extractors.Document{Sites: []*extractors.Site{site}})
	}
	for _, unresolved := range found.Unresolved {
		add(unresolved.At, extractors.Document{Unresolved: []extractors.Unresolved{unresolved}})
	}
	return shares
}

func syntaxError(file *extractors.File, err error) extractors.Document {
	problems, _ := errors.AsType[scanner.ErrorList](err)
	if len(problems) == 0 {
		return extractors.Document{}
	}
	offset := min(problems[0].Pos.Offset, len(file.Content))
	at := extractors.Span{File: file, Start: offset, End: offset}
	if shape.HasTag(file.LineSpan(at.Line()).Source()) {
		const reason = "the file is a template, and not Go until it is rendered"
		return extractors.Document{Unresolved: []extractors.Unresolved{{At: at, Reason: reason}}}
	}
	return extractors.Document{Unparsed: []extractors.Unparsed{{At: at, Reason: "invalid Go: " + problems[0].Msg}}}
}
