package result

import "slices"

// A Trial is what the command try found: the results of the user's tests before and after
// a swap. It is a document of its own. Its JSON fields are a contract, like those of [Result].
type Trial struct {
	Format    int          `json:"format"`
	Run       Run          `json:"run"`
	Candidate Candidate    `json:"candidate"`
	Outcome   TrialOutcome `json:"outcome"`
	// Sites counts the call sites that were swapped. Tested counts those that are compiled
	// into a test binary in which at least one test passes without the swap.
	Sites  int `json:"sites"`
	Tested int `json:"tested"`
	// Files counts the files that were changed or added.
	Files int `json:"files"`
	// GoLine is the version to which the library raises the go line of go.mod, if it does.
	GoLine string `json:"go_line,omitempty"`
	// Dir is the directory in which try ran, relative to the root of its git repository
	// and with slashes. It is empty at the root, and outside a repository.
	Dir string `json:"dir,omitempty"`
	Switch
	Tests
	Benchmarking
	PatchEffects
	// Migration is set for the configuration auto.
	Migration *Migration `json:"migration,omitempty"`
	Risks     []Risk     `json:"risks,omitempty"`
	// RisksNotMeasured says why the library could not be probed. Risks then lacks some or all that come from its behaviour.
	RisksNotMeasured string `json:"risks_not_measured,omitempty"`
	// Stayed lists the places that were not swapped.
	Stayed []Site `json:"stayed,omitempty"`
	// Dependencies are the modules that import encoding/json, and stay on it.
	Dependencies []string `json:"dependencies,omitempty"`
}

// A TrialOutcome is the verdict on a switch.
type TrialOutcome string

// The outcomes of a trial.
const (
	// TrialPassed means that tests ran, and that the swap broke none.
	TrialPassed TrialOutcome = "passed"
	TrialBroken TrialOutcome = "broken"
	// TrialIncomplete means that nothing broke, but some tests could not be compared.
	TrialIncomplete TrialOutcome = "incomplete"
)

// A Risk is a place that a switch may break without any test noticing.
type Risk struct {
	Kind RiskKind `json:"kind"`
	Site
	// Findings are what the probes have shown, if the risk was measured. The site's Reason has them in words.
	Findings []Finding `json:"findings,omitempty"`
}

// MaxRiskFindings is the most entries that [Risk.Findings] may have.
const MaxRiskFindings = 3

// SortRisks sorts risks by their places, and returns them without those that repeat the one before.
func SortRisks(risks []Risk) []Risk {
	slices.SortStableFunc(risks, func(a, b Risk) int { return a.Compare(b.Site) })
	return slices.CompactFunc(risks, func(a, b Risk) bool { return a.Kind == b.Kind && a.Site == b.Site })
}

// A RiskKind is the stable code for a kind of risk.
type RiskKind string

// The kinds of risk.
const (
	ErrorCheck    RiskKind = "error-check"
	IgnoredError  RiskKind = "ignored-error"
	IgnoredTag    RiskKind = "ignored-tag"
	MissingAPI    RiskKind = "missing-api"
	PublicStream  RiskKind = "public-stream"
	OtherBehavior RiskKind = "other-behavior"
	GeneratedFile RiskKind = "generated-file"
)
