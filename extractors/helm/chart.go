package helm

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// A chart is the folder of one. Each of its parts is read on first need.
type chart struct {
	*Charts
	folder string

	files, scheduled func() []*extractors.File // all templates, and those that may hold a schedule
	keys             func() map[string]bool    // the values that bear on those schedules
	defaults         func() *tree.Node
	overlays         func() []*tree.Node
	dependencies     func() []dependency
	templates        extractors.Memo[string, *template]
	definitions      extractors.Memo[string, *definition]
}

type dependency struct{ name, alias, folder string }

func (c *Charts) chart(folder string) *chart {
	return c.charts.Get(folder, func() *chart {
		ch := &chart{Charts: c, folder: folder}
		ch.files = sync.OnceValue(func() []*extractors.File { return ch.filesUnder(path.Join(folder, "templates")) })
		ch.scheduled = sync.OnceValue(func() []*extractors.File {
			return slices.DeleteFunc(slices.Clone(ch.files()), func(file *extractors.File) bool { return !c.mayHold(file.Content) })
		})
		ch.keys = sync.OnceValue(ch.findKeys)
		ch.defaults = sync.OnceValue(func() *tree.Node { return ch.values("values.yaml") })
		ch.overlays = sync.OnceValue(ch.findOverlays)
		ch.dependencies = sync.OnceValue(ch.findDependencies)
		return ch
	})
}

func (c *chart) filesUnder(folder string) []*extractors.File {
	var files []*extractors.File
	for _, entry := range c.repo.List(folder) {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() {
			files = append(files, c.filesUnder(name)...)
		} else if file, err := c.repo.Open(name); err == nil && (isYAML(name) || path.Ext(name) == ".tpl") {
			files = append(files, file)
		}
	}
	return files
}

func isYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }

// findKeys returns the last key of each reference on a line of the templates that sets a schedule, zone or switch.
func (c *chart) findKeys() map[string]bool {
	keys := map[string]bool{}
	for _, file := range c.scheduled() {
		for line := range strings.Lines(file.Content) {
			key, _, _ := strings.Cut(strings.TrimSpace(line), ":")
			if !strings.Contains(line, "{{") || !NamesSetting(key) && !strings.Contains(line, "* *") && key != "startingDeadlineSeconds" {
				continue
			}
			for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(" |(){}\"\r\n", c) }) {
				if at := strings.LastIndexByte(word, '.'); at >= 0 {
					keys[word[at+1:]] = true
				}
			}
		}
	}
	return keys
}

// values returns the part of a file of values that bears on schedules, or nil if there is none.
func (c *chart) values(name string) *tree.Node {
	file, err := c.repo.Open(path.Join(c.folder, name))
	if err != nil {
		return nil
	}
	keys, bears := c.keys(), name == "values.yaml"
	matters := func(key, value string) bool {
		return keys[key] || NamesSetting(key) || strings.ContainsAny(value, "*@") && shape.Within([]byte(value))
	}
	for document := range tree.Documents(file.Text()) {
		if !bears && !tree.Holds(document.Value, matters) {
			continue
		}
		if root, _ := tree.ParseOutline(document, matters); root.Is(tree.Map) && root.Get("apiVersion") == nil {
			return root
		}
	}
	return nil
}

func (c *chart) findOverlays() []*tree.Node {
	var overlays []*tree.Node
	for _, entry := range c.repo.List(c.folder) {
		if name := entry.Name(); isYAML(name) && name != "values.yaml" && name != "Chart.yaml" {
			if overlay := c.values(name); overlay != nil {
				overlays = append(overlays, overlay)
			}
		}
	}
	return overlays
}

func (c *chart) findDependencies() []dependency {
	var dependencies []dependency
	for _, name := range []string{"Chart.yaml", "requirements.yaml"} {
		file, err := c.repo.Open(path.Join(c.folder, name))
		if err != nil || !strings.Contains(file.Content, "dependencies") {
			continue
		}
		roots, _ := tree.ParseYAML(file.Text())
		for _, item := range append(roots, nil)[0].Get("dependencies").Items() {
			d := dependency{name: item.Get("name").Value(), alias: item.Get("alias").Value()}
			folder := path.Join(c.folder, "charts", d.name)
			if relative, ok := strings.CutPrefix(item.Get("repository").Value(), "file://"); ok {
				folder = path.Join(c.folder, relative)
			}
			if c.isChart(folder) {
				d.folder = folder
			}
			dependencies = append(dependencies, d)
		}
	}
	for _, entry := range c.repo.List(path.Join(c.folder, "charts")) {
		folder := path.Join(c.folder, "charts", entry.Name())
		if c.isChart(folder) && !slices.ContainsFunc(dependencies, func(d dependency) bool { return d.folder == folder }) {
			dependencies = append(dependencies, dependency{name: entry.Name(), folder: folder})
		}
	}
	return dependencies
}
