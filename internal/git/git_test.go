package git_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/internal/git"
)

// A repository is a throwaway one that ignores the user's git settings.
type repository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	r := repository{t, t.TempDir()}
	r.git("init", "--initial-branch=main")
	return r
}

func (r repository) git(args ...string) string {
	r.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir = r.dir
	output, err := command.CombinedOutput()
	if err != nil {
		r.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (r repository) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r repository) write(name, content string) {
	r.Helper()
	name = filepath.Join(r.dir, name)
	r.must(os.MkdirAll(filepath.Dir(name), 0o755))
	r.must(os.WriteFile(name, []byte(content), 0o644))
}

func (r repository) commit() string {
	r.git("add", "--all")
	r.git("commit", "--allow-empty", "--message=change")
	return r.git("rev-parse", "HEAD")
}

func (r repository) open(rev string) *git.Tree {
	r.Helper()
	tree, err := git.FS(r.dir, rev)
	r.must(err)
	r.Cleanup(func() { r.must(tree.Close()) })
	return tree
}

func TestTreeHoldsTheRevision(t *testing.T) {
	r := newRepository(t)
	files := map[string]string{
		"same": "kept\n", "committed": "old", "staged": "old", "edited": "old", "gone/deep/file": "old", "empty": "",
		"a.b": "sorts before a/ in git", "a/with space é": "two\nlines\n",
	}
	for name, content := range files {
		r.write(name, content)
	}
	first := r.commit()
	r.write("committed", "new")
	r.write("added", "new")
	r.commit()
	r.write("staged", "new")
	r.git("add", "staged")
	r.write("edited", "new")
	r.write("empty", "new")
	r.must(os.RemoveAll(filepath.Join(r.dir, "gone")))

	tree := r.open("HEAD~1")
	if tree.Commit != first {
		t.Errorf("commit = %s, want %s", tree.Commit, first)
	}
	for name, want := range files {
		if got, err := fs.ReadFile(tree, name); err != nil || string(got) != want {
			t.Errorf("%s = %q, %v; want %q", name, got, err, want)
		}
	}
	if _, err := tree.Open("added"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a later file: %v", err)
	}
	r.must(fstest.TestFS(tree, "same", "gone/deep/file", "a/with space é"))
}

func TestIndexIsLeftAlone(t *testing.T) {
	r := newRepository(t)
	r.write("file", "text")
	r.commit()
	later := time.Now().Add(time.Hour) // makes porcelain commands refresh the index
	r.must(os.Chtimes(filepath.Join(r.dir, "file"), later, later))
	index := func() string {
		content, err := os.ReadFile(filepath.Join(r.dir, ".git", "index"))
		r.must(err)
		return string(content)
	}
	before := index()
	_, err := fs.ReadFile(r.open("HEAD"), "file")
	r.must(err)
	if index() != before {
		t.Error("the index changed")
	}
}

func TestLinks(t *testing.T) {
	r := newRepository(t)
	r.write("shared/values", "text")
	links := map[string]string{
		"file": "shared/values", "folder": "shared", "shared/up": "../file", "loop": "loop", "out": "../x", "absolute": "/shared",
	}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(r.dir, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	r.commit()
	tree := r.open("HEAD")
	for name, readable := range map[string]bool{
		"file": true, "folder/values": true, "folder/up": true, "loop": false, "out": false, "absolute/values": false,
	} {
		if got, err := fs.ReadFile(tree, name); (err == nil) != readable || readable && string(got) != "text" {
			t.Errorf("%s = %q, %v", name, got, err)
		}
	}
	if target, err := fs.ReadLink(tree, "folder/up"); target != "../file" {
		t.Errorf("ReadLink = %q, %v", target, err)
	}
}

func TestHugeFileIsPassedOver(t *testing.T) {
	r := newRepository(t)
	r.write("huge", strings.Repeat("x", extractors.MaxFileSize+1))
	r.write("small", "old")
	r.commit()
	r.write("huge", "")
	r.write("small", "newer")
	tree := r.open("HEAD")
	if _, err := fs.ReadFile(tree, "huge"); !errors.Is(err, extractors.ErrTooLarge) {
		t.Errorf("huge: %v", err)
	}
	if got, err := fs.ReadFile(tree, "small"); string(got) != "old" {
		t.Errorf("small = %q, %v", got, err)
	}
}

func TestSubmodule(t *testing.T) {
	r := newRepository(t)
	r.git("update-index", "--add", "--cacheinfo", "160000,"+r.commit()+",lib/sub")
	r.git("commit", "--message=submodule")
	tree := r.open("HEAD")
	if !tree.InSubmodule("lib/sub/crontab") || tree.InSubmodule("lib/subway/crontab") {
		t.Error("only lib/sub is a submodule")
	}
}

func TestErrors(t *testing.T) {
	r := newRepository(t)
	r.commit()
	outside := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	for _, test := range []struct{ dir, rev, want string }{
		{outside, "HEAD", "not in a git repository"},
		{r.dir, "nope", `unknown revision "nope"`},
		{r.dir, "--all", `unknown revision "--all"`},
		{r.dir, "", `unknown revision ""`},
	} {
		if _, err := git.FS(test.dir, test.rev); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("FS(%q) = %v, want %q", test.rev, err, test.want)
		}
	}
}

func TestShallowCloneIsToldAFetchThatWorks(t *testing.T) {
	origin := newRepository(t)
	first := origin.commit()
	origin.git("branch", "release")
	origin.git("tag", "v1")
	origin.commit()
	for _, rev := range []string{"HEAD~1", first, first[:8], "origin/release", "release", "v1"} {
		clone := repository{t, t.TempDir()}
		clone.git("clone", "--depth=1", "file://"+filepath.ToSlash(origin.dir), ".")
		_, err := git.FS(clone.dir, rev)
		if err == nil {
			t.Fatalf("%s is in the clone already", rev)
		}
		advice := regexp.MustCompile("`git (.+)`").FindStringSubmatch(err.Error())
		if advice == nil {
			t.Fatalf("no command in %q", err)
		}
		clone.git(strings.Fields(advice[1])...)
		if got := clone.open(rev).Commit; got != first {
			t.Errorf("%s = %s, want %s", rev, got, first)
		}
	}
}
