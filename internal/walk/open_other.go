//go:build !unix

package walk

import (
	"io/fs"
	"os"
)

func open(path string) (fs.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}
