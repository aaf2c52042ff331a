// Package manual tests the README and the pages in docs: their commands must work, their audits must print
// what they show, and their links must lead somewhere.
package manual

import (
	"io/fs"
	"os"
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

// A page is a Markdown file of the manual.
type page struct {
	// path is relative to the repository, with forward slashes.
	path string
	text string
}

func readPages(t *testing.T) []page {
	repository := os.DirFS(storytest.Repository(t))
	paths, err := fs.Glob(repository, "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	var pages []page
	for _, path := range append([]string{"README.md"}, paths...) {
		text, err := fs.ReadFile(repository, path)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, page{path, string(text)})
	}
	return pages
}
