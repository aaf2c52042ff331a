package wording

import (
	"go/version"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// upgradeFix returns the fix for any difference of encoding/json under another version of Go, or "".
// Go 1.27 builds that package on json/v2, and still has the earlier implementation behind an experiment.
func upgradeFix(id candidate.ID) string {
	if version.Lang(id.Version) != "go1.27" {
		return ""
	}
	return "if that matters, build with GOEXPERIMENT=nojsonv2, which keeps the earlier implementation of encoding/json"
}

// WrittenByRegisteredCodec is the reason for [result.UncomparedType.RegisteredCodec].
const WrittenByRegisteredCodec = "a registered codec may have written some of its documents, " +
	"and their values cannot be built again; a library without that codec is likely to write them differently"
