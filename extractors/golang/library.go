package golang

import (
	"strings"

	"github.com/cronvet/cronvet/cron"
	"github.com/cronvet/cronvet/extractors"
)

// A library is a Go package that takes cron expressions.
type library struct {
	// name is the one in its package clause, which its import path does not always tell.
	path string
	name string
	// label says what kind of job it runs.
	label string
	// marker is a word without which a file that imports the library has no schedule.
	marker string

	scheduler   string
	defaultZone extractors.DefaultZone
	// zoneField says how to state a zone, for advice.
	zoneField string

	// constructors holds the functions that make a receiver, with the name of its type.
	constructors map[string]string
	calls        []call
	fields       []field
	zone         setting
	// zoneSetter names a method that changes the zone of a scheduler.
	zoneSetter string
	// parser is set for a library whose parser is put together from options.
	parser *parserOptions
	// chains is set where the methods of a receiver return it.
	chains bool
	// replacedBy names a function after whose use the library's own parser no longer applies.
	replacedBy string
}

// A call is a function or method that takes an expression.
type call struct {
	// receiver is the name of a type, or empty for a function.
	receiver string
	names    string // separated by spaces
	argument int
	// scheduler is set where it is not the library's. With secondsFlag, it applies only when the next argument is true.
	scheduler   string
	secondsFlag bool
	// parsesOnly is set where the zone is that of whichever time the result is later given.
	parsesOnly bool
	// zoneFollows is set where the next argument is the zone.
	zoneFollows bool
}

// A field is a struct field that holds an expression, or a slice of them.
type field struct {
	owner, name string
	isList      bool
	scheduler   string
	// zone and off name fields beside it.
	zone, off string
}

// A setting is where a scheduler is given its zone: the first argument of a function, or a struct field.
type setting struct {
	function     string
	owner, field string
}

// parserOptions describes robfig/cron's way to choose fields, which its forks share.
type parserOptions struct {
	record func(bits int) *cron.Scheduler
	// bits lists the option constants, from the lowest bit up.
	bits string
	// bundles holds the constants and functions that stand for several options.
	bundles map[string]string
	// configurable is set where a scheduler can be given a parser.
	configurable bool
}

func libraryAt(path string) *library {
	for _, l := range libraries {
		if l.path == path {
			return l
		}
	}
	return nil
}

func hasWord(words, word string) bool {
	return word != "" && strings.Contains(" "+words+" ", " "+word+" ")
}

// bitsOf returns the options that a constant or function of the library stands for, or 0.
func (p *parserOptions) bitsOf(name string) int {
	bit := 1
	for option := range strings.FieldsSeq(p.bits) {
		if option == name {
			return bit
		}
		bit <<= 1
	}
	return p.bitsOfAll(p.bundles[name])
}

func (p *parserOptions) bitsOfAll(names string) int {
	bits := 0
	for name := range strings.FieldsSeq(names) {
		bits |= p.bitsOf(name)
	}
	return bits
}
