package audit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/discover"
)

// shopSource is shop.go, with ' for a backquote. Tests expect its line numbers.
const shopSource = `package shop

type Order struct {
	Note  string 'json:"note"'
	Count int    'json:"count,omitempty"'
	Buyer User   'json:"buyer"'
	Extra any    'json:"extra"'
}

type User struct {
	Name string 'json:"name"'
	Age  int    'json:"age,omitempty"'
	Rank int    'json:"rank,omitzero"'
}

type Reply struct {
	ID int 'json:"id"'
	headers
}

type headers map[string]string
`

// discoverShop returns the module called shop that has only shopSource.
func discoverShop(t *testing.T) *discover.Module {
	t.Helper()
	t.Setenv(build.EnvCache, t.TempDir())
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	files := map[string]string{"go.mod": "module shop\n\ngo 1.24\n", "shop.go": strings.ReplaceAll(shopSource, "'", "`")}
	for name, text := range files {
		path := filepath.Join(dir, name)
		longAgo := time.Unix(1e9, 0) // so that it does not look like an edit during a build
		must(t, os.WriteFile(path, []byte(text), 0o644))
		must(t, os.Chtimes(path, longAgo, longAgo))
	}
	pins, err := build.ParsePins(readFile(t, "../../go.mod"), readFile(t, "../../go.sum"))
	must(t, err)
	builder, err := build.Open(t.Context(), dir, "", pins)
	must(t, err)
	t.Cleanup(func() { builder.Close() })
	module, _, err := builder.Discover(t.Context(), []string{"./..."})
	must(t, err)
	return module
}

func typeNamed(t *testing.T, module *discover.Module, name string) *discover.Type {
	t.Helper()
	for _, found := range module.Types() {
		if found.Name == name {
			return found
		}
	}
	t.Fatalf("%s was not found", name)
	return nil
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
