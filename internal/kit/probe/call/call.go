// Package call describes how a probe is given to a library, where that is more than one
// plain Marshal or Unmarshal: with an option, through a reader that fails, or as a
// series of calls on one Decoder. Package caller makes such calls.
//
// A finding's cause includes its [Option], [Layout] and [Method]. So their values are
// stored in results, and one is never renamed or given another meaning.
package call

// A Call says how a probe is given to a library. Its zero value is the plain call of
// the probe's operation.
type Call struct {
	Option Option `json:"option,omitempty"`
	// Layout is set if the option indents.
	Layout Layout `json:"layout,omitempty"`
	// Script is empty for a single call.
	Script Script `json:"script,omitzero"`
	// IO says how the stream's reader or writer behaves, and At where.
	IO IO  `json:"io,omitempty"`
	At int `json:"at,omitempty"`
	// Appends is set if the buffer that the option writes to is not empty.
	Appends bool `json:"appends,omitempty"`
}

// An Option is a setting of a Decoder or an Encoder, or a function that takes the place
// of Marshal. Its value is the name that it has in encoding/json.
type Option string

// The options.
const (
	UseNumber             Option = "UseNumber"
	DisallowUnknownFields Option = "DisallowUnknownFields"
	// SetEscapeHTML is always called with false.
	SetEscapeHTML Option = "SetEscapeHTML"
	SetIndent     Option = "SetIndent"
	MarshalIndent Option = "MarshalIndent"
	Indent        Option = "Indent"
	Compact       Option = "Compact"
	HTMLEscape    Option = "HTMLEscape"
)

// Reformats reports whether the option is a function from JSON to JSON.
func (o Option) Reformats() bool { return o == Indent || o == Compact || o == HTMLEscape }

// A Layout is a kind of prefix and indent.
type Layout string

// The layouts.
const (
	Spaces Layout = "spaces"
	Tabs   Layout = "tabs"
	// BlankPrefix has a prefix of spaces or tabs, and Text has other characters in its prefix or indent.
	BlankPrefix Layout = "blank-prefix"
	Text        Layout = "text"
	// NoIndent has neither a prefix nor an indent.
	NoIndent Layout = "no-indent"
)

// Layouts returns all layouts, the most common first.
func Layouts() []Layout { return []Layout{Spaces, Tabs, BlankPrefix, Text, NoIndent} }

// Arguments returns the prefix and the indent with which the layout is tried.
func (l Layout) Arguments() (prefix, indent string) {
	switch l {
	case Spaces:
		return "", "  "
	case Tabs:
		return "", "\t"
	case BlankPrefix:
		return "    ", "  "
	case Text:
		return "// ", "  "
	default:
		return "", ""
	}
}

// A Script is a series of calls on one Decoder or Encoder.
type Script struct {
	// Methods are called in turn, and from the first again, until Calls calls are made.
	Methods []Method `json:"methods"`
	Calls   int      `json:"calls"`
}

// Repeat returns the script that calls the methods in turn, a number of times each.
func Repeat(times int, methods ...Method) Script {
	return Script{Methods: methods, Calls: times * len(methods)}
}

// Method returns the method of a call. The first call is 0.
func (s Script) Method(call int) Method { return s.Methods[call%len(s.Methods)] }

// A Method is a method of a Decoder or an Encoder.
type Method string

// The methods.
const (
	Decode      Method = "Decode"
	More        Method = "More"
	Token       Method = "Token"
	InputOffset Method = "InputOffset"
	// Buffered gives all that is left of the stream: what the method returns, and then what the reader still has.
	Buffered Method = "Buffered"
	Encode   Method = "Encode"
	// EncodeChannel is Encode with a value that JSON has no form for.
	EncodeChannel Method = "EncodeChannel"
)

// An IO is a way for a reader or a writer to behave. With the zero value, a reader
// fills each buffer that it is given, and a writer takes everything.
type IO string

// The readers that only divide the input differently.
const (
	OneByte IO = "one-byte"
	// Split ends one read after At bytes.
	Split IO = "split"
	// EmptyReads returns no bytes and no error from every other read.
	EmptyReads IO = "empty-reads"
	// EOFWithData returns io.EOF together with the last bytes.
	EOFWithData IO = "eof-with-data"
	// Packets gives [PacketSize] bytes at most, as a slow network does. Only the probes that are timed have it.
	Packets IO = "packets"
)

// PacketSize is the most bytes that the reader [Packets] gives at once.
const PacketSize = 256

// The readers and writers that stop after At bytes.
const (
	// Waits has no more yet, as an open connection. Only a reader does that.
	Waits IO = "waits"
	// Fails returns an error from then on. A reader that FailsWithData returns the first together with the last bytes.
	Fails         IO = "fails"
	FailsWithData IO = "fails-with-data"
	// EndsUnexpectedly returns io.ErrUnexpectedEOF, as an HTTP body does that is shorter than it was announced.
	EndsUnexpectedly IO = "ends-unexpectedly"
	// FailsOnce returns one error and then goes on, as after a timeout.
	FailsOnce IO = "fails-once"
)

// OnlyDivides reports whether a reader gives the same bytes and the same end as the plain one.
func (io IO) OnlyDivides() bool {
	return io == OneByte || io == Split || io == EmptyReads || io == EOFWithData
}
