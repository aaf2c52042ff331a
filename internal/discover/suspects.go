package discover

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
)

// A suspect is a field that is declared in a way for which a library may refuse its struct.
type suspect struct {
	field       structField
	declaration cause.Declaration
	// word is what an error about it has to mention: the name of the field, or else that of its type.
	word       string
	wordIsType bool
}

// A structNode is a struct in the graph of those that JSON reaches from each other.
type structNode struct {
	// name is as reflection has it, without type arguments: shop.Order. An anonymous struct has none.
	name     string
	suspects []suspect
	edges    []structEdge
}

type structEdge struct {
	field structField
	to    *structNode
}

// A suspectIndex has the part of that graph which has been asked about.
type suspectIndex struct {
	// nodes has the structs by their unique names.
	nodes map[string]*structNode
	// words has the word of every suspect in them.
	words map[string]bool
}

// structNodeOf returns the node for the struct that t is or holds, or nil.
func (m *Module) structNodeOf(t types.Type) *structNode {
	t = innermostElement(t)
	structType, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	key := m.name(t)
	if m.suspects.nodes[key] != nil || t != structType && len(key) > maxInstanceName {
		return m.suspects.nodes[key]
	}
	node := &structNode{name: reflectedName(t)}
	m.suspects.nodes[key] = node

	keys := map[string]bool{}
	for _, f := range declaredFields(structType) {
		hasKey := !f.Hidden && !f.Promotes
		for _, s := range m.suspectsFor(f, hasKey && keys[f.Key]) {
			node.suspects = append(node.suspects, s)
			m.suspects.words[s.word] = true
		}
		keys[f.Key] = keys[f.Key] || hasKey
		if f.Hidden {
			continue
		}
		to := m.structNodeOf(f.variable.Type())
		if to != nil {
			node.edges = append(node.edges, structEdge{field: f, to: to})
		}
	}
	return node
}

// suspectsFor returns the ways in which a field is suspect. repeatsKey is set if an earlier field has its key.
func (m *Module) suspectsFor(f structField, repeatsKey bool) []suspect {
	var suspects []suspect
	declaration := m.refusableDeclaration(f, repeatsKey)
	if declaration != "" {
		suspects = append(suspects, suspect{field: f, declaration: declaration, word: f.variable.Name()})
	}
	element := innermostElement(f.variable.Type())
	byType := suspect{field: f, word: reflectedName(element), wordIsType: true}
	switch {
	case f.Hidden:
	case isNamed(element, "time.Duration"):
		byType.declaration = cause.DurationField
		suspects = append(suspects, byType)
	case m.hasNoExportedFields(element) && byType.word != "":
		byType.declaration = cause.NoExportedFields
		suspects = append(suspects, byType)
	}
	return suspects
}

// refusableDeclaration returns what a library may hold against a field's embedding or its tag, or "".
func (m *Module) refusableDeclaration(f structField, repeatsKey bool) cause.Declaration {
	tag, hasTag := reflect.StructTag(f.tag).Lookup("json")
	name, _, _ := strings.Cut(tag, ",")
	t := pointee(f.variable.Type())
	_, isMap := t.Underlying().(*types.Map)
	isEmbeddedNonStruct := f.variable.Embedded() && name == "" && structOf(t) == nil
	switch {
	case tag == "-":
		return ""
	case isEmbeddedNonStruct && isMap:
		return cause.EmbeddedMap
	case isEmbeddedNonStruct:
		return cause.EmbeddedNonStruct
	case f.Hidden && hasTag:
		return cause.TaggedUnexported
	case f.Hidden:
		return ""
	case name != "" && !f.Tagged || hasMalformedOption(f.options()):
		return cause.MalformedTag
	case f.Promotes && slices.ContainsFunc(f.options(), isStandardOption):
		return cause.EmbeddedWithOptions
	case f.variable.Embedded() && (f.Promotes || !f.variable.Exported()) && m.hasMarshalers(t):
		return cause.EmbeddedMarshaler
	case repeatsKey:
		return cause.DuplicateKey
	case hasStringOptionWithoutNumber(f):
		return cause.StringOption
	case slices.ContainsFunc(f.options(), func(option string) bool { return !isStandardOption(option) }):
		return cause.MalformedTag // encoding/json ignores an option that it does not know
	}
	return ""
}

func isStandardOption(option string) bool {
	return option == omitEmpty || option == omitZero || option == stringOption
}

// hasMalformedOption reports whether an option is empty or repeated, or a standard one is misspelt.
func hasMalformedOption(options []string) bool {
	for i, option := range options {
		normal := strings.NewReplacer("_", "", " ", "").Replace(strings.ToLower(option))
		if option == "" || slices.Contains(options[:i], option) || normal != option && isStandardOption(normal) {
			return true
		}
	}
	return false
}

func hasStringOptionWithoutNumber(f structField) bool {
	basic, ok := pointee(f.variable.Type()).Underlying().(*types.Basic)
	isNumber := ok && basic.Info()&types.IsNumeric != 0
	return !isNumber && slices.Contains(f.options(), stringOption)
}

// hasNoExportedFields reports whether t is a struct that has fields and nothing for JSON: no
// exported or embedded field, no json tag and no marshaler.
func (m *Module) hasNoExportedFields(t types.Type) bool {
	structType, ok := t.Underlying().(*types.Struct)
	if !ok || structType.NumFields() == 0 {
		return false
	}
	for field := range structType.Fields() {
		if field.Exported() || field.Embedded() {
			return false
		}
	}
	return !hasTag(structType) && !m.hasMarshalers(t)
}

// reflectedName returns the name that errors have for a named type, without type arguments, or "".
func reflectedName(t types.Type) string {
	named, ok := t.(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	return named.Obj().Pkg().Name() + "." + named.Obj().Name()
}
