package result

import (
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
)

// A Warning is a reason to read a workload's figures with care.
type Warning struct {
	Code WarningCode `json:"code"`
	// Message is the sentence that package wording made from the other fields.
	Message string `json:"message"`
	// Paths lists all the places that the warning is about. The message names the first few.
	Paths []string `json:"paths,omitempty"`
	// Args is nil if the code needs none, and in a result from a release that did not record them.
	Args *WarningArgs `json:"args,omitempty"`
}

// A WarningCode is the stable code for a kind of warning.
type WarningCode string

// The warnings about the samples.
const (
	IgnoredKeys    WarningCode = "ignored-keys"
	UnfilledFields WarningCode = "unfilled-fields"
	SkippedFiles   WarningCode = "skipped-files"
	SkippedInvalid WarningCode = "skipped-invalid"
	ArrayElements  WarningCode = "array-elements"
	OtherType      WarningCode = "other-type"
	Indented       WarningCode = "indented"
	// LossyRoundTrip means in an audit that Count of the Total recorded values cannot be built again
	// from their JSON. Elsewhere it means that encoding drops nearly all the data: a Share of the samples' bytes.
	LossyRoundTrip WarningCode = "lossy-round-trip"
	// IncompleteValues means that the values to encode, which encoding/json builds, lack data that the baseline reads.
	IncompleteValues WarningCode = "incomplete-values"
)

// The warnings about the user's code.
const (
	GeneratedCode    WarningCode = "generated-code"
	UnstableBaseline WarningCode = "unstable-baseline"
	OpaqueValues     WarningCode = "opaque-values"
	WritesInput      WarningCode = "writes-input"
	NotConcurrent    WarningCode = "not-concurrent"
	// UnsortedBaseline means that the baseline writes maps in a random order, so that no order is held against a candidate.
	UnsortedBaseline WarningCode = "unsorted-baseline"
	// WhiteSpaceVaries means that the Types are messages with marshalers, whose white space may change with each build.
	WhiteSpaceVaries WarningCode = "white-space-varies"
	// FaultyBaseline means that a baseline other than encoding/json goes wrong over many calls, with the Cause.
	FaultyBaseline WarningCode = "faulty-baseline"
	// MarshalersUseLibrary means that the Target's marshalers call another library than encoding/json.
	// That Use runs in the Candidates, of the Total rows, whatever their own library is.
	MarshalersUseLibrary WarningCode = "marshalers-use-library"
	// InitChangesRuntime means that an init function changes a setting such as GOGC.
	InitChangesRuntime WarningCode = "init-changes-runtime"
	// CodeNotSearched means that the calls in some of the user's Files are not known, so findings on them may count as unused.
	CodeNotSearched WarningCode = "code-not-searched"
	// OuterOnly means that the target's marshalers call encoding/json, and nothing was swapped in them.
	OuterOnly WarningCode = "outer-only"
	// CallsNotSwapped means that in an audit, the Candidates cannot take over every call inside the target's marshalers.
	CallsNotSwapped WarningCode = "calls-not-swapped"
	// UnreachedBehindMarshaler means that the Target's marshalers hand values to JSON whose Types could not be probed.
	UnreachedBehindMarshaler WarningCode = "unreached-behind-marshaler"
	// GeneratorFails means that the Candidates' own command cannot generate code for the Target, for the Obstacle.
	GeneratorFails WarningCode = "generator-fails"
	// SwapDidNotRun means that no swapped call site is known to run on the samples.
	SwapDidNotRun WarningCode = "swap-did-not-run"
)

// The warnings about the run.
const (
	Uncompared              WarningCode = "uncompared"
	Instrumented            WarningCode = "instrumented-build"
	Noisy                   WarningCode = "noisy"
	FewCollections          WarningCode = "few-collections"
	MoreGoroutinesThanCores WarningCode = "more-goroutines-than-cores"
	MoreCPUThanCores        WarningCode = "more-cpu-than-cores"
	NotMeasured             WarningCode = "not-measured"
)

