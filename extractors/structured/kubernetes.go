package structured

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/helm"
	"github.com/cronvet/cronvet/extractors/kustomize"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// readCatalogued notes the sites that rows give to a document, from a file whose path may be unknown.
func (r *reader) readCatalogued(root *tree.Node, path string) {
	if strings.Contains(root.Get("$schema").Value(), "renovate") || root.Get("packageRules") != nil {
		path = "renovate.json" // a shared preset may have any name
	}
	r.readSubject(subject{root: root, rows: r.catalog.ForFile(path)})
	if settings := root.Get("renovate"); strings.HasSuffix(path, "package.json") && settings != nil {
		r.readCatalogued(settings, "renovate.json")
	}
	r.readCloudFormation(root)
	r.readCloudFormation(root.Get("resources")) // of the Serverless Framework
	r.readManifests(root)
}

// readManifests reads each manifest at or under a node: in a List, a policy, or the extra objects of a chart's values.
func (r *reader) readManifests(node *tree.Node) {
	if node.Get("kind") != nil && node.Get("kind").Is(tree.Scalar) && (node.Get("apiVersion") != nil || node.Parent == nil) {
		r.readManifest(node, false)
	}
	for key, child := range node.Children() {
		if !child.Is(tree.Scalar) && !isIllustration(key.Value()) {
			r.readManifests(child)
		}
	}
}

func (r *reader) readPatched(resource kustomize.Resource) {
	jobs := len(r.found.CronJobs)
	r.readManifest(resource.Root, resource.Fragment)
	for i := range r.found.CronJobs[jobs:] { // the rest is said of the base
		job := &r.found.CronJobs[jobs+i]
		if job.Name = (extractors.Text{}); job.StartingDeadline.Span().File != r.found.File {
			job.StartingDeadline = extractors.Text{}
		}
	}
}

func (r *reader) readManifest(root *tree.Node, fragment bool) {
	group, _, _ := strings.Cut(root.Get("apiVersion").Value(), "/")
	kind := root.Get("kind").Value()
	if shape.HasTag(kind) && root.Get("spec", "jobTemplate") != nil {
		kind = "CronJob"
	}
	if kind == "CronJob" && (!strings.Contains(group, ".") || shape.HasTag(group)) {
		group, fragment = "batch", fragment || root.Get("spec", "jobTemplate") == nil && r.kustomizations.Near(path.Dir(r.found.File.Path))
	}
	for _, release := range r.releasesIn(root, kind) {
		release.Fragment = release.Fragment || fragment
		r.readRelease(release)
	}
	rows := r.catalog.ForKind(group, kind)
	if len(rows) == 0 {
		return
	}
	name := root.Get("metadata", "name")
	s := subject{root: root, rows: rows, name: cmp.Or(name.Value(), root.Get("metadata", "generateName").Value()), fragment: fragment}
	s.job.learn(root.Get("spec"))
	r.readSubject(s)
	switch kind {
	case "CronJob":
		deadline := knownText(root.Get("spec", "startingDeadlineSeconds"))
		r.found.CronJobs = append(r.found.CronJobs, extractors.CronJob{Kind: kind, Name: knownText(name), StartingDeadline: deadline})
	case "CronWorkflow":
		r.found.CronJobs = append(r.found.CronJobs, extractors.CronJob{Kind: kind, Name: knownText(name)})
	}
}

// learn notes the TZ variables and the tests of the date in the containers under a node.
func (j *jobFacts) learn(node *tree.Node) {
	if name, value := node.Get("name"), knownText(node.Get("value")); name.Value() == "TZ" && !value.IsZero() {
		j.strays = append(j.strays, extractors.StrayZone{Kind: extractors.JobVariable, Key: name.Text(), Name: value})
	}
	j.guarded = j.guarded || testsDate(node.Value())
	for _, child := range node.Children() {
		j.learn(child)
	}
}

// testsDate reports whether a line of a command compares what date prints, or the script keeps that to compare later.
func testsDate(command string) bool {
	if !strings.Contains(command, "date ") {
		return false
	}
	for line := range strings.Lines(command) {
		_, format, _ := strings.Cut(line, "date ")
		_, format, _ = strings.Cut(format, "+")
		format = strings.TrimLeft(format, `"'\%-_`)
		if len(format) > 1 && strings.IndexByte("deuwaAjVUWHms", format[0]) >= 0 && strings.IndexByte(")\"'` ", format[1]) >= 0 &&
			(format[0] != 's' || strings.Contains(format, "% 2")) {
			return slices.ContainsFunc([]string{"[ ", "test ", "case ", "((", "expr "}, func(test string) bool {
				return strings.Contains(command, test)
			})
		}
	}
	return false
}

// releasesIn returns the charts that a Flux HelmRelease, an Argo CD Application or a kustomization gives values to.
func (r *reader) releasesIn(root *tree.Node, kind string) []helm.Release {
	var releases []helm.Release
	add := func(chart string, values *tree.Node, fragment bool) {
		if values.Is(tree.Scalar) {
			values, _ = tree.ParseOutline(values.Text(), r.filter(r.catalog.ForChart(chart)))
		}
		if values.Is(tree.Map) && chart != "" && r.countShaped(values)+len(r.catalog.ForChart(chart)) > 0 {
			for _, release := range r.charts.Releases(chart, values) {
				release.Name, release.Fragment = root.Get("metadata", "name").Value(), fragment
				releases = append(releases, release)
			}
		}
	}
	switch spec := root.Get("spec"); kind {
	case "HelmRelease":
		chart := cmp.Or(spec.Get("chart", "spec", "chart"), spec.Get("chartRef", "name"), spec.Get("chart", "name"), spec.Get("chart", "path"))
		if spec.Get("chartRef") != nil && spec.Get("values", "controllers") != nil {
			add("app-template", spec.Get("values"), false) // its source is often named after the release
		} else {
			add(chart.Value(), spec.Get("values"), false)
		}
	case "Application":
		for _, source := range append(slices.Clip(spec.Get("sources").Items()), spec.Get("source")) {
			settings := source.Get("helm")
			add(cmp.Or(source.Get("chart"), source.Get("path")).Value(), cmp.Or(settings.Get("valuesObject"), settings.Get("values")), false)
		}
	case "Kustomization":
		for _, chart := range root.Get("helmCharts").Items() {
			add(chart.Get("name").Value(), chart.Get("valuesInline"), chart.Get("valuesFile") != nil)
		}
	}
	return releases
}

// readRelease notes the sites that values give to a chart: by its templates if the repository has them, else by rows.
func (r *reader) readRelease(release helm.Release) {
	if release.Folder == "" {
		r.readSubject(subject{root: release.Values, rows: r.catalog.ForChart(release.Chart), name: release.Name, fragment: release.Fragment})
		return
	}
	if r.embedding++; r.embedding <= maxEmbedding {
		// What else there is to say of the templates is said when they are read with their own values.
		inner := r.newReader(r.found.File)
		inner.embedding = r.embedding
		for _, root := range r.charts.RenderRelease(release, r.filter(nil)) {
			inner.readManifests(root)
		}
		r.found.Sites = append(r.found.Sites, inner.found.Sites...)
	}
	r.embedding--
}
