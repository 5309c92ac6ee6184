package catalog

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A fileGroup is a run of rows with one glob.
type fileGroup struct {
	glob string
	// literal is in every path that matches. Every file of a scan is tested, and most fail on this alone.
	literal string
	rows    []Row
}

func groupByGlob(rows []Row) []fileGroup {
	var groups []fileGroup
	for _, row := range rows {
		if row.File == "" {
			continue
		}
		if len(groups) == 0 || groups[len(groups)-1].glob != row.File {
			literal := strings.TrimLeft(row.File, "*/")
			groups = append(groups, fileGroup{glob: row.File, literal: literal[:strings.IndexAny(literal+"*", `*?[{\/`)]})
		}
		last := &groups[len(groups)-1]
		last.rows = append(last.rows, row)
	}
	return groups
}

// ForFile returns the rows whose glob matches a path. A glob with no slash is matched against the file's name.
func (c *Catalog) ForFile(path string) []Row {
	var rows []Row
	for _, group := range c.files() {
		subject := path
		if !strings.Contains(group.glob, "/") {
			subject = path[strings.LastIndexByte(path, '/')+1:]
		}
		switch {
		case !strings.Contains(subject, group.literal) || !doublestar.MatchUnvalidated(group.glob, subject):
		case rows == nil:
			rows = group.rows[:len(group.rows):len(group.rows)]
		default:
			rows = append(rows, group.rows...)
		}
	}
	return rows
}
