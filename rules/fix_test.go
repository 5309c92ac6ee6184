package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/rules"
)

// spellings holds, for each field, plain values and the slips that rules look for.
var spellings = map[cron.Unit]string{
	cron.Second:     "0 0 0 * */45 30",
	cron.Minute:     "0 0 30 17 * */2 */7 */40 */90 */120 5/15 0,30 61",
	cron.Hour:       "* * 0 1 2 9 9-17 */2 */5 */7 */48 22-2 24",
	cron.DayOfMonth: "* * * ? 1 13 30 31 1-7 1-31 */2 */14 L",
	cron.Month:      "* * * * * 2 */3 JAN-MAR jan,jul january",
	cron.DayOfWeek:  "* * * ? 0 1 5 7 1-5 0-6 1-7 MON-FRI mon,wed SUN-SAT FRI-SUN sat,sun MONDAY */2",
	cron.Year:       "* * * 2020",
}

var (
	someSchedulers = []string{
		crontab, "busybox", "supercronic", "kubernetes", "github-actions", "gcp-scheduler", "aws-events", "aws-scheduler", "quartz",
		"spring", "cloudflare", "vercel", "gitlab", "robfig-v1", "robfig-v3-seconds", "azure-functions", "nomad",
	}
	someZones    = []string{"", "", "America/New_York", "Europe/Berlin", "Asia/Tokyo"}
	someComments = []string{"", "", "", "hourly", "daily at 09:30", "weekly on Monday", "monthly", "9am JST on weekdays", "every 10 minutes"}
)

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

func randomJob(random *rand.Rand) (job, string) {
	j := job{on: pick(random, someSchedulers), zone: pick(random, someZones), comment: pick(random, someComments)}
	layouts := j.schedulers()[0].Layouts
	var fields []string
	for _, unit := range layouts[random.IntN(len(layouts))] {
		fields = append(fields, pick(random, strings.Fields(spellings[unit])))
	}
	if strings.HasPrefix(j.on, "aws-") {
		return j, "cron(" + strings.Join(fields, " ") + ")"
	}
	return j, strings.Join(fields, " ")
}

// TestFixes holds every fix to its promise: it clears its finding and raises no other, and a safe one keeps each run.
func TestFixes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var safe, suggested int
	for range 30000 {
		j, expression := randomJob(random)
		before := j.check(expression)
		for _, finding := range before {
			if finding.Fix == nil {
				continue
			}
			fixed := applied(expression, finding.Fix)
			for _, after := range j.check(fixed) {
				isNew := !slices.ContainsFunc(before, func(f rules.Finding) bool { return f.Rule == after.Rule && f.Severity >= after.Severity })
				if after.Rule == finding.Rule || after.Severity > rules.Note && isNew {
					t.Fatalf("on %s in %q beside %q, %s turns %q into %q, and then: %s",
						j.on, j.zone, j.comment, finding.Rule.ID, expression, fixed, after.Message)
				}
			}
			if !finding.Fix.Safe {
				suggested++
				continue
			}
			safe++
			for _, scheduler := range j.schedulers() {
				if !slices.EqualFunc(firstRuns(t, scheduler, expression), firstRuns(t, scheduler, fixed), time.Time.Equal) {
					t.Fatalf("the safe fix of %q to %q changes its runs on %s", expression, fixed, scheduler.Name)
				}
			}
		}
	}
	if safe < 500 || suggested < 5000 {
		t.Errorf("only %d safe fixes and %d suggestions were tried", safe, suggested)
	}
	t.Logf("%d safe fixes, %d suggestions", safe, suggested)
}

// firstRuns returns the runs from just before a clock change on.
func firstRuns(t *testing.T, scheduler *cron.Scheduler, expression string) (runs []time.Time) {
	t.Helper()
	schedule, err := scheduler.Parse(expression)
	if err != nil {
		t.Fatal(err)
	}
	zone, err := cron.LoadZone("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	for run := range schedule.Runs(time.Date(2027, time.March, 14, 0, 0, 0, 0, zone)) {
		if runs = append(runs, run); len(runs) == 500 {
			break
		}
	}
	return runs
}
