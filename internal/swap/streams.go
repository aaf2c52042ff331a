package swap

import (
	"go/types"
	"slices"
)

// A streamKind is one of the two stream types of encoding/json. Its value is the type's name.
type streamKind string

const (
	decoder streamKind = "Decoder"
	encoder streamKind = "Encoder"
)

// constructor returns "NewDecoder" or "NewEncoder".
func (k streamKind) constructor() string { return "New" + string(k) }

// method returns the full name of a method, such as "Decoder.Token".
func (k streamKind) method(name string) string { return string(k) + "." + name }

// mainMethod returns "Decoder.Decode" or "Encoder.Encode".
func (k streamKind) mainMethod() string {
	if k == decoder {
		return k.method("Decode")
	}
	return k.method("Encode")
}

// streamKindOf returns the stream that t is or points to, or "" for any other type.
func streamKindOf(t types.Type) streamKind {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !inEncodingJSON(named.Obj()) {
		return ""
	}
	if kind := streamKind(named.Obj().Name()); kind == decoder || kind == encoder {
		return kind
	}
	return ""
}

// streamMethodName returns a name such as "Decoder.Token" for a method of a
// stream, and "" for any other object.
func streamMethodName(obj types.Object) string {
	if !inEncodingJSON(obj) || !isMethod(obj) {
		return ""
	}
	if kind := streamKindOf(receiverType(obj)); kind != "" {
		return kind.method(obj.Name())
	}
	return ""
}

// streamsIn returns the streams that occur in t, as Decoder does in []*json.Decoder
// and in func(*json.Decoder). It does not look at the methods of a named type or
// the fields of a named struct, because each of those is traced on its own.
func streamsIn(t types.Type) []streamKind {
	var finder streamFinder
	finder.visit(t)
	return finder.found
}

type streamFinder struct {
	found []streamKind
	// seen ends the search in recursive types.
	seen []*types.Named
}

func (f *streamFinder) visit(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if kind := streamKindOf(t); kind != "" && !slices.Contains(f.found, kind) {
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
