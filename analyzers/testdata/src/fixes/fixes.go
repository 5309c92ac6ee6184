package fixes

import "github.com/robfig/cron/v3"

func start(work func()) {
	c := cron.New()
	c.AddFunc("0 9 * * 0-6", work) // want `\[day-full-range\]`
	c.AddFunc("* 3 * * *", work)   // want `\[sub-daily-accident\]`
}
