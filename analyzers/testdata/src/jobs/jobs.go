package jobs

import "specs"

const sweep = "* */2 * * *" // want `\[sub-daily-accident\]`

func (s *server) start(work func()) {
	s.minutes.AddFunc(sweep, work)
	s.minutes.AddFunc("30 2 * * *", work) // want `\[dst-window\]`
	s.minutes.AddFunc("0 5 * * *", work)
	s.seconds.AddFunc("0 5 * * *", work)  // want `\[field-count\]`
	s.minutes.AddFunc(specs.Midday, work) // want `\[field-count\]`

	// cronvet:ignore day-or both are meant
	s.minutes.AddFunc("0 0 13 * 5", work)

	// This has a note, and notes are not reported.
	s.minutes.AddFunc("0 9 * * 0-6", work)
}
