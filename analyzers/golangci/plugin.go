// Package golangci registers cronvet's analyzer as a module plugin of golangci-lint. It is imported for that effect.
package golangci

import (
	"github.com/cronvet/cronvet/analyzers"
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

func init() { register.Plugin(analyzers.Name, newPlugin) }

type plugin struct{ settings analyzers.Settings }

func newPlugin(written any) (register.LinterPlugin, error) {
	settings, err := register.DecodeSettings[analyzers.Settings](written)
	if err != nil {
		return nil, err
	}
	return plugin{settings}, settings.Validate()
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{analyzers.New(p.settings)}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
