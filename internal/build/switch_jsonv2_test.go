package build

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

func TestWhichSwitchImportsTheStandardV2(t *testing.T) {
	for _, test := range []struct {
		id, toolchain, goLine string
		hasV2, want           bool
	}{
		{"jsonv2/auto", "go1.27.3", "1.18", true, true},
		{"jsonv2:Deterministic", "go1.27rc1", "1.21", true, true},
		{"jsonv2", "go1.27.3", "1.27", true, true},
		{"jsonv2", "go1.27.3", "1.26", true, false},
		{"jsonv2:Deterministic@v1.27.2", "go1.27.3", "1.27", true, false},
		{"jsonv2/auto", "go1.26.8", "1.26", true, false},  // GOEXPERIMENT=jsonv2
		{"jsonv2/auto", "go1.27.3", "1.27", false, false}, // GOEXPERIMENT=nojsonv2
	} {
		c, err := catalog.Parse(test.id)
		if err != nil {
			t.Fatal(err)
		}
		code := &Code{packages: []*gotool.Package{{Module: &gotool.Module{Path: "shop", Main: true, GoVersion: test.goLine}}}}
		if test.hasV2 {
			code.packages = append(code.packages, &gotool.Package{ImportPath: standardV2})
		}
		b := &Builder{tool: gotool.Toolchain{Version: test.toolchain}}
		if got := b.importsStandardV2(code, c); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}
