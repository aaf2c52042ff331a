package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/storytest"
)

// localLink matches a link within the repository, and captures its path and its anchor. Either may be empty.
var localLink = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)

func TestManualLinksLeadSomewhere(t *testing.T) {
	repository := os.DirFS(storytest.Repository(t))
	for _, page := range readPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(page.text, -1) {
			target, anchor := page.path, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page.path), link[1])
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s: %v", page.path, err)
				continue
			}
			if anchor == "" {
				continue
			}
			if text, err := fs.ReadFile(repository, target); err != nil || !hasHeading(string(text), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page.path, target, anchor)
			}
		}
	}
}

// hasHeading reports whether a page has a heading with the words of an anchor.
func hasHeading(text, anchor string) bool {
	words := strings.ReplaceAll(anchor, "-", "[^a-z\n]+")
	heading := regexp.MustCompile(`(?im)^#+ ` + words + `\W*$`)
	return heading.MatchString(strings.ReplaceAll(text, "`", ""))
}
