package helm

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// A template is a parsed file. Its own body is the tree with no name.
type template struct {
	file  *extractors.File
	trees map[string]*parse.Tree
	err   error
}

// A definition is the body of a file, or one that it names with "define".
type definition struct {
	file *extractors.File
	body *parse.ListNode
}

func (c *chart) template(file *extractors.File) *template {
	return c.templates.Get(file.Path, func() *template {
		t := &template{file: file, trees: map[string]*parse.Tree{}}
		if nestsTooDeep(file.Content) {
			t.err = errors.New("its blocks nest too deep")
			return t
		}
		parser := parse.New("")
		parser.Mode = parse.SkipFuncCheck
		_, t.err = parser.Parse(file.Content, "", "", t.trees)
		return t
	})
}

// nestsTooDeep guards the parser's stack. Every "else" counts, since a chain of them nests too.
func nestsTooDeep(source string) bool {
	const maxBlocks = 20_000
	opened := 0
	for _, keyword := range []string{"if", "with", "range", "block"} {
		opened += strings.Count(source, keyword)
	}
	return opened > maxBlocks && strings.Count(source, "{{") > maxBlocks
}

// definition returns a named template that bears on a schedule, or nil.
func (c *chart) definition(name string) *definition {
	return c.definitions.Get(name, func() *definition {
		for _, file := range c.files() {
			_, body, found := strings.Cut(file.Content, `define "`+name+`"`)
			if body, _, _ = strings.Cut(body, `define "`); !found || !NamesSetting(name) && !setsSchedule(body) {
				continue
			}
			if parsed := c.template(file).trees[name]; parsed != nil {
				return &definition{file, parsed.Root}
			}
		}
		return nil
	})
}

// entryPoints returns the bodies through which what a file holds gets into a manifest: its own, and those of the files
// that include its definitions. A definition that no file includes, as in a library, is its own entry point.
func (c *chart) entryPoints(t *template) []definition {
	var points []definition
	add := func(t *template, name string) {
		if parsed := t.trees[name]; parsed != nil && !slices.Contains(points, definition{t.file, parsed.Root}) {
			points = append(points, definition{t.file, parsed.Root})
		}
	}
	add(t, "")
	for _, name := range slices.Sorted(maps.Keys(t.trees)) {
		if name == "" || c.definition(name) == nil || !c.mayHold(t.trees[name].Root.String()) {
			continue
		}
		included := false
		for _, file := range c.files() {
			if strings.Count(file.Content, `"`+name+`"`) > strings.Count(file.Content, `define "`+name+`"`) {
				add(c.template(file), "")
				included = included || !strings.HasSuffix(file.Path, ".tpl")
			}
		}
		if !included {
			add(t, name)
		}
	}
	return points
}

// render returns the documents of a template for one set of values.
func (c *chart) render(t *template, values *tree.Node, matters tree.Filter) ([]*tree.Node, extractors.Document) {
	fail := func(reason string) extractors.Document {
		return extractors.Document{Unparsed: []extractors.Unparsed{{At: extractors.Span{File: t.file}, Reason: reason}}}
	}
	if t.err != nil {
		return nil, fail(strings.Replace(t.err.Error(), "template: :", "line ", 1))
	}
	var roots []*tree.Node
	var found extractors.Document
	for _, point := range c.entryPoints(t) {
		for _, contrary := range []bool{false, true} {
			w := walker{chart: c, output: &tree.Template{}, contrary: contrary}
			w.output.Write(w.call(point, w.top(point.file, values)))
			if w.steps > maxSteps {
				return nil, fail("it expands past the limit")
			}
			more, faults := w.output.Parse(matters)
			roots = append(roots, more...)
			if found.Add(faults); !w.passedLiteral {
				break
			}
		}
	}
	return roots, found
}

// setsSchedule reports whether the text of a template, outside its tags, starts a manifest or has a schedule's key.
func setsSchedule(source string) bool {
	for line := range strings.Lines(source) {
		key, _, found := strings.Cut(strings.TrimLeft(line, " -"), ":")
		if found && !strings.ContainsAny(key, "{ ") && (key == "kind" && line[0] != ' ' || key == "jobTemplate" || shape.Mentions(key, "cron", "schedule") && NamesSetting(key)) {
			return true
		}
	}
	return shape.Within([]byte(source))
}
