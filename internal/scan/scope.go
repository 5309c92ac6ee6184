package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/internal/config"
	"github.com/cronvet/cronvet/internal/walk"
)

// A scope is the part of a tree that one config governs. It is the walk's visitor there.
type scope struct {
	*tree
	config     *config.Config
	extractors []extractors.Extractor
}

func (s *scope) Admits(entry walk.Entry) bool {
	if _, named := s.named[entry.Path]; named || !entry.IsFolder && !s.claims(entry.Path) {
		return false // what is named is read in its own turn
	}
	return (s.above[entry.Path] || !entry.Ignored()) && !s.config.Excludes(s.root, entry.Path)
}

func (s *scope) Enter(folder string, entries []fs.DirEntry) walk.Visitor {
	if walk.Has(entries, config.FileName) || walk.Has(entries, ".git") {
		return s.scopeOf(folder)
	}
	return s
}

func (s *scope) Fail(file string, err error) {
	if s.covers(file) {
		s.report(problem(s.nameOf(file), err))
	}
}

func (s *scope) Visit(file string, buffer *walk.Buffer) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Fail(file, fmt.Errorf("not checked because of a bug in cronvet: %v", cause))
		}
	}()
	err := s.read(file, buffer)
	if _, named := s.named[file]; err != nil && (named || !errors.Is(err, fs.ErrNotExist)) {
		s.Fail(file, err)
	}
}

func (s *scope) claims(file string) bool {
	return slices.ContainsFunc(s.extractors, func(e extractors.Extractor) bool { return e.Claims(file) })
}

func (s *scope) read(file string, buffer *walk.Buffer) error {
	opened, err := s.fsys.Open(file)
	if err != nil {
		return err
	}
	defer opened.Close()
	content, more, err := buffer.Fill(opened, extractors.MaxFileSize+1)
	if err == nil && !more {
		s.extract(file, content)
		return nil
	}
	for err == nil {
		if slices.ContainsFunc(s.extractors, func(e extractors.Extractor) bool { return e.Claims(file) && e.MayHold(file, content) }) {
			at := extractors.Span{File: s.repository.NewFile(file, "")}
			s.keep(extractors.Document{File: at.File, Unparsed: []extractors.Unparsed{{At: at, Reason: extractors.ErrTooLarge.Error()}}})
			break
		}
		if !more {
			break
		}
		content, more, err = buffer.Fill(opened, extractors.MaxFileSize)
	}
	return err
}

func (s *scope) extract(name string, content []byte) {
	if walk.IsBinary(content) {
		return
	}
	if walk.IsUTF16(content) {
		content, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(content) // never fails after a mark
		content = append([]byte(extractors.BOM), content...)
	}
	var document extractors.Document
	file := func() *extractors.File {
		if document.File == nil {
			document.File = s.repository.NewFile(name, string(content))
		}
		return document.File
	}
	for _, extractor := range s.extractors {
		if !extractor.Claims(name) {
			continue
		}
		if s.unfiltered || extractor.MayHold(name, content) {
			document.Add(extractor.Extract(file()))
		}
		if s.mayWiden(name) && extractor.Linked(file()) {
			s.widen(name)
		}
	}
	if !document.IsEmpty() || holdsIgnore(content) {
		file()
		s.keep(document)
	}
}

// holdsIgnore looks for the directive by its rarest part first.
func holdsIgnore(content []byte) bool {
	return bytes.Contains(content, []byte(extractors.IgnoreDirective[len("cron"):]))
}

// goPackage visits the Go files of one folder, any of which may use a constant of a named one.
type goPackage struct{ *scope }

func (p goPackage) Enter(string, []fs.DirEntry) walk.Visitor { return p }

func (p goPackage) Admits(entry walk.Entry) bool {
	return !entry.IsFolder && isGo(entry.Path) && !p.covers(entry.Path) && p.scope.Admits(entry)
}
