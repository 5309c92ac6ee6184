package cron

// A Set holds numbers from 0 to 63, a bit each.
type Set uint64
