package walk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Disk is the tree below a folder. Unlike os.DirFS it takes names that are not UTF-8, and never waits on a pipe that
// has taken a file's place.
type Disk string

// Open opens a file for reading.
func (d Disk) Open(name string) (fs.File, error) { return open(d.join(name)) }

// ReadDir lists a folder in order of name.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.join(name)) }

// Stat describes a file, following a symbolic link.
func (d Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.join(name)) }

// Lstat describes a file or a symbolic link.
func (d Disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.join(name)) }

// ReadLink returns where a symbolic link leads.
func (d Disk) ReadLink(name string) (string, error) { return os.Readlink(d.join(name)) }

func (d Disk) join(name string) string {
	return string(d) + string(filepath.Separator) + filepath.FromSlash(name)
}
