package reporters

import (
	"slices"
	"testing"
)

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"":                    {""},
		"one two six":         {"one two", "six"},
		"a unbreakableword b": {"a", "unbreakableword", "b"},
		"日本語 日本 a":            {"日本語", "日本 a"},
	} {
		if got := wrap(text, 7); !slices.Equal(got, want) {
			t.Errorf("wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestElide(t *testing.T) {
	for _, test := range []struct {
		text string
		head int
		want string
	}{
		{"abcdefghi", 3, "abcdefghi"},
		{"abcdefghij", 3, "abc...hij"},
		{"abcdefghij", 0, "...efghij"},
		{"日本語日本語", 3, "日...語"},
		{"\x1b[31m red", 4, `\x1b...ed`},
	} {
		if got := elide(test.text, 9, test.head); got != test.want {
			t.Errorf("elide(%q, 9, %d) = %q, want %q", test.text, test.head, got, test.want)
		}
	}
}
