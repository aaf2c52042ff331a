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

// WrittenByRegisteredCodec is the reason for a type whose recorded values were lost to such a codec.
const WrittenByRegisteredCodec = "a registered codec may have written some of its documents, " +
	"and their values cannot be built again; a library without that codec is likely to write them differently"

// RegistrationNotRun is the reason for a type that a codec or an extension may apply to, which the workers lack.
func RegistrationNotRun(library string) string {
	return "the baseline may have run without what your code registers with " + library + "; set that up in a --codec, " +
		"and name it after --baseline"
}

// HandledByConfiguration is the reason for a type that the code passes to another configuration than the baseline.
func HandledByConfiguration(id candidate.ID) string {
	return "your code passes it to " + id.String() + ", which is not the baseline; audit with --baseline " + id.String() + " too"
}

// HandledWithOwnSettings is the reason for a type that the code passes to a configuration that equals no preset.
func HandledWithOwnSettings(library string) string {
	return "your code passes it to " + library + " with settings that no preset has; " +
		"write a --codec with them, and name it after --baseline"
}
