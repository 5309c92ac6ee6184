package reporters

import (
	"time"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/internal/timeline"
)

type jsonWeek struct {
	Version      int                     `json:"version"`
	Timezone     string                  `json:"timezone"`
	From         string                  `json:"from"`
	Until        string                  `json:"until"`
	Drawn        int                     `json:"drawn"`
	AssumedZones map[string]int          `json:"assumedZones"`
	Days         []jsonDay               `json:"days"`
	Busiest      []jsonMeeting           `json:"busiest"`
	ClockChanges []jsonDisruption        `json:"clockChanges"`
	Frequent     []jsonFrequent          `json:"frequent"`
	LeftOut      map[timeline.Reason]int `json:"leftOut"`
}

type jsonDay struct {
	Date   string  `json:"date"`
	Starts [24]int `json:"starts"`
}

type jsonMeeting struct {
	Times []string  `json:"times"`
	Jobs  []jsonJob `json:"jobs"`
}

type jsonDisruption struct {
	Outcome   string    `json:"outcome"`
	Scheduled string    `json:"scheduled"`
	Timezone  string    `json:"timezone"`
	MovedTo   string    `json:"movedTo,omitempty"`
	Jobs      []jsonJob `json:"jobs"`
}

type jsonFrequent struct {
	jsonJob
	Frequency *jsonFrequency `json:"frequency"`
}

func newJSONDisruption(d timeline.Disruption) jsonDisruption {
	result := jsonDisruption{
		Outcome: outcomeNames[d.Outcome], Scheduled: d.Wall.Format("2006-01-02T15:04:05"),
		Timezone: d.Change.Location().String(), Jobs: mapped(d.Jobs, newJSONJob),
	}
	if d.Outcome == cron.Moved {
		result.MovedTo = rfc3339(d.MovedTo)
	}
	return result
}

// TimelineJSON writes a week of starts for a program.
func TimelineJSON(p *Printer, week *timeline.Week) {
	p.JSON(jsonWeek{
		Version: formatVersion, Timezone: week.From.Location().String(), From: rfc3339(week.From), Until: rfc3339(week.Until),
		Drawn: week.Drawn, AssumedZones: week.Unzoned, LeftOut: week.LeftOut,
		Days: mapped(week.Days[:], func(day timeline.Day) jsonDay {
			return jsonDay{day.Date.Format(time.DateOnly), day.Starts}
		}),
		Busiest: mapped(week.Busiest, func(meeting timeline.Meeting) jsonMeeting {
			return jsonMeeting{mapped(meeting.Times, rfc3339), mapped(meeting.Jobs, newJSONJob)}
		}),
		ClockChanges: mapped(week.Disruptions, newJSONDisruption),
		Frequent: mapped(week.Frequent, func(f timeline.Frequent) jsonFrequent {
			return jsonFrequent{newJSONJob(f.Job), newJSONFrequency(f.Frequency)}
		}),
	})
}
