package discover_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/target"
)

func TestNames(t *testing.T) {
	f := find(t, read(t, "testdata/awkward.txtar"))
	f.wantTypes(
		"shop.Fetch.wrapped[shop.Order]",
		"shop.Fetch.wrapped[shop/cmd/a.Row]",
		"shop.Order",
		"shop.Order.MarshalJSON.struct",
		"shop.Reply",
		"shop.Server.create.request",
		"shop.Server.update.reply",
		"shop.Server.update.request",
		"shop.Server.update.request#2",
		"shop.alias",
		"shop.envelope[shop.Order]",
		"shop.envelope[shop/cmd/a.Row]",
		"shop.item",
		"shop.line",
		"shop.pair[shop.item]",
		"shop.secret",
		"shop.settings",
		"shop.stamp",
		"shop/cmd/a.Row",
		"shop/cmd/a.config",
		"shop/cmd/b.config",
		"shop/cmd/b.main.struct",
		"shop/internal/money.Amount",
		"shop/odd.error",
		"shop/page.v2.Impossible no-type-arguments",
		"shop/page.v2.Page[[]uint8]",
		"shop/page.v2.Page[shop.Order]",
		"shop/page.v2.Page[shop.item]",
		"shop/page.v2.Page[shop.secret]",
		"shop/page.v2.Page[shop/page.v2/internal/hidden.Thing]",
		"shop/page.v2.Unused[string, int8, []string]",
		"shop/page.v2.private[shop.Order] cannot-be-named",
		"shop/page.v2.private[shop/cmd/a.config] cannot-be-named",
		"shop/page.v2/internal/hidden.Thing",
	)

	for name, want := range map[string]string{
		"shop.Order":                    "shop.Order",
		"shop/page.v2.Page[shop.Order]": "page.Page[shop.Order]",
		"shop.Server.update.reply":      "shop.Server.update.reply",
		"shop/cmd/a.config":             "main.config",
	} {
		got := f.typeNamed(name).Symbol.Name
		if got != want {
			t.Errorf("%s is shown as %s, want %s", name, got, want)
		}
	}
}

func TestEverySymbolBuilds(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds workers")
	}
	f := find(t, read(t, "testdata/awkward.txtar"))
	caller := record.Caller{Package: "example.com/shop", File: f.dir + "/shop.go", Line: 1}
	for _, name := range []string{
		"map[string]interface {}",
		"[]*example.com/shop.secret",
		"map[time.Month][]example.com/shop/internal/money.Amount",
		"[]example.com/shop.line",
		"time.Time",
		`struct { When time.Time "json:\"when\"" }`,
	} {
		found := f.Recorded(record.Type{Name: name}, caller)
		if found == nil || found.Skip != "" {
			t.Fatalf("%s has no symbol: %+v", name, found)
		}
	}
	programs := buildWorkers(t, f.builder, f.Types())

	// A copy has the keys of its original.
	for name, want := range map[string][]string{
		"shop.Server.create.request":                            {"lines", "Labels", "At", "wait", "Public", "Quoted"},
		"shop.Order.MarshalJSON.struct":                         {"id", "price", "kind"},
		"shop.envelope[shop/cmd/a.Row]":                         {"data", "more"},
		"shop.Fetch.wrapped[shop.Order]":                        {"Value"},
		"shop/page.v2.Page[shop/page.v2/internal/hidden.Thing]": {"items"},
	} {
		worker, err := programs[f.typeNamed(name).Name].Start(t.Context())
		must(t, err)
		shape, err := worker.Describe(t.Context())
		must(t, err)
		var got []string
		for _, field := range shape[0].Fields {
			got = append(got, field.Key)
		}
		worker.Close()
		if !slices.Equal(got, want) {
			t.Errorf("%s has the keys %q, want %q", name, got, want)
		}
	}
}

// buildWorkers builds the baseline for all types that have symbols: once for each
// package main, and once for the rest. It returns the programs by the types' names.
func buildWorkers(t *testing.T, builder *build.Builder, all []*discover.Type) map[string]process.Program {
	t.Helper()
	byMain := map[string][]target.Symbol{}
	for _, found := range all {
		main := ""
		if found.Symbol.Package != nil && found.Symbol.Package.Name == "main" {
			main = found.Symbol.Package.ImportPath
		}
		if found.Skip == "" {
			byMain[main] = append(byMain[main], found.Symbol)
		}
	}
	baseline, err := catalog.Select([]string{"std"})
	must(t, err)
	limits := process.Limits{Timeout: time.Minute, Memory: 1 << 30}
	programs := map[string]process.Program{}
	for _, main := range slices.Sorted(maps.Keys(byMain)) {
		binary, err := builder.Worker(t.Context(), build.Recipe{Candidate: baseline[0], Targets: byMain[main]})
		must(t, err)
		for _, symbol := range byMain[main] {
			programs[symbol.ID()] = process.Program{Path: binary.Path, Target: symbol.ID(), Limits: limits}
		}
	}
	return programs
}
