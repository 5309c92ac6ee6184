package configured

import "github.com/robfig/cron/v3"

func start(work func()) {
	c := cron.New()
	c.AddFunc("30 2 * * *", work) // want `America/New_York.*\[dst-window\]`
	c.AddFunc("* 3 * * *", work)
	c.AddFunc("0 5 13 * 5", work)
	c.AddFunc("0 9 * * 0-6", work) // want `\[day-full-range\]`
}
