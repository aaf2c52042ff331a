// Package wire is the protocol between the host and a worker.
//
// A worker that has started sends a [Hello], unasked. From then on the host sends
// a [Request] that names a target, and the worker answers with one [Reply], or
// with one for each document when it is asked to observe. While it works, it may
// send heartbeats. Timed slices have a shorter form of their own: see [Turn].
//
// The two talk over a pair of pipes and not over standard input and output,
// because users' code may read the one and print anything to the other.
package wire

// The host configures a worker through its environment, because users' code
// may parse the command line in an init function.
const (
	// EnvPipes holds the descriptors of the request and reply pipes, as "3,4".
	EnvPipes = "MARSHALBENCH_PIPES"
	// EnvConfig names the library configuration to serve, or lists the options that are on.
	EnvConfig = "MARSHALBENCH_CONFIG"
	// EnvTarget holds the ID of the target that the first [Hello] is about.
	EnvTarget = "MARSHALBENCH_TARGET"
	// EnvCPU holds the value that GOMAXPROCS must have, whatever an init function sets.
	EnvCPU = "MARSHALBENCH_CPU"
)

// An Op is an operation that is checked.
type Op string

// The operations that are timed too.
const (
	Decode       Op = "decode"
	Encode       Op = "encode"
	StreamDecode Op = "stream-decode"
	StreamEncode Op = "stream-encode"
)

// The operations that are only probed.
const (
	// Token is what a Decoder tells besides values: its tokens and its position.
	Token Op = "token"
	// Indent is writing JSON in another layout, from a value or from JSON.
	Indent Op = "indent"
	Valid  Op = "valid"
)

// Ops returns the operations that can be timed, in the order in which they are reported.
func Ops() []Op { return []Op{Decode, Encode, StreamDecode, StreamEncode} }

// AllOps is like [Ops], and adds those that are only probed.
func AllOps() []Op { return append(Ops(), Token, Indent, Valid) }

// Decodes reports whether op reads JSON, and writes none.
func (op Op) Decodes() bool { return op == Decode || op == StreamDecode || op == Token || op == Valid }

// Plain returns [Decode] if op decodes, and otherwise [Encode].
func (op Op) Plain() Op {
	if op.Decodes() {
		return Decode
	}
	return Encode
}

// A Command says what a request asks for.
type Command string

// The commands.
const (
	// Greet asks for the [Hello] of the request's target.
	Greet Command = "greet"
	// Configure is like Greet, after the worker has changed to the request's Config.
	Configure Command = "configure"
	// Describe asks for the target's shape, as JSON in the reply's blob.
	Describe Command = "describe"
	// Observe asks for the outcomes of Op on each blob. Count is the least
	// number of times that an encoding is repeated to see whether it varies.
	Observe Command = "observe"
	// Plan asks for the value probes for Seed, as JSON in the reply's blob.
	// The request's blobs are the classes whose shared probes the host has already.
	Plan Command = "plan"
	// Probe is like Observe, for blobs that are probes.
	Probe Command = "probe"
	// RoundTripJSON is like Observe, but takes each blob into the target and back
	// to JSON. Its outcomes have the bytes that go in and come out, and no dumps.
	RoundTripJSON Command = "round-trip"
	// Stress is like Observe, with the Setting's goroutines calling at once. A
	// blob has outcomes only if that changed its result.
	Stress Command = "stress"
	// EndureCalls and EndureCollections are like Observe, but look whether results stay
	// right over many calls, or over garbage collections. The blobs must differ from each other.
	EndureCalls       Command = "endure-calls"
	EndureCollections Command = "endure-collections"
	// Grow asks for the [Growth] of Op on the probe in the blobs. With a Count, it asks only for that size.
	Grow Command = "grow"
	// Prepare asks for what First needs in place of the document in the blob.
	Prepare Command = "prepare"
	// First asks for the [FirstCall] on a prepared blob. Nothing may come before it.
	First Command = "first"
	// Stream asks how an array of the blob, repeated to Count bytes, is [Streamed].
	Stream Command = "stream"
	// Sites asks which swapped call sites Op runs on the blobs.
	Sites Command = "sites"
	// Generate asks the generator of a schema for the [Code] at the Placement, as JSON in the reply's blob.
	Generate Command = "generate"
	// Load prepares to measure Op on the blobs with the Setting.
	Load Command = "load"
)

