package catalog

import (
	"embed"
	"fmt"
	"slices"
	"sync"

	"github.com/BurntSushi/toml"
)

//go:embed *.toml
var embedded embed.FS

// Each file is decoded on first need, so that a run pays only for the carriers that it meets.
var (
	kubernetesRows     = builtIn("kubernetes.toml")
	terraformRows      = builtIn("terraform.toml")
	cloudFormationRows = builtIn("cloudformation.toml")
	chartRows          = builtIn("charts.toml")
	fileRows           = builtIn("files.toml")
)

func builtIn(name string) func() []Row {
	return sync.OnceValue(func() []Row {
		var file struct {
			Sites []Row `toml:"site"`
		}
		metadata, err := toml.DecodeFS(embedded, name, &file)
		if err != nil || len(metadata.Undecoded()) > 0 {
			panic(fmt.Sprintf("built-in catalogue %s: error %v, unknown keys %v", name, err, metadata.Undecoded()))
		}
		return file.Sites
	})
}

// A Catalog holds the built-in rows and a user's own.
type Catalog struct {
	kinds, resources, modules, types, charts func() map[string][]Row
	files                                    func() []fileGroup
}

// New returns the catalogue with some extra rows. One of those replaces a built-in row for the same place.
func New(extra []Row) *Catalog {
	all := func(builtIn func() []Row) []Row {
		replaced := func(row Row) bool { return slices.ContainsFunc(extra, row.samePlace) }
		return append(slices.DeleteFunc(slices.Clone(builtIn()), replaced), extra...)
	}
	index := func(builtIn func() []Row, keyOf func(Row) string) func() map[string][]Row {
		return sync.OnceValue(func() map[string][]Row {
			rows := map[string][]Row{}
			for _, row := range all(builtIn) {
				if key := keyOf(row); key != "" {
					rows[key] = append(rows[key], row)
				}
			}
			return rows
		})
	}
	return &Catalog{
		kinds:     index(kubernetesRows, func(row Row) string { return row.Kind }),
		resources: index(terraformRows, func(row Row) string { return row.Resource }),
		modules:   index(terraformRows, func(row Row) string { return row.Module }),
		types:     index(cloudFormationRows, func(row Row) string { return row.Type }),
		charts:    index(chartRows, func(row Row) string { return row.Chart }),
		files:     sync.OnceValue(func() []fileGroup { return groupByGlob(all(fileRows)) }),
	}
}

// ForKind returns the rows of a Kubernetes kind.
func (c *Catalog) ForKind(group, kind string) []Row {
	rows := c.kinds()[kind]
	if otherGroup := func(row Row) bool { return row.Group != group }; slices.ContainsFunc(rows, otherGroup) {
		return slices.DeleteFunc(slices.Clone(rows), otherGroup)
	}
	return rows
}

// ForKindOfAnyGroup returns the rows of every Kubernetes kind that has a name.
func (c *Catalog) ForKindOfAnyGroup(kind string) []Row { return c.kinds()[kind] }

// ForResource returns the rows of a Terraform resource type.
func (c *Catalog) ForResource(resourceType string) []Row { return c.resources()[resourceType] }

// ForModule returns the rows of a Terraform module, by its source.
func (c *Catalog) ForModule(source string) []Row { return c.modules()[source] }

// ForType returns the rows of a CloudFormation resource type.
func (c *Catalog) ForType(resourceType string) []Row { return c.types()[resourceType] }

// ForChart returns the rows for the values of a Helm chart, by its name.
func (c *Catalog) ForChart(name string) []Row { return c.charts()[name] }
