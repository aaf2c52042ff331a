package result

// Tests groups the user's tests by their results before and after a swap.
type Tests struct {
	// Passed counts the top-level tests that pass both times.
	Passed int `json:"passed"`
	// Broken lists the tests that fail only with the swap, grouped by cause.
	Broken        []FailureGroup `json:"broken,omitempty"`
	AlreadyFailed []Test         `json:"already_failed,omitempty"`
	Flaky         []Test         `json:"flaky,omitempty"`
	Incomplete    []Test         `json:"incomplete,omitempty"`
	// UnswappedBuilds lists the tests that build the user's code themselves, in a way that the swap does not reach.
	UnswappedBuilds []UnswappedBuild `json:"unswapped_builds,omitempty"`
}

// A FailureGroup is a group of tests that fail in the same way.
type FailureGroup struct {
	Kind    FailureKind `json:"kind"`
	Message string      `json:"message"`
	// Mismatches are set if the tests are grouped by how the values that they got differ from those they want.
	Mismatches []Mismatch `json:"mismatches,omitempty"`
	// OwnCalls is set if the tests pass with the switch as it is, and fail once their own JSON calls are swapped too.
	OwnCalls bool   `json:"own_calls,omitempty"`
	Tests    []Test `json:"tests"`
}

// A Mismatch is one way in which the value that a test got differs from the one that it wants.
type Mismatch struct {
	Code MismatchCode `json:"code"`
	// Key is a key or a field at which the group's first test shows it, if there is one.
	Key string `json:"key,omitempty"`
}

// A MismatchCode is the stable code for a kind of mismatch.
type MismatchCode string

// The kinds of mismatch.
const (
	// EmptyAdded is a key that is not wanted, with a value such as 0, false or "".
	EmptyAdded   MismatchCode = "empty-added"
	EmptyDropped MismatchCode = "empty-dropped"
	// NullAsEmpty is [] or {} where null is wanted.
	NullAsEmpty   MismatchCode = "null-as-empty"
	EmptyAsNull   MismatchCode = "empty-as-null"
	OtherOrder    MismatchCode = "order"
	OtherEscaping MismatchCode = "escaping"
	OtherSpacing  MismatchCode = "spacing"
)

// A FailureKind is how tests fail.
type FailureKind string

// The kinds of failure.
const (
	BuildFails  FailureKind = "build"
	TestCrashes FailureKind = "crash"
	TestFails   FailureKind = "failure"
)

// A Test is a test or a subtest. If Name is empty, it stands for the whole package.
type Test struct {
	Package string `json:"package"`
	Name    string `json:"name,omitempty"`
	// Reason says why the test is in its list, if that is not obvious. Note has it in words.
	Reason TestReason `json:"reason,omitempty"`
	Note   string     `json:"note,omitempty"`
	// Runs is set if the test was run again, and did not always do the same.
	Runs *Runs `json:"runs,omitempty"`
	// Message says why a test that is set apart fails. Tests that fail for one cause have the same.
	Message string `json:"message,omitempty"`
	// File and Line are where the test reported its failure, if that is known.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Output string `json:"output,omitempty"`
	// MessageUnderSwap and OutputUnderSwap are set for [FailsDifferently]. The others are then from before the swap.
	MessageUnderSwap string `json:"message_under_swap,omitempty"`
	OutputUnderSwap  string `json:"output_under_swap,omitempty"`
}

// A TestReason is the stable code for why a test is in its list.
type TestReason string

// The reasons.
const (
	// A test failed already.
	TestsDoNotBuild  TestReason = "does-not-build"
	PassesUnderSwap  TestReason = "passes-under-swap"
	FailsDifferently TestReason = "fails-differently"

	// A package's run was cut short.
	PackageNotRun    TestReason = "package-not-run"
	PackageTimedOut  TestReason = "timed-out"
	GoTestEndedEarly TestReason = "go-test-ended"
	TooManyCrashes   TestReason = "too-many-crashes"

	// A test cannot be compared.
	NotRunBefore    TestReason = "not-run-before"
	NotRunUnderSwap TestReason = "not-run-under-swap"
	SkipsUnderSwap  TestReason = "skips-under-swap"
	FewerSubtests   TestReason = "fewer-subtests"

	// A test was run again, with mixed results.
	FailsSometimes          TestReason = "fails-sometimes"
	TooFewRuns              TestReason = "too-few-runs"
	PackageCrashesSometimes TestReason = "crashes-sometimes"
)

// Runs counts the runs of a test on each side of a swap.
type Runs struct {
	Before RunCounts `json:"before"`
	After  RunCounts `json:"after"`
}

// RunCounts counts the runs of a test on one side.
type RunCounts struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
}

// Total counts all runs.
func (c RunCounts) Total() int { return c.Passed + c.Failed }

// An UnswappedBuild says that a package's tests run the go command on the user's code as it is on disk.
type UnswappedBuild struct {
	// Package is empty if the tests cleared the environment, and so cannot be named.
	Package string         `json:"package,omitempty"`
	Cause   UnswappedCause `json:"cause"`
	// Flag is set for [FlagAgainstSwap].
	Flag string `json:"flag,omitempty"`
}

// An UnswappedCause is the stable code for why a go command did not get the swap.
type UnswappedCause string

// The causes.
const (
	// OtherModule is a build in a module or workspace that refers to the user's by its directory.
	OtherModule UnswappedCause = "other-module"
	// FlagAgainstSwap is a build with a flag such as -cover.
	FlagAgainstSwap UnswappedCause = "flag"
	// GoFromRoot is code that may run the go command in GOROOT, and not the one on the PATH. It is only for Windows.
	GoFromRoot UnswappedCause = "goroot"
)
