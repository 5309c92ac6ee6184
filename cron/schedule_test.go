package cron_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cronvet/cronvet/cron"
)

func TestDescribeAndFrequency(t *testing.T) {
	for _, test := range []struct{ id, expression, sentence, frequency string }{
		{"debian-cron", "0 0 13 * 5", "at 00:00 on the 13th, and also on every Friday", "64 times a year"},
		{"spring", "0 0 0 13 * 5", "at 00:00 on the 13th of every month, but only if the day is a Friday", "once a year"},
		{
			"github-actions", "0 0 */2 * 1",
			"at 00:00 on odd days and on every Monday, or perhaps only on days that are both", "211 times a year",
		},
		{"debian-cron", "0 0 15 * 0-6", "at 00:00 every day", "once a day"},
		{"debian-cron", "0 0 1-7 * */7", "at 00:00 on the first Sunday of every month", "once a month"},
		{"debian-cron", "* */2 * * *", "every minute of every second hour", "720 times a day"},
		{"debian-cron", "@hourly", "every hour on the hour", "24 times a day"},
		{"debian-cron", "*/7 * * * *", "every 7 minutes from minute 0 to 56 of every hour", "216 times a day"},
		{"debian-cron", "2-59/5 * * * *", "every 5 minutes from 00:02", "288 times a day"},
		{"debian-cron", "45 4,10,16,22 * * *", "at 04:45, 10:45, 16:45 and 22:45 every day", "4 times a day"},
		{"debian-cron", "0 22,23,0-5 * * *", "every hour from 22:00 to 05:00", "8 times a day"},
		{"debian-cron", "0 9 * * 1-5", "at 09:00, Monday to Friday", "5 times a week"},
		{"debian-cron", "0 8 * * 6,0", "at 08:00 every Saturday and Sunday", "twice a week"},
		{"debian-cron", "0 0 * 11,12,1,2 *", "at 00:00 every day in November to February", "120 times a year"},
		{"debian-cron", "0 0 31 * *", "at 00:00 on the 31st of every month", "7 times a year"},
		{"debian-cron", "0 0 29 2 *", "at 00:00 on the 29th of February", "0 times in 2027"},
		{"debian-cron", "0 0 30 2 *", "at 00:00 on the 30th of February, a date that never comes", "never"},
		{"spring", "* */5 * * * *", "every second of every fifth minute", "17,280 times a day"},
		{"spring", "*/10 * * * * *", "every 10 seconds", "8,640 times a day"},
		{"quartz", "0 0 0 L-2 * ?", "at 00:00 on the third-to-last day of every month", "once a month"},
		{"quartz", "0 0 0 * * ? 2020", "at 00:00 every day, in 2020", "never"},
		{"kubernetes", "@every 90m", "every 1 hour 30 minutes", "16 times a day"},
		{"kubernetes", "@every 7h", "every 7 hours", "about 3 times a day"},
		{"kubernetes", "@every 48h", "every 2 days", "182 times a year"},
		{"aws-events", "rate(7 days)", "every 7 days", "once a week"},
		{"aws-scheduler", "at(2027-06-01T09:00:00)", "once, at 09:00 on 1 June 2027", "once"},
		{
			"k8up", "@weekly-random", "once a week, when the scheduler chooses (for example at 00:00 every Sunday)",
			"once a week",
		},
	} {
		schedule := parse(t, test.id, test.expression)
		sentence, frequency := schedule.Describe(), schedule.Frequency().String()
		if sentence != test.sentence || frequency != test.frequency {
			t.Errorf("%s, %q:\n got %s; %s\nwant %s; %s", test.id, test.expression, sentence, frequency,
				test.sentence, test.frequency)
		}
	}
}

func TestDescribeField(t *testing.T) {
	for _, test := range []struct{ id, expression, want string }{
		{
			"quartz", "0 */5 9-17 1,15,31 JAN-MAR ? 2027",
			"second 0; every fifth minute from 0 to 55; hours 9 to 17; the 1st, 15th and 31st; January to March; " +
				"every day of the week; 2027",
		},
		{
			"jenkins", "H/15 H * * 5-7",
			"second 0; every 15th minute, from one that the scheduler picks; one hour, which the scheduler picks; " +
				"every day of the month; every month; Friday to Sunday; every year",
		},
	} {
		schedule := parse(t, test.id, test.expression)
		var fields []string
		for unit := range cron.Year + 1 {
			fields = append(fields, schedule.DescribeField(unit))
		}
		if got := strings.Join(fields, "; "); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.expression, got, test.want)
		}
	}
}

func TestSameRuns(t *testing.T) {
	for _, test := range []struct {
		id, expression, otherID, other string
		want                           bool
	}{
		{"debian-cron", "0 9 * * MON-FRI", "aws-events", "cron(0 9 ? * 2-6 *)", true},
		{"debian-cron", "0 9 * * 1-5", "aws-events", "cron(0 9 ? * 1-5 *)", false},
		{"debian-cron", "0 9 * * *", "aws-events", "cron(0 9 * * ? 2027)", false},
		{"renovate", "* * 1-7 * 4", "quartz", "0 * * ? * THU#1", true},
		{"debian-cron", "0 */2 * * *", "app-engine", "every 2 hours synchronized", true},
		{"debian-cron", "0,30 10-11 * * *", "app-engine", "every 30 minutes from 10:00 to 11:00", false},
		{"debian-cron", "0 * * * *", "kubernetes", "@every 1h", false},
		{"aws-events", "rate(60 minutes)", "kubernetes", "@every 1h", true},
		{"debian-cron", "0 * * * *", "jenkins", "H * * * *", false},
		{"debian-cron", "@reboot", "cronie", "@reboot", true},
	} {
		if got := parse(t, test.id, test.expression).SameRuns(parse(t, test.otherID, test.other)); got != test.want {
			t.Errorf("%q and %q: %t", test.expression, test.other, got)
		}
	}
}

