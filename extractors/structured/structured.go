// Package structured finds the schedules in YAML, JSON and TOML: by the catalogue where it has a row, and else by their
// looks. It has package helm fill in a chart's templates, and package kustomize apply patches, before it reads those.
package structured

import (
	"path"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/catalog"
	"github.com/cronvet/cronvet/extractors/helm"
	"github.com/cronvet/cronvet/extractors/kustomize"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// An Extractor reads YAML, JSON and TOML files, but not GitHub workflows.
type Extractor struct {
	repo           *extractors.Repository
	catalog        *catalog.Catalog
	charts         *helm.Charts
	kustomizations *kustomize.Kustomizations
}

// New returns the extractor for one scan.
func New(repo *extractors.Repository, cat *catalog.Catalog) *Extractor {
	e := &Extractor{repo: repo, catalog: cat, kustomizations: kustomize.New(repo)}
	e.charts = helm.New(repo, func(source string) bool { return e.mayHoldDocument(source, nil) })
	return e
}

// Claims implements extractors.Extractor.
func (e *Extractor) Claims(path string) bool {
	return formatOf(path) != noFormat && !strings.Contains(path, ".github/workflows/") && !isGenerated(path)
}

// MayHold implements extractors.Extractor.
func (e *Extractor) MayHold(path string, content []byte) bool {
	text := shape.View(content)
	return e.mayHoldDocument(text, e.catalog.ForFile(filledIn(path))) || mayPatch(path, text) || mayGiveValues(path, text)
}

// Extract implements extractors.Extractor.
func (e *Extractor) Extract(file *extractors.File) extractors.Document {
	r := e.newReader(file)
	if helm.IsTemplate(file) {
		r.readChartTemplate(file)
	} else {
		r.readFile(file)
	}
	return r.finish()
}

// Embedded returns the schedules in YAML or JSON text that lies inside another file. Text that is neither has none.
func (e *Extractor) Embedded(source extractors.Text) extractors.Document {
	if source.IsZero() {
		return extractors.Document{}
	}
	r := e.newReader(source.Span().File)
	r.readEmbedded(source, "")
	return r.finish()
}

// Linked implements extractors.Extractor.
func (e *Extractor) Linked(file *extractors.File) bool {
	folder := path.Dir(file.Path)
	switch {
	case helm.IsTemplate(file), kustomize.IsKustomization(file.Path), e.charts.Takes(file.Path):
		return true
	case !e.MayHold(file.Path, []byte(file.Content)):
		return false
	}
	return e.kustomizations.Near(folder) || slices.ContainsFunc(e.repo.List(folder), isTerraform)
}

func (r *reader) readFile(file *extractors.File) {
	roots, faults := r.parse(file.Text(), file.Path, formatOf(file.Path))
	r.addFaults(faults, isTemplate(file))
	patched, isPatch := r.kustomizations.Patched(file)
	for _, resource := range patched {
		r.readPatched(resource)
	}
	for _, root := range roots {
		if !isPatch {
			r.readCatalogued(root, file.Path)
		}
		for _, release := range r.charts.ReleasesOf(file.Path, root) {
			r.readRelease(release, "", false)
		}
		r.readLoose(root)
	}
}

func (r *reader) readChartTemplate(file *extractors.File) {
	roots, faults := r.charts.Render(file, r.filter(r.catalog.ForFile(filledIn(file.Path))))
	if r.addFaults(faults, true); faults.Unparsed != nil { // its literals can still be read
		literal, _ := r.parse(file.Text(), file.Path, yamlFormat)
		roots = append(roots, literal...)
	}
	for _, root := range roots {
		r.readCatalogued(root, file.Path)
		r.readLoose(root)
	}
}

// maxEmbedding bounds documents inside documents, each of which is parsed anew.
const maxEmbedding = 4

// readEmbedded reads text that stands for a file of some name, which may be empty.
func (r *reader) readEmbedded(source extractors.Text, name string) (parsed bool) {
	if r.embedding++; r.embedding <= maxEmbedding {
		format := formatOf(name)
		if trimmed := strings.TrimSpace(source.Value); strings.HasPrefix(trimmed, "{") && !strings.HasPrefix(trimmed, "{{") {
			format = jsonFormat
		}
		roots, _ := r.parse(source, name, format)
		for _, root := range roots {
			if !root.Is(tree.Scalar) {
				r.readCatalogued(root, name)
				r.readLoose(root)
				parsed = true
			}
		}
	}
	r.embedding--
	return parsed
}

func (r *reader) parse(source extractors.Text, path string, format format) ([]*tree.Node, extractors.Document) {
	switch {
	case format == jsonFormat, format == eitherFormat && strings.HasPrefix(strings.TrimSpace(source.Value), "{"):
		return tree.ParseJSON(source)
	case format == tomlFormat:
		return tree.ParseTOML(source)
	}
	var roots []*tree.Node
	var found extractors.Document
	rows := r.catalog.ForFile(filledIn(path))
	for document := range tree.Documents(source) {
		if !r.mayHoldDocument(document.Value, rows) && !mayGiveValues(path, document.Value) {
			continue
		}
		root, faults := tree.ParseOutline(document, r.filter(rows))
		if root != nil {
			roots = append(roots, root)
		} else if !r.mayHoldDocument(document.Value, rows) {
			continue
		}
		found.Add(faults)
	}
	return roots, found
}

// addFaults notes what did not parse. A template need not be valid until it is filled in, so it is only unresolved.
func (r *reader) addFaults(faults extractors.Document, template bool) {
	if template {
		for _, unparsed := range faults.Unparsed {
			r.unresolved(unparsed.At, "the template cannot be read without running it: "+unparsed.Reason)
		}
		faults.Unparsed = nil
	}
	r.found.Add(faults)
}
