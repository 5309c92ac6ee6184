package cli

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestTheMemoryBudgetIsLiftedForALargeHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	limit := func() int64 { return debug.SetMemoryLimit(-1) }
	PaceCollector()
	if runtime.GC(); limit() != memoryBudget {
		t.Fatalf("the limit is %d while the heap is small", limit())
	}
	large := make([]byte, mostLive)
	for deadline := time.Now().Add(time.Minute); limit() != math.MaxInt64; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("the limit was never lifted")
		}
	}
	runtime.KeepAlive(large)
}
