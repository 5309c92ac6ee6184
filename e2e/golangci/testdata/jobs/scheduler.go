// Package jobs has a schedule for each way in which a host could differ from the others.
package jobs

import (
	"time"

	"github.com/robfig/cron/v3"
)

// A Server runs jobs.
type Server struct{ minutes, seconds, local *cron.Cron }

// NewServer returns a server with its schedulers.
func NewServer() (*Server, error) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	return &Server{
		minutes: cron.New(cron.WithLocation(berlin)),
		seconds: cron.New(cron.WithSeconds()),
		local:   cron.New(),
	}, err
}

func (s *Server) every(spec string, job func()) { _, _ = s.minutes.AddFunc(spec, job) }