// WarningArgs are the facts behind a warning. Each code uses a few of them.
// Only At and Error can contain text from the samples, which matters for redaction.
type WarningArgs struct {
	// Target is the type's name.
	Target string `json:"target,omitempty"`
	// Types names other types that the warning is about.
	Types []string `json:"types,omitempty"`
	// Count is how many things the warning is about, and Total how many they are part of.
	Count int   `json:"count,omitempty"`
	Total int   `json:"total,omitempty"`
	Bytes int64 `json:"bytes,omitempty"`
	// Share is a fraction: of the samples' bytes, or for [Noisy] the control's error.
	Share float64 `json:"share,omitempty"`
	// MostlySkipped is set if decoding skips most of the samples.
	MostlySkipped bool `json:"mostly_skipped,omitempty"`
	// Samples has the first few files, or places in files, that the warning is about.
	Samples []string `json:"samples,omitempty"`

	// ElementType, ListType and MapType are types to try instead, quoted for a shell.
	ElementType string `json:"element_type,omitempty"`
	ListType    string `json:"list_type,omitempty"`
	MapType     string `json:"map_type,omitempty"`
	// At is the pointer to give to --at.
	At string `json:"at,omitempty"`
	// TargetIsList is set if what lies at At is a list.
	TargetIsList bool `json:"target_is_list,omitempty"`
	// Time is the --time to try instead.
	Time time.Duration `json:"time_ns,omitempty"`

	// Use is a library that the marshalers call.
	Use *LibraryUse `json:"use,omitempty"`
	// Files are files of the user's code.
	Files []string `json:"files,omitempty"`
	// Settings are build flags such as -race, or runtime settings such as GOGC.
	Settings []string `json:"settings,omitempty"`
	// Conditions are those that need more cores than the machine has, which is Cores.
	Conditions []Condition `json:"conditions,omitempty"`
	Cores      int         `json:"cores,omitempty"`

	Candidates []candidate.ID `json:"candidates,omitempty"`
	// Figure is what could not be measured, and Rows says for whom. No rows means for all.
	Figure Figure `json:"figure,omitempty"`
	Rows   []Row  `json:"rows,omitempty"`
	// Cause is what went wrong, and Limit describes the limit that a worker exceeded, if it did.
	Cause    cause.Code `json:"cause,omitempty"`
	Limit    string     `json:"limit,omitempty"`
	Obstacle Obstacle   `json:"obstacle,omitempty"`
	// Error is the text of an error that has no cause code, such as a compiler's.
	Error string `json:"error,omitempty"`
}

// An Obstacle is a reason why a generator's own command fails on a type, although a worker can be built for it.
type Obstacle string

// The obstacles.
const (
	// GenericName is an instance of a generic type whose name the generator misspells.
	GenericName Obstacle = "generic-name"
	// ImportClash is a name in the type's package under which the generated code imports a package.
	ImportClash Obstacle = "import-clash"
	// PackageMain is a type in a package that the generator cannot import.
	PackageMain Obstacle = "package-main"
	// NoMethods is a type that cannot be given methods of its own: a generic one, or one that a function declares.
	NoMethods Obstacle = "no-methods"
)

// A Row is one candidate in one operation under one condition.
type Row struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	Condition
}

// A Figure is something that is measured.
type Figure string

// The figures.
const (
	FigureTime         Figure = "time"
	FigureMemory       Figure = "memory"
	FigureFirstCall    Figure = "first-call"
	FigureStreamMemory Figure = "stream-memory"
	FigureProfile      Figure = "profile"
	FigurePeakRSS      Figure = "peak-rss"
	FigureGCShare      Figure = "gc-share"
	// FigureConversion is [Timing.WithConversion].
	FigureConversion Figure = "conversion"
	// FigureDocumentTime is the time for documents that one side of a gate refuses.
	FigureDocumentTime Figure = "document-time"
)