// The commands that follow Load, for the same target. Their calls go on from the
// document at which the last ones ended.
const (
	// Age makes the heap like one that has been in use, as the Aging says, and asks for the [Heap].
	Age Command = "age"
	// Run asks for a [Slice] of Count calls, with no forced collections. A worker that
	// does not know a [Turn] takes LeadIn as in one.
	Run Command = "run"
	// Time asks for a [Histogram] of Count calls.
	Time Command = "time"
	// Results asks for one outcome for each of the first Count documents: what the timed call makes of it now.
	Results Command = "results"
	// MeasureMemory asks for the [Footprint] of one pass. It comes straight after Load.
	MeasureMemory Command = "measure-memory"
	// Profile asks for two blobs: a CPU profile of Count calls, and a heap profile of one pass.
	Profile Command = "profile"
)

// A Request is a message from the host. Its blobs are documents.
type Request struct {
	Command Command `json:"command"`
	// Target is the ID of a target. It may be empty if the worker has only one.
	// When it differs from the last request's, the worker forgets that request's
	// target, with all that was loaded for it.
	Target string `json:"target,omitempty"`
	// Config is as in [EnvConfig].
	Config string `json:"config,omitempty"`
	Op     Op     `json:"op,omitempty"`
	Count  int    `json:"count,omitempty"`
	LeadIn int    `json:"lead_in,omitempty"`
	Seed   uint64 `json:"seed,omitempty"`
	// Separately makes Describe and Plan end at the structs that are targets of the worker too.
	Separately bool `json:"separately,omitempty"`
	// OwnFormat says that the blobs of a RoundTripJSON that decodes have the library's own format already.
	OwnFormat bool `json:"own_format,omitempty"`
	// Copy makes the timed loop decode a copy of each document, for code that
	// writes into its input.
	Copy      bool      `json:"copy,omitempty"`
	Setting   Setting   `json:"setting,omitzero"`
	Aging     Aging     `json:"aging,omitzero"`
	Placement Placement `json:"placement,omitzero"`
}

// A Reply is a message from a worker.
type Reply struct {
	// Heartbeat marks a message that only shows progress. The real reply follows.
	Heartbeat bool `json:"heartbeat,omitempty"`
	// Refusal says why the request cannot be served, as with an unknown target.
	// It is the only reply to that request, and no fault of the library.
	Refusal string `json:"refusal,omitempty"`
	// Failure is set when a call failed while it was measured.
	Failure *Outcome `json:"failure,omitempty"`

	Hello *Hello `json:"hello,omitempty"`
	// Outcomes has one entry for each of the message's blobs.
	Outcomes  []Outcome  `json:"outcomes,omitempty"`
	Heap      *Heap      `json:"heap,omitempty"`
	Slice     *Slice     `json:"slice,omitempty"`
	Histogram Histogram  `json:"histogram,omitempty"`
	Footprint *Footprint `json:"footprint,omitempty"`
	FirstCall *FirstCall `json:"first_call,omitempty"`
	Streamed  *Streamed  `json:"streamed,omitempty"`
	Sites     []int      `json:"sites,omitempty"`
	Growth    []Growth   `json:"growth,omitempty"`
}

// Hello says what a worker can do for one target.
type Hello struct {
	// Ops are the operations that the library offers.
	Ops []Op `json:"ops"`
	// Probes is set if the worker knows the command Probe.
	Probes bool `json:"probes,omitempty"`
	// Turns is set if the worker knows a [Turn]. Otherwise it is timed with the command Run.
	Turns bool `json:"turns,omitempty"`
	// ValueSize is the size of the target, or of the largest type that it points at.
	ValueSize int `json:"value_size,omitempty"`
	// NoArrays is set if the library's streams take the target, but not a slice of it.
	NoArrays bool `json:"no_arrays,omitempty"`
	// Engine says which of a library's implementations runs, if it has several.
	Engine string `json:"engine,omitempty"`
	// Unavailable says why the library cannot be measured on this target, in this build.
	Unavailable string `json:"unavailable,omitempty"`
	// InitChanged names the settings that an init function changed, and that the
	// worker has set back: GOGC, GOMEMLIMIT and GOMAXPROCS.
	InitChanged []string `json:"init_changed,omitempty"`
	// Generated is the code that a generator made, for a second build.
	Generated string `json:"generated,omitempty"`
	// Corrections has what the generator itself wrote, by the text that Generated has in its place.
	Corrections map[string]string `json:"corrections,omitempty"`
}

// A Step is one thing that a worker does while observing a document.
type Step string

