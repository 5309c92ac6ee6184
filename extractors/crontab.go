package extractors

// A Crontab holds the facts about a crontab that are not its expressions.
type Crontab struct{}
