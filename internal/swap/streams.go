package swap

import (
	"go/token"
	"go/types"
	"slices"
)

// A stream is Decoder or Encoder. Unlike a function, it cannot be swapped place
// by place: all the places that one value can reach must agree on its type.
type stream string

const (
	decoder stream = "Decoder"
	encoder stream = "Encoder"
)

// streams sorts those places into groups, each of which is swapped whole or not at all.
type streams struct {
	parent map[holder]holder
	needs  []need
	// of leads from a use to its place.
	of map[token.Pos]holder
	// exposed are the exported declarations whose types have a stream.
	exposed []exposure
}

// A holder is a declaration or a statement that has to do with a stream. One with a
// name is all methods of that name, and one with neither is all interface values.
type holder struct {
	kind   stream
	pos    token.Pos
	method string
}

// A need is something that a group asks of the library.
type need struct {
	holder
	at token.Pos
	// method is one such as Decoder.Token, and called is set if it is called on the spot.
	method string
	called bool
	// embedded is set if another type takes on all its methods.
	embedded bool
	// byValue is set if the type is named other than through a pointer.
	byValue bool
	// dependency names code that stays on encoding/json, and gets or makes the value.
	dependency string
	// unbuilt is a name of the holder's that a file outside this build uses too.
	unbuilt string
}

type exposure struct {
	holder
	name string
}

func (s *streams) group(h holder) holder {
	parent, ok := s.parent[h]
	if !ok {
		return h
	}
	s.parent[h] = s.group(parent)
	return s.parent[h]
}

func (s *streams) join(a, b holder) {
	if a, b = s.group(a), s.group(b); a != b {
		s.parent[a] = b
	}
}

// streamOf returns the stream that t is or points at, or "".
func streamOf(t types.Type) stream {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && inStandard(named.Obj()) {
		if kind := stream(named.Obj().Name()); kind == decoder || kind == encoder {
			return kind
		}
	}
	return ""
}

// streamsIn returns the streams that are part of how t is written. The fields and
// methods of a named type are not: each is a holder of its own.
func streamsIn(t types.Type) []stream {
	var found []stream
	var seen []*types.Named
	var visit func(types.Type)
	visit = func(t types.Type) {
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			if kind := streamOf(t); kind != "" && !slices.Contains(found, kind) {
				found = append(found, kind)
			}
			for arg := range t.TypeArgs().Types() {
				visit(arg)
			}
			if _, isStruct := t.Underlying().(*types.Struct); !isStruct && !slices.Contains(seen, t.Origin()) {
				seen = append(seen, t.Origin())
				visit(t.Underlying())
			}
		case *types.Signature:
			visit(t.Params())
			visit(t.Results())
		case *types.Tuple:
			for v := range t.Variables() {
				visit(v.Type())
			}
		case *types.Struct:
			for field := range t.Fields() {
				visit(field.Type())
			}
		case *types.Map:
			visit(t.Key())
			visit(t.Elem())
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		}
	}
	visit(t)
	return found
}
