package build_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
)

// layoutsOf gives a binary three layouts. It returns their content, and how many had to be linked.
func layoutsOf(t *testing.T, binary *build.Binary) (contents [][]byte, linked int) {
	t.Helper()
	must(t, build.AddLayouts(t.Context(), []*build.Binary{binary, binary}, 3, func(links int) { linked = links }, func() {}))
	for _, path := range binary.Layouts() {
		content, err := os.ReadFile(path)
		must(t, err)
		contents = append(contents, content)
	}
	return contents, linked
}

func TestLayoutsAreOfTheProgramThatWasChecked(t *testing.T) {
	m := newModule(t, app)
	m.write("part/part.go", partWithKey("first_key"))
	m.reopen()
	layouts, linked := layoutsOf(t, m.build(m.recipe("std", "Item")))
	if len(layouts) != 3 || linked != 2 || bytes.Equal(layouts[0], layouts[1]) || bytes.Equal(layouts[1], layouts[2]) {
		t.Fatalf("got %d layouts after %d links, want three that differ", len(layouts), linked)
	}

	m.reopen()
	layouts, linked = layoutsOf(t, m.build(m.recipe("std", "Item")))
	if len(layouts) != 3 || linked != 0 {
		t.Errorf("got %d layouts after %d links, want all from the cache", len(layouts), linked)
	}

	// The code is edited between the build and the links.
	m.write("part/part.go", partWithKey("second_key"))
	m.reopen()
	binary := m.build(m.recipe("std", "Item"))
	m.write("part/part.go", partWithKey("third_key"))
	layouts, _ = layoutsOf(t, binary)
	if len(layouts) != 1 || !bytes.Contains(layouts[0], []byte("second_key")) {
		t.Errorf("got %d layouts, want only the binary's own", len(layouts))
	}
}
