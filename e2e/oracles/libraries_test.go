package oracles

import (
	"strings"
	"testing"
	"time"

	"github.com/adhocore/gronx"
	supercronic "github.com/aptible/supercronic/cronexpr"
	gorhill "github.com/gorhill/cronexpr"
	hashicorp "github.com/hashicorp/cronexpr"
	netresearch "github.com/netresearch/go-cron"
	"github.com/reugn/go-quartz/quartz"

	"github.com/cronvet/cronvet/cron"
)

type nexter interface{ Next(time.Time) time.Time }

// library makes an oracle of a Go package that parses an expression into something with a Next method.
func library[S nexter](scheduler *cron.Scheduler, parse func(string) (S, error), exceptions ...exception) oracle {
	return inProcess(scheduler, exceptions, func(q question) answer {
		schedule, err := parse(q.expression)
		if err != nil {
			return answer{}
		}
		return answer{accepted: true, runs: q.runs(schedule.Next)}
	})
}

// inProcess makes an oracle of a function. It is not asked for the runs of an expression that we call wrong, since
// several libraries crash or never return on those.
func inProcess(scheduler *cron.Scheduler, exceptions []exception, ask func(question) answer) oracle {
	return oracle{
		scheduler: scheduler, quick: 3000, long: 100_000, horizon: 400 * day, exceptions: exceptions,
		ask: func(_ *testing.T, questions []question) []answer {
			answers := make([]answer, len(questions))
			for i, q := range questions {
				if _, err := scheduler.Parse(q.expression); err != nil {
					q.until = q.after
				}
				answers[i] = ask(q)
			}
			return answers
		},
	}
}

func TestHashicorpCronexpr(t *testing.T) {
	library(cron.MustLookup("cronexpr"), hashicorp.Parse, hashicorpExceptions...).check(t)
}

func TestGorhillCronexpr(t *testing.T) {
	library(cron.MustLookup("cronexpr-gorhill"), gorhill.Parse, gorhillExceptions...).check(t)
}

func TestSupercronicCronexpr(t *testing.T) {
	library(cron.MustLookup("cronexpr-supercronic"), supercronic.ParseStrict, supercronicExceptions...).check(t)
}

func TestNetresearch(t *testing.T) {
	library(cron.MustLookup("netresearch"), netresearch.ParseStandard, netresearchExceptions...).check(t)
}

func TestGoQuartz(t *testing.T) {
	inProcess(cron.MustLookup("go-quartz"), goQuartzExceptions, func(q question) answer {
		trigger, err := quartz.NewCronTriggerWithLoc(q.expression, q.after.Location())
		if err != nil || strings.Contains(q.expression, "#5") {
			return answer{accepted: err == nil}
		}
		return answer{accepted: true, runs: q.runs(func(after time.Time) time.Time {
			next, err := trigger.NextFireTime(after.UnixNano())
			if err != nil {
				return time.Time{}
			}
			return time.Unix(0, next)
		})}
	}).check(t)
}

// TestGronx asks whether each moment is due, as the library's own task runner does.
func TestGronx(t *testing.T) {
	o := inProcess(cron.MustLookup("gronx"), gronxExceptions, func(q question) answer {
		segments, err := gronx.Segments(q.expression)
		if err != nil || !gronxTakes(segments) {
			return answer{}
		}
		next := func(after time.Time) time.Time { return gronxNext(segments, after, q.until) }
		return answer{accepted: true, runs: q.runs(next)}
	})
	o.horizon = 35 * day
	o.check(t)
}

// gronxTakes checks one item at a time. Given a list, the library stops at the first item that is due right now.
func gronxTakes(segments []string) bool {
	for i, segment := range segments {
		for item := range strings.SplitSeq(segment, ",") {
			alone := strings.Fields("* * * * * * *")
			if alone[i] = item; item == "" || !gronx.IsValid(strings.Join(alone, " ")) {
				return false
			}
		}
	}
	return true
}

// gronxNext passes over a half hour or a minute at a time when the coarser fields alone are not due in it.
func gronxNext(segments []string, after, until time.Time) time.Time {
	checker := gronx.New()
	strides := []struct {
		length   time.Duration
		segments []string
	}{
		{30 * time.Minute, append([]string{"*", "*"}, segments[2:]...)},
		{time.Minute, append([]string{"*"}, segments[1:]...)},
		{time.Second, segments},
	}
search:
	for t := after.Add(time.Second); t.Before(until); {
		checker.C.SetRef(t)
		for _, stride := range strides {
			if due, _ := checker.SegmentsDue(stride.segments); !due {
				t = t.Truncate(stride.length).Add(stride.length)
				continue search
			}
		}
		return t
	}
	return time.Time{}
}
