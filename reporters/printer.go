// Package reporters writes results, with a file for each output format.
package reporters

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A Style is the parameters of a terminal's colour code.
type Style string

// The styles that reports share.
const (
	Bold    Style = "1"
	Dim     Style = "2"
	Inverse Style = "7"
	Red     Style = "1;31"
	Green   Style = "32"
	Yellow  Style = "1;33"
	Blue    Style = "34"
	Cyan    Style = "36"
)

// Painted is text that is ready for a terminal.
type Painted string

// A Printer writes a report. After a failed write it drops the rest, and Flush returns the error.
type Printer struct {
	out     *bufio.Writer
	colored bool
	err     error
}

// NewPrinter returns a printer that uses colour or not.
func NewPrinter(w io.Writer, colored bool) *Printer {
	return &Printer{out: bufio.NewWriterSize(w, 64<<10), colored: colored}
}

// Colored reports whether Paint has any effect.
func (p *Printer) Colored() bool { return p.colored }

// Printf prints as fmt does, but makes every argument Printable that is not Painted.
func (p *Printer) Printf(format string, args ...any) {
	for i, arg := range args {
		switch text := arg.(type) {
		case string:
			args[i] = Printable(text)
		case error:
			args[i] = Printable(text.Error())
		case fmt.Stringer:
			args[i] = Printable(text.String())
		}
	}
	fmt.Fprintf(p.out, format, args...)
}

// Paint returns text that is printable and, where colour is on, in a style.
func (p *Printer) Paint(style Style, text string) Painted { return p.paint(style, Printable(text)) }

func (p *Printer) paint(style Style, text string) Painted {
	if !p.colored || style == "" || text == "" {
		return Painted(text)
	}
	return Painted("\x1b[" + string(style) + "m" + text + "\x1b[0m")
}

// Flush writes what is left, and returns the first error.
func (p *Printer) Flush() error {
	if p.err != nil {
		return p.err
	}
	return p.out.Flush()
}

// Printable spells out whatever in text could steer a terminal or break a line: control characters, changes of writing
// direction and bytes that are not UTF-8. A tab becomes a space.
func Printable(text string) string { return printableKeeping(text, "") }

func printableKeeping(text, kept string) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case strings.ContainsRune(kept, r):
			safe.WriteRune(r)
		case r == '\t':
			safe.WriteByte(' ')
		case isUnsafe(r):
			safe.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		default:
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
}

func isUnsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == '\x7f'
	}
	return r == utf8.RuneError || r == '\uFEFF' || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width returns how many columns text takes up once it is printable.
func Width(text string) int {
	columns := 0
	for _, r := range Printable(text) {
		switch {
		case r < utf8.RuneSelf:
			columns++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Pad fills text with spaces on the right, up to a number of columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// Count returns a number with its noun: "1 schedule", "3 schedules".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
