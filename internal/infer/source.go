package infer

import (
	"fmt"
	"go/format"
	"slices"
	"strings"
)

// A sourceWriter turns a tree of nodes into Go declarations.
type sourceWriter struct {
	typeNames nameSet
	// structNames maps the source of a struct to its name, so that equal structs are one type.
	structNames map[string]string
	// declarations has each struct after the structs that it contains.
	declarations []string
	importsJSON  bool
}

// writeType returns the type for the root of a tree.
func writeType(root *node) Type {
	w := sourceWriter{typeNames: nameSet{Root: true}, structNames: map[string]string{}}
	if root.kinds == objectKind && !root.tooDeep && !root.isMap() {
		return Type{Source: w.file("type " + Root + " " + w.structSource(root))}
	}
	// This is an alias, because a defined type would lose the methods of json.Number
	// and json.RawMessage.
	typ := w.typeOf(root, Root)
	return Type{Source: w.file("type " + Root + " = " + typ), Untyped: typ == "any"}
}

// file returns the whole source, with the outermost types first.
func (w *sourceWriter) file(rootDeclaration string) string {
	parts := []string{"package " + Package}
	if w.importsJSON {
		parts = append(parts, `import "encoding/json"`)
	}
	parts = append(parts, rootDeclaration)
	for _, declaration := range slices.Backward(w.declarations) {
		parts = append(parts, declaration)
	}
	source := strings.Join(parts, "\n\n") + "\n"
	formatted, err := format.Source([]byte(source))
	if err != nil {
		return source // the compiler will say what is wrong
	}
	return string(formatted)
}

// typeOf returns the Go type for the values of n other than null. If that is a new
// struct, it is declared under the given name.
func (w *sourceWriter) typeOf(n *node, name string) string {
	typ := "any" // if there were no values, or only null
	switch {
	case n.tooDeep || n.kinds.isMixed():
		if !n.fitsInAny() {
			typ = "json.RawMessage"
		}
	case n.kinds == boolKind:
		typ = "bool"
	case n.kinds == stringKind:
		typ = "string"
	case n.kinds == numberKind:
		typ = numberType(n.numbers)
	case n.kinds == arrayKind:
		typ = "[]" + w.nullableTypeOf(n.elements, elementName(name))
	case n.kinds == objectKind && n.isMap():
		n.becomeMap()
		typ = "map[string]" + w.nullableTypeOf(n.mapValues, elementName(name))
	case n.kinds == objectKind:
		typ = w.declareStruct(n, name)
	}
	if strings.HasPrefix(typ, "json.") {
		w.importsJSON = true
	}
	return typ
}

// nullableTypeOf is like typeOf, but the type can also hold null if n has one.
func (w *sourceWriter) nullableTypeOf(n *node, name string) string {
	typ := w.typeOf(n, name)
	if n.hasNull && !holdsAnyValue(typ) && !isCollection(typ) {
		return "*" + typ
	}
	return typ
}

func holdsAnyValue(typ string) bool { return typ == "any" || typ == "json.RawMessage" }

func isCollection(typ string) bool {
	return strings.HasPrefix(typ, "[]") || strings.HasPrefix(typ, "map[")
}

// declareStruct returns the name of the struct for n. It declares the struct, unless
// there is an equal one.
func (w *sourceWriter) declareStruct(n *node, preferredName string) string {
	source := w.structSource(n)
	if name, ok := w.structNames[source]; ok {
		return name
	}
	name := w.typeNames.take(preferredName)
	w.structNames[source] = name
	w.declarations = append(w.declarations, "type "+name+" "+source)
	return name
}

// structSource returns "struct {…}" for the objects of n.
func (w *sourceWriter) structSource(n *node) string {
	// A field cannot have the name of a method, and easyjson adds these.
	fieldNames := nameSet{"MarshalJSON": true, "UnmarshalJSON": true, "MarshalEasyJSON": true, "UnmarshalEasyJSON": true}
	var fields strings.Builder
	for _, key := range n.keys {
		field := n.fields[key]
		name := goName(key)
		typ := w.nullableTypeOf(field, name)
		tag := key
		// A key that is sometimes missing gets omitempty; few libraries know omitzero.
		// If it is also sometimes null, it is always written, since adding a null
		// loses less than dropping one.
		if isOptional := field.count < n.objectCount; isOptional && !field.hasNull {
			tag += ",omitempty"
			if needsPointerToOmit(field, typ) {
				typ = "*" + typ
			}
		}
		fmt.Fprintf(&fields, "%s %s `json:\"%s\"`\n", fieldNames.take(name), typ, tag)
	}
	return "struct {\n" + fields.String() + "}"
}

// needsPointerToOmit reports whether omitempty needs a pointer to leave out just the
// missing values. Without one it would drop an empty value too, and never drop a struct.
func needsPointerToOmit(field *node, typ string) bool {
	isStruct := field.kinds == objectKind && !isCollection(typ)
	return (field.hasEmpty || isStruct) && !holdsAnyValue(typ)
}
