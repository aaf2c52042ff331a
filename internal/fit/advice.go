package fit

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// maxEnvelopeDepth is how many levels of wrapping objects are searched for the target.
const maxEnvelopeDepth = 3

// Advice returns a warning that says what to type instead, if the document is an object
// that is not of the target's type but is related to it in one of these ways:
//
//   - The target is a list, and the document is one element: use the element's type.
//   - Every member of the document is a target: use a map of the target.
//   - The target is wrapped in an envelope, such as {"result": ...}: use --at.
//
// Otherwise it returns nil.
func Advice(spec target.Spec, s shape.Shape, d sample.Document) []result.Warning {
	root := s[rootType]
	document := d.Value()
	if document.Kind() != rawjson.Object || root.Custom {
		return nil
	}

	var args result.WarningArgs
	switch root.Kind {
	case shape.List:
		args = adviceForList(spec, s[root.Elem], document)
	case shape.Struct:
		args = adviceForStruct(spec, root, document)
	default:
		return nil
	}
	if args.ElementType == "" && args.MapType == "" && args.At == "" {
		return nil
	}
	args.Samples = []string{d.Position(0)}
	return []result.Warning{{Code: result.OtherType, Args: &args}}
}

// adviceForList returns the advice for an object where the target is a list of element.
func adviceForList(spec target.Spec, element shape.Type, object rawjson.Value) result.WarningArgs {
	if !resembles(element, object) {
		path := findWrapped(element, object, "", maxEnvelopeDepth)
		return result.WarningArgs{At: diff.EscapeInvalidUTF8(path), TargetIsList: true}
	}
	elementExpr, ok := strings.CutPrefix(spec.Expr, "[]")
	if !ok {
		// The list type has a name of its own, which does not tell the element's name.
		return result.WarningArgs{}
	}
	elementSpec := target.Spec{Package: spec.Package, Expr: elementExpr}
	return result.WarningArgs{ElementType: elementSpec.Quoted()}
}

// adviceForStruct returns the advice for an object where the target is the struct t.
func adviceForStruct(spec target.Spec, t shape.Type, object rawjson.Value) result.WarningArgs {
	var args result.WarningArgs
	if resembles(t, object) {
		return args
	}

	members := 0
	resembling := 0
	for _, value := range object.Members() {
		members++
		if resembles(t, value) {
			resembling++
		}
	}
	// An object whose only member is a target could be a map or an envelope, and gets both.
	if resembling > 0 && resembling == members {
		args.MapType = spec.Within("map[string]").Quoted()
	}
	if resembling <= 1 {
		args.At = diff.EscapeInvalidUTF8(findWrapped(t, object, "", maxEnvelopeDepth))
	}
	return args
}

// resembles reports whether v looks like a value of the struct t: most of its keys are
// fields of t, or it has as many such keys as t has fields.
func resembles(t shape.Type, v rawjson.Value) bool {
	keys := 0
	matched := 0
	for key := range v.Members() {
		keys++
		if findField(t.Fields, key.Text()) >= 0 {
			matched++
		}
	}
	mostKeysMatch := 2*matched > keys
	hasAllFields := matched > 0 && matched == len(t.Fields)
	return mostKeysMatch || hasAllFields
}

// findWrapped searches an object, which lies at path, down to depth levels. It returns the
// JSON Pointer of the first member that resembles t, or that is an array whose first
// element does. It returns "" if there is none.
func findWrapped(t shape.Type, object rawjson.Value, path string, depth int) string {
	if depth == 0 {
		return ""
	}
	for key, value := range object.Members() {
		memberPath := pointer.Append(path, key.Text())
		if resembles(t, firstElementOrSelf(value)) {
			return memberPath
		}
		if found := findWrapped(t, value, memberPath, depth-1); found != "" {
			return found
		}
	}
	return ""
}

// firstElementOrSelf returns the first element if v is an array that has one, and otherwise v.
func firstElementOrSelf(v rawjson.Value) rawjson.Value {
	if v.Kind() == rawjson.Array {
		for item := range v.Items() {
			return item
		}
	}
	return v
}
