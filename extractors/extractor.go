package extractors

// An Extractor reads one carrier. It is made for one scan, and is called from several goroutines.
//
// The three tests come in order of cost, since a scan is fast because of what it never reads and never parses.
type Extractor interface {
	// Claims reports, from its path alone, whether a file may be of this carrier.
	Claims(path string) bool
	// MayHold reports whether Extract could find anything, starting from this file. It must not keep content, and must
	// not say no where Extract would find something.
	MayHold(path string, content []byte) bool
	// Extract returns the schedules that the file holds or uses, reading other files of the repository as needed.
	Extract(file *File) Document
	// Linked reports whether files elsewhere in the repository can change what this one means, so that a user who names
	// it needs the repository scanned.
	Linked(file *File) bool
}
