package swap

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Patch returns the changes as git writes them, with paths that start at root.
func Patch(root string, changes []Change) ([]byte, error) {
	var patch bytes.Buffer
	for _, c := range changes {
		name, err := filepath.Rel(root, c.Path)
		if err != nil {
			return nil, err
		}
		before, after := quoted("a/"+filepath.ToSlash(name)), quoted("b/"+filepath.ToSlash(name))
		fmt.Fprintf(&patch, "diff --git %s %s\n", before, after)
		if c.Old == nil {
			patch.WriteString("new file mode 100644\n")
			before = "/dev/null"
		}
		_, hunks, _ := bytes.Cut(diff.Diff(before, c.Old, after, c.New), []byte("\n"))
		patch.Write(hunks)
	}
	return patch.Bytes(), nil
}

// quoted returns a path as git reads it, whatever bytes it has.
func quoted(path string) string {
	var b strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	if b.String() == path && !strings.Contains(path, " ") {
		return path
	}
	return `"` + b.String() + `"`
}
