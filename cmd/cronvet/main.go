// Cronvet finds the schedules in a repository and says which will not do what their author meant.
package main

import (
	"os"

	"github.com/cronvet/cronvet/analyzers"
	"github.com/cronvet/cronvet/internal/cli"
)

func main() {
	if analyzers.IsVetCall(os.Args[1:]) {
		analyzers.RunVet()
	}
	cli.PaceCollector()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
