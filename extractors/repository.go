package extractors

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"sync"
	"unsafe"
)

// MaxFileSize is the most that is read of one file, in bytes.
const MaxFileSize = 32 << 20

// ErrTooLarge is the error for a file past MaxFileSize.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)

var errNotRegular = errors.New("not a regular file")

// A Repository lets an extractor follow a reference to another file. It reads each file and folder once.
type Repository struct {
	fsys    fs.FS
	nameOf  func(path string) string
	files   Memo[string, opened]
	folders Memo[string, []fs.DirEntry]
}

type opened struct {
	file *File
	err  error
}

// NewRepository returns the repository rooted at fsys, whose files are named by their paths.
func NewRepository(fsys fs.FS) *Repository {
	return NewNamedRepository(fsys, func(path string) string { return path })
}

// NewNamedRepository is NewRepository for a root that is not the working folder.
func NewNamedRepository(fsys fs.FS, nameOf func(path string) string) *Repository {
	return &Repository{fsys: fsys, nameOf: nameOf}
}

// NewFile returns the file of this repository that has the given path and content.
func (r *Repository) NewFile(path, content string) *File {
	return &File{Path: path, Name: r.nameOf(path), Content: content}
}

// Open returns a file. A path that leads out of the repository is an error.
func (r *Repository) Open(path string) (*File, error) {
	result := r.files.Get(path, func() opened {
		content, err := r.read(path)
		if err != nil {
			return opened{err: err}
		}
		return opened{file: r.NewFile(path, content)}
	})
	return result.file, result.err
}

func (r *Repository) read(path string) (string, error) {
	info, err := fs.Stat(r.fsys, path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errNotRegular
	case info.Size() > MaxFileSize:
		return "", ErrTooLarge
	}
	file, err := r.fsys.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content := make([]byte, info.Size())
	_, err = io.ReadFull(file, content)
	return unsafe.String(unsafe.SliceData(content), len(content)), err // nothing else holds the bytes
}

// List returns the entries of a folder in order of name, or none if it cannot be read.
func (r *Repository) List(folder string) []fs.DirEntry {
	return r.folders.Get(folder, func() []fs.DirEntry {
		entries, _ := fs.ReadDir(r.fsys, folder) // a reference to a missing folder resolves to nothing
		return entries
	})
}

// CheckoutOf returns the top folder of the git checkout that holds a file, since a scan may cover several.
func (r *Repository) CheckoutOf(file string) string {
	folder := path.Dir(file)
	for folder != "." && !slices.ContainsFunc(r.List(folder), func(entry fs.DirEntry) bool { return entry.Name() == ".git" }) {
		folder = path.Dir(folder)
	}
	return folder
}

// A Memo computes each value once, however many goroutines ask. A computation must not ask for its own key.
type Memo[K comparable, V any] struct {
	lock   sync.Mutex
	values map[K]func() V
}

// Get returns the value of key, calling compute if this is the first time.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	m.lock.Lock()
	value, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[K]func() V{}
		}
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.lock.Unlock()
	return value()
}
