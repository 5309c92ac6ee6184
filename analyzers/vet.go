package analyzers

import (
	"encoding/json"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/unitchecker"
)

// IsVetCall reports whether a program's arguments, less its name, are those with which go vet or go fix calls a tool.
func IsVetCall(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-flags" || last == "-V=full") || describesPackage(last)
}

// describesPackage tells the go command's file from one of the user's that has such a name.
func describesPackage(path string) bool {
	if filepath.Base(path) != "vet.cfg" {
		return false
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, err := os.ReadFile(path)
	var unit struct{ Compiler string }
	return err == nil && json.Unmarshal(content, &unit) == nil && unit.Compiler != ""
}

// RunVet serves go vet or go fix, and ends the process.
func RunVet() { unitchecker.Main(Analyzer) }
