package jobs

import (
	"time"

	"github.com/robfig/cron/v3"
)

type server struct{ minutes, seconds *cron.Cron }

func newServer() *server {
	berlin, _ := time.LoadLocation("Europe/Berlin")
	return &server{minutes: cron.New(cron.WithLocation(berlin)), seconds: cron.New(cron.WithSeconds())}
}
