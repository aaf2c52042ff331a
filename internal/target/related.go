package target

import "github.com/marshalbench/marshalbench/internal/lists"

// A Related is a type that reflection cannot find from a target, although JSON meets it there.
// A worker is built with these, so that probes can make values of them.
type Related struct {
	Symbol
	// Implements is set if an interface within the target can hold the type, or a pointer to it.
	Implements bool
	// Variant says how the target's marshalers hand the type to JSON. It is zero if they do not.
	Variant Handling
	// Apart is set if the target's own packages do not import the type's package.
	Apart bool
}

// A Handling is what marshalers ask JSON to do with a type.
type Handling struct {
	Decoded, Encoded bool
	// ByValue is set if a value itself may be encoded, and not only a pointer to one.
	ByValue bool
}

// IsVariant reports whether the target's marshalers hand the type to JSON.
func (r Related) IsVariant() bool { return r.Variant.Decoded || r.Variant.Encoded }

// WithFewerRelated returns the symbol to try if a worker for s does not build or start. It lacks
// the related types that are apart, or all of them if none is.
func (s Symbol) WithFewerRelated() Symbol {
	kept := lists.Filter(s.Related, func(r Related) bool { return !r.Apart })
	if len(kept) == len(s.Related) {
		kept = nil
	}
	s.Related = kept
	return s
}
