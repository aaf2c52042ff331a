package swap

import (
	"go/types"
	"slices"
)

// A streamKind is a type whose values are traced through the code: a library's Decoder or
// Encoder. Its API, and its own RawMessage or Number, are traced in the same way.
type streamKind struct {
	library string
	// name is the type's shared name.
	name string
}

// String returns a name such as json.Decoder.
func (k streamKind) String() string { return displayName(k.library, k.name) }

func (k streamKind) isStream() bool { return k.name == "Decoder" || k.name == "Encoder" }

func (k streamKind) isAPI() bool { return k.name == apiType }

// isData reports whether it is a RawMessage or a Number.
func (k streamKind) isData() bool { return !k.isStream() && !k.isAPI() }

// streams returns the Decoder and the Encoder of the same library.
func (k streamKind) streams() []streamKind {
	return []streamKind{{library: k.library, name: "Decoder"}, {library: k.library, name: "Encoder"}}
}

// constructor returns "NewDecoder" or "NewEncoder".
func (k streamKind) constructor() string { return "New" + k.name }

// method returns the full name of a method, such as "Decoder.Token".
func (k streamKind) method(name string) string { return k.name + "." + name }

// mainMethod returns "Decoder.Decode" or "Encoder.Encode".
func (k streamKind) mainMethod() string {
	if k.name == "Decoder" {
		return k.method("Decode")
	}
	return k.method("Encode")
}

// streamsIn returns the traced types that occur in t, as Decoder does in []*json.Decoder
// and in func(*json.Decoder). It does not look at the methods of a named type or
// the fields of a named struct, because each of those is traced on its own.
func (s sourceSet) streamsIn(t types.Type) []streamKind {
	finder := streamFinder{sources: s}
	finder.visit(t)
	return finder.found
}

type streamFinder struct {
	sources sourceSet
	found   []streamKind
	// seen ends the search in recursive types.
	seen []*types.Named
}

func (f *streamFinder) visit(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if kind, ok := f.sources.kindOf(t); ok && !slices.Contains(f.found, kind) {
			f.found = append(f.found, kind)
		}
		for arg := range t.TypeArgs().Types() {
			f.visit(arg)
		}
		_, isStruct := t.Underlying().(*types.Struct)
		if !isStruct && !slices.Contains(f.seen, t.Origin()) {
			f.seen = append(f.seen, t.Origin())
			f.visit(t.Underlying())
		}
	case *types.Signature:
		f.visit(t.Params())
		f.visit(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			f.visit(v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			f.visit(field.Type())
		}
	case *types.Map:
		f.visit(t.Key())
		f.visit(t.Elem())
	case container:
		f.visit(t.Elem())
	}
}
