package discover

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A TagGoal says whom edits of tags are for.
type TagGoal struct {
	// Dialect is that of the library which is to come closer to encoding/json.
	Dialect catalog.TagDialect
	// KeepOmitEmpty is set if the module has another reader of its tags, for which omitzero is no substitute.
	KeepOmitEmpty bool
}

// A tagChange is a field's new value for the key json. The zero value leaves the field as it is.
type tagChange struct {
	kind  result.TagEditKind
	value string
}

func skipField() tagChange { return tagChange{kind: result.FieldSkipped, value: "-"} }

// tagRules decide on the tags of a struct's fields. No change alters what encoding/json
// does with any value or document, from Go 1.24 on.
type tagRules struct {
	*TagSearch
	goal TagGoal
}

// changesFor returns a change for each field of a struct.
func (r tagRules) changesFor(s *types.Struct) []tagChange {
	fields := declaredFields(s)
	changes := make([]tagChange, len(fields))
	for i, f := range fields {
		value, hasKey := reflect.StructTag(f.tag).Lookup("json")
		switch {
		case value == "-":
		case f.Hidden && r.goal.Dialect == catalog.V2Tags:
			changes[i] = r.forHidden(f, hasKey)
		case f.Hidden || parseJSONTag(value).dependsOnToolchain(f.Tagged):
		case r.goal.Dialect == catalog.NoOmitZero:
			changes[i] = r.addOmitEmpty(f, parseJSONTag(value))
		case r.hasNothingForJSON(f, fields):
			changes[i] = skipField()
		default:
			changes[i] = r.forV2(f, parseJSONTag(value))
		}
	}
	return changes
}

// forHidden takes an unexported field. json/v2 refuses one that has a tag, or is embedded and no struct.
func (r tagRules) forHidden(f structField, hasKey bool) tagChange {
	switch {
	case f.variable.Name() == "_" && r.goal.KeepOmitEmpty:
		return tagChange{} // cbor reads the options for a whole struct there
	case f.variable.Embedded() && r.isUncertain(f.variable.Type()):
		return tagChange{}
	case f.variable.Embedded() || hasKey:
		return skipField()
	}
	return tagChange{}
}

// hasNothingForJSON reports whether json/v2 refuses an exported or embedded field that encoding/json never reads or writes.
func (r tagRules) hasNothingForJSON(f structField, siblings []structField) bool {
	if f.Promotes {
		// An embedded sync.Mutex is the usual case. A struct of the user's gets a tag of its own.
		embedded := pointee(f.variable.Type())
		isForeign := r.module.declarations.of(embedded) == nil
		return isForeign && r.module.hasNoExportedFields(embedded) && !r.isUncertain(embedded)
	}
	// Two tagged fields with one key stay. They hide that key in any struct that embeds theirs.
	return !f.Tagged && slices.ContainsFunc(siblings, func(other structField) bool { return other.Tagged && other.Key == f.Key })
}

// forV2 takes a field that encoding/json reads and writes, or whose fields it promotes.
func (r tagRules) forV2(f structField, old jsonTag) tagChange {
	t := f.variable.Type()
	tag := old.withoutMistakes()
	if !f.Tagged {
		tag.name = ""
	}
	kind := result.IgnoredPartRemoved
	switch {
	case r.isUncertain(t):
	case f.Promotes:
		tag = tag.without(omitEmpty, omitZero, stringOption)
	default:
		if onlyV2HeedsString(t) {
			tag = tag.without(stringOption)
		}
		if f.variable.Embedded() && !f.Tagged && !r.sharesKey(f) {
			tag.name = f.Key
			kind = result.EmbeddedNamed
		}
		if edited, editKind := r.editOmitEmpty(t, tag); editKind != "" {
			tag = edited
			kind = editKind
		}
	}
	// Without its comma, "-," would no longer be the key -.
	if tag.String() == old.String() || tag.String() == "-" {
		return tagChange{}
	}
	return tagChange{kind: kind, value: tag.String()}
}

// editOmitEmpty returns a tag with which json/v2 leaves out the values of t that
// encoding/json does. The kind is "" if it does so already, or if there is no such tag.
func (r tagRules) editOmitEmpty(t types.Type, tag jsonTag) (jsonTag, result.TagEditKind) {
	if !tag.has(omitEmpty) {
		return tag, ""
	}
	keepsZero := isBoolOrNumber(t) && !tag.has(omitZero)
	omitsMore := r.module.v2OmitsOtherValues(t)
	// A nil pointer or interface is zero whatever IsZero says.
	zeroCoversEmpty := !hasIsZero(t) || tag.has(omitZero) && isPointerOrInterface(t)
	switch {
	case r.goal.KeepOmitEmpty && keepsZero && zeroCoversEmpty:
		return tag.replacing(omitEmpty, omitEmpty, omitZero), result.OmitZeroAdded
	case r.goal.KeepOmitEmpty || !keepsZero && !omitsMore:
	case isNeverOmitted(t):
		return tag.without(omitEmpty), result.OmitEmptyRemoved
	case isEmptyWhenZero(t) && zeroCoversEmpty:
		return tag.replacing(omitEmpty, omitZero), result.OmitEmptyToOmitZero
	}
	return tag, ""
}

// addOmitEmpty puts omitempty beside omitzero, where it leaves out no further value.
func (r tagRules) addOmitEmpty(f structField, tag jsonTag) tagChange {
	t := f.variable.Type()
	if !tag.has(omitZero) || tag.has(omitEmpty) || f.Promotes || r.isUncertain(t) {
		return tagChange{}
	}
	if !isEmptyWhenZero(t) || hasIsZero(t) && !isPointerOrInterface(t) {
		return tagChange{}
	}
	return tagChange{kind: result.OmitEmptyAdded, value: tag.replacing(omitZero, omitEmpty, omitZero).String()}
}

// isEmptyWhenZero reports whether the zero value of t is the only one that encoding/json's omitempty leaves out.
func isEmptyWhenZero(t types.Type) bool {
	return isBoolOrNumber(t) || isString(t) || isPointerOrInterface(t)
}

// sharesKey reports whether some struct has another field with the key of f, embedded
// as deeply. Which of the two gets the key depends on whether f has a name in its tag.
func (r tagRules) sharesKey(f structField) bool {
	return slices.ContainsFunc(r.structs, func(written *writtenStruct) bool {
		paths := r.module.keyedFieldsOf(written.typ).all
		isField := func(p fieldPath) bool { return p.last().variable.Pos() == f.variable.Pos() }
		return slices.ContainsFunc(paths, func(own fieldPath) bool {
			return isField(own) && slices.ContainsFunc(paths, func(other fieldPath) bool {
				last := other.last()
				return !isField(other) && len(other) == len(own) && last.Key == f.Key && !last.Hidden && !last.Promotes
			})
		})
	})
}

// isUncertain reports whether a field's type may be of another kind, or have other
// methods, in another instance of its struct or with other build tags.
func (s *TagSearch) isUncertain(t types.Type) bool {
	for range maxNesting {
		switch current := t.(type) {
		case *types.TypeParam:
			return true
		case *types.Basic:
			return current.Kind() == types.Invalid // such as a type of cgo's
		case *types.Pointer:
			t = current.Elem()
		case *types.Alias:
			if s.unbuilt.changes(current.Obj()) {
				return true
			}
			t = current.Rhs()
		case *types.Named:
			if s.unbuilt.changes(current.Obj()) {
				return true
			}
			t = current.Underlying()
			if d := s.module.declarations.of(current); d != nil && d.typ == current && d.definition != nil {
				t = d.definition
			}
		default:
			return false
		}
	}
	return true
}
