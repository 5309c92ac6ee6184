// Package harness gives the end-to-end tests the checkout, a binary built from it, and the outside programs they run.
package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Root returns the top folder of the checkout under test.
func Root() string { return root }

// root is found before any test can change the working folder, which starts as that of its package.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "e2e", "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Binary returns the path of a cronvet built from the checkout.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// build leaves one binary for all packages, in a folder that git ignores. It is linked under another name and renamed,
// as the tests of another package may be running it.
var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(root, "e2e", ".bin", "cronvet")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	own := fmt.Sprintf("%s.%d", binary, os.Getpid())
	defer os.Remove(own)
	command := exec.Command("go", "build", "-buildvcs=false", "-o", own, "./cmd/cronvet")
	command.Dir, command.Env = root, append(os.Environ(), "CGO_ENABLED=0") // static, as in a release archive
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building cronvet: %w\n%s", err, output)
	}
	return binary, os.Rename(own, binary)
})

// Tool returns the path of an outside program. Without it the test is skipped, but fails under CI=true.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && strings.EqualFold(os.Getenv("CI"), "true") {
		t.Fatalf("%s is not installed", name)
	}
	if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}
