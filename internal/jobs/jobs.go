// Package jobs flattens scanned documents into the jobs that run, for the views that count or compare them.
package jobs

import "github.com/cronvet/cronvet/extractors"

// A Job is one use of one site.
type Job struct {
	Site *extractors.Site
	Use  *extractors.Use
}

// All returns the jobs of the documents, in their order.
func All(documents []*extractors.Document) []Job {
	var all []Job
	for _, document := range documents {
		for _, site := range document.Sites {
			for i := range site.Uses {
				all = append(all, Job{site, &site.Uses[i]})
			}
		}
	}
	return all
}

// Expression returns the text of the job's schedule.
func (j Job) Expression() string { return j.Site.Expression.Value }

// Read returns what the job's likeliest scheduler makes of it.
func (j Job) Read() extractors.Reading { return j.Use.Likeliest(j.Expression()) }
