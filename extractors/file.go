package extractors

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the byte order mark that some editors put first in a file. It takes up no column.
const BOM = "\uFEFF"

// A File is one source file.
type File struct {
	// Path leads from the root of the repository, with slashes.
	Path string
	// Name leads from the working folder, with slashes. It identifies the file in a scan.
	Name    string
	Content string

	indexOnce  sync.Once
	lineStarts []int
	blocksOnce sync.Once
	blockRunes []int
}

// NewFile returns a file whose name is its path.
func NewFile(path, content string) *File { return &File{Path: path, Name: path, Content: content} }

// Text returns the whole file as text.
func (f *File) Text() Text { return Span{f, 0, len(f.Content)}.Text() }

// Line returns the number of the line, from 1, that holds the byte at offset.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.lines(), offset+1)
	return line
}

// LineSpan returns a line without its line end or a byte order mark. Past either end of the file it is empty.
func (f *File) LineSpan(line int) Span {
	starts := f.lines()
	if line < 1 || line > len(starts) {
		return Span{File: f}
	}
	start, end := starts[line-1], len(f.Content)
	if line < len(starts) {
		end = starts[line] - 1
	}
	if line == 1 && strings.HasPrefix(f.Content, BOM) {
		start = len(BOM)
	}
	return Span{f, start, start + len(strings.TrimSuffix(f.Content[start:end], "\r"))}
}

// Position returns the line and the column in code points, both from 1, of the byte at offset.
func (f *File) Position(offset int) (line, column int) {
	line = f.Line(offset)
	start := min(f.LineSpan(line).Start, offset)
	if offset-start <= blockSize {
		return line, countRunes(f.Content[start:offset]) + 1
	}
	return line, f.runesBefore(offset) - f.runesBefore(start) + 1
}

// blockSize is how often the code points so far are noted, so that a file of one long line is counted only once.
const blockSize = 1024

func (f *File) runesBefore(offset int) int {
	f.blocksOnce.Do(func() {
		f.blockRunes = make([]int, 1+len(f.Content)/blockSize)
		for i := 1; i < len(f.blockRunes); i++ {
			f.blockRunes[i] = f.blockRunes[i-1] + countRunes(f.Content[(i-1)*blockSize:i*blockSize])
		}
	})
	return f.blockRunes[offset/blockSize] + countRunes(f.Content[offset-offset%blockSize:offset])
}

// countRunes counts first bytes, so that a code point cut in two is counted once.
func countRunes(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = make([]int, 1, strings.Count(f.Content, "\n")+1)
		offset := 0
		for line := range strings.Lines(f.Content) {
			if offset += len(line); line[len(line)-1] == '\n' {
				f.lineStarts = append(f.lineStarts, offset)
			}
		}
	})
	return f.lineStarts
}

// A Span is a range of bytes in a file.
type Span struct {
	File       *File
	Start, End int
}

// Source returns the bytes of the span.
func (s Span) Source() string { return s.File.Content[s.Start:s.End] }

// Line returns the number of the line on which the span starts.
func (s Span) Line() int { return s.File.Line(s.Start) }

// Compare orders spans by file name, then by where they start.
func (s Span) Compare(other Span) int {
	if s.File != other.File && s.File.Name != other.File.Name {
		return strings.Compare(s.File.Name, other.File.Name)
	}
	return s.Start - other.Start
}
