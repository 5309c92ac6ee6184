// Package golangci tests the analyzer in its real hosts, go vet and golangci-lint, with the blocks of its page in the
// manual.
package golangci

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cronvet/cronvet/e2e/internal/harness"
)

const page = "go-analyzer.md"

type manual struct{ vet, vetWithSettings, fix, build, run, pluginList, config string }

func readManual(t *testing.T) manual {
	commands, files := harness.Snippets(t, page, "sh", 5), harness.Snippets(t, page, "yaml", 2)
	return manual{commands[0], commands[1], commands[2], commands[3], commands[4], files[0], files[1]}
}

// newFolder returns a folder whose go command can download modules, and that has cronvet on its PATH.
func newFolder(t testing.TB) *harness.Folder {
	folder := harness.NewFolder(t)
	ambient := *folder
	ambient.Env = os.Environ()
	folder.Env = append(os.Environ(), folder.Env...)
	for _, name := range []string{"GOPROXY", "GOSUMDB", "GONOSUMDB"} {
		folder.Env = append(folder.Env, name+"="+ambient.Must("go", "env", name))
	}
	addToPath(folder, filepath.Dir(harness.Binary(t)))
	return folder
}

func addToPath(folder *harness.Folder, directory string) {
	folder.Env = append(folder.Env, "PATH="+directory+string(os.PathListSeparator)+folder.Must("sh", "-c", "echo $PATH"))
}

// newProject returns a module that holds testdata/jobs.
func newProject(t *testing.T) *harness.Folder {
	project := newFolder(t)
	if err := os.CopyFS(project.Path, os.DirFS("testdata/jobs")); err != nil {
		t.Fatal(err)
	}
	project.Must("go", "mod", "init", "example.com/jobs")
	project.Must("go", "get", "github.com/robfig/cron/v3@v3.0.1")
	return project
}

// commandLineFindings returns the warnings and errors of cronvet itself, in the form of hostFindings. They have to be
// those of some rules.
func commandLineFindings(t *testing.T, project *harness.Folder, wantRules string, flags ...string) []string {
	output, _ := project.Run(harness.Binary(t), append(flags, "--format=json", "--min-severity=warning")...)
	var report struct {
		Findings []struct {
			Rule, Message, File string
			Line, Column        int
		}
	}
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatalf("%v in\n%s", err, output)
	}
	var findings, rules []string
	for _, f := range report.Findings {
		findings = append(findings, fmt.Sprintf("%s:%d:%d: %s [%s]", f.File, f.Line, f.Column, f.Message, f.Rule))
		rules = append(rules, f.Rule)
	}
	if got := strings.Join(rules, " "); got != wantRules {
		t.Fatalf("the command line reports %s, want %s", got, wantRules)
	}
	return slices.Sorted(slices.Values(findings))
}

// hostFindings runs a command that has to fail, and returns each finding as far as its rule.
func hostFindings(t *testing.T, project *harness.Folder, command string) []string {
	output, code := project.Run("sh", "-c", command)
	if code != 1 {
		t.Fatalf("%s: exit %d\n%s", command, code, output)
	}
	return slices.Sorted(slices.Values(regexp.MustCompile(`\w+\.go:\d+:\d+: .*?\[[a-z-]+\]`).FindAllString(output, -1)))
}

func compare(t *testing.T, host string, got, want []string) {
	if !slices.Equal(got, want) {
		t.Errorf("%s reports\n%s\nand the command line\n%s", host, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

const (
	defaultRules    = "sub-daily-accident uneven-step dst-window day-or field-count"
	configuredRules = "sub-daily-accident uneven-step dst-window field-count dst-window"
)

var configuredFlags = []string{"--timezone=America/New_York", "--disable=day-or"}

// checkSafeFix runs a command that has to make the one safe fix and no other change.
func checkSafeFix(t *testing.T, project *harness.Folder, command string) {
	want := strings.Replace(project.Read("jobs.go"), `"0 9 * * 0-6"`, `"0 9 * * *"`, 1)
	output, _ := project.Run("sh", "-c", command)
	if got := project.Read("jobs.go"); got != want {
		t.Errorf("%s printed\n%s\nand left\n%s", command, output, got)
	}
}

func TestGoVet(t *testing.T) {
	manual, project := readManual(t), newProject(t)
	compare(t, "go vet", hostFindings(t, project, manual.vet), commandLineFindings(t, project, defaultRules))
	compare(t, "go vet with settings", hostFindings(t, project, manual.vetWithSettings),
		commandLineFindings(t, project, configuredRules, configuredFlags...))
	checkSafeFix(t, project, manual.fix)
}

func TestGolangciLint(t *testing.T) {
	manual, project := readManual(t), newProject(t)
	addToPath(project, buildWithPlugin(t, manual))
	project.Env = append(project.Env, "GOLANGCI_LINT_CACHE="+t.TempDir())

	project.Write(".golangci.yml", manual.config)
	compare(t, "golangci-lint with settings", hostFindings(t, project, manual.run),
		commandLineFindings(t, project, configuredRules, configuredFlags...))

	plain, _, _ := strings.Cut(manual.config, "        settings:")
	project.Write(".golangci.yml", plain)
	compare(t, "golangci-lint", hostFindings(t, project, manual.run), commandLineFindings(t, project, defaultRules))

	project.Write(".golangci.yml", plain+"        settings: {min-severity: note}\n")
	checkSafeFix(t, project, strings.TrimSpace(manual.run)+" --fix")
}

// buildWithPlugin returns the folder of a custom-gcl, built in a copy of the checkout. The repository that golangci-lint
// clones is made from its Go module.
func buildWithPlugin(t *testing.T, manual manual) string {
	stock := harness.Tool(t, "golangci-lint")
	source := newFolder(t)
	checkout := source.Publish()
	if got := checkout.Read(".custom-gcl.yml"); got != manual.pluginList {
		t.Fatalf(".custom-gcl.yml is\n%s\nand the manual has\n%s", got, manual.pluginList)
	}
	version := strings.Fields(manual.pluginList)[1]
	module := "github.com/golangci/golangci-lint/v2@" + version
	source.Must("go", "mod", "download", module)
	if err := os.CopyFS(source.Path, os.DirFS(source.Must("go", "list", "-m", "-f", "{{.Dir}}", module))); err != nil {
		t.Fatal(err)
	}
	source.Commit()
	source.Must("git", "tag", version)
	source.Must("git", "config", "--global", "url.file://"+filepath.ToSlash(source.Path)+".insteadOf",
		"https://github.com/golangci/golangci-lint.git")
	addToPath(checkout, filepath.Dir(stock))
	checkout.Must("sh", "-c", manual.build)
	return checkout.Path
}
