//go:build unix

package walk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// A descriptor is a file that is read once and closed. An os.File also tries to join the poller and sets up a cleanup,
// which is a tenth of the cost of reading a tree.
type descriptor struct {
	fd   int
	path string
}

func open(path string) (fs.File, error) {
	fd, err := uninterrupted(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return descriptor{fd, path}, nil
}

func (d descriptor) Read(into []byte) (int, error) {
	switch n, err := uninterrupted(func() (int, error) { return syscall.Read(d.fd, into) }); {
	case err != nil:
		return 0, &fs.PathError{Op: "read", Path: d.path, Err: err}
	case n == 0 && len(into) > 0:
		return 0, io.EOF
	default:
		return n, nil
	}
}

func (d descriptor) Stat() (fs.FileInfo, error) { return os.Stat(d.path) }

func (d descriptor) Close() error { return syscall.Close(d.fd) }

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
