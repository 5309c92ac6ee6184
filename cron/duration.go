package cron

import (
	"strconv"
	"strings"
	"time"
)

const oneDay = 24 * time.Hour

// durationUnits runs from the largest unit to the smallest.
var durationUnits = []struct {
	name   string
	length time.Duration
}{{"week", 7 * oneDay}, {"day", oneDay}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}}

// looseDuration reads a duration as people write it: 3d, 1d12h, 5 minutes, 2hrs.
func looseDuration(text string) (time.Duration, bool) {
	const longest = 100 * 365 * oneDay
	var total time.Duration
	for rest := strings.ToLower(strings.ReplaceAll(text, " ", "")); rest != ""; {
		afterNumber := strings.TrimLeft(rest, "0123456789")
		afterUnit := strings.TrimLeft(afterNumber, "abcdefghijklmnopqrstuvwxyz")
		n, isNumber := digits(rest[:len(rest)-len(afterNumber)])
		length := unitLength(afterNumber[:len(afterNumber)-len(afterUnit)])
		if !isNumber || length == 0 || time.Duration(n) > (longest-total)/length {
			return 0, false
		}
		total, rest = total+time.Duration(n)*length, afterUnit
	}
	return total, total > 0
}

// unitLength returns the length of a unit given by its name or the start of it, or 0.
func unitLength(word string) time.Duration {
	switch {
	case word == "hr" || word == "hrs":
		return time.Hour
	case len(word) > len("ms"):
		word = strings.TrimSuffix(word, "s")
	}
	for _, unit := range durationUnits {
		if word != "" && strings.HasPrefix(unit.name, word) {
			return unit.length
		}
	}
	return 0
}

// goDuration writes a duration as @every takes it, or returns "" for none.
func goDuration(d time.Duration) string {
	var text strings.Builder
	for _, unit := range durationUnits[2:] {
		if d >= unit.length {
			text.WriteString(strconv.Itoa(int(d/unit.length)) + unit.name[:1])
			d %= unit.length
		}
	}
	return text.String()
}

// DescribeDuration puts a duration of a second or more into words: "5 minutes", "1 hour 30 minutes", "3 days".
func DescribeDuration(d time.Duration) string {
	var parts []string
	for _, unit := range durationUnits[1:] {
		if d >= unit.length && (unit.length != oneDay || d != oneDay) {
			parts = append(parts, counted(int(d/unit.length), unit.name))
			d %= unit.length
		}
	}
	return strings.Join(parts, " ")
}

// everyDuration returns "every hour" or "every 5 minutes".
func everyDuration(d time.Duration) string {
	text := DescribeDuration(d)
	if strings.Count(text, " ") == 1 {
		text = strings.TrimPrefix(text, "1 ")
	}
	return "every " + text
}
