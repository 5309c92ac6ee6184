package git

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/cronvet/cronvet/extractors"
)

// An entry is a file, link or folder of a Tree, and its own fs.DirEntry.
type entry struct {
	tree     *Tree
	path, id string
	mode     fs.FileMode
	// changed is set when the work tree's copy may differ.
	changed  bool
	children []fs.DirEntry
}

func (e *entry) Name() string      { return path.Base(e.path) }
func (e *entry) IsDir() bool       { return e.mode.IsDir() }
func (e *entry) Type() fs.FileMode { return e.mode }

func (e *entry) Info() (fs.FileInfo, error) {
	if !e.mode.IsRegular() {
		return info{entry: e}, nil
	}
	opened, err := e.open()
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return opened.Stat()
}

func (e *entry) open() (fs.File, error) {
	switch {
	case e.IsDir():
		return &file{info: info{entry: e}, ReadCloser: unreadable{fs.ErrInvalid}, unlisted: e.children}, nil
	case e.changed:
		return e.unpack()
	}
	onDisk, err := os.Open(filepath.Join(e.tree.Root, e.path))
	if err != nil {
		return nil, err
	}
	stat, err := onDisk.Stat()
	if err != nil {
		onDisk.Close()
		return nil, err
	}
	return &file{info: info{e, stat.Size()}, ReadCloser: onDisk}, nil
}

func (e *entry) unpack() (fs.File, error) {
	content, size, err := e.tree.blobs.read(e.id)
	switch {
	case err != nil:
		return nil, &fs.PathError{Op: "open", Path: e.path, Err: err}
	case size > extractors.MaxFileSize:
		return &file{info: info{e, size}, ReadCloser: unreadable{extractors.ErrTooLarge}}, nil
	}
	return &file{info: info{e, size}, ReadCloser: io.NopCloser(bytes.NewReader(content))}, nil
}

// info is the fs.FileInfo of an entry.
type info struct {
	*entry
	size int64
}

func (i info) Size() int64        { return i.size }
func (i info) Mode() fs.FileMode  { return i.mode | 0o444 }
func (i info) ModTime() time.Time { return time.Time{} }
func (i info) Sys() any           { return nil }

// A file is an open entry.
type file struct {
	io.ReadCloser
	info     info
	unlisted []fs.DirEntry
}

func (f *file) Stat() (fs.FileInfo, error) { return f.info, nil }

func (f *file) ReadDir(count int) ([]fs.DirEntry, error) {
	switch {
	case !f.info.IsDir():
		return nil, &fs.PathError{Op: "readdir", Path: f.info.path, Err: errNotFolder}
	case count > 0 && len(f.unlisted) == 0:
		return nil, io.EOF
	case count <= 0 || count > len(f.unlisted):
		count = len(f.unlisted)
	}
	listed := append([]fs.DirEntry{}, f.unlisted[:count]...) // callers sort it
	f.unlisted = f.unlisted[count:]
	return listed, nil
}

// unreadable is the content of a folder, or of a file that is too large.
type unreadable struct{ err error }

func (u unreadable) Read([]byte) (int, error) { return 0, u.err }
func (u unreadable) Close() error             { return nil }
