package wire

// An Identity is what a program can tell about an error without reading its text.
type Identity struct {
	// Name is [EOF], [UnexpectedEOF] or [StreamError] if errors.Is finds that. Otherwise it is
	// the name of the type of encoding/json that errors.As finds, such as SyntaxError, or empty.
	Name string `json:"name,omitempty"`
	// Wrapped is set if == or a type assertion does not find it.
	Wrapped bool `json:"wrapped,omitempty"`
	// OwnType is set if the type is the library's, and only has the name of encoding/json's.
	OwnType bool `json:"own_type,omitempty"`
	// Type is the import path and the name of that type. If Name is empty, it is those of the error's own type.
	Type string `json:"type,omitempty"`
	// Fields has a line for each of that type's fields, such as Offset="12".
	Fields string `json:"fields,omitempty"`
	// PassedOn has a line for each part of a marshaler's error that is still found: the
	// name of a type that errors.As finds, or [Sentinel]. It is set only for probes.
	PassedOn string `json:"passed_on,omitempty"`
}

// The errors that programs compare with.
const (
	EOF           = "io.EOF"
	UnexpectedEOF = "io.ErrUnexpectedEOF"
	// StreamError is the error of a reader or writer that fails.
	StreamError = "stream-error"
	// Sentinel is an error that a package keeps in a variable, for errors.Is to find.
	Sentinel = "sentinel"
)

// IsType reports whether the name is that of a type.
func (id Identity) IsType() bool {
	return id.Name != "" && id.Name != EOF && id.Name != UnexpectedEOF && id.Name != StreamError
}
