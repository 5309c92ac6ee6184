package golang

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cronvet/cronvet/extractors"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// A packageKey names the files of a folder that have one package clause.
type packageKey struct{ folder, name string }

type loadedPackage struct {
	*program
	// problems holds syntax errors by file name.
	problems map[string]error
	shares   func() map[string]extractors.Document
}

func (x *Extractor) filesOf(folder string) []*extractors.File {
	var files []*extractors.File
	for _, entry := range x.repository.List(folder) {
		if !IsChecked(entry.Name()) {
			continue
		}
		if file, err := x.repository.Open(path.Join(folder, entry.Name())); err == nil { // the scan reports the rest
			files = append(files, file)
		}
	}
	return files
}

func packageName(file *extractors.File) string {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", file.Content, parser.PackageClauseOnly)
	if syntax == nil || syntax.Name == nil {
		return ""
	}
	return syntax.Name.Name
}

// packageOf returns the package of a file. Where no library is imported there is nothing to follow, and the file is
// read alone.
func (x *Extractor) packageOf(file *extractors.File) *loadedPackage {
	folder := path.Dir(file.Path)
	if saved, err := x.repository.Open(file.Path); err == nil && saved.Content == file.Content && x.importsLibrary(folder) {
		return x.packageIn(folder, packageName(file))
	}
	return x.load(folder, []*extractors.File{file})
}

func (x *Extractor) packageIn(folder, name string) *loadedPackage {
	return x.packages.Get(packageKey{folder: folder, name: name}, func() *loadedPackage {
		return x.load(folder, slices.DeleteFunc(x.filesOf(folder), func(file *extractors.File) bool {
			return packageName(file) != name
		}))
	})
}

func (x *Extractor) load(folder string, files []*extractors.File) *loadedPackage {
	loaded := &loadedPackage{problems: map[string]error{}}
	fileSet := token.NewFileSet()
	var sources []Source
	var trees []*ast.File
	for _, file := range files {
		syntax, err := parser.ParseFile(fileSet, file.Path, file.Content, parser.AllErrors|parser.SkipObjectResolution)
		loaded.problems[file.Name] = err
		sources, trees = append(sources, Source{file, syntax}), append(trees, syntax)
	}
	info := &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
	}
	// Everything that comes from an import is an error here, and the checker goes on past each.
	config := types.Config{Importer: emptyImporter{}, Error: func(error) {}, FakeImportC: true}
	pkg, _ := config.Check(folder, fileSet, trees, info)
	loaded.program = newProgram(sources, pkg, info)
	loaded.imported = func(importPath string) *program { return x.imported(folder, importPath) }
	loaded.shares = sync.OnceValue(loaded.share)
	return loaded
}

// An emptyImporter gives every import a package that declares nothing.
type emptyImporter struct{}

func (emptyImporter) Import(importPath string) (*types.Package, error) {
	prefix, _, _ := module.SplitPathVersion(importPath)
	name := path.Base(cmp.Or(prefix, importPath))
	if l := libraryAt(importPath); l != nil {
		name = l.name
	}
	pkg := types.NewPackage(importPath, name)
	pkg.MarkComplete()
	return pkg, nil
}

// imported returns the package that an import path leads to, if that is in the module of a folder.
func (x *Extractor) imported(folder, importPath string) *program {
	definition, err := x.repository.Open(path.Join(folder, "go.mod"))
	if err != nil {
		if folder == path.Dir(folder) {
			return nil
		}
		return x.imported(path.Dir(folder), importPath)
	}
	inside, isOwn := strings.CutPrefix(importPath+"/", modfile.ModulePath([]byte(definition.Content))+"/")
	if !isOwn {
		return nil
	}
	folder = path.Join(folder, inside)
	for _, file := range x.filesOf(folder) {
		if name := packageName(file); name != "main" {
			return x.packageIn(folder, name).program
		}
	}
	return nil
}
