package build_test

import (
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

const plainModule = `
-- go.mod --
module example.com/shop

go 1.26

require github.com/goccy/go-json v0.10.5
-- order.go --
package shop

type Order struct{ ID int }
`

// noteIn returns an announcer that adds each piece of work to a list.
func noteIn(announced *[]string) func(string) func() {
	return func(work string) func() {
		*announced = append(*announced, work)
		return func() {}
	}
}

func TestOnlyAFirstRunCompilesTheKitAhead(t *testing.T) {
	m := newModule(t, plainModule)
	var announced []string
	for range 2 {
		m.builder.StartCompilingKit(t.Context(), noteIn(&announced))
		m.reopen()
	}
	if len(announced) != 1 {
		t.Errorf("two runs announce %q", announced)
	}
}

func TestDownloadsAheadAreOfPinnedLibraries(t *testing.T) {
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	m := newModule(t, plainModule)
	candidates, err := catalog.Select([]string{"goccy", "sonic", "sonic/std", "segmentio@v0.4.1"})
	must(t, err)
	var announced []string
	m.builder.StartDownloads(t.Context(), candidates, noteIn(&announced))
	if want := []string{"downloading sonic"}; !slices.Equal(announced, want) {
		t.Errorf("got %q, want %q", announced, want)
	}
}
