// Package extractors holds what cronvet knows about a file once its schedules are found. Each subpackage reads one
// carrier. An extractor finds and locates; judging is left to package rules.
package extractors
