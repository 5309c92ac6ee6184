package cron

import (
	"fmt"
	"strconv"
	"strings"
)

// A progression is the values from one number to another, a step apart, in the scheduler's numbering. One that wraps
// around runs on past the end of the field.
type progression struct{ from, to, step int }

// item reads one member of a list, and adds what it selects to the field.
func (p *parser) item(field *Field, span Span) Item {
	if field.Unit.isDay() && p.relative(field.Unit, span) {
		return p.relativeItem(field.Unit, span)
	}
	item := Item{Span: span}
	base, step, stepped := p.cut(span, '/')
	values := p.base(field.Unit, &item, base)
	if stepped && !p.failed() {
		item.StepSpan = step
		values = p.step(field.Unit, &item, values)
	} else if item.Kind == Chosen {
		values.to = values.from
	}
	switch {
	case p.failed():
	case field.Unit == Year && field.Text == "*", field.Unit == Year && field.Text == "?":
	case field.Unit == Year:
		p.schedule.years = append(p.schedule.years, values)
	default:
		field.Values |= p.setOf(field.Unit, values)
	}
	return item
}

// base reads the part of an item before its step.
func (p *parser) base(unit Unit, item *Item, span Span) progression {
	text := p.at(span)
	switch {
	case text == "*":
		item.Kind = Star
	case text == "":
		item.Kind = Star
		p.need(bareSteps, item.Span, "a step with nothing before it", p.replace(span, "*"))
	case text == "?":
		item.Kind = Question
		p.question(unit, span)
	case text == "#" && unit == Second && p.takes.has(sharpForSeconds):
		item.Kind, p.schedule.chosen = Chosen, true
	case text == "H" || strings.HasPrefix(text, "H(") || strings.Contains(text, "~"):
		return p.chosen(unit, item, span)
	case strings.HasPrefix(text, "*-"):
		p.need(starRanges, span, "a range that starts with *")
	default:
		return p.valueOrRange(unit, item, span)
	}
	return p.wholeField(unit)
}

func (p *parser) wholeField(unit Unit) progression {
	low, high := p.bounds(unit)
	if unit == DayOfWeek && p.quirks.has(weekFromMonday) {
		return progression{low + 1, high + 1, 1}
	}
	return progression{low, high, 1}
}

func (p *parser) question(unit Unit, span Span) {
	switch {
	case p.takes.has(anyQuestion):
	case unit.isDay() || !(p.takes | p.doubts).has(dayQuestion) || p.doubts.has(anyQuestion):
		p.need(dayQuestion, span, "any value", p.replace(span, "*"))
	default:
		p.fail(BadSyntax, span, `"?" belongs in a day field, not in the `+unit.String(), p.replace(span, "*"))
	}
}

// chosen reads H, H(0-29) or 0~29. The start of the range stands in for the value that the scheduler picks.
func (p *parser) chosen(unit Unit, item *Item, span Span) progression {
	item.Kind, p.schedule.chosen = Chosen, true
	from, to, random := p.cut(span, '~')
	if random {
		p.need(tildes, span, "a random value")
	} else {
		p.need(hashes, span, "a value hashed from the job's name")
		from, to = Span{}, Span{}
		if inside := (Span{span.Start + len("H("), span.End - len(")")}); !inside.empty() && p.text[inside.End] == ')' {
			from, to, _ = p.cut(inside, '-')
		}
		if p.at(span) != "H" && (from.empty() || to.empty()) {
			p.fail(BadSyntax, span, p.quote(span)+" is not of the form H(0-29)")
		}
	}
	values := p.wholeField(unit)
	if !from.empty() {
		item.From = p.value(unit, from)
		values.from = item.From.Number
	}
	if !to.empty() {
		item.To = p.value(unit, to)
		values.to = item.To.Number
	}
	if values.from > values.to {
		p.fail(BadSyntax, span, fmt.Sprintf("the %s range %s runs backwards", unit, p.quote(span)))
	}
	return values
}

func (p *parser) valueOrRange(unit Unit, item *Item, span Span) progression {
	from, to, isRange := p.cut(span, '-')
	if !isRange {
		item.Kind, item.From = Single, p.value(unit, span)
		values := progression{item.From.Number, item.From.Number, 1}
		p.checkWeekday(unit, item, values)
		return values
	}
	if from.empty() || to.empty() || strings.Contains(p.at(to), "-") {
		p.fail(BadSyntax, span, fmt.Sprintf("the %s %s is not a range from one value to another", unit, p.quote(span)))
		return progression{}
	}
	item.Kind, item.From, item.To = Range, p.value(unit, from), p.value(unit, to)
	values := p.rangeOf(unit, item)
	if p.failed() {
		return values
	}
	backwards := values.from > values.to
	if backwards {
		values.to += p.size(unit)
	}
	p.checkWeekday(unit, item, values)
	if backwards && (p.lacks(wrapping) || unit == Year) {
		reason := fmt.Sprintf("the %s range %s runs backwards", unit, p.quote(span))
		p.refuse(wrapping, BadSyntax, span, reason, p.respelled(unit, item, values))
	}
	if item.From.Named && p.lacks(nameRanges) {
		p.need(nameRanges, span, "a range of names", p.replace(item.Span, p.enumerate(unit, p.setOf(unit, values))))
	}
	return values
}

