package cron

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// suggestion returns the first of the fault's repairs that leads to an expression the scheduler takes. A repair mends
// one fault, so it is followed through the repairs of the faults that remain.
func (p *parser) suggestion() string {
	const mostFaults = 12
	for _, repair := range p.repairs {
		for range mostFaults {
			if repair == "" || repair == p.text {
				break
			}
			next := p.read(repair)
			if next.err == nil {
				return repair
			}
			if repair = ""; len(next.repairs) > 0 {
				repair = next.repairs[0]
			}
		}
	}
	return ""
}

// respelled returns the expression with an item written as plain values and ranges, in the same order.
func (p *parser) respelled(unit Unit, item *Item, values progression) string {
	if unit == Year {
		return ""
	}
	if item.Kind == Relative {
		return p.replace(item.From.Span, p.spell(unit, p.normal(unit, values.from), false))
	}
	if _, step, stepped := p.cut(item.Span, '/'); stepped {
		n, _ := p.number(step)
		values.step = max(n, 1)
		if item.Kind == Single {
			return p.replace(item.From.Span, p.spell(unit, p.normal(unit, values.from), false))
		}
	}
	if p.setOf(unit, values) == unit.all() {
		return p.replace(item.Span, "*")
	}
	var list []int
	for n := values.from; n <= values.to; n += values.step {
		if value := p.normal(unit, n); !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return p.replace(item.Span, p.spellList(unit, list, item.From.Named))
}

// spellList writes values as a list, with ranges for those that follow one another.
func (s *Scheduler) spellList(unit Unit, values []int, named bool) string {
	var items []string
	for _, run := range consecutive(values) {
		first, last := s.spell(unit, run[0], named), s.spell(unit, run[len(run)-1], named)
		switch {
		case len(run) == 1:
			items = append(items, first)
		case len(run) == 2 && named:
			items = append(items, first, last)
		default:
			items = append(items, first+"-"+last)
		}
	}
	return strings.Join(items, ",")
}

// enumerate writes values as a list of numbers.
func (s *Scheduler) enumerate(unit Unit, values Set) string {
	var items []string
	for n := range values.All() {
		items = append(items, s.spell(unit, n, false))
	}
	return strings.Join(items, ",")
}

func (s *Scheduler) spell(unit Unit, n int, named bool) string {
	switch {
	case named:
		return shortName(unit, n)
	case unit == DayOfWeek:
		n += s.Sunday
	}
	return strconv.Itoa(n)
}

// unixWeekdayNames rewrites a weekday field that counts Sunday as 0 in names, which every numbering reads alike.
func unixWeekdayNames(field string) string {
	if day, rest, isNth := strings.Cut(field, "#"); isNth {
		return unixWeekdayNames(day) + "#" + rest
	}
	meant := lenient.read("0 0 * * " + field)
	if meant.err != nil {
		return ""
	}
	return lenient.spellList(DayOfWeek, slices.Collect(meant.schedule.Field(DayOfWeek).Values.All()), true)
}

// refitted returns what words of the wrong number may have been meant as.
func (p *parser) refitted(span Span, spans []Span) []string {
	words := make([]string, len(spans))
	for i, word := range spans {
		words[i] = p.at(word)
	}
	text := strings.Join(words, " ")
	var texts []string
	if closed := strings.NewReplacer(", ", ",", " ,", ",", " /", "/", "/ ", "/", " - ", "-").Replace(text); closed != text {
		texts = append(texts, closed)
	}
	switch {
	case len(words) == len(fiveFields) && slices.Contains(words, "?") && p.Layouts[0][0] == Minute:
		texts = append(texts, text+" *", "0 "+text)
	case len(words) == len(fiveFields):
		texts = append(texts, p.fromUnix(words))
	case len(words) > len(fiveFields) && p.Sunday == 0:
		texts = append(texts, unixFieldsFor(words))
	case len(words) == len(sevenFields) && words[0] == "0":
		texts = append(texts, strings.Join(words[1:], " "))
	}
	for i, text := range texts {
		texts[i] = p.replaceIfAny(span, text)
	}
	return texts
}

// fromUnix rewrites five Unix fields in the scheduler's first layout and its weekday numbering.
func (s *Scheduler) fromUnix(words []string) string {
	byUnit := [...]string{Second: "0", Year: "*"}
	copy(byUnit[Minute:Year], words)
	if weekday := byUnit[DayOfWeek]; s.Sunday == 1 && weekday != "*" && weekday != "?" {
		if byUnit[DayOfWeek] = unixWeekdayNames(weekday); byUnit[DayOfWeek] == "" {
			return ""
		}
	}
	var fields []string
	for _, unit := range s.Layouts[0] {
		fields = append(fields, byUnit[unit])
	}
	return strings.Join(fields, " ")
}

// inOwnLayout returns the expression with five Unix fields, as this scheduler writes them, in place of a span.
func (p *parser) inOwnLayout(span Span, unix string) string {
	words := strings.Fields(strings.Replace(unix, "SUN", "0", 1))
	switch {
	case len(words) != len(fiveFields):
		return ""
	case len(p.Layouts) == 0:
		return p.replaceIfAny(span, grocFor(unix))
	case p.forms.has(cronCall):
		return p.replace(span, "cron("+p.fromUnix(words)+")")
	}
	return p.replace(span, p.fromUnix(words))
}

// unixFieldsFor drops the seconds or year that other schedulers add, where it is plain which they are. A ? shows that
// the weekday is counted from 1.
func unixFieldsFor(words []string) string {
	question := slices.Index(words, "?")
	switch {
	case len(words) == len(fiveFields):
		return strings.Join(words, " ")
	case len(words) == len(sevenFields) && words[0] == "0" && words[6] == "*":
		words = words[1:6]
	case len(words) != len(withSeconds):
		return ""
	case words[5] == "*" && (question == 2 || question == 4):
		words = words[:5]
	case words[0] == "0":
		words = words[1:]
	default:
		return ""
	}
	if question >= 0 && !strings.ContainsFunc(words[4], func(r rune) bool { return r >= '0' && r <= '9' }) || question < 0 {
		return strings.ReplaceAll(strings.Join(words, " "), "?", "*")
	}
	return ""
}

// fieldsForInterval returns five fields that run at an even interval, or "" if none do.
func fieldsForInterval(every time.Duration) string {
	switch {
	case every <= 0 || every%time.Minute != 0:
		return ""
	case every == time.Minute:
		return "* * * * *"
	case every == time.Hour:
		return "0 * * * *"
	case every == oneDay:
		return "0 0 * * *"
	case time.Hour%every == 0:
		return fmt.Sprintf("*/%d * * * *", every/time.Minute)
	case every%time.Hour == 0 && oneDay%every == 0:
		return fmt.Sprintf("0 */%d * * *", every/time.Hour)
	}
	return ""
}

// grocFor says five Unix fields in App Engine's English, if they are a plain daily, weekly or even schedule.
func grocFor(unix string) string {
	meant := lenient.read(unix)
	s := meant.schedule
	if meant.err != nil || s.Form != Calendar || s.restricts(DayOfMonth) || s.restricts(Month) {
		return ""
	}
	days := "day"
	if s.restricts(DayOfWeek) {
		days = strings.ToLower(strings.Join(spelled(s.values(DayOfWeek), func(n int) string { return shortName(DayOfWeek, n) }), ","))
	}
	if s.perDay() == 1 {
		return "every " + days + " " + clockTime(s.firstTime())
	}
	if f := s.Frequency(); f.ShortestGap == f.LongestGap && s.firstTime() == 0 {
		return grocEvery(f.ShortestGap) + " synchronized"
	}
	return ""
}

func grocEvery(every time.Duration) string {
	switch {
	case every <= 0 || every%time.Minute != 0:
		return ""
	case every%time.Hour == 0:
		return fmt.Sprintf("every %d hours", every/time.Hour)
	}
	return fmt.Sprintf("every %d minutes", every/time.Minute)
}

// plainList matches as much of a field as Vixie cron's parser reads before it skips to the next blank.
var plainList = sync.OnceValue(func() *regexp.Regexp {
	const word = `[[:alnum:]]+`
	const item = `(?:(?:\*|` + word + `-` + word + `)(?:/` + word + `)?|` + word + `[-/]?)`
	return regexp.MustCompile(`^` + item + `(?:,` + item + `)*,?`)
})

// explainIgnoredTail adds a misreading to the fault if the scheduler would take the expression by ignoring the ends of
// its fields.
func (p *parser) explainIgnoredTail() {
	words := strings.FieldsFunc(p.text, p.isBlank)
	ignored := ""
	for i, word := range words {
		if words[i] = plainList().FindString(word); ignored == "" {
			ignored = word[len(words[i]):]
		}
	}
	if ignored == "" || len(words) != len(fiveFields) {
		return
	}
	if read := p.read(strings.Join(words, " ")); read.err == nil {
		p.err.Misreading = fmt.Sprintf("%s ignores the %s and runs %s", p.Name, quote(ignored), read.schedule.Describe())
	} else if read.err.Misreading != "" {
		p.err.Misreading = read.err.Misreading
	}
}
