package result

import (
	"go/version"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A BaselineReason is the stable code for why an audit has its baseline.
type BaselineReason string

// The reasons for a baseline.
const (
	// MostUsed is the default: the library that the code uses most.
	MostUsed BaselineReason = "most-used"
	// Named means that the user named it after --baseline.
	Named BaselineReason = "named"
	// Reviewed means that it is the baseline of the results after --accept.
	Reviewed BaselineReason = "reviewed"
	// OnlyCandidateInUse means that the only candidate is what the code uses most. The
	// baseline is then std+deep, since the default would compare a library with itself.
	OnlyCandidateInUse BaselineReason = "only-candidate-in-use"
	// MostUsedUnavailable means that the library that the code uses most would only
	// run its fallback, as sonic does on a new version of Go. The baseline is then encoding/json.
	MostUsedUnavailable BaselineReason = "most-used-unavailable"
)

// LibraryCalls counts the places outside tests where the code decodes or encodes with one library in one configuration.
type LibraryCalls struct {
	ID candidate.ID `json:"id"`
	// Calls counts those outside marshalers, and InMarshalers the others.
	Calls        int `json:"calls"`
	InMarshalers int `json:"in_marshalers,omitempty"`
	// ThroughFramework counts those of Calls that a framework such as gin passes on.
	ThroughFramework int    `json:"through_framework,omitempty"`
	Framework        string `json:"framework,omitempty"`
	// Custom is set if some have settings of their own, and ID has only the nearest configuration.
	Custom bool `json:"custom,omitempty"`
}

// A Registration is a call that gives a library a codec or an extension, which other libraries know nothing of.
type Registration struct {
	Library string `json:"library"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	// Type is the [AuditType.Name] of the type that it is for, if the call names one.
	Type string `json:"type,omitempty"`
	// InWorkers is set if it is known to hold in that library's workers too: it is for the
	// whole process, and in an init function that they run.
	InWorkers bool `json:"in_workers,omitempty"`
}

// InUse returns the library that the code uses most, in its configuration.
func (a *Audit) InUse() candidate.ID {
	if len(a.Libraries) == 0 {
		return candidate.Std()
	}
	return a.Libraries[0].ID
}

// RecordedOnlyStd reports whether the audit did not try to record other libraries than encoding/json.
// The releases that gave no reason for their baseline never did.
func (a *Audit) RecordedOnlyStd() bool {
	return a.BaselineReason == "" || a.Recording != nil && a.Recording.OnlyStd
}

// IsUpgrade reports whether a candidate is the baseline, built by another version of Go.
func (a *Audit) IsUpgrade(id candidate.ID) bool {
	return version.IsValid(id.Version) && id.HasConfigOf(a.Baseline)
}

// ErrorTexts compares the text of the errors that a candidate and the baseline return for broken documents.
type ErrorTexts struct {
	// Compared counts the documents that both refuse, and Changed those for which the text differs.
	Compared int `json:"compared"`
	Changed  int `json:"changed"`
	// ChangedInTests counts those of them that the tests decoded. The others were made from their valid documents.
	ChangedInTests int `json:"changed_in_tests,omitempty"`
	// Examples has a few that differ in different ways.
	Examples []Example `json:"examples,omitempty"`
}
