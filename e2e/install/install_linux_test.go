// Package install_test installs cronvet as the manual says, and runs the result where nothing else is installed.
package install_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/cronvet/cronvet/e2e/internal/harness"
)

const (
	fromSource = iota
	archives
	completion
	snippets
)

func snippet(t *testing.T, which int) string {
	return harness.Snippets(t, "install.md", "sh", snippets)[which]
}

func TestFromSource(t *testing.T) {
	folder := harness.NewFolder(t)
	folder.Publish()
	gopath := t.TempDir()
	folder.Env = append(folder.Env, "GOPATH="+gopath, "PATH="+gopath+"/bin:"+os.Getenv("PATH"))
	if output := folder.Must("bash", "-ec", snippet(t, fromSource)); !regexp.MustCompile(`cronvet.* v?\d+\.\d+`).MatchString(output) {
		t.Errorf("no version in:\n%s", output)
	}
	if registered := folder.Must("bash", "-ec", snippet(t, completion)+"complete -p cronvet"); !strings.Contains(registered, "-F") {
		t.Errorf("bash has no completion function for cronvet: %s", registered)
	}
	lintDemoAlone(t, filepath.Join(gopath, "bin"))
}

func TestSnapshotArchive(t *testing.T) {
	goreleaser := harness.Tool(t, "goreleaser")
	clone := harness.NewFolder(t).Publish()
	clone.Must(goreleaser, "check")
	config := clone.Read(".goreleaser.yaml")
	config = regexp.MustCompile(`goos: \[.*\]`).ReplaceAllString(config, "goos: [linux]")
	config = regexp.MustCompile(`goarch: \[.*\]`).ReplaceAllString(config, "goarch: ["+runtime.GOARCH+"]")
	clone.Write(".goreleaser.yaml", config)
	clone.Must("bash", "-ec", snippet(t, archives))
	clone.Must("bash", "-ec", "cd dist && sha256sum --check checksums.txt")

	unpacked := clone.Sibling()
	unpacked.Must("bash", "-ec", `tar -xzf "$0"/dist/cronvet_*_linux_*.tar.gz`, clone.Path)
	if !strings.Contains(unpacked.Read("LICENSE"), "MIT") {
		t.Error("the archive lacks the licence")
	}
	lintDemoAlone(t, unpacked.Path)
}

// lintDemoAlone runs the cronvet in a folder with that folder as its whole file system: no Go, no C library and no
// zone files. It has to print what the checkout's own binary prints.
func lintDemoAlone(t *testing.T, folder string) {
	demo := filepath.Join(folder, "demo")
	if err := os.CopyFS(demo, os.DirFS(filepath.Join(harness.Root(), "testdata", "demo"))); err != nil {
		t.Fatal(err)
	}
	const now = "--now=2027-03-08T00:00:00Z"
	usual := exec.Command(harness.Binary(t), now)
	usual.Dir = demo
	want, _ := usual.CombinedOutput() // the demo has findings
	if !strings.Contains(string(want), "[dst-window]") {
		t.Fatalf("the demo has no finding that needs zone data:\n%s", want)
	}

	alone := &exec.Cmd{Path: "/cronvet", Args: []string{"cronvet", now}, Dir: "/demo", Env: []string{}}
	alone.SysProcAttr = &syscall.SysProcAttr{Chroot: folder}
	if os.Getuid() != 0 {
		alone.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		alone.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
	}
	got, err := alone.CombinedOutput()
	if alone.ProcessState.ExitCode() != 1 || string(got) != string(want) {
		t.Errorf("alone: %v\n%s\nwant exit 1 and:\n%s", err, got, want)
	}
}
