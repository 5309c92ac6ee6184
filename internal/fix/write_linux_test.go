package fix

import (
	"errors"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files fails a write half-way, as a full disk does.
func TestWriteLeavesFilesWholeWhenTheDiskIsFull(t *testing.T) {
	const room = 1 << 20 // the test's own log must still fit
	plan := planOnDisk(t)
	large := plan.changes["b"]
	large.After = strings.Repeat("x", 2*room)
	plan.changes["b"] = large

	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: usual.Max}))
	_, err := plan.Write(t.Context())
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("error is %v", err)
	}
	wantOnDisk(t, "1", "1", "two")
}
