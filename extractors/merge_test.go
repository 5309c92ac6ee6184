package extractors

import (
	"testing"

	"github.com/cronvet/cronvet/cron"
)

func TestMergeGathersUsesWhereTheExpressionIsWritten(t *testing.T) {
	values, template := NewFile("values", "0 3 * * *"), NewFile("template", "ab")
	use := func(offset int, certainty Certainty) Use {
		return Use{At: Span{template, offset, offset + 1}, Certainty: certainty, Schedulers: []*cron.Scheduler{cron.MustLookup("kubernetes")}}
	}
	documents := Merge([]Document{
		{File: values, Sites: []*Site{NewSite(values.Text(), use(0, Guessed))}},
		{File: template, Sites: []*Site{NewSite(values.Text(), use(1, Known)), NewSite(values.Text(), use(0, Known))}},
		{File: template, Sites: []*Site{NewSite(values.Text(), use(0, Known))}, Unresolved: []Unresolved{{At: use(0, Known).At}}},
	})
	if len(documents) != 2 || !documents[0].IsEmpty() || len(documents[1].Sites) != 1 {
		t.Fatalf("got %+v and %+v", documents[0], documents[1])
	}
	if uses := documents[1].Sites[0].Uses; len(uses) != 2 || uses[0].At.Start != 0 || uses[1].Certainty != Known {
		t.Errorf("got uses %+v", uses)
	}
}
