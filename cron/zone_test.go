package cron_test

import (
	"errors"
	"testing"

	"github.com/cronvet/cronvet/cron"
)

func TestEveryZoneLoads(t *testing.T) {
	names := cron.ZoneNames()
	if len(names) < 590 {
		t.Fatalf("only %d zones", len(names))
	}
	for _, name := range names {
		if got := zone(t, name).String(); got != name {
			t.Errorf("%s loads as %s", name, got)
		}
	}
}

func TestZoneFaults(t *testing.T) {
	for _, test := range []struct {
		id, name   string
		kind       cron.ErrorKind
		suggestion string
	}{
		{"kubernetes", "PST", cron.BadZone, "America/Los_Angeles"},
		{"kubernetes", "UTC+8", cron.BadZone, "Etc/GMT-8"},
		{"kubernetes", "-05:00", cron.BadZone, "Etc/GMT+5"},
		{"kubernetes", "+05:30", cron.BadZone, ""},
		{"kubernetes", "utc", cron.BadZone, "UTC"},
		{"kubernetes", "America/New York", cron.BadZone, "America/New_York"},
		{"kubernetes", "Europe/Berlni", cron.BadZone, "Europe/Berlin"},
		{"kubernetes", "Tokyo", cron.BadZone, "Asia/Tokyo"},
		{"kubernetes", "Local", cron.BadZone, ""},
		{"kubernetes", "0 3 * * *", cron.BadZone, ""},
		{"robfig-v3", "Local", cron.Unknown, ""},
		{"gcp-scheduler", "europe/berlin", cron.Unknown, ""},
		{"quartz", "PST", cron.Unknown, ""},
		{"quartz", "Europe/Berlni", cron.BadZone, "Europe/Berlin"},
		{"gitlab", "Eastern Time (US & Canada)", cron.Unknown, ""},
		{"azure-functions", "Eastern Standard Time", cron.Unknown, ""},
		{"cronie", "CET-1CEST,M3.5.0,M10.5.0/3", cron.Unknown, ""},
		{"cronie", "UTC+3", cron.BadZone, "Etc/GMT-3"},
	} {
		_, err := cron.MustLookup(test.id).LoadZone(test.name)
		if got, ok := errors.AsType[*cron.Error](err); !ok || got.Kind != test.kind || got.Suggestion != test.suggestion {
			t.Errorf("%s, %q: %#v", test.id, test.name, err)
		}
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"day-or", "dst-window", "timezone", "exclude"}
	for word, want := range map[string]string{
		"dayor": "day-or", "dst-widnow": "dst-window", "timeZone": "timezone", "excludes": "exclude",
		"include-all": "", "": "",
	} {
		if got, ok := cron.Nearest(word, candidates); got != want || ok != (want != "") {
			t.Errorf("%q: %q, %t", word, got, ok)
		}
	}
}