// rangeOf returns the ends of a range, with Sunday at the end of the week where the scheduler puts it.
func (p *parser) rangeOf(unit Unit, item *Item) progression {
	values := progression{item.From.Number, item.To.Number, 1}
	if unit != DayOfWeek || p.Sunday != 0 {
		return values
	}
	if values.to == 0 && item.To.Named && p.quirks.has(sundayEndsRange) {
		values.to = 7
	}
	if values.from == 7 && p.quirks.has(sevenStartsWeek) {
		values.from = 0
		if p.lacks(rangeToSeven) {
			values.to %= 7
		}
	}
	return values
}

// checkWeekday refuses a number for Sunday that belongs to the other way of counting the week.
func (p *parser) checkWeekday(unit Unit, item *Item, values progression) {
	if unit != DayOfWeek || p.Sunday != 0 || p.failed() {
		return
	}
	isRange := item.Kind == Range
	switch {
	case p.lacks(seven) && (values.from == 7 || item.To.Number == 7):
		at := item.From.Span
		if item.To.Number == 7 {
			at = item.To.Span
		}
		reason := fmt.Sprintf("day of the week 7 is not in 0-6: on %s, Sunday is 0", p.Name)
		p.refuse(seven, BadWeekday, at, reason, p.respelled(unit, item, values))
	case isRange && values.to == 7 && item.To.Number == 7 && p.lacks(rangeToSeven):
		reason := fmt.Sprintf("%s does not take 7 for Sunday at the end of a range", p.Name)
		p.refuse(rangeToSeven, BadWeekday, item.To.Span, reason, p.respelled(unit, item, values))
	}
}

// step reads the number after the slash, and returns the item's values with it.
func (p *parser) step(unit Unit, item *Item, values progression) progression {
	step, ok := p.number(item.StepSpan)
	switch {
	case !ok:
		p.fail(BadSyntax, item.Span, fmt.Sprintf("the step in %s is not a whole number", p.quote(item.Span)))
		return values
	case step == 0:
		p.refuse(zeroSteps, BadSyntax, item.StepSpan, fmt.Sprintf("the step in %s is 0, and must be 1 or more", p.quote(item.Span)))
		return values
	}
	item.Step, values.step = step, step
	switch item.Kind {
	case Single:
		values.to = p.openEnd(unit, item)
	case Question:
		p.need(looseQuestion, item.Span, "a step after ?")
	case Chosen:
		p.chosenStep(item, &values)
	}
	if item.From.Named && p.lacks(nameSteps) {
		p.need(nameSteps, item.Span, "a step after a name", p.respelled(unit, item, values))
	}
	if p.lacks(steps) {
		p.need(steps, item.Span, "a step", p.replace(item.Span, p.enumerate(unit, p.setOf(unit, values))))
	}
	p.checkStepSize(unit, item, values)
	return values
}

// openEnd returns where an item such as 5/15 stops.
func (p *parser) openEnd(unit Unit, item *Item) int {
	_, high := p.bounds(unit)
	feature := openSteps
	if unit == DayOfWeek {
		feature = openWeekdaySteps
	}
	if p.lacks(feature) {
		start := p.at(item.From.Span) + "-" + strconv.Itoa(high)
		if low, _ := p.bounds(unit); item.From.Number == low && !unit.isDay() {
			start = "*"
		}
		reason := fmt.Sprintf("%s needs * or a range before the step in %s", p.Name, p.quote(item.Span))
		p.refuse(feature, BadSyntax, item.Span, reason, p.replace(item.From.Span, start))
	}
	switch {
	case unit == DayOfWeek && p.quirks.has(stepsToSeven):
		return 7
	case unit == DayOfWeek && item.From.Number == 7 && p.quirks.has(sevenStartsWeek):
		return high + 7
	}
	return max(high, item.From.Number)
}

func (p *parser) chosenStep(item *Item, values *progression) {
	switch {
	case p.lacks(hashes):
		p.fail(BadSyntax, item.Span, p.Name+" takes no step after a random value")
	case values.step > values.to-values.from+1:
		p.fail(StepTooLarge, item.StepSpan, fmt.Sprintf("the step in %s is wider than its range", p.quote(item.Span)))
	case values.step == 1:
		values.to = values.from
	}
}

func (p *parser) checkStepSize(unit Unit, item *Item, values progression) {
	low, high := p.bounds(unit)
	limit := values.step
	switch {
	case p.steps == stepToTop, p.steps == stepUnderAnHour && unit == Minute:
		limit = high
	case p.steps == stepWithinField:
		limit = high - low
	case p.steps == stepWithinRange:
		limit = max(values.to-values.from, 1)
	}
	if values.step > limit {
		reason := fmt.Sprintf("the %s step %s is over %d, the most that %s takes here", unit, p.at(item.StepSpan), limit, p.Name)
		repair := ""
		if values.step == p.size(unit) {
			repair = p.respelled(unit, item, values)
		}
		p.fail(StepTooLarge, item.StepSpan, reason, repair)
	}
	if allowed := p.limits.hourSteps; unit == Hour && allowed != 0 && !allowed.Has(values.step) {
		p.fail(BadSyntax, item.StepSpan, fmt.Sprintf("%s takes only %s as the hour step", p.Name, joinWith(numerals(allowed), "or")))
	}
}

// setOf returns the values of a progression, as a field holds them.
func (p *parser) setOf(unit Unit, values progression) Set {
	var set Set
	for n := values.from; n <= values.to; n += values.step {
		set |= 1 << p.normal(unit, n)
	}
	return set
}

// normal turns a number of a progression into the value that a field holds.
func (p *parser) normal(unit Unit, n int) int {
	low, high := p.bounds(unit)
	if n > high {
		n = low + (n-low)%p.size(unit)
	}
	if unit == DayOfWeek {
		return n - low
	}
	return n
}
