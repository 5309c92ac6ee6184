package cli

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/internal/changes"
	"github.com/cronvet/cronvet/internal/git"
	"github.com/cronvet/cronvet/internal/scan"
	"github.com/cronvet/cronvet/reporters"
)

var diffFormats = map[string]func(*reporters.Printer, changes.Report){
	"text": reporters.Diff, "json": reporters.DiffJSON, "markdown": reporters.DiffMarkdown,
}

func newDiffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff REV [PATH...]",
		Short: "Show how run times changed since a git revision",
		Example: `  cronvet diff HEAD
  cronvet diff "$(git merge-base main HEAD)" deploy`,
	}
	o := newOptions(command, "text", "json", "markdown")
	o.addConfigFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("diff needs a revision to compare with: cronvet diff HEAD")
		}
		scanner, err := o.scanner()
		if err != nil {
			return err
		}
		report, err := changesSince(scanner, args[0], args[1:])
		if err != nil {
			return err
		}
		return o.print(command, func(p *reporters.Printer) { diffFormats[o.format.value](p, report) })
	}
	return command
}

// changesSince compares paths of the work tree with the same paths in a revision. A file that cannot be read is an
// error, as its jobs would seem to be added or removed.
func changesSince(scanner *scan.Scanner, rev string, paths []string) (changes.Report, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	revision, err := git.FS(paths[0], rev)
	if err != nil {
		return changes.Report{}, err
	}
	defer revision.Close()
	past := func(paths ...string) *scan.Result { return scanner.Revision(revision, revision.Root, paths) }
	deleted := func(path string) bool {
		_, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist) && len(past(path).Documents()) > 0
	}
	before, after := past(paths...), &scan.Result{}
	if paths = slices.DeleteFunc(paths, deleted); len(paths) > 0 {
		after = scanner.Paths(paths)
	}
	if len(after.Roots()) > 1 {
		return changes.Report{}, errors.New("the paths are in several repositories: name one at a time")
	}
	current := slices.DeleteFunc(after.Documents(), func(document *extractors.Document) bool {
		return revision.InSubmodule(document.File.Path)
	})
	return changes.Between(before.Documents(), current), errors.Join(before.Err(), after.Err())
}
