package terraform

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
)

// A module is the configuration files of one folder. It is shared by every evaluation of a scan.
type module struct {
	folder string
	files  []*extractors.File
	size   int
	// jobs returns the blocks that are in the catalogue or call a local module.
	jobs func() []*node
	// definitions returns, for each root of a reference, what it can name.
	definitions map[string]func() map[string]*node
}

// outputRoot stands for the outputs, which are named from outside the module.
const outputRoot = "output"

var definingBlocks = map[string]string{"var": "variable", "local": "locals", "module": "module", outputRoot: "output"}

func (x *Extractor) module(folder string) *module {
	return x.modules.Get(folder, func() *module { return x.newModule(folder, x.filesOf(folder, isConfiguration)) })
}

func (x *Extractor) filesOf(folder string, wanted func(name string) bool) []*extractors.File {
	var files []*extractors.File
	for _, entry := range x.repository.List(folder) {
		if !wanted(entry.Name()) {
			continue
		}
		if file, err := x.repository.Open(path.Join(folder, entry.Name())); err == nil { // the scan reports the rest
			files = append(files, file)
		}
	}
	return files
}

func (x *Extractor) newModule(folder string, files []*extractors.File) *module {
	m := &module{folder: folder, files: files, definitions: map[string]func() map[string]*node{}}
	for _, file := range files {
		m.size += len(file.Content)
	}
	m.jobs = sync.OnceValue(func() []*node {
		var blocks []*node
		for _, file := range files {
			if x.mayHoldJobs(file.Path, file.Content) {
				blocks = append(blocks, x.body(file).children()...)
			}
		}
		return slices.DeleteFunc(blocks, func(block *node) bool {
			_, isLocal := localSource(folder, block)
			return !isLocal && !x.isCatalogued(block)
		})
	})
	for root, blockType := range definingBlocks {
		m.definitions[root] = sync.OnceValue(func() map[string]*node { return x.index(files, blockType) })
	}
	return m
}

// index returns the blocks of a type by name. For locals, it returns their attributes.
func (x *Extractor) index(files []*extractors.File, blockType string) map[string]*node {
	byName := map[string]*node{}
	for _, file := range files {
		if shape.Index(file.Content, blockType) < 0 {
			continue
		}
		for _, block := range x.body(file).children() {
			if block.key != blockType || block.form != blockForm {
				continue
			}
			definitions := []*node{block}
			if blockType == "locals" {
				definitions = block.children()
			}
			for _, definition := range definitions {
				if byName[definition.name()] == nil {
					byName[definition.name()] = definition
				}
			}
		}
	}
	return byName
}

func (x *Extractor) body(file *extractors.File) *node {
	return x.bodies.Get(file.Name, func() *node {
		if strings.HasSuffix(file.Path, ".json") {
			return newJSONBody(file.Text(), isConfiguration(file.Path))
		}
		return newBody(file.Text())
	})
}

func sourceOf(block *node) string {
	if block.key != "module" {
		return ""
	}
	return block.child("source").literal().Value
}

// localSource returns the folder that a module block calls, if it is given by a path.
func localSource(folder string, block *node) (string, bool) {
	source := sourceOf(block)
	return path.Join(folder, source), isLocalSource(source)
}

func isLocalSource(source string) bool { return strings.HasPrefix(source, ".") }

// registryAddress returns a module's source as the catalogue writes it, whether it comes from a registry or from GitHub,
// where terraform-PROVIDER-NAME holds the module NAME/PROVIDER.
func registryAddress(source string) string {
	source, _, _ = strings.Cut(source, "?")
	for _, registry := range []string{"tfr:///", "tfr://", "registry.terraform.io/", "registry.opentofu.org/"} {
		source = strings.TrimPrefix(source, registry)
	}
	_, repository, onGitHub := strings.Cut(source, "github.com")
	if !onGitHub {
		return strings.TrimRight(source, "/.")
	}
	repository, folder, _ := strings.Cut(strings.TrimLeft(repository, ":/"), "//")
	owner, name, _ := strings.Cut(strings.TrimSuffix(repository, ".git"), "/terraform-")
	provider, name, _ := strings.Cut(name, "-")
	return strings.TrimRight(owner+"/"+name+"/"+provider+"//"+folder, "/.")
}
