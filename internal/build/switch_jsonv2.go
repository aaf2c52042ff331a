package build

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

const (
	standardV2 = "encoding/json/v2"
	// standardV2GoLine is the go line from which go vet allows an import of [standardV2].
	standardV2GoLine = "1.27"
)

// engineV2 reports whether encoding/json runs on json/v2. That depends on the toolchain and
// on GOEXPERIMENT, and not on the go line or on what the user's code imports itself.
func (c *Code) engineV2() bool {
	return slices.ContainsFunc(c.packages, func(p *gotool.Package) bool { return p.ImportPath == standardV2 })
}

// importsStandardV2 reports whether a switch to json/v2 takes the standard library's packages in place of the module.
// A candidate with options does wherever the toolchain has them, and raises the go line. Plain jsonv2 leaves that line alone.
func (b *Builder) importsStandardV2(code *Code, c catalog.Candidate) bool {
	// Before Go 1.27, the packages are an experiment.
	if c.Version != "" || !code.engineV2() || isOlder(strings.TrimPrefix(b.tool.Version, "go"), standardV2GoLine) {
		return false
	}
	return !c.IsReadyMade() || !slices.ContainsFunc(code.packages, func(p *gotool.Package) bool {
		return code.swaps(p) && isOlder(p.Module.GoVersion, standardV2GoLine)
	})
}