// The steps of a decoding. Their data are dumps. All but Decoded are sent only
// when they show something other than Decoded did.
const (
	Decoded Step = "decoded"
	// Overlapping is that dump again, with a mark on each slice whose spare
	// capacity reaches into another slice.
	Overlapping Step = "overlapping"
	// DecodedAgain is a second decoding of the same bytes, dumped beside the first.
	DecodedAgain Step = "decoded-again"
	// InputChanged has the input as the library left it, in place of a dump.
	InputChanged Step = "input-changed"
	// AfterOverwrite is the first value once its input has been overwritten.
	AfterOverwrite Step = "after-overwrite"
	// AfterReuse is the first value once the library has decoded other bytes.
	AfterReuse Step = "after-reuse"
	// LeftByError follows a probe's failed Decoded if the input is JSON, and is what the value holds then.
	LeftByError Step = "left-by-error"
)

// The steps of the calls that package caller makes.
const (
	// Answered is a call that neither decodes nor encodes a value, such as Valid or Token.
	Answered Step = "answered"
	// Written is a call of Encode in a script.
	Written Step = "written"
	// Blocked is a call that would still be waiting for its reader.
	Blocked Step = "blocked"
	// Kept is a value as a script decoded it. It is sent only if AfterReuse follows with a change.
	Kept Step = "kept"
)

// The steps of EndureCalls and EndureCollections. A document's first outcome is its Result. Each of the others
// is sent only when it shows something else.
const (
	// Result is a dump, or the JSON of an encoding. It also answers the command Results.
	Result Step = "result"
	// InsideBuffer is the result when the input is part of a larger buffer. WrittenOutside
	// has what the library wrote to the rest of that buffer, in place of a result.
	InsideBuffer   Step = "inside-buffer"
	WrittenOutside Step = "written-outside"
	// AtOldAddress is the result when the input is in memory that the library has seen with other content.
	AtOldAddress Step = "at-old-address"
	// KeptOverCalls and KeptOverCollections are the first result, looked at again later.
	KeptOverCalls       Step = "kept-over-calls"
	KeptOverCollections Step = "kept-over-collections"
	// LateCall is the result of one of many calls, and DuringCollection that of a call while the collector runs.
	LateCall         Step = "late-call"
	DuringCollection Step = "during-collection"
)

// The steps of an encoding. ByPointer and ByValue occur once for each distinct
// output, up to a few.
const (
	// Source is the dump of the value to encode, as the worker's reference built it.
	Source    Step = "source"
	ByPointer Step = "by-pointer"
	ByValue   Step = "by-value"
	// OutputShared occurs when two calls returned the same memory.
	OutputShared Step = "output-shared"
	// SourceChanged is the dump of the value once it has been encoded, if it changed.
	SourceChanged Step = "source-changed"
)

// The further steps of a format other than the documents'.
const (
	// Transcoded comes before Decoded, and has the bytes that are decoded.
	Transcoded Step = "transcoded"
	// Inapplicable is the one outcome of a probe whose value JSON cannot write and read back.
	// For any library, it is also that of a probe whose call the library lacks.
	Inapplicable Step = "inapplicable"
	// RoundTrip takes the place of ByValue, and is the dump of the output, decoded again.
	RoundTrip Step = "round-trip"
	// Converted is the conversion of a value to the library's own type, if it has one. It has no data.
	Converted Step = "converted"
	// ThroughJSON is the dump of a probe's value after a round trip through JSON, if that changes it.
	ThroughJSON Step = "through-json"
	// RefusedByOthers follows RoundTrip if another reader of the format refuses the output. Its data is the error's text.
	RefusedByOthers Step = "refused-by-others"
)

// Rewritten follows Decoded in a reply to RoundTripJSON, and has the value as
// the worker's reference writes it.
const Rewritten Step = "rewritten"

// The steps of a stress: a call while no other goroutine runs, and one while
// others do. Their data are dumps or outputs.
const (
	Alone    Step = "alone"
	Together Step = "together"
)

// An Outcome is what came of one step.
type Outcome struct {
	Step Step `json:"step,omitempty"`
	// Failed is set when the call returned an error or panicked.
	Failed   bool   `json:"failed,omitempty"`
	Panicked bool   `json:"panicked,omitempty"`
	Message  string `json:"message,omitempty"`
	// Path is where the library says that it failed, as a JSON Pointer.
	Path string `json:"path,omitempty"`
	// Error is set if the call returned one, and was made off the clock.
	Error Identity `json:"error,omitzero"`
	// Opaque is set if Data is a dump with parts that cannot be seen.
	Opaque bool `json:"opaque,omitempty"`
	// Maps is set if Data is a dump with a map of several entries.
	Maps bool `json:"maps,omitempty"`
	// Data travels as a blob.
	Data []byte `json:"-"`
}
