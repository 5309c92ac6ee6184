package oracles

import (
	"slices"
	"testing"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/jonboulle/clockwork"
	robfig1 "github.com/robfig/cron"
	robfig3 "github.com/robfig/cron/v3"

	"github.com/cronvet/cronvet/cron"
)

func TestRobfigV3(t *testing.T) {
	library(cron.MustLookup("robfig-v3"), robfig3.ParseStandard, robfigExceptions...).check(t)
}

func TestRobfigV3Options(t *testing.T) {
	const fields = robfig3.Minute | robfig3.Hour | robfig3.Dom | robfig3.Month
	for name, options := range map[string]robfig3.ParseOption{
		"seconds":          robfig3.Second | fields | robfig3.Dow | robfig3.Descriptor,
		"optional seconds": robfig3.SecondOptional | fields | robfig3.Dow | robfig3.Descriptor,
		"optional weekday": fields | robfig3.DowOptional,
	} {
		t.Run(name, library(cron.RobfigV3(int(options)), robfig3.NewParser(options).Parse, robfigExceptions...).check)
	}
}

func TestRobfigV1(t *testing.T) {
	t.Run("seconds first", library(cron.MustLookup("robfig-v1"), robfig1.Parse, robfigExceptions...).check)
	t.Run("standard", library(cron.MustLookup("robfig-v1-standard"), robfig1.ParseStandard, robfigExceptions...).check)
}

// TestGocronV2 adds each job to a running scheduler whose clock stands still.
func TestGocronV2(t *testing.T) {
	inProcess(cron.MustLookup("gocron-v2-seconds"), gocronExceptions, func(q question) answer {
		scheduler, err := gocron.NewScheduler(
			gocron.WithLocation(q.after.Location()), gocron.WithClock(clockwork.NewFakeClockAt(q.after)))
		if err != nil {
			panic(err)
		}
		defer func() { _ = scheduler.Shutdown() }()
		scheduler.Start()
		job, err := scheduler.NewJob(gocron.CronJob(q.expression, true), gocron.NewTask(func() {}))
		if err != nil {
			return answer{}
		}
		runs, _ := job.NextRuns(runsAsked)
		runs = slices.DeleteFunc(runs, func(run time.Time) bool { return !run.Before(q.until) })
		return answer{accepted: true, runs: runs}
	}).check(t)
}

// TestDisruptionsAccountForRobfig looks into the exception losesItsPlace: the library's runs over a year must be ours,
// less those that Disruptions calls lost and plus those that it calls doubled.
func TestDisruptionsAccountForRobfig(t *testing.T) {
	t.Run("v1", func(t *testing.T) { checkDisruptions(t, "robfig-v1-standard", robfig1.ParseStandard) })
	t.Run("v3", func(t *testing.T) { checkDisruptions(t, "robfig-v3", robfig3.ParseStandard) })
}

func checkDisruptions[S nexter](t *testing.T, id string, parse func(string) (S, error)) {
	t.Parallel()
	expressions := []string{
		"0 9 * * *", "30 2 * * *", "0 0 * * *", "0 9 * * 0", "0 9 * * 4", "0 9 * * 5", "0 9 * * 6", "15 23 * * 6",
		"0 0 * * 0", "0 8 * * 1", "0 3 1 * *", "0 0 20 */3 *",
	}
	strays := 0
	names := append([]string{"America/Havana", "Atlantic/Azores", "Asia/Beirut", "Africa/Cairo"}, zones...)
	if *long {
		names = cron.ZoneNames()
	}
	for _, name := range names {
		zone, _ := cron.LoadZone(name)
		from := time.Date(cron.ReferenceYear, 1, 1, 12, 0, 0, 0, zone)
		until := from.AddDate(1, 0, 0)
		if _, change := from.ZoneBounds(); change.IsZero() {
			continue
		}
		for _, expression := range expressions {
			ours, _ := cron.MustLookup(id).Parse(expression)
			theirs, _ := parse(expression)
			surplus := map[string]int{} // the library's runs less ours, by wall time
			for run := theirs.Next(from); run.Before(until); run = theirs.Next(run) {
				surplus[run.Format(time.DateTime)]++
			}
			for run, _ := ours.Next(from); run.Before(until); run, _ = ours.Next(run) {
				surplus[run.Format(time.DateTime)]--
			}
			for _, d := range ours.Disruptions(zone, from, until) {
				wall := d.Wall.Format(time.DateTime)
				if surplus[wall] == map[cron.Outcome]int{cron.Lost: -1, cron.Doubled: 1}[d.Outcome] {
					surplus[wall] = 0
					strays++
				} else if !touches(d) {
					t.Errorf("%q in %s: the library has no fault at %s", expression, name, wall)
				}
			}
			for wall, n := range surplus {
				if n != 0 {
					t.Errorf("%q in %s: the library has %+d runs at %s, which Disruptions leaves out",
						expression, name, n, wall)
				}
			}
		}
	}
	if strays == 0 {
		t.Error("the library never strayed")
	}
}

// touches reports whether the change itself skips or repeats the time.
func touches(d cron.Disruption) bool {
	_, before := d.Change.Add(-time.Second).Zone()
	_, after := d.Change.Zone()
	offset := int(d.Wall.Unix() - d.Change.Unix())
	return offset >= min(before, after) && offset < max(before, after)
}

// BenchmarkNext times both libraries on the same queries, and reports how many times as fast ours is.
func BenchmarkNext(b *testing.B) {
	expressions := []string{"*/5 * * * *", "0 * * * *", "30 2 * * *", "0 9 * * 1-5", "0 0 1 * *", "0 0 30 2 *"}
	for _, zoneName := range []string{"UTC", "America/New_York"} {
		zone, _ := cron.LoadZone(zoneName)
		starts := make([]time.Time, 1000)
		for i := range starts {
			starts[i] = time.Date(cron.ReferenceYear, 1, 1, 0, 0, i*31_531, 0, zone)
		}
		for _, expression := range expressions {
			ours, _ := cron.MustLookup("robfig-v3").Parse(expression)
			theirs, _ := robfig3.ParseStandard(expression)
			b.Run(zoneName+"/"+expression, func(b *testing.B) {
				var ourTime, theirTime time.Duration
				for b.Loop() {
					ourTime += timed(starts, func(t time.Time) { ours.Next(t) })
					theirTime += timed(starts, func(t time.Time) { theirs.Next(t) })
				}
				queries := float64(b.N * len(starts))
				b.ReportMetric(float64(ourTime)/queries, "ns/op")
				b.ReportMetric(float64(theirTime)/queries, "robfig-ns/op")
				b.ReportMetric(float64(theirTime)/float64(ourTime), "speedup")
			})
		}
	}
}

func timed(starts []time.Time, next func(time.Time)) time.Duration {
	began := time.Now()
	for _, start := range starts {
		next(start)
	}
	return time.Since(began)
}
