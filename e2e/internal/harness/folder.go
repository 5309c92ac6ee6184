package harness

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Folder is a place to run programs in, under a home folder of the test's own.
type Folder struct {
	Path string
	// Env is the whole environment of the programs. Of two settings of a variable, the later one counts.
	Env []string
	t   testing.TB
}

// NewFolder returns an empty folder. The go command there works offline from the machine's caches, and builds as a
// release does, so that all tests of installing share one compilation.
func NewFolder(t testing.TB) *Folder {
	t.Helper()
	Tool(t, "git")
	folder := &Folder{Path: Root(), Env: os.Environ(), t: t}
	folder.Must("go", "mod", "download")
	caches := strings.Split(folder.Must("go", "env", "GOCACHE", "GOMODCACHE"), "\n")
	folder.Path = t.TempDir()
	folder.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"GOCACHE=" + caches[0], "GOMODCACHE=" + caches[1], "GOFLAGS=-trimpath", "CGO_ENABLED=0",
		"GOPROXY=file://" + filepath.ToSlash(filepath.Join(caches[1], "cache", "download")),
	}
	folder.Must("git", "config", "--global", "user.name", "test")
	folder.Must("git", "config", "--global", "user.email", "test@example.com")
	folder.Must("git", "config", "--global", "init.defaultBranch", "main")
	return folder
}

// Sibling returns another empty folder with the same environment.
func (f *Folder) Sibling() *Folder { return &Folder{f.t.TempDir(), slices.Clone(f.Env), f.t} }

// Run returns all that a program prints, and its exit code.
func (f *Folder) Run(program string, args ...string) (output string, code int) {
	f.t.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Env = f.Path, f.Env
	printed, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		f.t.Fatal(err)
	}
	return string(printed), command.ProcessState.ExitCode()
}

// Must returns what a program prints, less the space around it. The program has to succeed.
func (f *Folder) Must(program string, args ...string) string {
	f.t.Helper()
	output, code := f.Run(program, args...)
	if code != 0 {
		f.t.Fatalf("%s %q: exit %d\n%s", program, args, code, output)
	}
	return strings.TrimSpace(output)
}

// Write creates or replaces a file.
func (f *Folder) Write(name, content string) {
	f.t.Helper()
	name = filepath.Join(f.Path, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)); err != nil {
		f.t.Fatal(err)
	}
}

// Read returns a file.
func (f *Folder) Read(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.Path, name))
	if err != nil {
		f.t.Fatal(err)
	}
	return string(content)
}

// Commit commits the whole folder, making it a repository if need be, and returns the id.
func (f *Folder) Commit() string {
	f.t.Helper()
	f.Must("git", "init")
	f.Must("git", "add", "--all")
	f.Must("git", "commit", "--allow-empty", "--no-verify", "--message=change")
	return f.Must("git", "rev-parse", "HEAD")
}

// Publish commits a copy of the checkout as it stands, and makes git fetch the project's address from there through a
// file:// URL. The manual's commands then run as written.
func (f *Folder) Publish() *Folder {
	f.t.Helper()
	published := f.Sibling()
	published.Must("git", "init")
	published.Must("git", "--work-tree", Root(), "add", "--all")
	published.Must("git", "commit", "--message=checkout")
	published.Must("git", "checkout", "--", ".")
	f.Must("git", "config", "--global", "url.file://"+filepath.ToSlash(published.Path)+".insteadOf",
		"https://github.com/cronvet/cronvet")
	return published
}