func TestNextLooksFarAhead(t *testing.T) {
	for _, test := range []struct{ id, expression, after, want string }{
		{"kubernetes", "0 0 29 2 *", "2096-03-01", "2104-02-29"},
		{"kubernetes", "0 0 1 1 *", "2028-12-31", "2029-01-01"},
		{"aws-events", "cron(0 0 1 1 ? 2999)", "2027-01-01", "2999-01-01"},
	} {
		after, _ := time.ParseInLocation(time.DateOnly, test.after, zone(t, "Europe/Berlin"))
		next, _ := parse(t, test.id, test.expression).Next(after.Add(12 * time.Hour))
		if next.Format(time.DateOnly) != test.want {
			t.Errorf("%q after %s: %v", test.expression, test.after, next)
		}
	}
}

func TestZoneVariableStopsCatchingUp(t *testing.T) {
	eve := time.Date(2027, time.March, 13, 12, 0, 0, 0, zone(t, "America/New_York"))
	schedule := parse(t, "cronie", "30 2 * * *")
	under, _ := schedule.UnderZoneVariable().Next(eve)
	plain, _ := schedule.Next(eve)
	if got := plain.Format("Mon 15:04, ") + under.Format("Mon 15:04"); got != "Sun 03:00, Mon 02:30" {
		t.Error(got)
	}
}

func TestDisruptions(t *testing.T) {
	outcomes := [...]string{
		cron.Lost: "lost", cron.Doubled: "doubled", cron.Moved: "moved", cron.RunsOnce: "once",
		cron.UnknownOutcome: "unknown",
	}
	for _, test := range []struct{ id, expression, zone, want string }{
		{"kubernetes", "30 2 * * *", "America/New_York", "Mar 14 02:30 lost"},
		{"kubernetes", "30 2 * * *", "Europe/Berlin", "Mar 28 02:30 lost, Oct 31 02:30 doubled"},
		{"kubernetes", "30 2 * * 1-5", "Europe/Berlin", ""},
		{"kubernetes", "30 2 * * *", "Asia/Tokyo", ""},
		{"kubernetes", "@every 1h", "Europe/Berlin", ""},
		{"debian-cron", "30 2 * * *", "Europe/Berlin", "Mar 28 02:30 moved to 03:00, Oct 31 02:30 once"},
		{"debian-cron", "*/59 2 28 3 *", "Europe/Berlin", "Mar 28 02:00 lost, Mar 28 02:59 lost"},
		{"github-actions", "30 2 * * *", "Europe/Berlin", "Mar 28 02:30 moved to 03:00, Oct 31 02:30 unknown"},
		{"gcp-scheduler", "30 2 * * *", "Europe/Berlin", "Mar 28 02:30 unknown, Oct 31 02:30 unknown"},
		{"azure-functions", "0 30 2 * * *", "Europe/Berlin", "Mar 28 02:30 moved to 03:30, Oct 31 02:30 once"},
		{"azure-functions", "0 30 1-2 * 10 *", "Europe/Berlin", "Oct 31 02:30 doubled"},
		{"supercronic", "30 2 * * *", "America/New_York", "Mar 14 02:30 moved to 01:30"},
		{"gocron-v2", "30 1 * * *", "America/New_York", "Nov 7 01:30 once"},
		{"gocron-v2", "0,30 1 * * *", "America/New_York", "Nov 7 01:00 doubled, Nov 7 01:30 doubled"},
		{"netresearch", "30 1,2 * 11 *", "America/New_York", "Nov 7 01:30 doubled"},
		{"kubernetes", "0 9 * * 6", "America/Santiago", "Sep 5 09:00 doubled"},
		{"kubernetes", "0 9 * * 5", "Africa/Cairo", "Apr 30 09:00 lost"},
		{"kubernetes", "0 9 * * *", "Australia/Lord_Howe", "Apr 4 09:00 lost, Oct 3 09:00 lost"},
		{"busybox", "0 9 * * *", "Australia/Lord_Howe", ""},
	} {
		from := time.Date(cron.ReferenceYear, 1, 1, 0, 0, 0, 0, time.UTC)
		var found []string
		for _, d := range parse(t, test.id, test.expression).Disruptions(zone(t, test.zone), from, from.AddDate(1, 0, 0)) {
			text := fmt.Sprint(d.Wall.Format("Jan 2 15:04 "), outcomes[d.Outcome])
			if !d.MovedTo.IsZero() {
				text += d.MovedTo.Format(" to 15:04")
			}
			found = append(found, text)
		}
		if got := strings.Join(found, ", "); got != test.want {
			t.Errorf("%s, %q in %s:\n got %s\nwant %s", test.id, test.expression, test.zone, got, test.want)
		}
	}
}
