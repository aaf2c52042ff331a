package target

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

const modelSource = `package model

import (
	other "example.com/other/model"
	"time"
)

const Size = 2

type (
	Span        struct{ At time.Time; Other other.T }
	Page[T any] struct{ Items []T }
	error       struct{}
)
`

// modelResolver finds the package model, whatever directory it is asked for.
func modelResolver(t *testing.T) Resolver {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "model.go"), []byte(modelSource), 0o644); err != nil {
		t.Fatal(err)
	}
	model := &gotool.Package{
		ImportPath: "example.com/shop/model", Name: "model", Dir: dir, GoFiles: []string{"model.go"},
		Imports: []string{"time"}, Module: &gotool.Module{Main: true},
	}
	list := func(_ context.Context, patterns ...string) ([]*gotool.Package, error) {
		if patterns[0] == dir {
			return []*gotool.Package{model}, nil
		}
		return []*gotool.Package{{ImportPath: patterns[0], Name: path.Base(patterns[0])}}, nil
	}
	return Resolver{Dir: dir, InModule: true, List: list}
}

func TestID(t *testing.T) {
	const model = "example.com/shop/model"
	resolver := modelResolver(t)
	for _, test := range []struct{ expr, want string }{
		{"Span", model + ".Span"},
		{"[] *Span", "[]*" + model + ".Span"},
		{"[Size]Span", "[" + model + ".Size]" + model + ".Span"},
		{"map[string]*other.T", "map[string]*example.com/other/model.T"},
		{"Page[Page[time.Time]]", model + ".Page[" + model + ".Page[time.Time]]"},
		{"[]error", "[]" + model + ".error"}, // the package's own
		{"[]int", "[]int"},
		{"any", "any"},
		{"interface{}", "any"},
		{
			"struct{Span Span `json:\"a\"`; In struct{N int `json:\"b\"`} `json:\"c\"`}",
			"struct{Span " + model + ".Span `json:\"a\"`; In struct{N int `json:\"b\"`} `json:\"c\"`}",
		},
	} {
		symbol, err := resolver.Type(t.Context(), Spec{Expr: test.expr})
		if err != nil {
			t.Fatalf("%s: %v", test.expr, err)
		}
		if got := symbol.ID(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.expr, got, test.want)
		}
	}
}

func TestIDTellsMainPackagesApart(t *testing.T) {
	pkg := &gotool.Package{ImportPath: "example.com/shop/cmd/api", Name: "main"}
	symbol := Symbol{Name: "main.config", Expr: "config", Package: pkg}
	if got, want := symbol.ID(), "example.com/shop/cmd/api.config"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
