package swap

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Patch returns the changes in the format of git diff, with paths relative to root.
func Patch(root string, changes []Change) ([]byte, error) {
	var patch bytes.Buffer
	for _, change := range changes {
		name, err := filepath.Rel(root, change.Path)
		if err != nil {
			return nil, err
		}
		oldName := quoteForGit("a/" + filepath.ToSlash(name))
		newName := quoteForGit("b/" + filepath.ToSlash(name))
		fmt.Fprintf(&patch, "diff --git %s %s\n", oldName, newName)
		if change.Old == nil {
			patch.WriteString("new file mode 100644\n")
			oldName = "/dev/null"
		}
		// The first line of the diff is a header, which git's header above replaces.
		_, hunks, _ := bytes.Cut(diff.Diff(oldName, change.Old, newName, change.New), []byte("\n"))
		patch.Write(hunks)
	}
	return patch.Bytes(), nil
}

// quoteForGit returns a path in a form that git apply reads, whatever bytes it has.
func quoteForGit(path string) string {
	var escaped strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, c)
		} else {
			escaped.WriteByte(c)
		}
	}
	if escaped.String() == path && !strings.Contains(path, " ") {
		return path
	}
	return `"` + escaped.String() + `"`
}
