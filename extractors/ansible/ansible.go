package ansible

import "github.com/cronvet/cronvet/extractors"

type Extractor struct{}

func New(*extractors.Repository) *Extractor { return &Extractor{} }
func (*Extractor) Claims(string) bool { return false }
func (*Extractor) MayHold(string, []byte) bool { return false }
func (*Extractor) Extract(f *extractors.File) extractors.Document { return extractors.Document{File: f} }
func (*Extractor) Linked(*extractors.File) bool { return false }
