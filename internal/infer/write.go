package infer

import (
	"fmt"
	"go/format"
	"slices"
	"strings"
)

type writer struct {
	names scope
	// declared maps a struct's fields to its name, so that equal structs are one type.
	declared     map[string]string
	declarations []string
	usesJSON     bool
}

func write(root *node) Type {
	w := writer{names: scope{Root: true}, declared: map[string]string{}}
	var declaration string
	if root.kinds == objects && !root.deep && root.values == nil && !root.isMap() {
		declaration = w.structType(root)
	} else {
		// An alias keeps the methods of json.Number and json.RawMessage.
		declaration = "= " + w.goType(root, Root)
	}
	w.declarations = append(w.declarations, "type "+Root+" "+declaration)
	if w.usesJSON {
		w.declarations = append(w.declarations, `import "encoding/json"`)
	}
	w.declarations = append(w.declarations, "package "+Package)
	slices.Reverse(w.declarations)

	source := strings.Join(w.declarations, "\n\n") + "\n"
	// If it cannot be formatted, the compiler says what is wrong.
	if formatted, err := format.Source([]byte(source)); err == nil {
		source = string(formatted)
	}
	return Type{Source: source, Untyped: declaration == "= any"}
}

// goType returns the type for a node, apart from null. A new struct gets the name.
func (w *writer) goType(n *node, name string) string {
	typ := "any"
	switch kinds := n.kinds; {
	case n.deep || kinds&(kinds-1) != 0:
		if !n.survivesAny() {
			typ = "json.RawMessage"
		}
	case kinds == bools:
		typ = "bool"
	case kinds == texts:
		typ = "string"
	case kinds == nums:
		typ = n.numbers.goType()
	case kinds == arrays:
		typ = "[]" + w.nullable(n.elements, singular(name))
	case kinds == objects && (n.values != nil || n.isMap()):
		n.becomeMap()
		typ = "map[string]" + w.nullable(n.values, singular(name))
	case kinds == objects:
		fields := w.structType(n)
		if w.declared[fields] == "" {
			w.declared[fields] = w.names.claim(name)
			w.declarations = append(w.declarations, "type "+w.declared[fields]+" "+fields)
		}
		typ = w.declared[fields]
	}
	w.usesJSON = w.usesJSON || strings.HasPrefix(typ, "json.")
	return typ
}

// nullable returns a type that also keeps null, if that was seen.
func (w *writer) nullable(n *node, name string) string {
	typ := w.goType(n, name)
	if n.null && !takesAll(typ) && !isCollection(typ) {
		return "*" + typ
	}
	return typ
}

func takesAll(typ string) bool { return typ == "any" || typ == "json.RawMessage" }

func isCollection(typ string) bool {
	return strings.HasPrefix(typ, "[]") || strings.HasPrefix(typ, "map[")
}

func (w *writer) structType(n *node) string {
	// A field may not have the name of a method that easyjson adds.
	names := scope{"MarshalJSON": true, "UnmarshalJSON": true, "MarshalEasyJSON": true, "UnmarshalEasyJSON": true}
	var b strings.Builder
	for _, key := range n.keys {
		field := n.fields[key]
		typ, options := w.nullable(field, exported(key)), ""
		// A field that is both missing and null is written as null, which loses less than leaving both out.
		// It is omitempty and not omitzero, which few libraries know.
		if field.seen < n.objects && !field.null {
			isStruct := field.kinds == objects && !isCollection(typ)
			if options = ",omitempty"; (field.empty || isStruct) && !takesAll(typ) {
				typ = "*" + typ
			}
		}
		fmt.Fprintf(&b, "%s %s `json:\"%s%s\"`\n", names.claim(exported(key)), typ, key, options)
	}
	return "struct {\n" + b.String() + "}"
}
