package golangci

import (
	"testing"
	"time"

	"github.com/cronvet/cronvet/e2e/internal/harness"
)

// BenchmarkColdVet reports the time of go vet with cronvet over that of stock go vet, each with an empty build cache.
func BenchmarkColdVet(b *testing.B) {
	folder := harness.NewFolder(b)
	cold := func(flags ...string) time.Duration {
		folder.Env = append(folder.Env, "GOCACHE="+b.TempDir())
		start := time.Now()
		folder.Must("go", append(append([]string{"vet"}, flags...), "net/...")...)
		return time.Since(start)
	}
	tool := "-vettool=" + harness.Binary(b)
	var stock, ours time.Duration
	for b.Loop() {
		stock += cold()
		ours += cold(tool)
	}
	b.ReportMetric(ours.Seconds()/stock.Seconds(), "cronvet/stock")
}
