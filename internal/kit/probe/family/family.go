// Package family names the kinds of input that probes are examples of.
//
// A hazard's cause includes the family of the probe that showed it. So these
// codes are stored in results, and one is never renamed or given another meaning.
package family

// A Code names one kind of input, such as an integer beyond its type's range.
type Code string

// A Variant says where or how that input is used. It is empty for the plain form.
type Variant string

// The variants.
const (
	// Quoted input stands in a field with the tag option string.
	Quoted Variant = "quoted"
	// MapKey input is used as the key of a map.
	MapKey Variant = "map-key"
	// Skipped input stands under a key that the target does not have.
	Skipped Variant = "skipped"
	// IntoFilled input is decoded into a value that already holds data.
	IntoFilled Variant = "into-filled"
)

// A Family is a kind of input in one variant.
type Family struct {
	Code    Code    `json:"family"`
	Variant Variant `json:"variant,omitempty"`
	// Decoded is set if the probe encodes the value that such a document decodes to.
	Decoded bool `json:"decoded,omitempty"`
}

// Plain returns the family in its plain form.
func (c Code) Plain() Family { return Family{Code: c} }

// As returns the family in a variant.
func (c Code) As(v Variant) Family { return Family{Code: c, Variant: v} }

// IsSimplerThan reports whether other is a variant or an elaboration of f. When
// probes of both show one cause, the simpler is the better example.
func (f Family) IsSimplerThan(other Family) bool {
	if f == other || f.Variant != "" || f.Decoded != other.Decoded {
		return false
	}
	return f.Code == other.Code || f.Code == other.Code.simpler()
}

// simpler returns the code that c elaborates on, or "".
func (c Code) simpler() Code {
	switch c {
	case LongStringWithEscapes:
		return LongString
	case EmptyMapKey:
		return EmptyMap
	case MalformedStructure:
		return MalformedArray
	case UnknownKeyRepeated, UnknownKeyMalformed, UnknownKeyInvalidUTF8:
		return UnknownKey
	default:
		return ""
	}
}
