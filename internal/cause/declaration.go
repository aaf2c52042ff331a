package cause

// A Declaration is a way to declare a field that encoding/json takes, and for which
// another library may refuse the whole struct. It is stored in results, like a [Code].
type Declaration string

// The declarations.
const (
	// EmbeddedMap is an embedded map type without a name in its tag, and
	// EmbeddedNonStruct any other such type that is not a struct.
	EmbeddedMap       Declaration = "embedded-map"
	EmbeddedNonStruct Declaration = "embedded-non-struct"
	// EmbeddedMarshaler is an embedded struct whose marshalers the outer struct does not inherit.
	EmbeddedMarshaler Declaration = "embedded-marshaler"
	// EmbeddedWithOptions is an embedded struct whose tag has options, such as omitempty, and no name.
	EmbeddedWithOptions Declaration = "embedded-with-options"
	// MalformedTag is a json tag with an invalid name, or an empty, repeated or misspelt option.
	MalformedTag Declaration = "malformed-tag"
	// TaggedUnexported is an unexported field with a json tag.
	TaggedUnexported Declaration = "tagged-unexported"
	// DuplicateKey is a field that has the same key as another in its struct.
	DuplicateKey Declaration = "duplicate-key"
	// StringOption is the tag option string on a field that is not a number.
	StringOption Declaration = "string-option"
	// DurationField is a field that holds a time.Duration.
	DurationField Declaration = "duration-field"
	// NoExportedFields is a struct with fields, none of which is exported.
	NoExportedFields Declaration = "no-exported-fields"
)
