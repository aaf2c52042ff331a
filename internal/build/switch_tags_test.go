package build

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

func TestOmitZeroRaisesAnOldGoLine(t *testing.T) {
	for _, test := range []struct {
		goLine string
		kind   result.TagEditKind
		want   string
	}{
		{"1.21", result.OmitEmptyToOmitZero, "1.24"},
		{"1.21", result.OmitEmptyRemoved, ""},
		{"1.25", result.OmitEmptyToOmitZero, ""},
	} {
		m := &gotool.Module{Path: "shop", Main: true, GoVersion: test.goLine, GoMod: filepath.Join(t.TempDir(), "go.mod")}
		if err := os.WriteFile(m.GoMod, []byte("module shop\n\ngo "+test.goLine+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		s := &Switch{rewrite: swap.Rewrite{
			Changes: []swap.Change{{Path: "order.go", Module: m, Kind: swap.OnlyTags}},
			Tags:    []swap.TagEdit{{Path: "order.go", TagEdit: result.TagEdit{Kind: test.kind}}},
		}}
		if err := s.requireOmitZero(); err != nil {
			t.Fatal(err)
		}
		changesGoMod := len(s.goMods) > 0
		if s.GoLine != test.want || changesGoMod != (test.want != "") {
			t.Errorf("%+v: got the go line %q, and %d changes of go.mod", test, s.GoLine, len(s.goMods))
		}
	}
}
