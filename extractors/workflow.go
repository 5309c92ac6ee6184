package extractors

// A Workflow holds the facts about a GitHub Actions workflow that bear on its schedules.
type Workflow struct {
	// ScheduleComparisons are the strings that github.event.schedule is compared with.
	ScheduleComparisons []Text
}
