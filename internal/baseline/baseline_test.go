package baseline

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/rules"
)

var dayOr = &rules.Rule{ID: "day-or"}

// findings makes a finding of each "file job expression [severity]". Its message is that text.
func findings(specs ...string) (all []rules.Finding) {
	for _, spec := range specs {
		parts := append(strings.Split(spec, " "), "warning")
		finding := rules.Finding{
			Rule: dayOr, Message: spec, At: extractors.Span{File: extractors.NewFile(parts[0], "")}, Expression: parts[2],
			Site: &extractors.Site{Uses: []extractors.Use{{Name: parts[1]}}},
		}
		_ = finding.Severity.UnmarshalText([]byte(parts[3]))
		all = append(all, finding)
	}
	return all
}

func TestSubtract(t *testing.T) {
	for name, test := range map[string]struct{ known, now, want []string }{
		"in another order":   {[]string{"f a x", "f b y"}, []string{"f b y", "f a x"}, nil},
		"a copy above":       {[]string{"f a x"}, []string{"f b x", "f a x"}, []string{"f b x"}},
		"a twin":             {[]string{"f a x"}, []string{"f a x", "f a x"}, []string{"f a x"}},
		"a renamed job":      {[]string{"f a x"}, []string{"f b x"}, nil},
		"another expression": {[]string{"f a x"}, []string{"f a y"}, []string{"f a y"}},
		"another file":       {[]string{"f a x"}, []string{"g a x"}, []string{"g a x"}},
		"a renamed file":     {[]string{" a x"}, []string{"g b x", "g a x"}, []string{"g b x"}},
		"grown worse":        {[]string{"f a x note"}, []string{"f a x"}, []string{"f a x"}},
		"grown milder":       {[]string{"f a x error"}, []string{"f a x"}, nil},
		"not UTF-8":          {[]string{"f\xff a x"}, []string{"f\xff a x"}, nil},
	} {
		stored, _ := json.Marshal(New(findings(test.known...)))
		known, err := Parse(extractors.NewFile("b.json", string(stored)))
		var got []string
		for _, finding := range known.Subtract(findings(test.now...)) {
			got = append(got, finding.Message)
		}
		if err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q (%v)", name, got, test.want, err)
		}
	}
}

// firstRelease is what the first version writes. Every later release must read it, so it is never edited.
const firstRelease = `{"version":1,"findings":[` +
	`{"file":"a","rule":"day-or","severity":"error","expression":"y","job":"j"},` +
	`{"file":"b","rule":"day-or","severity":"warning","expression":"x"}]}`

func TestStoredForm(t *testing.T) {
	known := findings("b  x", "a j y error")
	if written, _ := json.Marshal(New(known)); string(written) != firstRelease {
		t.Errorf("wrote %s", written)
	}
	read, err := Parse(extractors.NewFile("b.json", extractors.BOM+firstRelease+"\r\n"))
	if left := read.Subtract(known); err != nil || len(left) > 0 {
		t.Errorf("%d findings left, error %v", len(left), err)
	}
}

func TestParseErrors(t *testing.T) {
	for content, want := range map[string]string{
		"":                                      "b.json:1: invalid JSON",
		"{\n<<<<<<< HEAD\n":                     "b.json:2: invalid JSON",
		`{"version": 2, "findings": {}}`:        "b.json: this cronvet reads version 1 of the baseline, not 2",
		`{}`:                                    "b.json: not a baseline",
		`{"version": 1, "findings": [{"a":1}]}`: "b.json: not a baseline",
	} {
		if _, err := Parse(extractors.NewFile("b.json", content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
