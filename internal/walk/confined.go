package walk

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/cronvet/cronvet/extractors"
)

var errOutside = errors.New("the path leads out of the repository")

// Confined is a Disk that follows no symbolic link out of its tree. It looks at each path once, where os.Root opens
// every folder on the way at each call, which took a fifth of a scan.
type Confined struct {
	// Disk has no symbolic link in its own path.
	Disk  Disk
	known extractors.Memo[string, status]
}

type status struct {
	info fs.FileInfo
	err  error
}

// Stat describes a file, following a symbolic link.
func (c *Confined) Stat(name string) (fs.FileInfo, error) {
	known := c.known.Get(name, func() status {
		info, err := c.look(name)
		return status{info, err}
	})
	return known.info, known.err
}

func (c *Confined) look(name string) (fs.FileInfo, error) {
	if name != path.Clean(name) || !filepath.IsLocal(name) {
		return nil, errOutside
	}
	if name != "." {
		if _, err := c.Stat(path.Dir(name)); err != nil {
			return nil, err
		}
	}
	info, err := c.Disk.Lstat(name)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return info, err
	}
	target, err := filepath.EvalSymlinks(c.Disk.join(name))
	if err != nil {
		return nil, err
	}
	if way, err := filepath.Rel(string(c.Disk), target); err != nil || !filepath.IsLocal(way) {
		return nil, errOutside
	}
	return c.Disk.Stat(name)
}

// Open opens a file for reading.
func (c *Confined) Open(name string) (fs.File, error) {
	if _, err := c.Stat(name); err != nil {
		return nil, err
	}
	return c.Disk.Open(name)
}

// ReadDir lists a folder in order of name.
func (c *Confined) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, err := c.Stat(name); err != nil {
		return nil, err
	}
	return c.Disk.ReadDir(name)
}
