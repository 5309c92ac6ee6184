package cron

// A Span is a range of bytes in an expression.
type Span struct{ Start, End int }

// A Unit is what one field counts.
type Unit uint8

// The units, from finest to coarsest but for the weekday, which follows the month as it does in an expression.
const (
	Second Unit = iota
	Minute
	Hour
	DayOfMonth
	Month
	DayOfWeek
	Year
)

// A Field is one column of an expression.
type Field struct {
	Unit Unit
	// Text is empty for a field that a macro, a phrase or a shorter layout implies.
	Text  string
	Span  Span
	Items []Item
	// Values holds what the plain items select. Weekdays count as time.Weekday does, whatever the scheduler's
	// numbering. It is unused for the year.
	Values Set
}

// An Item is one member of a field's comma-separated list.
type Item struct {
	Kind ItemKind
	Span Span
	// From and To are the ends as written. A single value has only From.
	From, To Value
	// Step is 0 where none is written.
	Step     int
	StepSpan Span
}

// An ItemKind is the shape of an item, less its step.
type ItemKind uint8

// The shapes of an item.
const (
	Star     ItemKind = iota // *
	Question                 // ?
	Single                   // 5, or with a step 5/15
	Range                    // 1-5
	Relative                 // L, 15W, 5L, 5#2: a day that depends on the month
	Chosen                   // H, 10~20: a value that the scheduler picks
)

// A Value is a number or a name in an item.
type Value struct {
	// Number is in the scheduler's own numbering, also for a name.
	Number int
	Named  bool
	Span   Span
}
