package harness

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// Snippets returns the code blocks in one language of a page of the manual. There have to be count of them, so that a
// new one cannot go untested.
func Snippets(t testing.TB, page, language string, count int) []string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(Root(), "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	var snippets []string
	for _, block := range regexp.MustCompile("(?ms)^```"+language+"\r?\n(.*?)^```").FindAllSubmatch(content, -1) {
		snippets = append(snippets, string(block[1]))
	}
	if len(snippets) != count {
		t.Fatalf("%s has %d %s blocks, and the tests run %d", page, len(snippets), language, count)
	}
	return snippets
}
