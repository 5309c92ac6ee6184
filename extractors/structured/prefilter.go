package structured

import (
	"iter"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors/catalog"
	"github.com/cronvet/cronvet/extractors/helm"
	"github.com/cronvet/cronvet/extractors/kustomize"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// mayHoldDocument reports whether text has a cron-shaped value, or the words of a row, which an invalid schedule
// needs. Shape alone and kind alone are each far too common in big files to parse for.
func (e *Extractor) mayHoldDocument(text string, fileRows []catalog.Row) bool {
	mentioned := func(row catalog.Row) bool { return mentionsPath(text, row.Path) }
	if holdsShape(text) || slices.ContainsFunc(fileRows, mentioned) {
		return true
	}
	for kind := range wordsAfter(text, "kind") {
		if kind == "CronJob" && strings.Contains(text, "spec") || (kind == "HelmRelease" || kind == "Application") && mentionsSetting(text) ||
			slices.ContainsFunc(e.catalog.ForKindOfAnyGroup(kind), func(row catalog.Row) bool {
				return mentioned(row) && strings.Contains(text, row.Group)
			}) {
			return true
		}
	}
	for resourceType := range wordsAfter(text, "AWS::") {
		if slices.ContainsFunc(e.catalog.ForType("AWS::"+resourceType), mentioned) {
			return true
		}
	}
	return false
}

func mentionsPath(text string, path catalog.Path) bool {
	return !slices.ContainsFunc(path, func(step catalog.Step) bool { return step.Key != "" && shape.Index(text, step.Key) < 0 })
}

// wordsAfter yields the word that follows each place where a prefix is written.
func wordsAfter(text, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; ; {
			next := shape.Index(text[at:], prefix)
			if next < 0 {
				return
			}
			at += next + len(prefix)
			rest := strings.TrimLeft(text[at:min(len(text), at+maxWordLength)], "\"': \t")
			if end := strings.IndexAny(rest, "\"',} \t\r\n"); end >= 0 {
				rest = rest[:end]
			}
			if !yield(rest) {
				return
			}
		}
	}
}

const maxWordLength = 100

// holdsShape reports whether something cron-shaped starts a value or a line, and is not just part of prose.
func holdsShape(text string) bool {
	for at := range shape.Find(text) {
		before := text[max(0, at-maxWordLength):at]
		before = strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
		if strings.HasPrefix(before, "#") || strings.HasPrefix(before, "//") {
			continue
		}
		last := before[strings.LastIndexByte(before, ' ')+1:]
		if last == "" || strings.IndexByte(`"':=-[,}>`, last[len(last)-1]) >= 0 || last == "echo" ||
			strings.ContainsAny(last, `\&!$=`) || strings.HasSuffix(last, "H") {
			return true
		}
	}
	return false
}

// mayPatch reports whether text is a kustomization, or a JSON patch, that may change a schedule, its zone or its switch.
func mayPatch(path, text string) bool {
	if kustomize.IsKustomization(path) {
		return strings.Contains(text, "patch") && shape.Mentions(text, settingWords...)
	}
	return len(text) < maxPatchSize && shape.Index(text, " /spec/") >= 0 && shape.Mentions(text, settingWords...)
}

const maxPatchSize = 8 << 10

// mayGiveValues reports whether text may be a chart's values with a schedule, a zone or a switch.
func mayGiveValues(path, text string) bool { return helm.IsValuesPath(path) && mentionsSetting(text) }

var settingWords = []string{"cron", "schedule", "timezone", "suspend"}

// mentionsSetting reports whether a schedule, a zone or a switch is given a value outside a comment.
func mentionsSetting(text string) bool {
	for _, key := range []string{"chedule:", "cron:", "timeZone:", "suspend:"} {
		for rest := text; ; {
			at := shape.Index(rest, key)
			if at < 0 {
				break
			}
			if !strings.Contains(rest[strings.LastIndexByte(rest[:at], '\n')+1:at], "#") {
				return true
			}
			rest = rest[at+len(key):]
		}
	}
	return false
}

// keysRead are the keys that this package reads, besides those of the rows, and that may lie off the way to a schedule.
var keysRead = map[string]bool{
	"metadata": true, "chart": true, "chartRef": true, "sourceRef": true, "Default": true, "Ref": true, "TZ": true,
	"Fn::If": true, "Fn::Sub": true, "Fn::Join": true, "Fn::FindInMap": true, "branches": true,
}

// filter returns the test for the entries of one YAML document that must be parsed.
func (e *Extractor) filter(fileRows []catalog.Row) tree.Filter {
	keys := map[string]bool{}
	learn := func(rows []catalog.Row) {
		for _, row := range rows {
			keys[lastKey(row.Path)], keys[lastKey(row.Zone)] = true, true
			for _, off := range row.Off {
				keys[lastKey(off.Path)] = true
			}
		}
		delete(keys, "")
	}
	learn(fileRows)
	return func(key, value string) bool {
		switch word := strings.Trim(beforeSpace(value), `"'`); key {
		case "kind":
			learn(e.catalog.ForKindOfAnyGroup(word))
		case "Type":
			learn(e.catalog.ForType(word))
		case "chart":
			learn(e.catalog.ForChart(word))
		case "name":
			return word == "TZ"
		}
		return keys[key] || keysRead[key] || helm.NamesSetting(key) || holdsShape(value) || testsDate(value)
	}
}

func beforeSpace(text string) string {
	if end := strings.IndexAny(text, " \t\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

func lastKey(path catalog.Path) string {
	for _, step := range slices.Backward(path) {
		if step.Kind == catalog.Key {
			return step.Key
		}
	}
	return ""
}
