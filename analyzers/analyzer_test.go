package analyzers_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cronvet/cronvet/analyzers"
	"github.com/cronvet/cronvet/rules"
	"golang.org/x/tools/go/analysis/analysistest"
)

func TestFindings(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), analyzers.Analyzer, "jobs", "plain")
}

func TestOnlySafeFixesAreOffered(t *testing.T) {
	withNotes := analyzers.New(analyzers.Settings{MinSeverity: rules.Note})
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), withNotes, "fixes")
}

func TestFlags(t *testing.T) {
	analyzer := analyzers.New(analyzers.Settings{})
	if err := analyzer.Flags.Parse([]string{
		"-timezone=America/New_York", "-disable=sub-daily-accident", "-severity=day-or=note,day-full-range=error",
	}); err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, analysistest.TestData(), analyzer, "configured")
}

func TestBadFlags(t *testing.T) {
	for _, test := range []struct{ flag, value, want string }{
		{"enable", "top-of-hours", `did you mean "top-of-hour"?`},
		{"disable", "day-or,nonsense", `unknown rule "nonsense"`},
		{"severity", "day-or", "write rule=level"},
		{"severity", "day-or=loud", `unknown severity "loud"`},
		{"min-severity", "loud", `unknown severity "loud"`},
		{"timezone", "Mars/Olympus", "Mars/Olympus"},
	} {
		err := analyzers.New(analyzers.Settings{}).Flags.Set(test.flag, test.value)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("-%s=%s: got error %v, want one with %s", test.flag, test.value, err, test.want)
		}
	}
}

func TestIsVetCall(t *testing.T) {
	write := func(content string) string {
		path := filepath.Join(t.TempDir(), "vet.cfg")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	unit, own := write(`{"ID": "p", "Compiler": "gc"}`), write("schedule = 0 5 * * *")
	for _, test := range []struct {
		args []string
		want bool
	}{
		{[]string{"-flags"}, true},
		{[]string{"-V=full"}, true},
		{[]string{"-json", "-cronvet.timezone=UTC", unit}, true},
		{nil, false},
		{[]string{"list", "."}, false},
		{[]string{"explain", "-flags"}, false},
		{[]string{own}, false},
		{[]string{"missing/vet.cfg"}, false},
	} {
		if got := analyzers.IsVetCall(test.args); got != test.want {
			t.Errorf("IsVetCall(%q) = %t", test.args, got)
		}
	}
}
