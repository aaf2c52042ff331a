package manual

import (
	"fmt"
	"strings"
	"testing"
)

// compareOutput returns an error unless the output has the passages that a page shows, as whole
// lines and in the same order. A line with only "…" separates two passages.
func compareOutput(shown, output string) error {
	rest := "\n" + output
	for passage := range strings.SplitSeq("\n"+shown, "\n…") {
		passage = strings.Trim(passage, "\n")
		if passage == "" {
			continue
		}
		_, after, found := strings.Cut(rest, "\n"+passage+"\n")
		if !found {
			return fmt.Errorf("it does not print %q, but:\n%s", passage, output)
		}
		rest = "\n" + after
	}
	return nil
}

func TestCompareOutput(t *testing.T) {
	const output = "one\ntwo\n\nthree\nfour\n"
	for shown, want := range map[string]bool{
		output:              true,
		"one\n…\nfour\n":    true,
		"one\n…\ntwo\n":     true,
		"…\nthree\n…\n":     true,
		"one\nthree\n":      false,
		"four\n…\none\n":    false,
		"one\n…\nthre\n…\n": false,
	} {
		err := compareOutput(shown, output)
		if (err == nil) != want {
			t.Errorf("%q: got %v, want a match=%t", shown, err, want)
		}
	}
}
